using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Tests.Corpus;

public class Names : List<string>;

public class Added : IEnumerable<int>
{
    private readonly List<int> _items = [];

    public void Add(int item) => _items.Add(item);

    public IEnumerator<int> GetEnumerator() => _items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public class Constructed(IEnumerable<string> items) : IEnumerable<string>
{
    private readonly List<string> _items = [.. items];

    public IEnumerator<string> GetEnumerator() => _items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

[CollectionBuilder(typeof(Built), nameof(Create))]
public sealed class Built : IEnumerable<long>
{
    private readonly long[] _items;

    private Built(long[] items) => _items = items;

    public static Built Create(ReadOnlySpan<long> items) => new(items.ToArray());

    public IEnumerator<long> GetEnumerator() => _items.AsEnumerable().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public record Mutables(
    List<Person> List, HashSet<int> Set, SortedSet<string> Sorted, LinkedList<int> Linked, Queue<int> Queue, Stack<int> Stack,
    ObservableCollection<int> Observable, Dictionary<string, Point> Map, SortedDictionary<int, string> SortedMap, SortedList<string, int> SortedList);

public record Interfaces(
    IEnumerable<int> Enumerable, ICollection<string> Collection, IList<Point> List, ISet<int> Set, IDictionary<int, int> Map,
    IReadOnlyCollection<int> ReadOnlyCollection, IReadOnlyList<int> ReadOnlyList, IReadOnlySet<int> ReadOnlySet, IReadOnlyDictionary<string, int> ReadOnlyMap);

public record Concurrents(ConcurrentBag<int> Bag, ConcurrentQueue<int> Queue, ConcurrentStack<int> Stack, ConcurrentDictionary<string, int> Map);

public record Immutables(
    ImmutableArray<int> Array, ImmutableList<string> List, ImmutableHashSet<int> Set, ImmutableSortedSet<int> Sorted, ImmutableQueue<int> Queue,
    ImmutableStack<int> Stack, ImmutableDictionary<string, int> Map, ImmutableSortedDictionary<int, int> SortedMap, IImmutableList<int> Interface);

public record ReadOnlies(FrozenSet<int> Set, FrozenDictionary<string, int> Map, ReadOnlyCollection<int> List, ReadOnlyDictionary<int, string> Wrapped);

public record NonGenerics(ArrayList List, Hashtable Table, Queue Queue, Stack Stack, IList Interface);

public record Keys(
    Dictionary<Guid, int> Guids, Dictionary<Colour, int> Enums, Dictionary<DateTime, int> Dates, Dictionary<double, int> Doubles,
    Dictionary<bool, int> Flags, Dictionary<Point, int> Structs, Dictionary<Person, int> Records, Dictionary<(int, string), int> Tuples);

public struct Particle
{
    public bool IsAlive;

    public Vector3 Position { get; set; }

    public DateTimeOffset Born { get; init; }
}

public record Structs(Particle[] Particles, List<Point> Points, ImmutableList<Quaternion> Turns, List<KeyValuePair<string, int>> Pairs);

public record Compared(Dictionary<string, int> Map, ReadOnlyDictionary<string, int> Wrapped, ReadOnlySet<string> Set, Hashtable Table)
{
    public SortedSet<int> Falling { get; set; } = new(Comparer<int>.Create(static (a, b) => b.CompareTo(a)));
}

internal static class CollectionCases
{
    public static Case[] All =>
    [
        new Case<int[]>("raw array", [.. Enumerable.Range(-500, 9000)]),
        new Case<List<Person>>("long list of records", [.. Enumerable.Range(0, 400).Select(i => new Person(new string('n', i % 200), i))]),
        new Case<int[]?[]>("jagged array", [[1], null, []]),
        new Case<int[,]>("rectangular array", new[,] { { 1, 2, 3 }, { 4, 5, 6 } }),
        new Case<string[,,]>("array of three dimensions", new[,,] { { { "a" }, { "b" } }, { { "c" }, { "d" } } }),
        new Case<Mutables>("mutable collections", new(
            [new("Ada", 36)], [3, 1], ["b", "a"], new([1, 2]), new([1, 2]), new([1, 2, 3]), [1], new() { ["$type"] = new(1, 2) }, new() { [2] = "b", [1] = "a" }, new() { ["k"] = 1 })),
        new Case<Interfaces>("collection interfaces", new(
            Enumerable.Range(1, 3), ["a"], [new(1, 2)], new HashSet<int> { 1 }, new Dictionary<int, int> { [1] = 2 }, [1], [2], new HashSet<int> { 3 }, new Dictionary<string, int> { ["k"] = 4 })),
        new Case<Concurrents>("concurrent collections", new([1, 2], new([1, 2]), new([1, 2, 3]), new() { ["a"] = 1, ["b"] = 2 })),
        new Case<Immutables>("immutable collections", new(
            [1], ["a"], [1, 2], [2, 1], [1, 2], [1, 2, 3], ImmutableDictionary<string, int>.Empty.Add("k", 1), ImmutableSortedDictionary<int, int>.Empty.Add(1, 2), [1])),
        new Case<Box<ImmutableArray<int>>>("default immutable array", new()),
        new Case<ReadOnlies>("frozen and read-only collections", new(
            new[] { 1, 2 }.ToFrozenSet(), new Dictionary<string, int> { ["k"] = 1 }.ToFrozenDictionary(), new([1]), new(new Dictionary<int, string> { [1] = "a" }))),
        new Case<NonGenerics>("non-generic collections", new([1L, "a", null], new() { ["k"] = 2L }, new(new[] { "a", "b" }), new(new[] { "a", "b" }), new ArrayList { true })),
        new Case<Keys>("keys of any type", new(
            new() { [Guid.AllBitsSet] = 1 }, new() { [Colour.Green] = 2, [(Colour)9] = 3 }, new() { [DateTime.UnixEpoch] = 4 }, new() { [0.1] = 5 },
            new() { [true] = 6 }, new() { [new(1, 2)] = 7 }, new() { [new("Ada", 36)] = 8 }, new() { [(1, "a")] = 9 })),
        new Case<Structs>("packed structs", new(
            [.. Enumerable.Range(0, 2000).Select(i => new Particle { IsAlive = true, Position = new(i, 1, 2), Born = DateTimeOffset.UnixEpoch.ToOffset(TimeSpan.FromHours(-3)) })],
            [new(1, 2), new(3, 4)], [Quaternion.Identity], [new("a", 1)]))
        {
            Formats = Case.Current,
            WriteOptions = static () => new() { PackStructs = true },
        },
        new Case<Names>("list subclass", ["a", "b"]),
        new Case<Added>("collection with Add", [1, 2]),
        new Case<Constructed>("collection with a constructor", new(["a", "b"])),
        new Case<Built>("collection with a builder", [1, 2]),
    ];
}
