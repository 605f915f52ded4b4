using System.Buffers;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>The adapters of sequences. Each family has its own method, so that a plain list loads none of the others.</summary>
internal static class SequenceKinds<TCollection, T>
{
    public static CollectionKind<TCollection, T> Create(Rules rules) => Common() ?? WithKeying(Rare(rules));

    private static bool Is<TOther>() => typeof(TCollection) == typeof(TOther);

    private static bool Holds<TOther>() => typeof(TCollection).IsAssignableFrom(typeof(TOther));

    private static CollectionKind<TCollection, T>? Common()
    {
        if (Is<T[]>())
        {
            return Fixed(static (items, _) => items.ToArray()) with { Layout = Layout.Array, IsBytes = typeof(T) == typeof(byte) };
        }

        if (Holds<List<T>>())
        {
            CollectionKind<TCollection, T> list = Mutable<List<T>>(Sequences<T>.ToList);
            return Is<List<T>>() ? list with { Layout = Layout.List } : list with { Layout = Layout.ListInterface, Keying = new SetKeying<T>() };
        }

        return Is<HashSet<T>>() ? Mutable<HashSet<T>>(Sequences<T>.ToHashSet) with { KeepsComparer = true, IsHashed = true, Keying = new SetKeying<T>() } : null;
    }

    private static CollectionKind<TCollection, T> WithKeying(CollectionKind<TCollection, T> kind) =>
        kind.KeepsComparer || typeof(ISet<T>).IsAssignableFrom(typeof(TCollection)) ? kind with { Keying = new SetKeying<T>() } : kind;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static CollectionKind<TCollection, T> Rare(Rules rules) => typeof(TCollection).Namespace switch
    {
        "System" or "System.Buffers" => Memories(),
        "System.Collections" => NonGeneric(),
        "System.Collections.Generic" => Generic(),
        "System.Collections.ObjectModel" => Wrappers(),
        "System.Collections.Concurrent" => Concurrent(),
        "System.Collections.Immutable" or "System.Collections.Frozen" => Immutable(),
        _ => null,
    } ?? CustomKinds.Sequence<TCollection, T>(rules);

    private static CollectionKind<TCollection, T>? Memories() =>
        Is<Memory<T>>() ? Contiguous(static (items, _) => new Memory<T>(items.ToArray()), static memory => memory, static _ => false, isBytes: true)
        : Is<ReadOnlyMemory<T>>() ? Contiguous(static (items, _) => new ReadOnlyMemory<T>(items.ToArray()), static memory => memory, static _ => false, isBytes: true)
        : Is<ArraySegment<T>>() ? Contiguous(static (items, _) => new ArraySegment<T>(items.ToArray()), static segment => segment, static segment => segment.Array is null)
        : Is<ReadOnlySequence<T>>() ? Contiguous(
            static (items, _) => new ReadOnlySequence<T>(items.ToArray()), static parts => parts.IsSingleSegment ? parts.First : parts.ToArray(), static _ => false, isBytes: true)
        : Is<Array>() ? Fixed(static (items, _) => items.ToArray())
        : null;

    private static CollectionKind<TCollection, T>? NonGeneric() =>
        Is<ArrayList>() ? Mutable(static (items, _) => Sequences<T>.Filled(new ArrayList(items.Length), items))
        : Is<Queue>() ? Mutable(static (items, _) => Sequences<T>.Filled(new Queue(), items))
        : Is<Stack>() ? Mutable(static (items, _) => Sequences<T>.Filled(new Stack(), items))
        : null;

    private static CollectionKind<TCollection, T>? Generic() =>
        Holds<HashSet<T>>() ? Mutable(ToSet) with { KeepsComparer = true }
        : Is<SortedSet<T>>() ? Mutable(Sequences<T>.ToSortedSet) with { KeepsComparer = true }
        : Is<Queue<T>>() ? Mutable(static (items, _) => Sequences<T>.Filled(new Queue<T>(items.Length), items))
        : Is<Stack<T>>() ? Mutable(static (items, _) => Sequences<T>.Filled(new Stack<T>(items.Length), items))
        : Is<LinkedList<T>>() ? Mutable(static (items, _) => Sequences<T>.Filled(new LinkedList<T>(), items))
        : null;

