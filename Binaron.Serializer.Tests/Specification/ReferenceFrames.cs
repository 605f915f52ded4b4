using System.IO.Compression;

namespace Binaron.Serializer.Tests.Specification;

/// <summary>The header and frames of a message, for <see cref="ReferenceReader"/>. Only <see cref="BeginToken"/> moves to the next frame.</summary>
internal sealed class ReferenceFrames
{
    private readonly Queue<ReadOnlyMemory<byte>> _later = new();
    private ReadOnlyMemory<byte> _frame;

    public ReferenceFrames(byte[] message)
    {
        _frame = message;
        byte version = Byte();
        Require(version is 0xB4 or 0xB5 or 0xBA, "not version 5");
        Flags = version == 0xB5 ? 0 : Byte();
        Require(Flags <= 7, "an unknown flag");
        List<ReadOnlyMemory<byte>> payloads = Payloads(version == 0xBA ? Crc(0, [version, (byte)Flags]) : null);
        if ((Flags & 4) != 0)
        {
            _frame = Inflate([.. payloads.SelectMany(payload => payload.ToArray())]);
            payloads = Payloads(null);
        }

        payloads.ForEach(_later.Enqueue);
        FrameCount = payloads.Count;
    }

    public int Flags { get; }

    public int FrameCount { get; }

    public int LeftInFrame => _frame.Length;

    public bool IsAtEnd => _frame.IsEmpty && _later.All(frame => frame.IsEmpty);

    public static void Require(bool condition, string fault)
    {
        if (!condition)
        {
            throw new InvalidDataException(fault);
        }
    }

    public void BeginToken()
    {
        while (_frame.IsEmpty)
        {
            Require(_later.TryDequeue(out _frame), "the last frame ends before the value");
        }
    }

    public ReadOnlyMemory<byte> Take(long count)
    {
        Require(count <= _frame.Length, "cut short");
        ReadOnlyMemory<byte> taken = _frame[..(int)count];
        _frame = _frame[(int)count..];
        return taken;
    }

    public byte Byte() => Take(1).Span[0];

    public UInt128 Unsigned(int size)
    {
        UInt128 value = 0;
        for (int i = 0; i < size; i++)
        {
            value |= (UInt128)Byte() << (8 * i);
        }

        return value;
    }

    public Int128 Signed(int size) => (Int128)(Unsigned(size) << (128 - (8 * size))) >> (128 - (8 * size));

    public long Count()
    {
        long value = 0;
        for (int i = 0; i < 9; i++)
        {
            byte next = Byte();
            value |= (long)(next & 0x7F) << (7 * i);
            if (next < 0x80)
            {
                return value;
            }
        }

        throw new InvalidDataException("a count of more than nine bytes");
    }

    private static uint Crc(uint before, ReadOnlySpan<byte> bytes)
    {
        uint sum = ~before;
        foreach (byte next in bytes)
        {
            sum ^= next;
            for (int bit = 0; bit < 8; bit++)
            {
                sum = (sum >> 1) ^ ((sum & 1) * 0x82F63B78);
            }
        }

        return ~sum;
    }

    private static byte[] Inflate(byte[] packed)
    {
        using var input = new SingleBytes(packed);
        using var inflater = new DeflateStream(input, CompressionMode.Decompress);
        using var output = new MemoryStream();
        for (int next; (next = inflater.ReadByte()) >= 0;)
        {
            output.WriteByte((byte)next);
        }

        Require(input.Reads == packed.Length, "the Deflate stream does not end with the last outer frame");
        return output.ToArray();
    }

    /// <summary>Takes frames up to the last, which must be all that is left. With a checksum so far, they have checks.</summary>
    private List<ReadOnlyMemory<byte>> Payloads(uint? checksum)
    {
        List<ReadOnlyMemory<byte>> payloads = [];
        for (bool isLast = false; !isLast;)
        {
            ReadOnlySpan<byte> head = Take(checksum is null ? 2 : 3).Span;
            UInt128 stated = Unsigned(checksum is null ? 0 : 4);
            isLast = head[1] >= 0x80;
            payloads.Add(Take(head[0] | ((head[1] & 0x7F) << 8)));
            if (checksum is { } before)
            {
                checksum = Crc(Crc(before, head), payloads[^1].Span);
                Require((head[0] ^ head[1] ^ 0xFF) == head[2] && stated == checksum, "a wrong check");
            }
        }

        Require(_frame.IsEmpty, "bytes after the last frame");
        return payloads;
    }

    /// <summary>Gives one byte at a time, so the number of reads is how many an inflater wanted.</summary>
    private sealed class SingleBytes(byte[] bytes) : MemoryStream(bytes)
    {
        public int Reads { get; private set; }

        public override int Read(byte[] buffer, int offset, int count)
        {
            Reads++;
            return base.Read(buffer, offset, 1);
        }
    }
}
