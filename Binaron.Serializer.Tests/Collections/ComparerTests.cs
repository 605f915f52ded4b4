using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Globalization;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public class ComparerTests
{
    private static readonly StringComparer Loose = StringComparer.OrdinalIgnoreCase;
    private static readonly IComparer<int> Down = Comparer<int>.Create((a, b) => b.CompareTo(a));

    private static Dictionary<string, int> Map => new(Loose) { ["a"] = 1 };

    private static HashSet<string> Set => new(Loose) { "a" };

    [Fact]
    public void A_string_comparer_travels_with_every_map()
    {
        Check(Map);
        Check(new SortedDictionary<string, int>(Map, Loose));
        Check(new SortedList<string, int>(Map, Loose));
        Check(new OrderedDictionary<string, int>(Map, Loose));
        Check(new ConcurrentDictionary<string, int>(Map, Loose));
        Check(new ReadOnlyDictionary<string, int>(Map));
        Check(Map.ToImmutableDictionary(Loose));
        Check(Map.ToImmutableSortedDictionary(Loose));
        Check(Map.ToFrozenDictionary(Loose));
        Check<IReadOnlyDictionary<string, int>>(new SortedDictionary<string, int>(Map, Loose));
        Check(new Words(Loose) { ["a"] = 1 });
        Assert.True(Copy(new Dictionary<string, object>(Loose) { ["a"] = 1 }).ContainsKey("A"));
        Assert.True(Copy(new Hashtable(Loose) { ["a"] = 1 }).ContainsKey("A"));

        static void Check<T>(T map)
            where T : IReadOnlyDictionary<string, int>
        {
            Assert.True(Copy(map).ContainsKey("A"));
            Assert.True(Copy(new Settable<T> { Value = map }).Value.ContainsKey("A"));
            Assert.True(Copy(new List<Argument<T>> { new(map) }, preservesReferences: true)[0].Value.ContainsKey("A"));
        }
    }

    [Fact]
    public void A_string_comparer_travels_with_every_set()
    {
        Check(Set);
        Check(new SortedSet<string>(Set, Loose));
        Check(new ReadOnlySet<string>(Set));
        Check(Set.ToImmutableHashSet(Loose));
        Check(Set.ToImmutableSortedSet(Loose));
        Check(Set.ToFrozenSet(Loose));
        Check<IReadOnlySet<string>>(Set);

        static void Check<T>(T set)
            where T : IReadOnlySet<string> => Assert.True(Copy(new Settable<T> { Value = set }).Value.Contains("A"));
    }

    [Fact]
    public void Each_of_the_framework_s_comparers_comes_back_equal()
    {
        StringComparer[] comparers =
        [
            StringComparer.Ordinal, Loose, StringComparer.InvariantCulture, StringComparer.InvariantCultureIgnoreCase, StringComparer.CurrentCultureIgnoreCase,
            StringComparer.Create(CultureInfo.InvariantCulture, CompareOptions.IgnoreCase | CompareOptions.StringSort),
        ];
        List<SortedSet<string>> read = Copy(comparers.Select(comparer => new SortedSet<string>(comparer) { "b", "C", "a" }).ToList());
        Assert.Equal<object>(comparers, read.Select(set => set.Comparer));
    }

    [Fact]
    public void It_is_written_only_where_the_reader_would_lack_it()
    {
        byte[] plain = BinaronConvert.SerializeToBytes(new Settable<Dictionary<string, int>> { Value = new() { ["a"] = 1 } });
        Assert.Equal(plain, BinaronConvert.SerializeToBytes(new Settable<Dictionary<string, int>> { Value = new(Map, StringComparer.Ordinal) }));
        Assert.Equal(plain, BinaronConvert.SerializeToBytes(new Settable<Headers> { Value = new() { ["a"] = 1 } }));
        Assert.Equal(plain, BinaronConvert.SerializeToBytes(new Initialized { Value = Map }));
        Assert.Equal(plain, BinaronConvert.SerializeToBytes(new Settable<Dictionary<string, int>> { Value = Map }, new() { RuleSet = RuleSet.SystemTextJson }));
        Assert.Equal(plain.Length + 2, BinaronConvert.SerializeToBytes(new Settable<Dictionary<string, int>> { Value = Map }).Length);
    }

    [Fact]
    public void A_member_s_own_comparer_wins_and_a_default_one_does_not()
    {
        byte[] message = BinaronConvert.SerializeToBytes(new { Value = new Dictionary<string, int>(StringComparer.InvariantCulture) { ["a"] = 1 }, Id = 1 });
        Assert.Same(Loose, Trip.Read<Initialized>(message, WireFormat.Binary).Value.Comparer);
        Assert.Same(StringComparer.InvariantCulture, Trip.Read<Late>(message, WireFormat.Binary).Value.Comparer);
        Assert.Same(
            EqualityComparer<string>.Default,
            Trip.Read<Settable<Dictionary<string, int>>>(message, WireFormat.Binary, new() { RuleSet = RuleSet.SystemTextJson }).Value.Comparer);
        Assert.Equal([new("a", 1)], Trip.Read<Settable<List<KeyValuePair<string, int>>>>(message, WireFormat.Binary).Value);
    }

    [Fact]
    public void A_culture_that_is_not_known_matters_only_to_a_collection_that_needs_it()
    {
        byte[] message = [0xB5, 0x0B, 0x80, 0xF5, 2, 0, 6, .. "zz-Zz9"u8, 0xA0];
        Assert.Contains("zz-Zz9", Trip.ReadFails<HashSet<string>>(message, WireFormat.Binary).Message);
        Assert.Empty(Trip.Read<List<string>>(message, WireFormat.Binary));
    }

    [Theory, BothFormats]
    public void An_order_that_the_reader_would_lose_is_refused(WireFormat format)
    {
        Dictionary<int, int> entries = new() { [1] = 1, [2] = 2 };
        Check(new SortedSet<int>([1, 2], Down));
        Check(ImmutableSortedSet.Create(Down, 1, 2));
        Check(new SortedDictionary<int, int>(entries, Down));
        Check(new SortedList<int, int>(entries, Down));
        Check(entries.ToImmutableSortedDictionary(Down));
        Check(new SortedList(entries, (IComparer)Down));
        Check(new PriorityQueue<string, int>([("a", 1), ("b", 2)], Down));
        Check(new SortedSet<Settable<int>>([new() { Value = 1 }, new() { Value = 2 }], Comparer<Settable<int>>.Create((a, b) => a.Value - b.Value)));
        Assert.Equal("$.Settable", Trip.WriteFails(new Ranking { Settable = [1, 2] }, format).Path);

        void Check<T>(T sorted)
        {
            Assert.Contains("another order", Trip.WriteFails(sorted, format).Message);
            Assert.Contains("another order", Trip.WriteFails<object>(sorted!, format).Message);
            Assert.Equal("$.Value", Trip.WriteFails(new Settable<T> { Value = sorted }, format).Path);
            Assert.Equal("$[0].Value", Trip.WriteFails(new[] { new Argument<T>(sorted) }, format).Path);
        }
    }

    [Theory, BothFormats]
    public void An_order_that_the_reader_gets_is_not(WireFormat format)
    {
        var down = new SortedSet<int>([1, 2], Down);
        var ranking = new Ranking { Settable = { 1, 2 }, Fixed = { 1, 2 }, Copied = down, Own = [1, 2], Queue = new([("a", 1), ("b", 2)], Down) };
        Ranking read = Trip.Convert<Ranking, Ranking>(ranking, format);
        Assert.All<IEnumerable<int>>([read.Settable, read.Fixed, read.Copied, read.Own, read.Computed], items => Assert.Equal([2, 1], items));
        Assert.Equal("b", read.Queue.Peek());

        Checked copy = Trip.Convert<Checked, Checked>(new Checked("a@b", [1, 2]) { Initialized = { 1, 2 } }, format);
        Assert.Equal([2, 1], copy.Initialized);
        Assert.Equal([2, 1], Trip.Convert<Copying, Copying>(new Copying("a", 1, [1, 2]), format).Items);
        Assert.Equal([2, 1], Trip.Convert<ISet<int>, List<int>>(down, format));
        Assert.Equal([2, 1], Trip.Convert<object[], int[][]>([down], format)[0]);
        Assert.Equal([1, 2], Trip.Convert<SortedSet<int>, SortedSet<int>>(new([1, 2], Comparer<int>.Create((a, b) => a - b)), format));
        Assert.Equal(2, Trip.Convert<SortedList, SortedList>(new() { ["b"] = 1, ["a"] = 2 }, format).Count);
        Assert.Equal("[2,1]", BinaronConvert.ToJson(down, new() { RuleSet = RuleSet.SystemTextJson }));
    }

    [Fact]
    public void JSON_has_no_place_for_a_string_comparer_and_so_checks_the_order()
    {
        Assert.Contains("Ordinal", Trip.WriteFails(new SortedSet<string>(StringComparer.Ordinal) { "a", "B" }, WireFormat.Json).Message);
        Assert.Equal("""["a","b"]""", Trip.WriteJson(new SortedSet<string>(StringComparer.Ordinal) { "a", "b" }));
    }

    [Fact]
    public void A_hash_table_is_refused_in_binary_if_its_own_equality_would_be_lost()
    {
        Assert.Contains("finds its keys", Trip.WriteFails(new HashSet<int>(Digits.ByLast) { 11 }, WireFormat.Binary).Message);
        Assert.Equal("$.Value", Trip.WriteFails(new Settable<IDictionary<int, int>> { Value = new Dictionary<int, int>(Digits.ByLast) { [11] = 1 } }, WireFormat.Binary).Path);
        Assert.Contains(21, Copy(new Digits { Value = { 11 } }).Value);
        Assert.Empty(Copy(new HashSet<int>(Digits.ByLast)));
        Assert.Single(Copy(new HashSet<Argument<int>>(ReferenceEqualityComparer.Instance) { new(1) }));
    }

    private static T Copy<T>(T value, bool preservesReferences = false) =>
        Trip.Convert<T, T>(value, WireFormat.Binary, new() { PreserveReferences = preservesReferences }, new() { PreserveReferences = preservesReferences });

    private sealed record Argument<T>(T Value);

    private sealed class Settable<T>
    {
        public T Value { get; set; } = default!;
    }

    private sealed class Digits
    {
        public static readonly IEqualityComparer<int> ByLast = EqualityComparer<int>.Create((a, b) => a % 10 == b % 10, number => number % 10);

        public HashSet<int> Value { get; set; } = new(ByLast);
    }

    private sealed class Initialized
    {
        public Dictionary<string, int> Value { get; set; } = new(Loose);
    }

    private sealed class Late(int id)
    {
        public int Id { get; } = id;

        public Dictionary<string, int> Value { get; set; } = [];
    }

    private sealed class Headers() : Dictionary<string, int>(Loose);

    private sealed class Words(IEqualityComparer<string>? comparer) : Dictionary<string, int>(comparer)
    {
        public Words()
            : this(null)
        {
        }
    }

    private sealed class Descending() : SortedSet<int>(Down);

    private sealed class Ranking
    {
        public SortedSet<int> Settable { get; set; } = new(Comparer<int>.Create((a, b) => b - a));

        public SortedSet<int> Fixed { get; } = new(Down);

        public SortedSet<int>? Copied { get; set => field = value is null ? null : new(value, Down); }

        public Descending? Own { get; set; }

        public PriorityQueue<string, int> Queue { get; set; } = new(Down);

        public SortedSet<int> Computed => new(Settable, Down);
    }

    private sealed class Checked
    {
        public Checked(string mail, int[] numbers) => (Mail, Numbers) = (mail.Contains('@') ? mail : throw new FormatException(), numbers);

        public string Mail { get; }

        public int[] Numbers { get; }

        public SortedSet<int> Initialized { get; } = new(Down);
    }

    private sealed class Copying
    {
        public Copying(string name, int rank, IEnumerable<int> items)
        {
            ArgumentException.ThrowIfNullOrEmpty(name);
            ArgumentOutOfRangeException.ThrowIfZero(rank);
            (Name, Rank, Items) = (name, rank, new(items, Down));
        }

        public string Name { get; }

        public int Rank { get; }

        public SortedSet<int> Items { get; }
    }
}
