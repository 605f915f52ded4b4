using System.Buffers;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// Lends arrays that hold items on their way. What one holds when it is lent is somebody else's, so a borrower reads only
/// what it has stored, and that is wiped when the array comes back. One that a failed call never gives back is simply collected.
/// </summary>
internal sealed class Scratch<T>
{
    /// <summary>Room for a few items of up to this size may be allocated before any has arrived.</summary>
    public const int LargestSmallItem = 256;

    private const int FirstLength = 16;
    private const int LongestSpare = 512;
    private const long MostPooledBytes = 16 << 20;

    private readonly int _slot = SpareArrays.SlotOf<T>();

    public T[] Rent(int length) => IsPooled(length) ? ArrayPool<T>.Shared.Rent(length) : new T[length];

    /// <summary>As <see cref="Rent(int)"/>, without the pool's cost for the small arrays that come one after another.</summary>
    public T[] Rent(int length, SpareArrays spares)
    {
        T[]? spare = length <= LongestSpare ? Storage.As<Array?, T[]?>(spares.Take(_slot)) : null;
        if (spare?.Length >= length)
        {
            return spare;
        }

        Return(spare, 0, null);
        return Rent(length);
    }

    /// <summary>Gives an array with room for more than the <paramref name="count"/> items, which it takes over.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public T[] Grow(T[]? items, int count, SpareArrays? spares)
    {
        if (items is null)
        {
            return Storage.As<Array?, T[]?>(spares?.Take(_slot)) ?? (Unsafe.SizeOf<T>() > LargestSmallItem ? new T[1] : Rent(FirstLength));
        }

        int length = (int)Math.Min(2L * count, Array.MaxLength);
        T[] larger = length < FirstLength ? new T[length] : Rent(length);
        Array.Copy(items, larger, count);
        Return(items, count, null);
        return larger;
    }

    public void Return(T[]? items, int count, SpareArrays? spares)
    {
        if (items is null)
        {
            return;
        }

        bool isSpare = items.Length is > 0 and <= LongestSpare && spares is not null && spares.TryKeep(_slot, items);
        bool isPooled = !isSpare && items.Length >= FirstLength && IsPooled(items.Length);
        if (isSpare || isPooled)
        {
            Storage.Of(items)[..count].Clear();
        }

        if (isPooled)
        {
            ArrayPool<T>.Shared.Return(items);
        }
    }

    /// <summary>The shared pool would keep a collectible assembly loaded, and a huge array alive.</summary>
    private bool IsPooled(int length) => _slot >= 0 && (long)length * Unsafe.SizeOf<T>() <= MostPooledBytes;
}
