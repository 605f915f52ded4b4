using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.IO.Compression;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// The compressed side of a <see cref="DeflateStream"/>: a queue of bytes that never waits. That stream passes in an array
/// which it has rented, and would give it back to the shared pool as it is, so it is wiped here.
/// </summary>
internal sealed class PackedBytes : Stream
{
    private readonly PooledBuffer _buffer = new();
    private int _taken;
    private ArraySegment<byte> _filled;

    public ReadOnlySpan<byte> Unread => _buffer.Written[_taken..];

    /// <summary>Whether the last read found nothing, so that the inflater stopped for want of input and not at its stream's end.</summary>
    public bool IsStarved { get; private set; }

    /// <summary>Whether writes are dropped.</summary>
    public bool IsClosed { get; set; }

    public override bool CanRead => true;

    public override bool CanWrite => true;

    public override bool CanSeek => false;

    [ExcludeFromCodeCoverage]
    public override long Length => throw new NotSupportedException();

    [ExcludeFromCodeCoverage]
    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    public void Skip(int count) => _taken += count;

    /// <summary>To be called before an inflater is disposed of.</summary>
    public void WipeFilled()
    {
        _filled.AsSpan().Clear();
        _filled = default;
    }

    public void Reset()
    {
        _buffer.Reset();
        (_taken, IsStarved, IsClosed) = (0, false, false);
    }

    /// <summary>
    /// The last byte is given alone. An inflater does not say how much of its input it used, but it asks for that byte only
    /// if it needs it, so bytes that follow its stream's end are noticed.
    /// </summary>
    public override int Read(Span<byte> buffer)
    {
        ReadOnlySpan<byte> unread = Unread;
        int count = Math.Min(buffer.Length, unread.Length > 1 ? unread.Length - 1 : unread.Length);
        unread[..count].CopyTo(buffer);
        _taken += count;
        IsStarved = unread.IsEmpty;
        return count;
    }

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (!IsClosed)
        {
            _buffer.Discard(_taken);
            (_taken, IsStarved) = (0, false);
            _buffer.Write(buffer);
        }
    }

    public override int Read(byte[] buffer, int offset, int count)
    {
        int read = Read(buffer.AsSpan(offset, count));
        _filled = new(buffer, 0, Math.Max(_filled.Count, offset + read));
        return read;
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        Write(buffer.AsSpan(offset, count));
        Array.Clear(buffer, offset, count);
    }

    public override void Flush()
    {
    }

    [ExcludeFromCodeCoverage]
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    [ExcludeFromCodeCoverage]
    public override void SetLength(long value) => throw new NotSupportedException();
}
