using System.Buffers;
using System.Buffers.Binary;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Gives UTF-16 as UTF-8: first the bytes that were read already, then the rest of a stream, which is left open.</summary>
internal sealed class Utf16Stream(bool isBigEndian, Stream? rest) : Stream
{
    private const int Piece = 8 * 1024;

    private readonly ArrayBufferWriter<byte> _output = new();
    private readonly byte[] _input = new byte[Piece];
    private Stream? _rest = rest;

    /// <summary>The bytes of a character that has not arrived whole.</summary>
    private int _held;
    private int _given;

    public override bool CanRead => true;

    public override bool CanSeek => false;

    public override bool CanWrite => false;

    public override long Length => throw new NotSupportedException();

    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    /// <summary>Takes the bytes that precede the stream's, and returns what they come to.</summary>
    public ReadOnlySpan<byte> Start(ReadOnlySpan<byte> first)
    {
        while (!first.IsEmpty)
        {
            int count = Math.Min(first.Length, Piece - _held);
            first[..count].CopyTo(_input.AsSpan(_held));
            first = first[count..];
            Transcode(count);
        }

        if (_rest is null)
        {
            Transcode(0);
        }

        return _output.WrittenSpan;
    }

    public override int Read(byte[] buffer, int offset, int count) => Read(buffer.AsSpan(offset, count));

    public override int Read(Span<byte> buffer)
    {
        while (IsDrained())
        {
            Transcode(_rest!.Read(_input.AsSpan(_held)));
        }

        return Give(buffer);
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        while (IsDrained())
        {
            Transcode(await _rest!.ReadAsync(_input.AsMemory(_held), cancellationToken).ConfigureAwait(false));
        }

        return Give(buffer.Span);
    }

    public override void Flush() => throw new NotSupportedException();

    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public override void SetLength(long value) => throw new NotSupportedException();

    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();

    private bool IsDrained() => _given == _output.WrittenCount && _rest is not null;

    private int Give(Span<byte> buffer)
    {
        int count = Math.Min(buffer.Length, _output.WrittenCount - _given);
        _output.WrittenSpan.Slice(_given, count).CopyTo(buffer);
        _given += count;
        if (_given == _output.WrittenCount)
        {
            _output.ResetWrittenCount();
            _given = 0;
        }

        return count;
    }

    /// <summary>Takes <paramref name="count"/> more bytes of input; 0 ends it.</summary>
    private void Transcode(int count)
    {
        int length = _held + count;
        int whole = length & ~1;
        if (count > 0 && whole > 0 && (_input[whole - (isBigEndian ? 2 : 1)] & 0xFC) == 0xD8)
        {
            whole -= 2;
        }

        Span<ushort> units = MemoryMarshal.Cast<byte, ushort>(_input.AsSpan(0, whole));
        if (isBigEndian)
        {
            BinaryPrimitives.ReverseEndianness(units, units);
        }

        JsonText.Transcode(MemoryMarshal.Cast<ushort, char>(units), _output);
        _held = length - whole;
        _input.AsSpan(whole, _held).CopyTo(_input);
        if (count == 0)
        {
            // Half a character becomes a byte that no JSON holds.
            _output.Write(_held == 0 ? [] : [(byte)0xFF]);
            _rest = null;
        }
    }
}
