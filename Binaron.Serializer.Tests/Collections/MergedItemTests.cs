using System.Text.Json;
using Binaron.Serializer.Json;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

/// <summary>A comparer or a naming policy can make one item of two, which must not pass unnoticed.</summary>
public class MergedItemTests
{
    private static readonly JsonSerializerOptions CamelKeys = new() { DictionaryKeyPolicy = JsonNamingPolicy.CamelCase };

    public static TheoryData<WireFormat> Formats => [.. Trip.Formats];

    [Theory]
    [MemberData(nameof(Formats))]
    public void Different_keys_and_items_that_the_comparer_finds_equal_are_an_error(WireFormat format)
    {
        var keys = new Dictionary<string, object> { ["a"] = 1, ["A"] = 2 };
        string[] items = ["a", "A"];
        (string Path, object Sent)[] cases =
        [
            ("$.Map", new { Map = keys }), ("$.Map", new { Map = keys.ToArray() }), ("$.Filled", new { Filled = keys }),
            ("$.Set", new { Set = items }), ("$.Sorted", new { Sorted = items }),
        ];
        foreach ((string path, object sent) in cases)
        {
            BinaronException error = Trip.ReadFails<Caseless>(Trip.Write(sent, format), format);
            Assert.Equal(path, error.Path);
            Assert.Contains("would be lost", error.Message);
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Mere_repeats_lose_nothing(WireFormat format)
    {
        string[] items = ["a", "b", "a"];
        Caseless read = Trip.Convert<object, Caseless>(new { Set = items, Sorted = items, Bag = items }, format);

        Assert.Equal((2, 2, 3), (read.Set.Count, read.Sorted.Count, read.Bag.Count));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_key_policy_may_not_give_two_keys_one_name(WireFormat format)
    {
        var map = new Dictionary<string, int> { ["Aa"] = 1, ["b"] = 2, ["aa"] = 3 };

        Assert.Contains("'aa'", Trip.WriteFails(map, format, new() { JsonOptions = CamelKeys }).Message);
    }

    [Fact]
    public void System_Text_Jsons_rules_allow_both()
    {
        var map = new Dictionary<string, int> { ["Aa"] = 1, ["aa"] = 3 };
        const string Json = """{"Map":{"a":1,"A":2},"Set":["a","A"]}""";
        var populating = new JsonSerializerOptions { PreferredObjectCreationHandling = System.Text.Json.Serialization.JsonObjectCreationHandling.Populate };
        Caseless read = JsonJitSerializer<Caseless>.Compile(populating).Deserialize(Json);

        Assert.Equal(JsonSerializer.Serialize(map, CamelKeys), JsonJitSerializer<Dictionary<string, int>>.Compile(CamelKeys).Serialize(map));
        Deep.Equal(JsonSerializer.Deserialize<Caseless>(Json, populating), read);
    }

    public sealed class Caseless
    {
        public Dictionary<string, int> Map { get; set; } = new(StringComparer.OrdinalIgnoreCase);

        public IDictionary<string, int> Filled { get; } = new SortedDictionary<string, int>(StringComparer.OrdinalIgnoreCase);

        public HashSet<string> Set { get; set; } = new(StringComparer.OrdinalIgnoreCase);

        public ICollection<string> Sorted { get; } = new SortedSet<string>(StringComparer.OrdinalIgnoreCase);

        public List<string> Bag { get; } = [];
    }
}
