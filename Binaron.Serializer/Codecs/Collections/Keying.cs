using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>What a set, map or priority queue does with its keys, whatever its class.</summary>
internal abstract class Keying<TItem>
{
    /// <summary>Whether a string comparer can be the collection's, and then travels with it.</summary>
    public abstract bool HasStrings { get; }

    /// <summary>Whether keys are or hold objects, which a cycle can leave incomplete while the collection is filled.</summary>
    public abstract bool HasObjects { get; }

    /// <summary>Null for the default comparer, and for one that is not shown.</summary>
    public abstract object? ComparerOf(object collection, out bool isSorted);

    /// <summary>Whether the keys of one sorted collection would have the same order in another.</summary>
    public abstract bool KeepsOrder(object sorted, object other);

    /// <summary>Whether a hash table's comparer gives each of its keys the hash code that the default one does.</summary>
    public virtual bool HashesAsUsual(object collection, object comparer) => true;

    /// <summary>False if the collection has filed one of these items by a hash code or an order that no longer holds.</summary>
    public abstract bool FindsAll(object collection, ReadOnlySpan<TItem> items);

    protected static bool AreObjects<TKey>() => RuntimeHelpers.IsReferenceOrContainsReferences<TKey>() && ScalarKinds.Of(typeof(TKey)) == ScalarKind.None;

    protected static object? Own<TKey>(IEqualityComparer<TKey>? comparer) => ReferenceEquals(comparer, EqualityComparer<TKey>.Default) ? null : comparer;

    protected static object? Own<TKey>(IComparer<TKey>? comparer, out bool isSorted)
    {
        isSorted = comparer is not null;
        return ReferenceEquals(comparer, Comparer<TKey>.Default) ? null : comparer;
    }

    protected static bool HashAsUsual<TKey>(IEnumerable<TKey> keys, object comparer) =>
        comparer is not IEqualityComparer<TKey> equality || keys.All(key => key is null || equality.GetHashCode(key) == key.GetHashCode());

    /// <summary>Whether two comparers say the same of each key and the next.</summary>
    protected static bool Agree<TKey>(IEnumerable<TKey> keys, IComparer<TKey> one, IComparer<TKey> other)
    {
        using IEnumerator<TKey> rest = keys.GetEnumerator();
        for (TKey last = rest.MoveNext() ? rest.Current : default!; rest.MoveNext(); last = rest.Current)
        {
            if (Math.Sign(one.Compare(last, rest.Current)) != Math.Sign(other.Compare(last, rest.Current)))
            {
                return false;
            }
        }

        return true;
    }
}

internal sealed class SetKeying<T> : Keying<T>
{
    public override bool HasStrings => typeof(T) == typeof(string);

    public override bool HasObjects => AreObjects<T>();

    public override object? ComparerOf(object collection, out bool isSorted)
    {
        isSorted = false;
        return Comparers.Equality<T>(collection) is { } equality ? Own(equality) : Own(Comparers.Order<T>(collection), out isSorted);
    }

    public override bool KeepsOrder(object sorted, object other) => Agree((IEnumerable<T>)sorted, Comparers.Order<T>(sorted)!, Comparers.Order<T>(other)!);

    public override bool HashesAsUsual(object collection, object comparer) => HashAsUsual((IEnumerable<T>)collection, comparer);

    public override bool FindsAll(object collection, ReadOnlySpan<T> items)
    {
        foreach (T item in collection is ISet<T> ? items : [])
        {
            if (!((ISet<T>)collection).Contains(item))
            {
                return false;
            }
        }

        return true;
    }
}

