using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Stands in for a member's initial collection, if that has no comparer of its own and the message brings one.</summary>
internal sealed record Carried(StringComparer Comparer, object? Initial)
{
    public static object? Unwrap(object? initial) => initial is Carried carried ? carried.Initial : initial;
}

/// <summary>Finds the comparer of a collection, or the one that is <see cref="Carried"/>. Null stands for the default, or for none of that sort.</summary>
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
        Carried carried => carried.Comparer as IComparer<T>,
        _ => null,
    };

    public static IComparer<TKey>? Order<TKey, TValue>(object? map)
        where TKey : notnull => map switch
        {
            SortedDictionary<TKey, TValue> sorted => sorted.Comparer,
            SortedList<TKey, TValue> sorted => sorted.Comparer,
            ImmutableSortedDictionary<TKey, TValue> sorted => sorted.KeyComparer,
            Carried carried => carried.Comparer as IComparer<TKey>,
            _ => null,
        };

    public static bool IsSorted<T>(object? set) => Order<T>(Carried.Unwrap(set)) is not null;

    public static bool IsSorted<TKey, TValue>(object? map)
        where TKey : notnull => Order<TKey, TValue>(Carried.Unwrap(map)) is not null;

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
        ReadOnlySet<T> wrapper when Wrapped<T>.SetOf(wrapper) is var inner => Equality<T>(inner) ?? Order<T>(inner) as IEqualityComparer<T>,
        Carried carried => carried.Comparer as IEqualityComparer<T>,
        _ => null,
    };

    private static IEqualityComparer<TKey>? RareEquality<TKey, TValue>(object map)
        where TKey : notnull => map switch
        {
            ConcurrentDictionary<TKey, TValue> hashed => hashed.Comparer,
            OrderedDictionary<TKey, TValue> hashed => hashed.Comparer,
            ImmutableDictionary<TKey, TValue> hashed => hashed.KeyComparer,
            FrozenDictionary<TKey, TValue> hashed => hashed.Comparer,
            ReadOnlyDictionary<TKey, TValue> wrapper when Wrapped<TKey, TValue>.MapOf(wrapper) is var inner =>
                Equality<TKey, TValue>(inner) ?? Order<TKey, TValue>(inner) as IEqualityComparer<TKey>,
            Carried carried => carried.Comparer as IEqualityComparer<TKey>,
            _ => null,
        };
}
