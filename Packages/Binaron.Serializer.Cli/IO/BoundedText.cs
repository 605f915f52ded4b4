namespace Binaron.Serializer.Cli.IO;

/// <summary>
/// Holds the text that a command writes to a multiple of the input that it has read. A message spells a name once, and
/// text spells it every time, escaped and perhaps indented. It refuses once, so that a report can still follow.
/// </summary>
internal sealed class BoundedText(Stream output, Input input, int maxExpansion) : ForwardStream
{
    private const long Allowance = 16 << 20;

    private long _written;
    private bool _hasRefused;

    public override bool CanRead => false;

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        _written += buffer.Length;
        if (!_hasRefused && _written > Allowance + ((double)maxExpansion * input.Position))
        {
            _hasRefused = true;
            throw new BinaronException(
                $"As text, the input up to offset {input.Position} expands to more than --max-expansion ({maxExpansion}) times its size. Raise that if you trust the input.");
        }

        output.Write(buffer);
    }

    public override void Flush() => output.Flush();
}
