// Lets feelsim drive a C# controller. Copy this file, and call Feelsim.Driver.Serve.
// It is C# 6, so it cannot mark what may be null. Older compilers need 1691 to let the other numbers pass.
#pragma warning disable 1691
#pragma warning disable 8600, 8603, 8618, 8625
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Feelsim
{
    /// <summary>A JSON object. As a config it has only the settings that the user gave, durations in seconds.</summary>
    public class Fields : Dictionary<string, object>
    {
        public double Number(string name, double fallback = 0) => Find(name) as double? ?? fallback;
        public bool Flag(string name, bool fallback = false) => Find(name) as bool? ?? fallback;
        public string Text(string name, string fallback = "") => Find(name) as string ?? fallback;
        public List<object> List(string name) => Find(name) as List<object> ?? new List<object>();
        /// <summary>A nested object, as in config.Group("game").Number("gravity", 20). Empty if absent.</summary>
        public Fields Group(string name) => Find(name) as Fields ?? new Fields();

        object Find(string name) => ContainsKey(name) ? this[name] : null;
    }

    public sealed class Frame
    {
        public Frame(Fields fields) { Fields = fields; }

        /// <summary>The whole frame, as in Fields.Flag("wall").</summary>
        public Fields Fields { get; }
        public double Time => Fields.Number("t");
        public double DeltaTime => Fields.Number("dt");
        /// <summary>For a controller that owns its physics: whether there is a floor.</summary>
        public bool Grounded => Fields.Flag("grounded");
        /// <summary>The jump button went down on this frame.</summary>
        public bool Jump => Fields.Flag("jump");
        public bool Held(string key) => Fields.List("keys").Contains(key);
    }

    /// <summary>What the controller did on one frame. A bool is short for Jumped alone.</summary>
    public struct Step
    {
        public bool Jumped;
        /// <summary>What it sensed, if it owns its physics. Give it on every frame or on none.</summary>
        public bool? Grounded;
        /// <summary>"ground", "coyote", "wall" or "air". Give it for every jump or for none.</summary>
        public string Kind;
        /// <summary>The key whose action started, or "". Null if there are no actions.</summary>
        public string Action;
        /// <summary>The upward speed, in which jumps are seen. Instead of Jumped.</summary>
        public double? Rise;
        /// <summary>The feet after this frame. Give it on every frame or on none, and only with Y.</summary>
        public double? X;
        /// <summary>The same, with y up.</summary>
        public double? Y;

        public static implicit operator Step(bool jumped) => new Step { Jumped = jumped };
    }

    /// <summary>What feelsim is told of the game. Every part is optional.</summary>
    public sealed class About
    {
        public string Engine { get; set; }
        public string Player { get; set; }
        /// <summary>Steps a second, for a game with a fixed step.</summary>
        public double? TickRate { get; set; }
        public List<string> Warnings { get; } = new List<string>();
        /// <summary>The size of the player's box, for its twin.</summary>
        public double? Width { get; set; }
        public double? Height { get; set; }
    }

    /// <summary>Makes a fresh controller, and returns the function that steps it by one frame.</summary>
    public delegate Func<Frame, Step> MakeController(Fields config);

    public static class Driver
    {
        /// <summary>Answers feelsim's requests until there are no more, on whichever transport it chose.</summary>
        public static void Serve(MakeController make) => Serve(make, null);

        public static void Serve(MakeController make, About about)
        {
            string port = Environment.GetEnvironmentVariable("FEELSIM_PORT");
            if (string.IsNullOrEmpty(port))
            {
                Serve(make, about, Console.OpenStandardInput(), Console.OpenStandardOutput());
                return;
            }
            using (var client = new TcpClient { NoDelay = true })
            {
                client.Connect(IPAddress.Loopback, int.Parse(port, CultureInfo.InvariantCulture));
                Serve(make, about, client.GetStream(), client.GetStream());
            }
        }

        static void Serve(MakeController make, About about, Stream input, Stream output)
        {
            var requests = new StreamReader(input);
            var replies = new StreamWriter(output) { AutoFlush = true };
            for (string line; (line = requests.ReadLine()) != null;)
            {
                var request = (Fields)Read(new StringReader(line));
                string members;
                try
                {
                    members = Play(make((Fields)request["config"]), request.List("frames"));
                }
                catch (Exception error)
                {
                    members = "\"jumps\":[],\"error\":" + Quote(error.GetType().Name + ": " + error.Message);
                }
                if (about != null) members += Describe(about);
                replies.Write("{\"feelsim\":1,\"id\":" + (long)request.Number("id") + "," + members + "}\n");
            }
        }

        static string Play(Func<Frame, Step> controller, List<object> frames)
        {
            var jumps = new List<int>();
            var kinds = new List<string>();
            var actions = new List<string>();
            var grounded = new List<string>();
            var xs = new List<string>();
            var ys = new List<string>();
            var watcher = new JumpWatcher();
            bool hasActions = false;
            for (int index = 0; index < frames.Count; index++)
            {
                Step step = controller(new Frame((Fields)frames[index]));
                if (step.Rise.HasValue) step.Jumped |= watcher.IsJump(Finite(step.Rise.Value, "rise", index));
                if (step.Jumped) jumps.Add(index);
                if (step.Jumped && step.Kind != null) kinds.Add(Quote(step.Kind));
                hasActions |= step.Action != null;
                if (!string.IsNullOrEmpty(step.Action)) actions.Add("[" + index + "," + Quote(step.Action) + "]");
                if (step.Grounded.HasValue) grounded.Add(step.Grounded.Value ? "true" : "false");
                if (step.X.HasValue) xs.Add(Digits(Finite(step.X.Value, "x", index)));
                if (step.Y.HasValue) ys.Add(Digits(Finite(step.Y.Value, "y", index)));
            }
            return "\"jumps\":[" + string.Join(",", jumps) + "]"
                + (kinds.Count > 0 ? Member("kinds", kinds) : "")
                + (hasActions ? Member("actions", actions) : "")
                + (grounded.Count > 0 ? Member("grounded", grounded) : "")
                + (xs.Count > 0 ? Member("x", xs) : "")
                + (ys.Count > 0 ? Member("y", ys) : "");
        }

        // Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump.
        sealed class JumpWatcher
        {
            const double Rounding = 1e-4;
            double before;
            bool wasGaining;

            public bool IsJump(double rise)
            {
                bool gaining = rise > before + Rounding * Math.Max(1, before);
                bool jumped = gaining && !wasGaining;
                // A frame between two physics steps changes nothing, and does not end the run.
                wasGaining = gaining || (wasGaining && rise == before);
                before = Math.Max(0, rise);
                return jumped;
            }
        }

        static string Describe(About about) =>
            ",\"about\":{\"warnings\":[" + string.Join(",", about.Warnings.Select(Quote)) + "]"
            + (about.Engine != null ? ",\"engine\":" + Quote(about.Engine) : "")
            + (about.Player != null ? ",\"player\":" + Quote(about.Player) : "")
            + (about.Width.HasValue ? ",\"width\":" + Digits(about.Width.Value) : "")
            + (about.Height.HasValue ? ",\"height\":" + Digits(about.Height.Value) : "")
            + (about.TickRate.HasValue ? ",\"tickRate\":" + Digits(about.TickRate.Value) : "") + "}";

        static double Finite(double value, string name, int index)
        {
            if (!double.IsNaN(value) && !double.IsInfinity(value)) return value;
            throw new ArithmeticException(name + " is not a finite number on frame " + index);
        }

        static string Digits(double value) => value.ToString("R", CultureInfo.InvariantCulture);

        static string Member(string name, List<string> items) =>
            "," + Quote(name) + ":[" + string.Join(",", items) + "]";

        static string Quote(string text) =>
            "\"" + string.Concat(text.Select(c => c < ' ' ? " " : c == '"' || c == '\\' ? "\\" + c : "" + c)) + "\"";

        // Reads one value as feelsim writes it. This is no validator.
        static object Read(TextReader json)
        {
            SkipSeparators(json);
            int first = json.Read();
            if (first == '{')
            {
                var fields = new Fields();
                while (HasItem(json)) fields[(string)Read(json)] = Read(json);
                return fields;
            }
            if (first == '[')
            {
                var items = new List<object>();
                while (HasItem(json)) items.Add(Read(json));
                return items;
            }
            var text = new StringBuilder();
            if (first == '"')
            {
                for (int c; (c = json.Read()) >= 0 && c != '"';) text.Append((char)(c == '\\' ? json.Read() : c));
                return text.ToString();
            }
            text.Append((char)first);
            while (json.Peek() >= 0 && !NextIsOneOf(json, " ,]}")) text.Append((char)json.Read());
            if (first == 't' || first == 'f') return first == 't';
            return first == 'n' ? null : (object)double.Parse(text.ToString(), CultureInfo.InvariantCulture);
        }

        // At the end of an array or object, takes its closing bracket.
        static bool HasItem(TextReader json)
        {
            SkipSeparators(json);
            if (json.Peek() >= 0 && !NextIsOneOf(json, "]}")) return true;
            json.Read();
            return false;
        }

        static void SkipSeparators(TextReader json)
        {
            while (NextIsOneOf(json, " ,:")) json.Read();
        }

        static bool NextIsOneOf(TextReader json, string letters) => letters.IndexOf((char)json.Peek()) >= 0;
    }
}
