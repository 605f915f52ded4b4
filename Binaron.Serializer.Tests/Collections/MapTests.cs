using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Collections.Specialized;
using System.Numerics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public class MapTests
{
    private static readonly Dictionary<string, int> Ages = new() { ["b"] = 2, ["a"] = 1, [""] = 0 };

    [Fact]
    public void Framework_maps_come_back_as_their_own_type()
    {
        Same(Ages);
        Same(new Dictionary<int, Item>());
        Same(new SortedDictionary<string, int>(Ages));
        Same(new SortedList<string, int>(Ages));
        Same(new OrderedDictionary<string, int>(Ages));
        Same(new ConcurrentDictionary<string, int>(Ages));
        Same(new ReadOnlyDictionary<string, int>(Ages));
        Same(Ages.ToImmutableDictionary());
        Same(Ages.ToImmutableSortedDictionary());
        Same(Ages.ToFrozenDictionary());
        Same(new Hashtable { ["a"] = "x", ["b"] = null });
        Same(new SortedList { ["b"] = "x", ["a"] = true });
        Same(new OrderedDictionary { ["b"] = "x", ["a"] = true });
        Same(new ListDictionary { ["b"] = "x" });
        Trip.Check<IDictionary<string, int>>(new SortedList<string, int>(Ages));
        Trip.Check<IReadOnlyDictionary<string, int>>(Ages);
        Trip.Check<IImmutableDictionary<string, int>>(Ages.ToImmutableDictionary());
        Trip.Check((Dictionary<string, int>)null);
        Assert.Equal("x", Trip.Convert<IDictionary, IDictionary>(new Dictionary<int, string> { [1] = "x" }, WireFormat.Binary)[1]);

        static void Same<T>(T value) => Assert.IsType(value.GetType(), Trip.Check(value));
    }

    [Fact]
    public void Long_maps_cross_frames_and_flushes()
    {
        Trip.Check(Enumerable.Range(0, 1_500).ToDictionary(i => i, i => new Item(i, $"{i,50}")));
        Trip.Check(new SortedDictionary<string, int>(Enumerable.Range(0, 1_500).ToDictionary(i => $"{i,50}")));
        Trip.Check(new Dictionary<string, string> { [new string('k', 90_000)] = new string('v', 90_000), ["next"] = "x" });
        Trip.Check(new Dictionary<Item, int[]> { [new(1, new string('k', 90_000))] = new int[20_000], [new(2, "")] = [] });
    }

    [Fact]
    public void Scalar_keys_are_the_names_that_System_Text_Json_writes()
    {
        Named(-5);
        Named(long.MaxValue);
        Named((byte)7);
        Named(true);
        Named('c');
        Named(1.5);
        Named(1.50m);
        Named(DayOfWeek.Monday);
        Named((DayOfWeek)99);
        Named(FileShare.Read | FileShare.Delete);
        Named(Guid.Parse("3f2504e0-4f89-11d3-9a0c-0305e82c3301"));
        Named(new DateTime(2030, 1, 2, 3, 4, 5, DateTimeKind.Utc));
        Named(new DateOnly(2030, 1, 2));
        Named(TimeSpan.FromMinutes(90));
        Named(new Uri("https://example.com/A"));
        Named(new Version(1, 2));
        Trip.Check(new Dictionary<BigInteger, int> { [BigInteger.Pow(10, 30)] = 1 });
        Trip.Check(new Dictionary<double, int> { [double.NaN] = 1 });

        static void Named<TKey>(TKey key)
        {
            var map = new Dictionary<TKey, int> { [key] = 1 };
            Assert.Equal(JsonSerializer.Serialize(map), Trip.WriteJson(map));
            Trip.Check(map);
        }
    }

    [Fact]
    public void Other_keys_are_pairs_in_JSON()
    {
        var map = new Dictionary<Item, string> { [new(1, "a")] = "x" };
        Assert.Equal("""[{"Key":{"Id":1,"Name":"a"},"Value":"x"}]""", Trip.WriteJson(map));
        Trip.Check(map);
        Trip.Check(new Dictionary<Item, string>());
        Trip.Check(new SortedDictionary<(int, int), string> { [(1, 2)] = "x" });
        Trip.Check(new Dictionary<int?, string> { [1] = "x" });
        Assert.Equal("""{"1":"a"}""", Trip.WriteJson(new Hashtable { [1] = "a" }));
        Assert.Equal("{}", Trip.WriteJson(new Hashtable()));
        Assert.Equal(2, Trip.Check(new Dictionary<object, string> { [1L] = "number", ["1"] = "text" }).Count);
    }

    [Fact]
    public void Keys_follow_converters_and_surrogates()
    {
        var json = new JsonSerializerOptions { Converters = { new JsonStringEnumConverter(JsonNamingPolicy.CamelCase) }, NumberHandling = JsonNumberHandling.WriteAsString };
        var days = new Dictionary<DayOfWeek, int> { [DayOfWeek.Monday] = 1 };
        Assert.Equal("""{"monday":"1"}""", Trip.WriteJson(days, new() { JsonOptions = json }));
        Assert.Equal("""{"1":"2"}""", Trip.WriteJson(new Dictionary<int, int> { [1] = 2 }, new() { JsonOptions = json }));
        Trip.Check(days, new() { JsonOptions = json }, new() { JsonOptions = json });

        Surrogate byId = Surrogate.Create<Item, int>(item => item.Id, id => new Item(id, "known"));
        var items = new Dictionary<Item, int> { [new(7, "known")] = 1 };
        Assert.Equal("""{"7":1}""", Trip.WriteJson(items, new() { Surrogates = [byId] }));
        Trip.Check(items, new() { Surrogates = [byId] }, new() { Surrogates = [byId] });
        Assert.Contains("is null", Trip.WriteFails(items, WireFormat.Json, new() { Surrogates = [Surrogate.Create<Item, string>(_ => null, _ => null)] }).Message);
        Assert.Contains("Version", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Dictionary<Version, int>>("""{"x":1}""")).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void The_key_policy_renames_string_keys(WireFormat format)
    {
        SerializerOptions options = new() { JsonOptions = new() { DictionaryKeyPolicy = JsonNamingPolicy.SnakeCaseLower } };
        Assert.Equal(["first_name"], Trip.Convert<Dictionary<string, int>, Dictionary<string, int>>(new() { ["FirstName"] = 1 }, format, options).Keys);
        Assert.Equal(["first_name"], Trip.Convert<Dictionary<string, object>, Dictionary<string, int>>(new() { ["FirstName"] = 1 }, format, options).Keys);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public void Objects_maps_and_pairs_fit_each_other(WireFormat format)
    {
        Assert.Equal(new() { ["Id"] = "1", ["Name"] = "a" }, Trip.Convert<Item, Dictionary<string, string>>(new(1, "a"), format));
        Assert.Equal("a", Trip.Convert<Item, Hashtable>(new(1, "a"), format)["Name"]);
        Assert.Equal(new Item(1, "2"), Trip.Convert<Dictionary<string, int>, Item>(new() { ["Id"] = 1, ["Name"] = 2 }, format));
        Assert.Equal(Ages, Trip.Convert<List<KeyValuePair<string, int>>, Dictionary<string, int>>([.. Ages], format));
        Assert.Equal(new() { [1] = 2 }, Trip.Convert<Dictionary<string, object>, Dictionary<long, int>>(new() { ["1"] = 2 }, format));
        Assert.Equal(new() { ["1"] = 2 }, Trip.Convert<Dictionary<int, int>, Dictionary<string, long>>(new() { [1] = 2 }, format));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void An_entry_that_does_not_fit_is_an_error_or_is_dropped(WireFormat format)
    {
        byte[] badKey = Trip.Write(new Dictionary<string, int[]> { ["x"] = [1, 2], ["2"] = [3] }, format);
        Assert.Contains("'x'", Trip.ReadFails<Dictionary<int, int[]>>(badKey, format).Message);
        Assert.Equal([2], Trip.Read<Dictionary<int, int[]>>(badKey, format, new() { SkipMismatchedValues = true }).Keys);
        Trip.ReadFails<Dictionary<Item, int[]>>(badKey, format);

        byte[] badValue = Trip.Write(new Dictionary<DayOfWeek, string> { [DayOfWeek.Monday] = "x", [DayOfWeek.Friday] = "5" }, format);
        Assert.Equal("$.Monday", Trip.ReadFails<Dictionary<DayOfWeek, int>>(badValue, format).Path);
        Assert.Equal([5], Trip.Read<Dictionary<DayOfWeek, int>>(badValue, format, new() { SkipMismatchedValues = true }).Values);
        Assert.Equal("$.7", Trip.WriteFails(new Dictionary<int, Action> { [7] = () => { } }, format).Path);
    }

    [Fact]
    public void A_null_key_is_an_error()
    {
        Assert.Contains("null", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Dictionary<string, int>>("""[{"Value":1}]""")).Message);

        // A surrogate is the one way to put a null key into a binary map.
        byte[] message = Trip.Write(
            new Dictionary<Item, int> { [new(1, null)] = 1, [new(2, "b")] = 2 },
            WireFormat.Binary,
            new() { Surrogates = [Surrogate.Create<Item, string>(item => item.Name, _ => null)] });
        Assert.Contains("found null", Trip.ReadFails<Dictionary<string, int>>(message, WireFormat.Binary).Message);
        Assert.Equal(["b"], Trip.Read<Dictionary<string, int>>(message, WireFormat.Binary, new() { SkipMismatchedValues = true }).Keys);
    }

    [Fact]
    public void Of_repeated_names_the_last_wins_unless_that_is_forbidden()
    {
        const string Json = """{"a":1,"a":2}""";
        Assert.Equal(2, Trip.ReadJson<Dictionary<string, int>>(Json)["a"]);
        Assert.Equal(2, Trip.ReadJson<SortedList<string, int>>(Json)["a"]);
        Assert.Equal(2, Trip.ReadJson<ImmutableDictionary<string, int>>(Json)["a"]);
        Trip.ReadFails<Dictionary<string, int>>(Encoding.UTF8.GetBytes(Json), WireFormat.Json, new() { JsonOptions = new() { AllowDuplicateProperties = false } });
    }

    [Fact]
    public void Binary_keys_that_the_target_cannot_tell_apart_are_an_error()
    {
        byte[] message = Trip.Write(new Dictionary<string, int> { ["1"] = 1, ["1.0"] = 2 }, WireFormat.Binary);
        Assert.Contains("would be lost", Trip.ReadFails<Dictionary<double, int>>(message, WireFormat.Binary).Message);
    }

    [Fact]
    public void Sorted_maps_refuse_keys_that_have_no_order()
    {
        const string Json = """[{"Key":1,"Value":1},{"Key":"a","Value":1}]""";
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<SortedDictionary<object, int>>(Json));
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<SortedList<object, int>>(Json));
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<SortedList>(Json));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_lookup_is_a_map_of_sequences(WireFormat format)
    {
        ILookup<int, string> lookup = new[] { "a", "bb", "c" }.ToLookup(text => text.Length);
        Assert.Equal(["a", "c"], Trip.Check(lookup, format)[1]);
        Assert.Equal(["bb"], Trip.Convert<object, Dictionary<int, List<string>>>(lookup, format)[2]);
        Assert.Equal([299], Trip.Check(Enumerable.Range(0, 300).ToLookup(i => i), format)[299]);
        Assert.Empty(Trip.Check(Array.Empty<int>().ToLookup(i => i), format));
        Assert.Contains("null key", Trip.WriteFails(new[] { 1 }.ToLookup(_ => (string)null), format).Message);
        Assert.Contains("Key would be lost", Trip.WriteFails(lookup.ToList(), format).Message);
    }

    [Fact]
    public void A_lookup_keeps_its_string_comparer() =>
        Assert.Equal(["a"], Trip.Check("a b".Split(' ').ToLookup(text => text, StringComparer.OrdinalIgnoreCase), WireFormat.Binary)["A"]);

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_name_value_collection_keeps_every_value(WireFormat format)
    {
        NameValueCollection copy = Trip.Check(new NameValueCollection { { "a", "1,2" }, { "a", "3" }, { "b", null } }, format);
        Assert.Equal(["1,2", "3"], copy.GetValues("A"));
        Assert.Null(copy["b"]);
        Assert.Contains("no dictionary interface", Trip.WriteFails(new StringDictionary(), format).Message);
    }
}
