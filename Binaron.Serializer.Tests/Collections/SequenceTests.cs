using System.Buffers;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.ComponentModel;
using System.Diagnostics;
using System.Reflection;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public sealed record Item(int Id, string Name);

public sealed class Box<T>
{
    public T Value { get; set; }
}

public class SequenceTests
{
    private static readonly int[] Numbers = [3, -1, 70_000];
    private static readonly Item[] Items = [new(1, "one"), null, new(2, "два")];

    [Fact]
    public void Arrays_and_lists_of_every_sort_of_element()
    {
        Both(Numbers);
        Both(Items);
        Both(["a", null, "", "ü"]);
        Both([1, (int?)null]);
        Both([DayOfWeek.Friday, (DayOfWeek)99]);
        Both([true, false]);
        Both([1.50m, decimal.MinValue]);
        Both([new DateTime(2030, 1, 2, 3, 4, 5, DateTimeKind.Utc), DateTime.MinValue]);
        Both([new DateTimeOffset(2030, 1, 2, 3, 4, 5, TimeSpan.FromHours(2))]);
        Both([Guid.Parse("3f2504e0-4f89-11d3-9a0c-0305e82c3301")]);
        Both<byte>([0, 255, 7]);
        Both([(1, "a")]);
        Both<int[]>([[1], [], null]);

        static void Both<T>(T[] items)
        {
            Trip.Check(items);
            Trip.Check(new List<T>(items));
            Trip.Check(Array.Empty<T>());
            Trip.Check(new List<T>());
            Trip.Check((List<T>)null);
        }
    }

    [Fact]
    public void Long_sequences_cross_frames_and_flushes()
    {
        var random = new Random(1);
        byte[] bytes = new byte[200_001];
        random.NextBytes(bytes);
        Trip.Check(bytes);
        Trip.Check(Enumerable.Range(0, 9_000).Select(_ => random.NextDouble()).ToList());
        Trip.Check(Enumerable.Range(0, 1_500).Select(i => new Item(i, $"{i,50}")).ToArray());
        Trip.Check(new Queue<string>(Enumerable.Range(0, 1_500).Select(i => $"{i,50}")));
        Trip.Check(new SortedSet<string>(Enumerable.Range(0, 1_500).Select(i => $"{i,50}"), StringComparer.InvariantCulture));
    }

    [Fact]
    public void Framework_sequences_come_back_as_their_own_type_and_in_order()
    {
        Same(new HashSet<int>(Numbers));
        Same(new SortedSet<int>(Numbers));
        Same(new Queue<Item>(Items));
        Same(new Stack<Item>(Items));
        Same(new LinkedList<int>(Numbers));
        Same(new Collection<int>([.. Numbers]));
        Same(new ObservableCollection<Item>(Items));
        Same(new ReadOnlyCollection<Item>(Items));
        Same(new ReadOnlyObservableCollection<int>([.. Numbers]));
        Same(new ReadOnlySet<int>(new HashSet<int>(Numbers)));
        Same(new BindingList<int>([.. Numbers]));
        Same(new ConcurrentQueue<int>(Numbers));
        Same(new ConcurrentStack<int>(Numbers));
        Same(new ConcurrentBag<int>(Numbers));
        Same(new BlockingCollection<int>(new ConcurrentQueue<int>(Numbers)));
        Same(ImmutableArray.Create(Items));
        Same(ImmutableList.Create(Numbers));
        Same(ImmutableQueue.Create(Numbers));
        Same(ImmutableStack.Create(Numbers));
        Same(ImmutableHashSet.Create(Numbers));
        Same(ImmutableSortedSet.Create(Numbers));
        Same(Numbers.ToFrozenSet());
        Same(new ArrayList { "a", true, null });
        Same(new Queue(new[] { "a", "b" }));
        Same(new Stack(new[] { "a", "b" }));
        Same(new StringCollection { "a", null });

        static void Same<T>(T value) => Assert.IsType(value.GetType(), Trip.Check(value));
    }

    [Fact]
    public void Interfaces_take_any_implementation()
    {
        Assert.IsType<List<int>>(Trip.Check<IEnumerable<int>>(Numbers.Select(number => number + 1)));
        Assert.IsType<List<int>>(Trip.Check<ICollection<int>>(new LinkedList<int>(Numbers)));
        Assert.IsType<List<Item>>(Trip.Check<IList<Item>>(Items));
        Assert.IsType<List<int>>(Trip.Check<IReadOnlyList<int>>([1, 2]));
        Assert.IsType<List<int>>(Trip.Check<IReadOnlyCollection<int>>(new List<int>(Numbers)));
        Assert.IsType<HashSet<int>>(Trip.Check<ISet<int>>(new SortedSet<int>(Numbers)));
        Assert.IsType<HashSet<int>>(Trip.Check<IReadOnlySet<int>>(Numbers.ToHashSet()));
        Assert.IsType<List<object>>(Trip.Check<IList>(new List<string> { "a" }));
        Assert.IsType<List<object>>(Trip.Check<ICollection>(new[] { true, false }));
        Assert.IsType<List<object>>(Trip.Check<IEnumerable>(new ConcurrentQueue<bool>([true])));
        Assert.IsType<object[]>(Trip.Check<Array>(new[] { "a" }));
        Trip.Check<IProducerConsumerCollection<int>>(new ConcurrentQueue<int>(Numbers));
        Trip.Check<IImmutableList<int>>(ImmutableArray.Create(Numbers));
        Trip.Check<IImmutableSet<int>>(ImmutableHashSet.Create(Numbers));
        Trip.Check<IImmutableQueue<int>>(ImmutableQueue.Create(Numbers));
        Trip.Check<IImmutableStack<int>>(ImmutableStack.Create(Numbers));
    }