    private static CollectionKind<TCollection, T>? Wrappers() =>
        Is<Collection<T>>() ? Mutable(static (items, _) => new Collection<T>(Sequences<T>.ToList(items)))
        : Is<ObservableCollection<T>>() ? Mutable(static (items, _) => new ObservableCollection<T>(items.ToArray()))
        : Is<ReadOnlyCollection<T>>() ? Fixed(static (items, _) => new ReadOnlyCollection<T>(items.ToArray()))
        : Is<ReadOnlyObservableCollection<T>>() ? Fixed(static (items, _) => new ReadOnlyObservableCollection<T>([.. items]))
        : Is<ReadOnlySet<T>>() ? Fixed(static (items, initial) => new ReadOnlySet<T>(Sequences<T>.ToHashSet(items, initial))) with { KeepsComparer = true }
        : null;

    private static CollectionKind<TCollection, T>? Concurrent() =>
        Holds<ConcurrentQueue<T>>() ? Mutable(static (items, _) => Sequences<T>.Filled(new ConcurrentQueue<T>(), items))
        : Is<ConcurrentStack<T>>() ? Mutable(static (items, _) => Sequences<T>.Filled(new ConcurrentStack<T>(), items))
        : Is<ConcurrentBag<T>>() ? Mutable(static (items, _) => Sequences<T>.Filled(new ConcurrentBag<T>(), items))
        : Is<BlockingCollection<T>>() ? Fixed(static (items, _) => new BlockingCollection<T>(new ConcurrentQueue<T>(items.ToArray())))
        : null;

    private static CollectionKind<TCollection, T>? Immutable() =>
        Is<ImmutableArray<T>>() ? Contiguous(static (items, _) => ImmutableCollectionsMarshal.AsImmutableArray(items.ToArray()), static array => array.AsMemory(), static array => array.IsDefault)
        : Holds<ImmutableList<T>>() ? Fixed(static (items, _) => ImmutableList.Create(items))
        : Holds<ImmutableQueue<T>>() ? Fixed(static (items, _) => ImmutableQueue.Create(items))
        : Holds<ImmutableStack<T>>() ? Fixed(static (items, _) => ImmutableStack.Create(Sequences<T>.Reversed(items)))
        : Holds<ImmutableHashSet<T>>() ? Fixed(ToImmutableSet) with { KeepsComparer = true }
        : Is<ImmutableSortedSet<T>>() ? Fixed(ToImmutableSortedSet) with { KeepsComparer = true }
        : Is<FrozenSet<T>>() ? Fixed(ToFrozenSet) with { KeepsComparer = true }
        : null;

    private static object ToSet(ReadOnlySpan<T> items, object? initial) =>
        Comparers.IsSorted<T>(initial) ? Sequences<T>.ToSortedSet(items, initial) : Sequences<T>.ToHashSet(items, initial);

    private static object ToImmutableSet(ReadOnlySpan<T> items, object? initial)
    {
        if (Comparers.IsSorted<T>(initial))
        {
            return ToImmutableSortedSet(items, initial);
        }

        if (!HashGuard<T, T>.Applies(items.Length))
        {
            return ImmutableHashSet.Create(Comparers.Equality<T>(initial), items);
        }

        HashSet<T> set = Sequences<T>.ToHashSet(items, initial);
        return set.ToImmutableHashSet(set.Comparer);
    }

    private static ImmutableSortedSet<T> ToImmutableSortedSet(ReadOnlySpan<T> items, object? initial) =>
        Sequences<T>.ToSortedSet(items, initial).ToImmutableSortedSet(Comparers.Order<T>(initial));

    private static FrozenSet<T> ToFrozenSet(ReadOnlySpan<T> items, object? initial)
    {
        HashSet<T> set = Sequences<T>.ToHashSet(items, initial);
        return set.ToFrozenSet(set.Comparer);
    }

    private static CollectionKind<TCollection, T> Mutable<TBuilt>(Builder<TBuilt, T> build) => Fixed(build) with { Create = initial => build([], initial) };

    private static CollectionKind<TCollection, T> Fixed<TBuilt>(Builder<TBuilt, T> build) => new()
    {
        Build = build as Builder<TCollection, T> ?? ((items, initial) => (TCollection)(object)build(items, initial)!),
        CanFill = Sequences<T>.CanFill,
        Fill = Sequences<T>.Fill,
    };

    private static CollectionKind<TCollection, T> Contiguous<TSame>(
        Builder<TSame, T> build, Func<TSame, ReadOnlyMemory<T>> memory, Func<TSame, bool> isNull, bool isBytes = false) =>
        (CollectionKind<TCollection, T>)(object)new CollectionKind<TSame, T> { Build = build, Memory = memory, IsNull = isNull, IsBytes = isBytes && typeof(T) == typeof(byte) };
}