internal sealed class MapKeying<TKey, TValue> : Keying<KeyValuePair<TKey, TValue>>
    where TKey : notnull
{
    public override bool HasStrings => typeof(TKey) == typeof(string) || typeof(TKey) == typeof(object);

    public override bool HasObjects => AreObjects<TKey>();

    public override object? ComparerOf(object collection, out bool isSorted)
    {
        isSorted = false;
        if (Comparers.Equality<TKey, TValue>(collection) is { } equality)
        {
            return Own(equality);
        }

        switch (collection)
        {
            case Hashtable table:
                return Wrapped.ComparerOf(table);
            case SortedList:
                // It does not show its comparer, so it stands for one that equals no other.
                isSorted = true;
                return collection;
            default:
                return Own(Comparers.Order<TKey, TValue>(collection), out isSorted);
        }
    }

    public override bool KeepsOrder(object sorted, object other)
    {
        if (sorted is not SortedList list)
        {
            return Agree(((IDictionary<TKey, TValue>)sorted).Keys, Comparers.Order<TKey, TValue>(sorted)!, Comparers.Order<TKey, TValue>(other)!);
        }

        var trial = (SortedList)((SortedList)other).Clone();
        for (int i = 0; i < list.Count; i++)
        {
            trial[list.GetKey(i)] = null;
            if (trial.IndexOfKey(list.GetKey(i)) != i)
            {
                return false;
            }
        }

        return true;
    }

    public override bool HashesAsUsual(object collection, object comparer) =>
        collection is not IEnumerable<KeyValuePair<TKey, TValue>> entries || HashAsUsual(entries.Select(static entry => entry.Key), comparer);

    public override bool FindsAll(object collection, ReadOnlySpan<KeyValuePair<TKey, TValue>> items)
    {
        foreach ((TKey key, _) in items)
        {
            if (collection is IReadOnlyDictionary<TKey, TValue> map ? !map.ContainsKey(key) : collection is IDictionary untyped && !untyped.Contains(key))
            {
                return false;
            }
        }

        return true;
    }
}

internal sealed class LookupKeying<TKey, TElement> : Keying<KeyValuePair<TKey, TElement[]>>
{
    /// <summary>A lookup does not show its comparer.</summary>
    private static readonly FieldInfo? Comparer = typeof(Lookup<TKey, TElement>).GetField("_comparer", BindingFlags.Instance | BindingFlags.NonPublic);

    public override bool HasStrings => typeof(TKey) == typeof(string);

    public override bool HasObjects => false;

    public static IEqualityComparer<TKey>? EqualityOf(object? lookup) =>
        lookup is Lookup<TKey, TElement> && Comparer?.GetValue(lookup) is IEqualityComparer<TKey> comparer and not SeededComparer<TKey> && Own(comparer) is not null ? comparer : null;

    public override object? ComparerOf(object collection, out bool isSorted)
    {
        isSorted = false;
        return EqualityOf(collection);
    }

    public override bool KeepsOrder(object sorted, object other) => true;

    public override bool HashesAsUsual(object collection, object comparer) => HashAsUsual(((ILookup<TKey, TElement>)collection).Select(static group => group.Key), comparer);

    public override bool FindsAll(object collection, ReadOnlySpan<KeyValuePair<TKey, TElement[]>> items) => true;
}

internal sealed class PriorityKeying<TElement, TPriority> : Keying<(TElement, TPriority)>
{
    public override bool HasStrings => false;

    public override bool HasObjects => AreObjects<TPriority>();

    public override object? ComparerOf(object collection, out bool isSorted) => Own(Queue(collection).Comparer, out isSorted);

    public override bool KeepsOrder(object sorted, object other)
    {
        IComparer<TPriority> comparer = Queue(sorted).Comparer;
        return Agree(Queue(sorted).UnorderedItems.Select(static item => item.Priority).Order(comparer), comparer, Queue(other).Comparer);
    }

    /// <summary>Items that were written in the order of a heap are pushed to the same places, unless a comparison went wrong.</summary>
    public override bool FindsAll(object collection, ReadOnlySpan<(TElement, TPriority)> items)
    {
        PriorityQueue<TElement, TPriority> queue = Queue(collection);
        var again = new PriorityQueue<TElement, TPriority>(queue.Comparer);
        foreach ((TElement element, TPriority priority) in queue.UnorderedItems)
        {
            again.Enqueue(element, priority);
        }

        return again.UnorderedItems.Zip(queue.UnorderedItems).All(pair => queue.Comparer.Compare(pair.First.Priority, pair.Second.Priority) == 0);
    }

    private static PriorityQueue<TElement, TPriority> Queue(object collection) => (PriorityQueue<TElement, TPriority>)collection;
}
