using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Finds the comparer of a member's initial collection. Null stands for the default, or for none of that sort.</summary>
internal static class Comparers
{
    public static IEqualityComparer<T>? Equality<T>(object? set) => set switch
    {
        null => null,
        HashSet<T> hashed => hashed.Comparer,
        _ => RareEquality<T>(set),
    };

    public static IEqualityComparer<TKey>? Equality<TKey, TValue>(object? map)
        where TKey : notnull => map switch
        {
            null => null,
            Dictionary<TKey, TValue> hashed => hashed.Comparer,
            _ => RareEquality<TKey, TValue>(map),
        };

    public static IComparer<T>? Order<T>(object? set) => set switch
    {
        SortedSet<T> sorted => sorted.Comparer,
        ImmutableSortedSet<T> sorted => sorted.KeyComparer,
        _ => null,
    };

    public static IComparer<TKey>? Order<TKey, TValue>(object? map)
        where TKey : notnull => map switch
        {
            SortedDictionary<TKey, TValue> sorted => sorted.Comparer,
            SortedList<TKey, TValue> sorted => sorted.Comparer,
            ImmutableSortedDictionary<TKey, TValue> sorted => sorted.KeyComparer,
            _ => null,
        };

    /// <summary>Whether an exception only says that a sorted collection was given keys which its default comparer cannot order.</summary>
    public static bool IsUnordered<TKey>(Exception error, object? comparer) =>
        error is ArgumentException or InvalidOperationException
        && (comparer is null || comparer == Comparer<TKey>.Default || comparer == System.Collections.Comparer.Default)
        && !typeof(IComparable<TKey>).IsAssignableFrom(typeof(TKey));

    public static UnfitItemsException Unordered<TKey>(Exception cause) =>
        new($"The keys of a sorted collection of {Faults.Name(typeof(TKey))} cannot be compared. Initialize the member with a collection that has a comparer.", cause);

    private static IEqualityComparer<T>? RareEquality<T>(object set) => set switch
    {
        ImmutableHashSet<T> hashed => hashed.KeyComparer,
        FrozenSet<T> hashed => hashed.Comparer,
        _ => null,
    };

    private static IEqualityComparer<TKey>? RareEquality<TKey, TValue>(object map)
        where TKey : notnull => map switch
        {
            ConcurrentDictionary<TKey, TValue> hashed => hashed.Comparer,
            OrderedDictionary<TKey, TValue> hashed => hashed.Comparer,
            ImmutableDictionary<TKey, TValue> hashed => hashed.KeyComparer,
            FrozenDictionary<TKey, TValue> hashed => hashed.Comparer,
            _ => null,
        };
}
