using System.Buffers;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Log;

/// <summary>
/// Holds one batch. It always offers room for a whole frame, and keeps the bytes past <see cref="Length"/>, so a writer
/// can leave its pending bytes in place between records, and go back to an earlier place.
/// </summary>
internal sealed class BatchBuffer : IBufferWriter<byte>
{
    private const int KeptSize = 4 * Batches.FullSize;

    private byte[] _array = [];

    public int Length { get; set; }

    public ReadOnlyMemory<byte> Written => _array.AsMemory(0, Length);

    public void Advance(int count) => Length += count;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span<byte> GetSpan(int sizeHint = 0)
    {
        MakeRoom(sizeHint);
        return _array.AsSpan(Length);
    }

    public Memory<byte> GetMemory(int sizeHint = 0)
    {
        MakeRoom(sizeHint);
        return _array.AsMemory(Length);
    }

    public void Clear()
    {
        Length = 0;
        if (_array.Length > KeptSize)
        {
            _array = [];
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void MakeRoom(int sizeHint)
    {
        long needed = (long)Length + Math.Max(sizeHint, PooledBuffer.KeptSize);
        if (needed > _array.Length)
        {
            Grow(needed);
        }
    }

    private void Grow(long needed)
    {
        if (needed > Array.MaxLength)
        {
            throw new BinaronException("A record of a log must be smaller than 2 GiB.") { Kind = BinaronErrorKind.Limit, Path = "$" };
        }

        Array.Resize(ref _array, (int)Math.Clamp(2L * _array.Length, needed, Array.MaxLength));
    }
}
