// Gives the C# adapter speeds and positions. `check_motion` in common.sh says what it must do.
using System.Globalization;

static class Motion
{
    static readonly double[] Rises = { 0, -3, -1, 2, 2, 4, 3, 3.00001, 5, 0, 0.000001, 1 };

    static void Main()
    {
        // Its decimal mark is a comma.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Feelsim.Driver.Serve(config =>
        {
            double lift = config.Group("game").Number("lift", double.NaN);
            int index = 0;
            return frame => new Feelsim.Step { Rise = Rises[index], X = -0.25, Y = lift + index++ };
        }, new Feelsim.About { Engine = "probe", Player = "hero", TickRate = 60, Width = 3, Height = 4, Warnings = { "a \"b\"" } });
    }
}
