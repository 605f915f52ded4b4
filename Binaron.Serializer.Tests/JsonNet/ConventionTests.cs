using System.Collections;
using System.ComponentModel;
using System.Runtime.Serialization;
using System.Text;
using Binaron.Serializer.Tests.Support;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Binaron.Serializer.Tests.JsonNet;

/// <summary>What Json.NET does beyond the members of an instance and the values that they hold.</summary>
public class ConventionTests
{
    private static readonly Dictionary<string, Func<object>> Models = new()
    {
        ["constants"] = static () => new Request { Id = 1 },
        ["zeros"] = static () => new Sparse { Maybe = 0 },
        ["zeros of parameters"] = static () => new Built(),
        ["an integer default of a fraction"] = static () => new Rate { Value = 1 },
        ["a derived page"] = static () => new Results { Items = [1], Total = 2 },
        ["a collection's callback"] = static () => new Headers { ["secret"] = 1, ["open"] = 2 },
    };

    public static TheoryData<string> Names => [.. Models.Keys];

    [Fact]
    public void A_collections_converter_is_not_bypassed_by_its_declaration()
    {
        Assert.Contains("MaskConverter", Assert.Throws<BinaronException>(() => BinaronConvert.ToJson<IList<string>>(new Masked { "4111" })).Message);
        Assert.Equal("$.Cards", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(new { Cards = (List<string>)new Masked { "4111" } })).Path);
    }

    [Theory]
    [MemberData(nameof(Names))]
    public void It_is_written_as_JsonNet_does(string name)
    {
        JToken expected = JToken.Parse(JsonConvert.SerializeObject(Models[name]()));
        Assert.Equal(Flatten(expected), Flatten(JToken.Parse(Trip.WriteJson(Models[name]()))));
        Assert.Equal(Flatten(expected), Flatten(JToken.FromObject(BinaronConvert.Deserialize(Trip.Write(Models[name](), WireFormat.Binary))!)));

        static string[] Flatten(JToken root) => [.. ((JContainer)root).Descendants().OfType<JValue>().Select(static value => $"{value.Path}={value}").Order()];
    }

    [Fact]
    public void No_message_changes_a_static_member()
    {
        Assert.Equal(3, Trip.ReadJson<Request>("""{"jsonrpc":"1.0","Revision":9,"Id":3}""").Id);
        Assert.Equal(2, Request.Revision);
        Trip.Check(new Request { Id = 4 });
        Trip.Check(new Results { Items = [1], Total = 2 });
    }

    [Fact]
    public void An_ignored_null_leaves_a_member_as_it_is()
    {
        const string Nulls = """{"Count":null,"Day":null,"Note":null,"Retries":null,"Tags":null,"Kept":null}""";
        Assert.Equal(JsonConvert.SerializeObject(JsonConvert.DeserializeObject<Lenient>(Nulls)), JsonConvert.SerializeObject(Trip.ReadJson<Lenient>(Nulls)));
        Assert.Equal(5, Trip.ReadJson<Lenient>("""{"Count":null,"Retries":5}""").Retries);
        Assert.Equal(0, Trip.ReadJson<Blank>("""{"Count":null}""").Count);

        var existing = new Lenient { Count = 7, Note = "n" };
        new BinaronSerializer { Format = WireFormat.Json }.Populate(existing, new MemoryStream(Encoding.UTF8.GetBytes(Nulls)));
        Assert.Equal((7, "n", null), (existing.Count, existing.Note, existing.Kept));
    }

    [Fact]
    public void A_collection_is_told_once_it_has_been_read() => Assert.All(Trip.Formats, static format =>
    {
        Shelf shelf = Trip.Convert<Shelf, Shelf>(new() { Own = { 2, 1 }, Other = [4, 3] }, format);
        Assert.Equal([1, 2, 3, 4], shelf.Own.Concat(shelf.Other!));
    });

    [Fact]
    public void Extension_data_is_not_written_under_other_names_than_a_strategy_asks_for() =>
        Assert.Contains("ProcessExtensionDataNames", Trip.WriteFails(new Renamed(), WireFormat.Json).Message, StringComparison.Ordinal);

    private sealed class Request
    {
        [JsonProperty("jsonrpc")]
        private const string Version = "2.0";

        [JsonProperty]
        public static int Revision { get; set; } = 2;

        public static int Unmarked => 1;

        public int Id { get; set; }
    }

    [DataContract]
    private sealed class Sparse
    {
        [DataMember(EmitDefaultValue = false)]
        public bool IsOn { get; set; }

        [DataMember(EmitDefaultValue = false)]
        public int? Maybe { get; set; }
    }

    [DataContract]
    private sealed class Built(DayOfWeek day = default, decimal price = 0)
    {
        [DataMember(EmitDefaultValue = false)]
        public DayOfWeek Day { get; } = day;

        [DataMember(EmitDefaultValue = false)]
        public decimal Price { get; } = price;
    }

    private sealed class Rate
    {
        [DefaultValue(1)]
        [JsonProperty(DefaultValueHandling = DefaultValueHandling.Ignore)]
        public double Value { get; set; }
    }

    [JsonObject]
    private abstract class Page : IEnumerable<int>
    {
        public List<int> Items { get; set; } = [];

        public IEnumerator<int> GetEnumerator() => Items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    private sealed class Results : Page
    {
        public int Total { get; set; }
    }

    private sealed class Headers : Dictionary<string, int>
    {
        [OnSerializing]
        private void Redact(StreamingContext context) => Remove("secret");
    }

    private sealed class Sorted : List<int>
    {
        [OnDeserialized]
        private void Arrange(StreamingContext context) => Sort();
    }

    private sealed class Shelf
    {
        public Sorted Own { get; } = [];

        public Sorted? Other { get; set; }
    }

    [JsonObject(ItemNullValueHandling = NullValueHandling.Ignore)]
    private sealed class Lenient
    {
        public int Count { get; set; }

        public DayOfWeek Day { get; set; }

        public string? Note { get; set; }

        public int Retries { get; set; } = 3;

        public List<int> Tags { get; set; } = [1];

        [JsonProperty(NullValueHandling = NullValueHandling.Include)]
        public string? Kept { get; set; } = "k";
    }

    [JsonConverter(typeof(Stored.MaskConverter))]
    private sealed class Masked : List<string>;

    private sealed class Blank
    {
        [JsonProperty(NullValueHandling = NullValueHandling.Ignore)]
        public int Count { get; set; }
    }

    [JsonObject(NamingStrategyType = typeof(CamelCaseNamingStrategy), NamingStrategyParameters = [true, true, true])]
    private sealed class Renamed
    {
        [JsonExtensionData]
        public Dictionary<string, object> More { get; } = [];
    }
}
