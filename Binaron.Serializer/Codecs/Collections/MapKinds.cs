using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>The adapters of maps. Most start from a plain dictionary, which has settled repeated and colliding keys.</summary>
internal static class MapKinds<TMap, TKey, TValue>
    where TKey : notnull
{
    public static CollectionKind<TMap, KeyValuePair<TKey, TValue>> Create(Rules rules) =>
        Is<Dictionary<TKey, TValue>>() ? Mutable<Dictionary<TKey, TValue>>(Maps<TKey, TValue>.ToDictionary) with { IsHashed = true } : Rare(rules);

    private static bool Is<TOther>() => typeof(TMap) == typeof(TOther);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static CollectionKind<TMap, KeyValuePair<TKey, TValue>> Rare(Rules rules)
    {
        CollectionKind<TMap, KeyValuePair<TKey, TValue>> kind = typeof(TMap).Namespace switch
        {
            "System.Collections" or "System.Collections.Generic" => Plain(),
            "System.Collections.Concurrent" or "System.Collections.ObjectModel" => Special(),
            "System.Collections.Immutable" or "System.Collections.Frozen" => Immutable(),
            _ => null,
        } ?? CustomKinds.Map<TMap, TKey, TValue>(rules);
        return typeof(IEnumerable<KeyValuePair<TKey, TValue>>).IsAssignableFrom(typeof(TMap))
            ? kind
            : kind with { Items = static map => Maps<TKey, TValue>.Enumerate((IDictionary)map!) };
    }

    private static CollectionKind<TMap, KeyValuePair<TKey, TValue>>? Plain() =>
        typeof(TMap).IsAssignableFrom(typeof(Dictionary<TKey, TValue>)) ? Mutable(ToMap)
        : Is<SortedDictionary<TKey, TValue>>() ? Mutable(Maps<TKey, TValue>.ToSortedDictionary)
        : Is<SortedList<TKey, TValue>>() ? Mutable(static (entries, initial) =>
            Maps<TKey, TValue>.Filled(new SortedList<TKey, TValue>(entries.Length, Comparers.Order<TKey, TValue>(initial)), entries))
        : Is<OrderedDictionary<TKey, TValue>>() ? Mutable(Via(static map => new OrderedDictionary<TKey, TValue>(map, map.Comparer)))
        : Is<Hashtable>() ? Mutable(static (entries, initial) => Maps<TKey, TValue>.Filled(EmptyLike(initial as Hashtable) ?? new Hashtable((initial as Carried)?.Comparer), entries))
        : Is<SortedList>() ? Mutable(static (entries, initial) => Maps<TKey, TValue>.Filled(EmptyLike(initial as SortedList) ?? new SortedList((initial as Carried)?.Comparer), entries))
        : null;

    private static CollectionKind<TMap, KeyValuePair<TKey, TValue>>? Special() =>
        Is<ConcurrentDictionary<TKey, TValue>>() ? Mutable(Via(ToConcurrent))
        : Is<ReadOnlyDictionary<TKey, TValue>>() ? Fixed(Via(static map => new ReadOnlyDictionary<TKey, TValue>(map)))
        : null;

    private static CollectionKind<TMap, KeyValuePair<TKey, TValue>>? Immutable() =>
        typeof(TMap).IsAssignableFrom(typeof(ImmutableDictionary<TKey, TValue>)) ? Fixed(ToImmutable)
        : Is<ImmutableSortedDictionary<TKey, TValue>>() ? Fixed(ToImmutableSorted)
        : Is<FrozenDictionary<TKey, TValue>>() ? Fixed(Via(static map => map.ToFrozenDictionary(map.Comparer)))
        : null;

    private static object ToMap(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, object? initial) =>
        initial is null or Dictionary<TKey, TValue> || !Comparers.IsSorted<TKey, TValue>(initial)
            ? Maps<TKey, TValue>.ToDictionary(entries, initial)
            : Maps<TKey, TValue>.ToSortedDictionary(entries, initial);

    /// <summary>With the dictionary's capacity it has the buckets that the keys were checked against.</summary>
    private static ConcurrentDictionary<TKey, TValue> ToConcurrent(Dictionary<TKey, TValue> map)
    {
        var concurrent = new ConcurrentDictionary<TKey, TValue>(-1, map.Capacity, map.Comparer);
        foreach (KeyValuePair<TKey, TValue> entry in map)
        {
            concurrent[entry.Key] = entry.Value;
        }

        return concurrent;
    }

    private static object ToImmutable(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, object? initial)
    {
        if (Comparers.IsSorted<TKey, TValue>(initial))
        {
            return ToImmutableSorted(entries, initial);
        }

        Dictionary<TKey, TValue> map = Maps<TKey, TValue>.ToDictionary(entries, initial);
        return map.ToImmutableDictionary(map.Comparer);
    }

    private static ImmutableSortedDictionary<TKey, TValue> ToImmutableSorted(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, object? initial) =>
        Maps<TKey, TValue>.ToSortedDictionary(entries, initial).ToImmutableSortedDictionary(Comparers.Order<TKey, TValue>(initial));

    /// <summary>The non-generic maps give their comparer to a clone only.</summary>
    private static IDictionary? EmptyLike(ICloneable? initial)
    {
        var clone = (IDictionary?)initial?.Clone();
        clone?.Clear();
        return clone;
    }

    private static Builder<TBuilt, KeyValuePair<TKey, TValue>> Via<TBuilt>(Func<Dictionary<TKey, TValue>, TBuilt> convert) =>
        (entries, initial) => convert(Maps<TKey, TValue>.ToDictionary(entries, initial));

    private static CollectionKind<TMap, KeyValuePair<TKey, TValue>> Mutable<TBuilt>(Builder<TBuilt, KeyValuePair<TKey, TValue>> build) =>
        Fixed(build) with { Create = initial => build([], initial) };

    private static CollectionKind<TMap, KeyValuePair<TKey, TValue>> Fixed<TBuilt>(Builder<TBuilt, KeyValuePair<TKey, TValue>> build) => new()
    {
        Build = build as Builder<TMap, KeyValuePair<TKey, TValue>> ?? ((entries, initial) => (TMap)(object)build(entries, initial)!),
        KeepsComparer = true,
        CanFill = Maps<TKey, TValue>.CanFill,
        Fill = Maps<TKey, TValue>.Fill,
    };
}
