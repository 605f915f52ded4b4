using System.Buffers;
using System.Buffers.Binary;
using System.Diagnostics.CodeAnalysis;
using System.IO.Compression;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Stands between a writer and its destination, and compresses the message that passes through. It holds the message's
/// beginning back until it knows that compressing pays, and otherwise hands the same bytes on.
/// </summary>
[SuppressMessage("Design", "CA1001", Justification = "Reset disposes of the compressor, and the queue holds nothing to dispose of.")]
internal sealed class Packer : IBufferWriter<byte>
{
    /// <summary>Below this, setting a compressor up takes far longer than sending the bytes, and hardly ever saves one.</summary>
    private const int SmallestPacked = 64;

    /// <summary>The bytes by which a longer message is judged.</summary>
    private const int Trial = 1 << 20;

    private readonly PooledBuffer _plain = new();
    private readonly PackedBytes _packed = new();
    private IBufferWriter<byte>? _destination;
    private DeflateStream? _deflater;
    private CompressionLevel _level;
    private Stage _stage;
    private bool _hasChecksums;
    private uint _sum;

    /// <summary>Where in the plain bytes the first frame lies that the compressor has not had.</summary>
    private int _next;

    private enum Stage : byte
    {
        Undecided,
        Packing,
        Passing,
    }

    /// <summary>A final stored block with no bytes, which may follow a flush.</summary>
    private static ReadOnlySpan<byte> EmptyFinalBlock => [0x01, 0x00, 0x00, 0xFF, 0xFF];

    private int PayloadAt => _hasChecksums ? Checksums.PayloadAt : Framing.HeaderLength;

    public void Open(IBufferWriter<byte> destination, CompressionLevel level) => (_destination, _level) = (destination, level);

    public Span<byte> GetSpan(int sizeHint = 0) => GetMemory(sizeHint).Span;

    public Memory<byte> GetMemory(int sizeHint = 0) => _plain.GetMemory(sizeHint);

    public void Advance(int count)
    {
        _plain.Advance(count);
        if (_stage == Stage.Undecided && _plain.Length < Trial)
        {
            return;
        }

        if (_stage == Stage.Undecided)
        {
            Deflate().Flush();
            Decide(Pays());
        }

        Forward(isFlush: false, isLast: false);
    }

    /// <summary>Hands on all that was committed, for a writer that has to wait. What is still to come is unknown, so it is compressed.</summary>
    public void Flush()
    {
        if (_stage == Stage.Passing || (_stage == Stage.Undecided && _plain.Length == 0))
        {
            return;
        }

        Deflate().Flush();
        Decide(packs: true);
        Forward(isFlush: true, isLast: false);
    }

    /// <summary>Hands on the rest of the message.</summary>
    /// <param name="endsInOnes">Whether compressed bytes end in <c>FF</c>, which a log needs to tell damage from a zero-filled tail.</param>
    public void Finish(bool endsInOnes = false)
    {
        if (_stage == Stage.Undecided && _plain.Length < SmallestPacked)
        {
            Decide(packs: false);
        }

        if (_stage != Stage.Passing)
        {
            DeflateStream deflater = Deflate();
            if (endsInOnes)
            {
                deflater.Flush();
                _packed.Write(EmptyFinalBlock);
                _packed.IsClosed = true;
            }

            deflater.Dispose();
            Decide(Pays());
        }

        Forward(isFlush: true, isLast: true);
    }

    public void Reset()
    {
        _packed.IsClosed = true;
        _deflater?.Dispose();
        _packed.Reset();
        _plain.Reset();
        (_destination, _deflater, _stage, _next) = (null, null, Stage.Undecided, 0);
    }

    private bool Pays()
    {
        int frames = (_packed.Unread.Length / Framing.LargestFrame) + 1;
        return Framing.FlaggedLength + (frames * PayloadAt) + _packed.Unread.Length < _plain.Length;
    }

    /// <summary>Settles whether the message is compressed, unless that has been done, and writes its new header if so.</summary>
    private void Decide(bool packs)
    {
        if (_stage != Stage.Undecided)
        {
            return;
        }

        _stage = packs ? Stage.Packing : Stage.Passing;
        if (packs)
        {
            int flags = Framing.IsCompressed | (_plain.Written[0] == Framing.Plain ? 0 : _plain.Written[1]);
            _destination!.Write([_hasChecksums ? Framing.Checked : Framing.Flagged, (byte)flags]);
            _sum = Checksums.Start(flags);
        }
    }

    /// <summary>Gives the compressor every whole frame that it has not had, without the checks.</summary>
    private DeflateStream Deflate()
    {
        ReadOnlySpan<byte> plain = _plain.Written;
        if (_deflater is null)
        {
            _deflater = new DeflateStream(_packed, _level, leaveOpen: true);
            _hasChecksums = plain[0] == Framing.Checked;
            _next = plain[0] == Framing.Plain ? 1 : Framing.FlaggedLength;
        }

        while (plain.Length - _next >= PayloadAt)
        {
            ReadOnlySpan<byte> frame = plain[_next..];
            int end = PayloadAt + Framing.LengthOf(frame);
            if (end > frame.Length)
            {
                break;
            }

            _deflater.Write(frame[..Framing.HeaderLength]);
            _deflater.Write(frame[PayloadAt..end]);
            _next += end;
        }

        return _deflater;
    }

    private void Forward(bool isFlush, bool isLast)
    {
        if (_stage == Stage.Passing)
        {
            _destination!.Write(_plain.Written);
            _plain.Discard(_plain.Length);
            return;
        }

        Deflate();
        _plain.Discard(_next);
        _next = 0;
        while (_packed.Unread.Length > Framing.LargestFrame)
        {
            WriteFrame(Framing.LargestFrame, 0);
        }

        if (isLast || (isFlush && !_packed.Unread.IsEmpty))
        {
            WriteFrame(_packed.Unread.Length, isLast ? Framing.LastFrame : 0);
        }
    }

    private void WriteFrame(int length, int mark)
    {
        Span<byte> frame = _destination!.GetSpan(PayloadAt + length)[..(PayloadAt + length)];
        BinaryPrimitives.WriteUInt16LittleEndian(frame, (ushort)(length | mark));
        _packed.Unread[..length].CopyTo(frame[PayloadAt..]);
        _packed.Skip(length);
        if (_hasChecksums)
        {
            _sum = Checksums.Seal(frame, _sum);
        }

        _destination.Advance(frame.Length);
    }
}
