namespace Benchmarks.Reports;

/// <summary>Figures as text. NaN stands for one that was not measured, and gives an empty cell.</summary>
internal static class Cell
{
    public const string Legend = "Targets are in brackets, and a figure that misses its target is bold.";

    public static string Time(double nanoseconds) => nanoseconds switch
    {
        double.NaN => "",
        < 1e3 => $"{Digits(nanoseconds)} ns",
        < 1e6 => $"{Digits(nanoseconds / 1e3)} µs",
        < 1e9 => $"{Digits(nanoseconds / 1e6)} ms",
        _ => $"{Digits(nanoseconds / 1e9)} s",
    };

    public static string Count(double count) => double.IsNaN(count) ? "" : $"{count:N0}";

    public static string AtMost(double value, double? target, string format = "0.00") => Judged(value, target, format, value > target);

    public static string AtLeast(double value, double? target, string format = "0.0") => Judged(value, target, format, value < target);

    public static string WithoutTarget(string cell) => cell.Split(" (")[0].Trim('*');

    private static string Judged(double value, double? target, string format, bool misses)
    {
        string figure = value.ToString(format);
        return double.IsNaN(value) ? "" : target is not { } goal ? figure : $"{(misses ? $"**{figure}**" : figure)} ({goal.ToString(format)})";
    }

    private static string Digits(double value) => value.ToString(value < 10 ? "0.00" : value < 100 ? "0.0" : "0");
}
