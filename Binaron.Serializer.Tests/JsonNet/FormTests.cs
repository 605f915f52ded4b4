using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Support;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;
using Stj = System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.JsonNet;

/// <summary>What only Json.NET can do is refused by the core, unless the model or the serializer has something in its place.</summary>
public class FormTests
{
    private const string Package = "Binaron.Serializer.JsonNet";

    private static readonly Dictionary<string, (object Value, string WayOut)> Refused = new()
    {
        ["member"] = (new Stored.Account { Card = "1" }, Package),
        ["type"] = (new Stored.Money(1, "EUR"), Package),
        ["base class"] = (new Derived(), Package),
        ["interface"] = (new Implementation(), Package),
        ["items"] = (new Items { Cards = ["1"] }, Package),
        ["members as items"] = (new AllMasked { Card = "1" }, Package),
        ["members of a member"] = (new Items { Holder = new() }, "[JsonObject]"),
        ["parameter"] = (new Positional("1"), Package),
        ["keys"] = (new CamelKeys(), Package),
        ["ISerializable"] = (new Stored.Span(), Package),
        ["node"] = (new JObject(), Package),
        ["reference"] = (new Stored.Staff(), "PreserveReferences"),
        ["item reference"] = (new Items { Shared = [new()] }, "PreserveReferences"),
        ["type name"] = (new Zoo { Any = new Dog() }, "TypeMap"),
        ["item type name"] = (new Zoo { All = [new Dog()] }, "TypeMap"),
        ["strategy"] = (new Unnamed(), "cannot be created"),
        ["newer attribute"] = (new Future(), "[JsonRedact]"),
    };

    [JsonConverter(typeof(Stored.MoneyConverter))]
    private interface IConverted;

    public static TheoryData<string> Names => [.. Refused.Keys];

    [Theory, MemberData(nameof(Names))]
    public void It_is_refused_with_a_way_out(string name) => Assert.All(Trip.Formats, format =>
    {
        BinaronException error = Trip.WriteFails(Refused[name].Value, format);
        Assert.Contains(Refused[name].WayOut, error.Message);
        Assert.Equal(BinaronErrorKind.Unsupported, error.Kind);
    });

    [Theory, BothFormats]
    public void A_converter_of_System_Text_Json_beside_it_is_used(WireFormat format) =>
        Assert.Equal("Monday", Messages.Written(new Both { Day = DayOfWeek.Monday }, format)["Day"]);

    [Theory, BothFormats]
    public void A_converter_for_all_strings_does_not_unmask_a_member(WireFormat format) =>
        Trip.WriteFails(new AllMasked { Card = "1" }, format, new() { Surrogates = [Surrogate.Create<string, char[]>(text => [.. text], chars => new(chars))] });

    [Theory, BothFormats]
    public void References_are_kept_where_the_serializer_keeps_them(WireFormat format)
    {
        var staff = new Stored.Staff { Name = "Bo" };
        Stored.Staff[] copy = Trip.Check<Stored.Staff[]>([staff, staff], format, new() { PreserveReferences = true }, new() { PreserveReferences = true });
        Assert.Same(copy[0], copy[1]);
    }

    [Theory]
    [InlineData("""{"Shared":[{"$id":"1"},{"$ref":"1"}]}""", "$.Shared[1]")]
    [InlineData("""{"Map":{"$id":"1","a":"b"}}""", "$.Map")]
    public void A_stored_reference_is_not_read_as_an_empty_object(string json, string path) =>
        Assert.Equal(path, Trip.ReadFails<Items>(System.Text.Encoding.UTF8.GetBytes(json), WireFormat.Json).Path);

    [Fact]
    public void A_stored_type_name_needs_a_map()
    {
        var zoo = new Zoo { Any = new Dog { Bark = 2 }, All = [new Dog()] };
        string json = JsonConvert.SerializeObject(zoo);
        Assert.Contains("TypeMap", Trip.ReadFails<Zoo>(System.Text.Encoding.UTF8.GetBytes(json), WireFormat.Json).Message);

        var map = new TypeMap<Animal>().Add<Dog>((string)JObject.Parse(json)["Any"]["$type"]);
        Assert.Equal(2, Assert.IsType<Dog>(Trip.ReadJson<Zoo>(json, new() { CustomObjectFactories = [map] }).Any).Bark);
        Trip.Check(zoo, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] });
        Trip.Check(new Zoo { Any = new Animal() });
    }

    [JsonConverter(typeof(Stored.MoneyConverter))]
    private class Base
    {
        public int Id { get; set; }
    }

    private sealed class Derived : Base;

    private sealed class Implementation : IConverted;

    private sealed record Positional([JsonConverter(typeof(Stored.MaskConverter))] string Card);

    private sealed class Items
    {
        [JsonProperty(ItemConverterType = typeof(Stored.MaskConverter))]
        public List<string> Cards { get; set; }

        [JsonProperty(ItemConverterType = typeof(Stored.MaskConverter))]
        public Animal Holder { get; set; }

        [JsonProperty(ItemIsReference = true)]
        public List<Animal> Shared { get; set; }

        [JsonProperty(IsReference = true)]
        public Dictionary<string, string> Map { get; set; }
    }

    [JsonObject(ItemConverterType = typeof(Stored.MaskConverter))]
    private sealed class AllMasked
    {
        public string Card { get; set; }
    }

    [JsonDictionary(NamingStrategyType = typeof(CamelCaseNamingStrategy), NamingStrategyParameters = [true, false])]
    private sealed class CamelKeys : Dictionary<string, int>;

    [JsonObject(NamingStrategyType = typeof(NamingStrategy))]
    private sealed class Unnamed
    {
        public int Id { get; set; }
    }

    private sealed class Future
    {
        [Stj.JsonRedact]
        public string Card { get; set; }
    }

    private sealed class Both
    {
        [JsonConverter(typeof(Stored.MaskConverter)), Stj.JsonConverter(typeof(Stj.JsonStringEnumConverter))]
        public DayOfWeek Day { get; set; }
    }

    private class Animal;

    private sealed class Dog : Animal
    {
        public int Bark { get; set; }
    }

    private sealed class Zoo
    {
        [JsonProperty(TypeNameHandling = TypeNameHandling.Auto)]
        public Animal Any { get; set; }

        [JsonProperty(ItemTypeNameHandling = TypeNameHandling.Objects)]
        public List<Animal> All { get; set; }
    }
}
