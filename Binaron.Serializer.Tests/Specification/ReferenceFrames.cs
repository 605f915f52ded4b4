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
        Require(version is 0xB4 or 0xB5, "not version 5");
        Flags = version == 0xB4 ? Byte() : 0;
        Require(Flags <= 3, "an unknown flag");

        for (bool isLast = false; !isLast; FrameCount++)
        {
            int head = (int)Unsigned(2);
            isLast = head >= 0x8000;
            _later.Enqueue(Take(head & 0x7FFF));
        }

        Require(_frame.IsEmpty, "bytes after the last frame");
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
}
