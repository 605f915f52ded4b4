using System.Buffers;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Buffers;

/// <summary>A growing byte buffer. What it gives back to the shared pool is wiped first.</summary>
internal sealed class PooledBuffer : IBufferWriter<byte>
{
    /// <summary>The size that is kept between calls. It holds any one frame.</summary>
    public const int KeptSize = 64 * 1024;

    private const int MostExpected = 16 << 20;

    private byte[] _array = [];

    /// <summary>The length that the last message beyond <see cref="KeptSize"/> reached.</summary>
    private int _expected;

    /// <summary>How far the array may have been written to, committed or not.</summary>
    private int _touched;

    public int Length { get; private set; }

    /// <summary>Whether to grow in one step to the length of the last large message. Not for input, which a sender could inflate that way.</summary>
    public bool Anticipates { get; init; }

    public Span<byte> Written => _array.AsSpan(0, Length);

    public Memory<byte> WrittenMemory => _array.AsMemory(0, Length);

    /// <summary>When set, committed bytes go straight to this stream instead of accumulating.</summary>
    public Stream? Sink { get; set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Advance(int count)
    {
        if (Sink is null)
        {
            Length += count;
        }
        else
        {
            Sink.Write(_array, 0, count);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span<byte> GetSpan(int sizeHint = 0)
    {
        int size = Offer(sizeHint);
        return _array.AsSpan(Length, size);
    }

    public Memory<byte> GetMemory(int sizeHint = 0)
    {
        int size = Offer(sizeHint);
        return _array.AsMemory(Length, size);
    }

    /// <summary>Forgets the first <paramref name="count"/> bytes.</summary>
    public void Discard(int count)
    {
        if (count > 0)
        {
            Written[count..].CopyTo(_array);
            Length -= count;
        }
    }

    /// <summary>Empties the buffer, and lets go of an array that has outgrown <see cref="KeptSize"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Reset()
    {
        if (_array.Length > KeptSize)
        {
            Shrink();
        }

        Length = 0;
        Sink = null;
    }

    /// <summary>Empties the buffer and gives its array back.</summary>
    public void Release()
    {
        Length = 0;
        Replace([]);
    }

    /// <summary>Leaves the array to the collector, because an abandoned asynchronous operation may still use it.</summary>
    public void Abandon() => (_array, _touched, Length) = ([], 0, 0);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int Offer(int sizeHint)
    {
        if (_array.Length - Length < Math.Max(sizeHint, 1))
        {
            Grow(sizeHint);
        }

        int size = Math.Min(_array.Length - Length, Math.Max(sizeHint, KeptSize));
        _touched = Math.Max(_touched, Length + size);
        return size;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Grow(int sizeHint)
    {
        long needed = (long)Length + Math.Max(sizeHint, 1);
        if (needed > Array.MaxLength)
        {
            throw new BinaronException("The message is too large for one array. Use a stream.") { Kind = BinaronErrorKind.Limit, Path = "$" };
        }

        long size = _array.Length == 0 ? needed : Math.Max(Math.Max(needed, 2L * _array.Length), _expected);
        byte[] larger = ArrayPool<byte>.Shared.Rent((int)Math.Clamp(size, KeptSize, Array.MaxLength));
        Written.CopyTo(larger);
        Replace(larger);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Shrink()
    {
        _expected = Anticipates ? Math.Min(Length, MostExpected) : 0;
        Release();
    }

    private void Replace(byte[] array)
    {
        if (_array.Length > 0)
        {
            _array.AsSpan(0, _touched).Clear();
            ArrayPool<byte>.Shared.Return(_array);
        }

        _array = array;
        _touched = Length;
    }
}
