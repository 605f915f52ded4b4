using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// Notices keys that would crowd into a few buckets of a hash table, before any is inserted. It looks at a
/// random sample, so a sender cannot hide the crowd. Tables with string keys defend themselves.
/// </summary>
internal static class HashGuard<TItem, TKey>
{
    /// <summary>Up to this many keys, even the worst case costs little for each.</summary>
    private const int FewKeys = 256;
    private const int MeanGap = 16;

    /// <summary>Comparisons for each key, beyond which a table counts as crowded.</summary>
    private const int Crowded = 64;

    /// <summary>Comparisons in all that are put up with where no comparer helps, as with a key type whose own hash is poor.</summary>
    private const long Tolerated = 1 << 26;

    public static bool Applies(int count) => count > FewKeys && typeof(TKey) != typeof(string);

    /// <summary>The comparer for a new table: the one given, or a seeded one in place of a default that the keys defeat.</summary>
    /// <param name="items">What is to be inserted.</param>
    /// <param name="keyOf">Gives an item's key.</param>
    /// <param name="comparer">Null for the default.</param>
    /// <param name="buckets">The table's number of buckets, or 0 if only equal hash codes collide.</param>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static IEqualityComparer<TKey>? Choose(ReadOnlySpan<TItem> items, Func<TItem, TKey> keyOf, IEqualityComparer<TKey>? comparer, int buckets)
    {
        if (!IsCrowded(items, keyOf, comparer, buckets, 0))
        {
            return comparer;
        }

        if ((comparer is null || comparer == EqualityComparer<TKey>.Default) && !IsCrowded(items, keyOf, SeededComparer<TKey>.Instance, buckets, 0))
        {
            return SeededComparer<TKey>.Instance;
        }

        Check(items, keyOf, comparer, buckets);
        return comparer;
    }

    /// <summary>Refuses keys that would stall a table whose comparer is fixed.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Check(ReadOnlySpan<TItem> items, Func<TItem, TKey> keyOf, IEqualityComparer<TKey>? comparer, int buckets)
    {
        if (IsCrowded(items, keyOf, comparer, buckets, Tolerated))
        {
            throw new UnfitItemsException(
                $"The hash codes of {items.Length} keys of type {Faults.Name(typeof(TKey))} collide so often that storing them would take quadratic time.");
        }
    }

    /// <summary>Inserts the sample into a model of the table and counts the comparisons, which fall with the square of the gap.</summary>
    private static bool IsCrowded(ReadOnlySpan<TItem> items, Func<TItem, TKey> keyOf, IEqualityComparer<TKey>? comparer, int buckets, long tolerated)
    {
        long allowed = Math.Max((long)Crowded * items.Length, tolerated) / (MeanGap * MeanGap);
        int size = 1 << (BitOperations.Log2((uint)items.Length) - 2);
        int[] rented = ArrayPool<int>.Shared.Rent(3 * size);
        Span<int> heads = rented.AsSpan(0, size);
        Span<int> links = rented.AsSpan(size, size);
        Span<int> places = rented.AsSpan(2 * size, size);
        heads.Clear();
        comparer ??= EqualityComparer<TKey>.Default;
        ulong random = (ulong)Random.Shared.NextInt64();
        int taken = 1;
        for (long i = (long)(random % MeanGap); i < items.Length && taken < size && allowed >= 0; i += 1 + (long)((random >> 33) % ((2 * MeanGap) - 1)))
        {
            random = (random * 6364136223846793005) + 1442695040888963407;
            TKey key = keyOf(items[(int)i]);
            uint hash = key is null ? 0 : (uint)comparer.GetHashCode(key);
            ref int head = ref heads[HashCode.Combine(buckets == 0 ? hash : hash % (uint)buckets) & (size - 1)];
            int link = head;
            for (; link != 0 && !comparer.Equals(key, keyOf(items[places[link]])); link = links[link])
            {
                allowed--;
            }

            if (link == 0)
            {
                (places[taken], links[taken]) = ((int)i, head);
                head = taken++;
            }
        }

        ArrayPool<int>.Shared.Return(rented, clearArray: true);
        return allowed < 0;
    }
}

/// <summary>Default equality, with hash codes that a sender cannot predict.</summary>
internal sealed class SeededComparer<T> : IEqualityComparer<T>
{
    public static readonly SeededComparer<T> Instance = new();

    public bool Equals(T? x, T? y) => EqualityComparer<T>.Default.Equals(x, y);

    /// <summary>Wide scalars are hashed whole, since their own hash codes fold them to 32 bits. Equal values must give equal bits.</summary>
    public int GetHashCode(T value) => value switch
    {
        long number => Hash(number),
        ulong number => Hash(number),
        Int128 number => Hash(number),
        UInt128 number => Hash(number),
        double number => Hash(number == 0 ? 0 : double.IsNaN(number) ? double.NaN : number),
        decimal number => Hash(Shortest(number)),
        Guid guid => Hash(guid),
        DateTime time => Hash(time.Ticks),
        DateTimeOffset time => Hash(time.UtcTicks),
        TimeSpan time => Hash(time),
        TimeOnly time => Hash(time),
        Enum named when ScalarKinds.Of(named.GetType()).Width() == sizeof(long) => Hash(Scalar.FromObject(named).As<long>()),
        _ => Hash(EqualityComparer<T>.Default.GetHashCode(value!)),
    };

    /// <summary>The base library's string hash is keyed anew in each process.</summary>
    private static int Hash<TBits>(TBits bits)
        where TBits : unmanaged => string.GetHashCode(MemoryMarshal.Cast<TBits, char>(new ReadOnlySpan<TBits>(in bits)));

    private static decimal Shortest(decimal number)
    {
        while (number.Scale > 0 && decimal.Round(number, number.Scale - 1) is var shorter && shorter == number)
        {
            number = shorter;
        }

        return number == 0 ? 0 : number;
    }
}
