namespace Binaron.Serializer.Cli.IO;

/// <summary>A line on the terminal that appears once a run has become long, and is wiped at its end.</summary>
/// <param name="terminal">Where to draw it.</param>
/// <param name="clock">The clock.</param>
/// <param name="total">The input's length, or 0 if that is not known.</param>
internal sealed class Progress(TextWriter terminal, TimeProvider clock, long total) : IDisposable
{
    private static readonly TimeSpan Delay = TimeSpan.FromSeconds(1);
    private static readonly TimeSpan Interval = TimeSpan.FromMilliseconds(200);

    private long _since = clock.GetTimestamp();
    private int _width;

    public void Report(long position)
    {
        if (clock.GetElapsedTime(_since) >= (_width == 0 ? Delay : Interval))
        {
            string line = total > 0 ? $"{position / 1e6:N1} of {total / 1e6:N1} MB ({100 * position / total}%)" : $"{position / 1e6:N1} MB";
            terminal.Write($"\r{line.PadRight(_width)}");
            (_since, _width) = (clock.GetTimestamp(), Math.Max(_width, line.Length));
        }
    }

    public void Dispose() => terminal.Write(_width == 0 ? "" : $"\r{new string(' ', _width)}\r");
}
