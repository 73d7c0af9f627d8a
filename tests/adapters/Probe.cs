// Uses every part of the C# adapter. `check_probe` in common.sh says what it must do.
using System;
using System.Globalization;

static class Probe
{
    static void Main()
    {
        // Its decimal mark is a comma.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Feelsim.Driver.Serve(config =>
        {
            if (config.Flag("requireHold")) throw new InvalidOperationException("no \"hold\" in C:\\game\nat all");
            Console.WriteLine("the game's own line");
            bool dashed = false;
            return frame =>
            {
                bool dashes = !dashed && frame.Held("dä\"sh");
                dashed |= dashes;
                bool jumped = frame.Jump && frame.Time < 1;
                return new Feelsim.Step { Jumped = jumped, Kind = "air", Action = dashes ? "dä\"sh" : "" };
            };
        });
    }
}
