namespace Binaron.Serializer.Cli.IO;

/// <summary>Buffers the input. It cannot seek, so a binary reader takes exactly one message from it.</summary>
/// <param name="source">The file or standard input.</param>
/// <param name="beforeWait">Told the position before each read of the source, which may block.</param>
internal sealed class Input(Stream source, Action<long> beforeWait) : ForwardStream
{
    private readonly byte[] _buffer = new byte[64 * 1024];
    private int _start;
    private int _end;
    private long _position;
    private bool _hasEnded;

    public override bool CanRead => true;

    public override long Position => _position;

    /// <summary>When set, it is given every byte that is read.</summary>
    public Stream? Tap { get; set; }

    /// <summary>The next byte, or -1 at the end.</summary>
    public int Peek()
    {
        if (_start == _end && !_hasEnded)
        {
            beforeWait(_position);
            (_start, _end) = (0, source.Read(_buffer));
            _hasEnded = _end == 0;
        }

        return _hasEnded ? -1 : _buffer[_start];
    }

    /// <summary>The byte after the next, or -1 if there is none.</summary>
    public int PeekSecond()
    {
        if (Peek() >= 0 && _end - _start == 1)
        {
            _buffer[0] = _buffer[_start];
            (_start, _end) = (0, 1 + source.Read(_buffer.AsSpan(1)));
        }

        return _end - _start > 1 ? _buffer[_start + 1] : -1;
    }

    public override int Read(Span<byte> buffer)
    {
        _ = Peek();
        ReadOnlySpan<byte> taken = _buffer.AsSpan(_start, Math.Min(buffer.Length, _end - _start));
        taken.CopyTo(buffer);
        Tap?.Write(taken);
        _start += taken.Length;
        _position += taken.Length;
        return taken.Length;
    }
}
