using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.Specialized;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public class ExistingCollectionTests
{
    private static readonly StringComparer Loose = StringComparer.OrdinalIgnoreCase;

    [Fact]
    public void A_set_keeps_the_comparer_of_the_initial_one()
    {
        Keeps(new HashSet<string>(Loose));
        Keeps(new SortedSet<string>(Loose));
        Keeps<ISet<string>>(new HashSet<string>(Loose));
        Keeps<IReadOnlySet<string>>(new SortedSet<string>(Loose));
        Keeps(ImmutableHashSet.Create<string>(Loose));
        Keeps<IImmutableSet<string>>(ImmutableSortedSet.Create<string>(Loose));
        Keeps(new[] { "old" }.ToFrozenSet(Loose));
        Keeps(new Tags(Loose));

        static void Keeps<T>(T initial)
            where T : IEnumerable<string>
        {
            T read = Replace(initial, """["a"]""");
            Assert.Equal(["a"], read.ToList());
            Assert.True(((ICollection<string>)read).Contains("A"), typeof(T).Name);
        }
    }

    [Fact]
    public void A_map_keeps_the_comparer_of_the_initial_one()
    {
        Keeps(new Dictionary<string, int>(Loose) { ["old"] = 0 });
        Keeps(new SortedDictionary<string, int>(Loose));
        Keeps(new SortedList<string, int>(Loose));
        Keeps(new OrderedDictionary<string, int>(Loose));
        Keeps(new ConcurrentDictionary<string, int>(Loose));
        Keeps<IDictionary<string, int>>(new Dictionary<string, int>(Loose));
        Keeps<IReadOnlyDictionary<string, int>>(new SortedList<string, int>(Loose));
        Keeps(ImmutableDictionary.Create<string, int>(Loose));
        Keeps<IImmutableDictionary<string, int>>(ImmutableSortedDictionary.Create<string, int>(Loose));
        Keeps(new Dictionary<string, int> { ["old"] = 0 }.ToFrozenDictionary(Loose));
        Keeps(new Hashtable(Loose) { ["old"] = 0 });
        Keeps(new SortedList(Loose));
        Assert.Null(Replace(new NameValueCollection(StringComparer.Ordinal), """{"a":["1"]}""")["A"]);

        static void Keeps<T>(T initial)
        {
            var read = (IDictionary)Replace(initial, """{"a":1}""");
            Assert.Single(read);
            Assert.True(read.Contains("A"), typeof(T).Name);
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Get_only_collections_hold_exactly_the_items_read(WireFormat format)
    {
        var model = new GetOnly();
        model.List[0] = 5;
        model.Stack.Push(2);
        model.Queue.Enqueue(2);
        model.Bag.Add(2);
        model.Old.Add("b");
        model.Table["b"] = "c";
        model.Map.Clear();
        model.Map["Key"] = 2;
        model.Array[1] = 9;
        model.Custom.Add(3);
        GetOnly copy = Trip.Check(model, format);
        Assert.Equal(2, copy.Map["KEY"]);
        Assert.Equal([("b", 0)], Trip.Convert<object, Schedule>(new { Jobs = new[] { ("b", 0) } }, format).Jobs.UnorderedItems);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Populate_adds_to_a_collection(WireFormat format)
    {
        Assert.Equal([1, 2, 3], Populate(new List<int> { 1 }, new[] { 2, 3 }));
        Assert.Equal([1, 2], Populate<ICollection<int>>(new HashSet<int> { 1 }, new[] { 1, 2 }));
        Assert.Equal([2, 3, 1], Populate(new Stack<int>([1]), new[] { 2, 3 }));
        Assert.Equal([1, 2], Populate(new CustomCollectionTests.Adder { 1 }, new[] { 2 }));
        Assert.Equal(["1", "2"], Populate(new NameValueCollection { ["a"] = "1" }, new { a = new[] { "2" } }).GetValues("a"));
        Assert.Equal(
            new() { ["a"] = 1, ["b"] = 3, ["c"] = 4 },
            Populate(new Dictionary<string, int> { ["a"] = 1, ["b"] = 2 }, new Dictionary<string, int> { ["b"] = 3, ["c"] = 4 }));
        Assert.Equal(2, Populate(new Dictionary<Item, int> { [new(1, "")] = 1 }, new Dictionary<Item, int> { [new(2, "")] = 1 }).Count);

        T Populate<T>(T target, object items)
        {
            BinaronConvert.Populate(target, new ChunkedStream(Trip.Write(items, format), 1), new() { Format = format });
            return target;
        }
    }

    private static T Replace<T>(T initial, string json)
    {
        var box = new Box<T> { Value = initial };
        BinaronConvert.Populate(box, new ChunkedStream(System.Text.Encoding.UTF8.GetBytes($$"""{"Value":{{json}}}"""), 1), new() { Format = WireFormat.Json });
        Assert.False(ReferenceEquals(initial, box.Value));
        return box.Value;
    }

    private sealed class Tags(IEqualityComparer<string> comparer) : HashSet<string>(comparer)
    {
        public Tags()
            : this(null)
        {
        }
    }

    private sealed class GetOnly
    {
        public IList<int> List { get; } = [1];

        public Stack<int> Stack { get; } = new([1]);

        public ConcurrentQueue<int> Queue { get; } = new([1]);

        public ConcurrentBag<int> Bag { get; } = [1];

        public ArrayList Old { get; } = ["a"];

        public Hashtable Table { get; } = new() { ["a"] = "b" };

        public Dictionary<string, int> Map { get; } = new(Loose) { ["old"] = 1 };

        public int[] Array { get; } = new int[2];

        public CustomCollectionTests.Adder Custom { get; } = [];
    }

    private sealed class Schedule
    {
        public PriorityQueue<string, int> Jobs { get; } = new([("a", 1)]);
    }
}
