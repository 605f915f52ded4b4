using System.Collections;
using System.Collections.Concurrent;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Puts entries into the maps that the base library defines, whatever they were declared as. Of equal keys, the last wins.</summary>
internal static class Maps<TKey, TValue>
    where TKey : notnull
{
    private static readonly Func<KeyValuePair<TKey, TValue>, TKey> KeyOf = static entry => entry.Key;

    public static bool CanFill(object target) =>
        target is IDictionary<TKey, TValue> map ? !map.IsReadOnly : target is IDictionary { IsReadOnly: false, IsFixedSize: false } && !target.GetType().IsGenericType;

    public static void Fill(object target, ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, FillMode mode)
    {
        var typed = target as IDictionary<TKey, TValue>;
        IDictionary? untyped = typed is null ? (IDictionary)target : null;
        if (mode == FillMode.Replace)
        {
            typed?.Clear();
            untyped?.Clear();
        }

        if (HashGuard<KeyValuePair<TKey, TValue>, TKey>.Applies(entries.Length) && BucketsOf(target, entries.Length) is { } buckets)
        {
            HashGuard<KeyValuePair<TKey, TValue>, TKey>.Check(entries, KeyOf, Comparers.Equality<TKey, TValue>(target), buckets);
        }

        try
        {
            foreach (KeyValuePair<TKey, TValue> entry in target is SortedList<TKey, TValue> or SortedList ? InOrder(entries, target) : entries)
            {
                typed?[Checked(entry.Key)] = entry.Value;
                untyped?[Checked(entry.Key)] = entry.Value;
            }
        }
        catch (Exception error) when (target is SortedDictionary<TKey, TValue> or SortedList<TKey, TValue> or SortedList
            && Comparers.IsUnordered<TKey>(error, Comparers.Order<TKey, TValue>(target)))
        {
            throw Comparers.Unordered<TKey>(error);
        }
    }

    public static TMap Filled<TMap>(TMap target, ReadOnlySpan<KeyValuePair<TKey, TValue>> entries)
        where TMap : class
    {
        Fill(target, entries, FillMode.Add);
        return target;
    }

    public static Dictionary<TKey, TValue> ToDictionary(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, object? initial)
    {
        IEqualityComparer<TKey>? comparer = Comparers.Equality<TKey, TValue>(initial);
        var map = new Dictionary<TKey, TValue>(entries.Length, comparer);
        if (HashGuard<KeyValuePair<TKey, TValue>, TKey>.Applies(entries.Length)
            && HashGuard<KeyValuePair<TKey, TValue>, TKey>.Choose(entries, KeyOf, comparer, map.Capacity) is var chosen && chosen != comparer)
        {
            map = new Dictionary<TKey, TValue>(entries.Length, chosen);
        }

        foreach (KeyValuePair<TKey, TValue> entry in entries)
        {
            map[Checked(entry.Key)] = entry.Value;
        }

        return map;
    }

    public static SortedDictionary<TKey, TValue> ToSortedDictionary(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, object? initial) =>
        Filled(new SortedDictionary<TKey, TValue>(Comparers.Order<TKey, TValue>(initial)), entries);

    public static int CountKeys(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries)
    {
        var keys = new TKey[entries.Length];
        for (int i = 0; i < keys.Length; i++)
        {
            keys[i] = entries[i].Key;
        }

        return Sequences<TKey>.CountDistinct(keys);
    }

    /// <summary>The entries of a non-generic dictionary.</summary>
    public static IEnumerable<KeyValuePair<TKey, TValue>> Enumerate(IDictionary map)
    {
        IDictionaryEnumerator entries = map.GetEnumerator();
        using var disposable = entries as IDisposable;
        while (entries.MoveNext())
        {
            yield return new((TKey)entries.Key, (TValue)entries.Value!);
        }
    }

    /// <summary>A sequence of pairs can bring a null key this far.</summary>
    public static TKey Checked(TKey key) => key is null ? throw new UnfitItemsException("A dictionary's key is null.") : key;

    /// <summary>Makes room in a hash table and gives its number of buckets, or 0 if it does not tell. Null for any other map.</summary>
    private static int? BucketsOf(object target, int added) => target switch
    {
        Dictionary<TKey, TValue> hashed => hashed.EnsureCapacity(hashed.Count + added),
        OrderedDictionary<TKey, TValue> hashed => hashed.EnsureCapacity(hashed.Count + added),
        ConcurrentDictionary<TKey, TValue> or (IDictionary and not SortedList and not IDictionary<TKey, TValue>) => 0,
        _ => null,
    };

    /// <summary>A sorted list takes quadratic time to fill in any order but its own.</summary>
    private static KeyValuePair<TKey, TValue>[] InOrder(ReadOnlySpan<KeyValuePair<TKey, TValue>> entries, object target) =>
        target is SortedList && !Array.TrueForAll(entries.ToArray(), static entry => entry.Key is IComparable)
            ? entries.ToArray()
            : [.. entries.ToArray().OrderBy(KeyOf, Comparers.Order<TKey, TValue>(target))];
}