    [Fact]
    public void An_array_of_a_derived_type_is_written_through_its_base()
    {
        object[] covariant = new[] { "a", "b" };
        Assert.Equal("""["a","b"]""", Trip.WriteJson(covariant));
        Assert.Equal("""["a","b"]""", Trip.WriteJson<IEnumerable<object>>(new List<string> { "a", "b" }));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Memories_and_struct_collections(WireFormat format)
    {
        Trip.Check(Numbers.AsMemory(1), format);
        Trip.Check<ReadOnlyMemory<byte>>(new byte[] { 1, 2, 3 }, format);
        Trip.Check(new ArraySegment<Item>(Items, 1, 2), format);
        Assert.Null(Trip.Check(default(ArraySegment<int>), format).Array);
        Assert.True(Trip.Check(default(ImmutableArray<int>), format).IsDefault);
        Assert.False(Trip.Check(ImmutableArray<int>.Empty, format).IsDefault);
        Assert.True(Trip.Convert<int[], Memory<int>>(null, format).IsEmpty);

        byte[] message = Trip.Write(Segments.Of([1, 2, 3, 4, 5], 2), format);
        Assert.Equal(message, Trip.Write(new ReadOnlySequence<byte>([1, 2, 3, 4, 5]), format));
        Assert.Equal([1, 2, 3, 4, 5], BinaronConvert.Deserialize<ReadOnlySequence<byte>>(message, new() { Format = format }).ToArray());
    }

    [Fact]
    public void Bytes_are_Base64_in_JSON_and_fit_either_way()
    {
        Assert.Equal("\"AQL/\"", Trip.WriteJson(new byte[] { 1, 2, 255 }));
        Assert.Equal("[1,2]", Trip.WriteJson(new List<byte> { 1, 2 }));
        Assert.Equal([1, 2], Trip.ReadJson<byte[]>("[1,2]"));
        Assert.Equal([1, 2, 255], Trip.ReadJson<List<byte>>("\"AQL\\/\""));
        Assert.All(["\"AQL\"", "\"é===\"", "12"], json =>
            Assert.Contains("Base64", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<byte[]>(json)).Message));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public void Any_sequence_fits_any_collection(WireFormat format)
    {
        Assert.Equal([3L, -1, 70_000], Trip.Convert<int[], List<long>>(Numbers, format));
        Assert.Equal(["3", "-1", "70000"], Trip.Convert<int[], ImmutableArray<string>>(Numbers, format).ToArray());
        Assert.Equal([-1, 3, 70_000], Trip.Convert<IEnumerable<int>, SortedSet<int>>(Numbers.Where(_ => true), format));
        Assert.Equal(Numbers, Trip.Convert<IEnumerable<int>, int[]>(Numbers.Where(_ => true), format));
        Assert.Equal([DayOfWeek.Monday], Trip.Convert<List<int>, DayOfWeek[]>([1], format));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void An_element_that_does_not_fit_is_an_error_or_is_dropped(WireFormat format)
    {
        byte[] mixed = Trip.Write(new object[] { 1, "x", new[] { 5 }, null, 2, 1.5 }, format);
        Assert.Equal("$[1]", Trip.ReadFails<int[]>(mixed, format).Path);
        Assert.Equal([1, 2], Trip.Read<int[]>(mixed, format, new() { SkipMismatchedValues = true }));
        Assert.Equal([1, 2], Trip.Read<List<int>>(mixed, format, new() { SkipMismatchedValues = true }));
        Assert.Equal([1, 2], Trip.Read<Queue<int>>(mixed, format, new() { SkipMismatchedValues = true }));
        Assert.Equal([3, -1], Trip.Convert<int[], short[]>(Numbers, format, read: new() { SkipMismatchedValues = true }));
        Assert.Contains("List<Int32>", Trip.ReadFails<List<int>>(Trip.Write(Items[0], format), format).Message);
        Assert.Contains("Int32[]", Trip.ReadFails<int[]>(Trip.Write(5, format), format).Message);
    }

    [Fact]
    public void Dates_in_a_raw_array_are_converted_to_the_time_zone()
    {
        var zone = TimeZoneInfo.CreateCustomTimeZone("two", TimeSpan.FromHours(2), "two", "two");
        DateTime[] noon = [new(2030, 1, 1, 12, 0, 0, DateTimeKind.Utc)];
        Assert.Equal(14, Trip.Convert<DateTime[], DateTime[]>(noon, WireFormat.Binary, read: new() { TimeZoneInfo = zone })[0].Hour);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Arrays_of_several_dimensions_are_nested_sequences(WireFormat format)
    {
        Trip.Check(new[,] { { 1, 2, 3 }, { 4, 5, 6 } }, format);
        Trip.Check(new string[,,] { { { "a" }, { null } }, { { "c" }, { "d" } } }, format);
        Trip.Check(new byte[2, 1, 2, 3], format);
        Trip.Check(new int[2, 0], format);
        Trip.Check(new int[0, 0, 0], format);
        Assert.Equal([[1, 2], [3, 4]], Trip.Convert<int[,], int[][]>(new[,] { { 1, 2 }, { 3, 4 } }, format));
        Assert.Contains("differ in length", Trip.ReadFails<int[,]>(Trip.Write<int[][]>([[1], [2, 3]], format), format).Message);
        Assert.Equal("$[1]", Trip.ReadFails<int[,]>(Trip.Write<int[][]>([[1], null], format), format).Path);
        Assert.Contains("empty dimension", Trip.WriteFails(new int[0, 3], format).Message);
        Assert.Contains("start at zero", Trip.WriteFails((int[,])Array.CreateInstance(typeof(int), [1, 1], [1, 0]), format).Message);
        Assert.Contains("start at zero", Trip.WriteFails<object>(Array.CreateInstance(typeof(int), [1], [1]), format).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_priority_queue_dequeues_in_the_same_order(WireFormat format)
    {
        var queue = new PriorityQueue<string, int>(Enumerable.Range(0, 40).Select(i => ($"e{i}", i * 7 % 5)));
        PriorityQueue<string, int> copy = Trip.Read<PriorityQueue<string, int>>(Trip.Write(queue, format), format);
        while (queue.Count > 0)
        {
            Assert.Equal(queue.Dequeue(), copy.Dequeue());
        }

        byte[] unordered = Trip.Write(new[] { (1, Items[0]), (2, Items[2]) }, format);
        Assert.Contains("cannot be compared", Trip.ReadFails<PriorityQueue<int, Item>>(unordered, format).Message);
    }

    [Fact]
    public void A_sorted_set_refuses_items_that_have_no_order()
    {
        Assert.Contains("cannot be compared", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<SortedSet<object>>("""[1,"a"]""")).Message);
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<ImmutableSortedSet<Item>>("[{},{}]"));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Warm_reads_allocate_only_the_result(WireFormat format)
    {
        Assert.SkipWhen(typeof(BinaronConvert).Assembly.GetCustomAttribute<DebuggableAttribute>()?.IsJITOptimizerDisabled == true, "A debug build boxes in generic code.");
        int[] numbers = [.. Enumerable.Range(0, 200)];
        Dictionary<int, int> map = numbers.ToDictionary(number => number);
        Check(() => (int[])numbers.Clone());
        Check(() => new List<int>(numbers));
        Check(() => new Dictionary<int, int>(map));

        void Check<T>(Func<T> create)
        {
            byte[] message = Trip.Write(create(), format);
            DeserializerOptions options = new() { Format = format };
            Assert.Equal(Allocated(() => create()), Allocated(() => BinaronConvert.Deserialize<T>(message, options)));
        }
    }

    [Fact]
    public void Warm_writes_allocate_nothing()
    {
        var output = new ArrayBufferWriter<byte>(1 << 16);
        Check(Items);
        Check(new List<int>(Numbers));
        Check<IEnumerable<Item>>(new List<Item>(Items));
        Check<IReadOnlyCollection<int>>(Numbers.ToHashSet());
        Check(new Stack<Item>(Items));
        Check(ImmutableArray.Create(Numbers));
        Check<IReadOnlyDictionary<int, string>>(new Dictionary<int, string> { [1] = "a" });
        Check(new Dictionary<string, object> { ["a"] = 1, ["b"] = Guid.Empty, ["c"] = 1.5 });

        void Check<T>(T value)
        {
            foreach (SerializerOptions options in (SerializerOptions[])[null, new() { Format = WireFormat.Json }])
            {
                long allocated = Allocated(() => BinaronConvert.Serialize(value, output, options));
                Assert.True(allocated == 0, $"{typeof(T)} as {options?.Format}: {allocated} bytes");
            }
        }
    }

    /// <summary>The least of several runs, since a collection may empty the pools between two.</summary>
    private static long Allocated(Action action) => Enumerable.Range(0, 5).Min(_ =>
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    });
}
