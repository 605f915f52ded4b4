using System.Collections;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Puts items into the sequences that the base library defines, whatever they were declared as.</summary>
internal static class Sequences<T>
{
    private static readonly Func<T, T> Itself = static item => item;

    public static bool CanFill(object target) =>
        target is ICollection<T> collection ? !collection.IsReadOnly && target is not (Array or ValueType) : CanFillOther(target);

    public static void Fill(object target, ReadOnlySpan<T> items, FillMode mode)
    {
        if (target is not ICollection<T> collection)
        {
            FillOther(target, items, mode == FillMode.Replace);
            return;
        }

        if (mode == FillMode.Replace)
        {
            collection.Clear();
        }

        if (target.GetType() == typeof(List<T>))
        {
            ((List<T>)target).AddRange(items);
            return;
        }

        if (HashGuard<T, T>.Applies(items.Length) && target is HashSet<T> set)
        {
            HashGuard<T, T>.Check(items, Itself, set.Comparer, set.EnsureCapacity(set.Count + items.Length));
        }

        try
        {
            foreach (T item in items)
            {
                collection.Add(item);
            }
        }
        catch (Exception error) when (target is SortedSet<T> sorted && Comparers.IsUnordered<T>(error, sorted.Comparer))
        {
            throw Comparers.Unordered<T>(error);
        }
        catch (ArgumentException error) when (IsKeyed(target.GetType()))
        {
            throw new UnfitItemsException($"The collection {Faults.Name(target.GetType())} rejects an item, whose key may be repeated.", error);
        }
    }

    public static TCollection Filled<TCollection>(TCollection target, ReadOnlySpan<T> items)
        where TCollection : class
    {
        Fill(target, items, FillMode.Add);
        return target;
    }

    public static List<T> ToList(ReadOnlySpan<T> items, object? initial = null)
    {
        var list = new List<T>(items.Length);
        list.AddRange(items);
        return list;
    }

    public static HashSet<T> ToHashSet(ReadOnlySpan<T> items, object? initial)
    {
        IEqualityComparer<T>? comparer = Comparers.Equality<T>(initial);
        var set = new HashSet<T>(items.Length, comparer);
        if (HashGuard<T, T>.Applies(items.Length) && HashGuard<T, T>.Choose(items, Itself, comparer, set.Capacity) is var chosen && chosen != comparer)
        {
            set = new HashSet<T>(items.Length, chosen);
        }

        foreach (T item in items)
        {
            set.Add(item);
        }

        return set;
    }

    /// <summary>How many different items there are, by their own equality.</summary>
    public static int CountDistinct(ReadOnlySpan<T> items)
    {
        // Two instants can be the same local time, in the hour that a change of clocks repeats.
        if (typeof(T) == typeof(DateTime))
        {
            return Sequences<long>.CountDistinct(MemoryMarshal.Cast<byte, long>(Raw.Bytes(items)));
        }

        var set = new HashSet<T>(items.Length, SeededComparer<T>.Instance);
        foreach (T item in items)
        {
            set.Add(item);
        }

        return set.Count;
    }

    public static SortedSet<T> ToSortedSet(ReadOnlySpan<T> items, object? initial) => Filled(new SortedSet<T>(Comparers.Order<T>(initial)), items);

    /// <summary>Stacks are written in the order in which they pop, so they are pushed from the end.</summary>
    public static T[] Reversed(ReadOnlySpan<T> items)
    {
        T[] reversed = items.ToArray();
        Array.Reverse(reversed);
        return reversed;
    }

    private static bool IsKeyed(Type? type) => type is not null && (type is { Name: "KeyedCollection`2", Namespace: "System.Collections.ObjectModel" } || IsKeyed(type.BaseType));

    /// <summary>A generic list that is not a collection of exactly <typeparamref name="T"/> might reject the items.</summary>
    private static bool CanFillOther(object target) =>
        target is Queue<T> or Stack<T> or ConcurrentQueue<T> or ConcurrentStack<T> or ConcurrentBag<T> or Queue or Stack
        || (target is IList { IsReadOnly: false, IsFixedSize: false } && !target.GetType().IsGenericType);

    private static void FillOther(object target, ReadOnlySpan<T> items, bool replaces)
    {
        (Action Clear, Action<T> Add) operations = target switch
        {
            Queue<T> queue => (queue.Clear, queue.Enqueue),
            Stack<T> stack => (stack.Clear, stack.Push),
            ConcurrentQueue<T> queue => (queue.Clear, queue.Enqueue),
            ConcurrentStack<T> stack => (stack.Clear, stack.Push),
            ConcurrentBag<T> bag => (bag.Clear, bag.Add),
            Queue queue => (queue.Clear, item => queue.Enqueue(item)),
            Stack stack => (stack.Clear, item => stack.Push(item)),
            _ => (((IList)target).Clear, item => ((IList)target).Add(item)),
        };
        if (replaces)
        {
            operations.Clear();
        }

        foreach (T item in target is Stack<T> or ConcurrentStack<T> or ConcurrentBag<T> or Stack ? Reversed(items) : items)
        {
            operations.Add(item);
        }
    }
}
