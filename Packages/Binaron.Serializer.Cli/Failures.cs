using Binaron.Serializer.Cli.IO;

namespace Binaron.Serializer.Cli;

/// <summary>Turns what went wrong into a message and an exit code.</summary>
internal sealed class Failures(TextWriter error)
{
    public const int Damaged = 1;
    public const int Misused = 2;

    private const int BrokenPipe = 32;
    private const int KilledByBrokenPipe = 141;

    public int OfMisuse(string message) => Report(message, Misused);

    public int OfFile(Exception exception) => exception is IOException { HResult: BrokenPipe } ? KilledByBrokenPipe : OfMisuse(exception.Message);

    public int OfInput(string name, BinaronException fault) => Report($"{name}: {fault.Message}", Damaged);

    public void Note(string message) => error.WriteLine($"binaron: {ControlEscaper.Escape(message)}");

    private int Report(string message, int code)
    {
        Note(message);
        return code;
    }
}
