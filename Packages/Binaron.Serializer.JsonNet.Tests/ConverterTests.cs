using System.Dynamic;
using System.Text;
using System.Xml.Linq;
using Binaron.Serializer.Tests.JsonNet;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Binaron.Serializer.JsonNet.Tests;

public class ConverterTests
{
    private static readonly Dictionary<string, JsonSerializerSettings> Unkept = new()
    {
        ["TypeNameHandling"] = new() { TypeNameHandling = TypeNameHandling.Auto },
        ["ReferenceLoopHandling"] = new() { ReferenceLoopHandling = ReferenceLoopHandling.Ignore },
        ["ContractResolver"] = new() { ContractResolver = new OwnResolver() },
        ["IgnoreShouldSerializeMembers"] = new() { ContractResolver = new DefaultContractResolver { IgnoreShouldSerializeMembers = true } },
        ["ProcessExtensionDataNames"] = new() { ContractResolver = new DefaultContractResolver { NamingStrategy = new CamelCaseNamingStrategy(true, true, true) } },
        ["Error"] = new() { Error = (_, _) => { } },
        ["FloatFormatHandling"] = new() { FloatFormatHandling = FloatFormatHandling.Symbol },
        ["PreserveReferencesHandling"] = new() { PreserveReferencesHandling = PreserveReferencesHandling.Arrays },
    };

    public static TheoryData<WireFormat> Formats => Wire.Formats;

    public static TheoryData<string> UnkeptNames => [.. Unkept.Keys];

    [Theory, MemberData(nameof(UnkeptNames))]
    public void A_setting_that_cannot_be_kept_is_refused_by_name(string name) =>
        Assert.Contains(name, Assert.Throws<BinaronException>(() => BinaronSerializer.Default.WithJsonNet(Unkept[name])).Message);

    [Theory, MemberData(nameof(Formats))]
    public void A_masked_member_is_masked(WireFormat format) =>
        Assert.DoesNotContain("4111", Encoding.Latin1.GetString(Wire.In(format).SerializeToBytes(new Stored.Account { Card = "4111", Since = DateTime.UnixEpoch })));

    [Fact]
    public void A_web_client_runs_the_converters_too()
    {
        BinaronSerializer client = Wire.In(WireFormat.Json) with { RuleSet = RuleSet.WebClient };
        string json = client.ToJson(new Stored.Account { Card = "4111", Since = DateTime.UnixEpoch, Balance = new(1, "EUR") });
        Assert.Equal(("****", "1 EUR"), (client.FromJson<JObject>(json).GetValue("card", StringComparison.OrdinalIgnoreCase).ToString(), client.ToJson(client.FromJson<Stored.Account>(json).Balance).Trim('"')));
    }

    [Fact]
    public void What_release_5_0_stored_opens_with_the_converters_on()
    {
        Stored.Account read = Wire.In(WireFormat.Binary).Deserialize<Stored.Account>(StoredMessages.Binary), stored = Stored.Create();
        Assert.Equal((stored.Balance, stored.Since, stored.Card, stored.Level, 2), (read.Balance, read.Since, read.Card, read.Level, read.Range.To));
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_converter_that_keeps_the_members_names_is_not_bypassed(WireFormat format) => Assert.Equal(2, Wire.In(format).Copy(new Scaled { Amount = 2 }).Amount);

    [Theory, MemberData(nameof(Formats))]
    public void A_converter_that_only_reads_chooses_the_derived_type(WireFormat format) =>
        Assert.Equal(3, Assert.IsType<Dog>(Wire.In(format).Copy<List<Animal>>([new Dog { Barks = 3, Pin = "p" }]).Single(dog => ((Dog)dog).Pin is null)).Barks);

    [Theory, MemberData(nameof(Formats))]
    public void A_converter_on_a_parameter_only_reads(WireFormat format) =>
        Assert.Equal(DateTime.UnixEpoch.AddSeconds(5), Wire.In(format).As<object, Stamp>(new { At = 5 }).At);

    [Theory, MemberData(nameof(Formats))]
    public void What_a_converter_rejects_is_an_error_with_its_path(WireFormat format)
    {
        BinaronException error = Assert.Throws<BinaronException>(() => Wire.In(format).As<object, Box<Stored.Money[]>>(new { V = new[] { "1 EUR", "x EUR" } }));
        Assert.Equal("$.V[1]", error.Path);
        Assert.Throws<BinaronException>(() => Wire.In(format, new() { Converters = [new JavaScriptDateTimeConverter()] }).SerializeToBytes(DateTime.UnixEpoch));
        Assert.Equal("1 EUR", Wire.In(format).As<Stored.Money, string>(new(1, "EUR")));
    }

    [Theory, MemberData(nameof(Formats))]
    public void No_type_is_loaded_by_a_name_in_a_message(WireFormat format)
    {
        BinaronSerializer serializer = Wire.In(format);
        var named = new Dictionary<string, object> { ["$type"] = typeof(Trap).AssemblyQualifiedName };
        Assert.IsType<JObject>(serializer.As<object, object>(named));
        Assert.Throws<BinaronException>(() => serializer.As<object, Animal>(new { Toy = named }));
        Assert.Throws<BinaronException>(() => serializer.As<object, Animal>(new { Kind = typeof(Trap).AssemblyQualifiedName }));
        Assert.False(Trap.IsSprung);
    }

    [Theory, MemberData(nameof(Formats))]
    public void Nodes_travel_in_every_slot(WireFormat format)
    {
        BinaronSerializer serializer = Wire.In(format);
        var document = JObject.Parse("""{"a":[1,2.5,null,true,{"$type":"x"}],"at":"2020-01-02T03:04:05Z","big":123456789012345678901234567890}""");
        Assert.True(JToken.DeepEquals(document, serializer.Copy(document)));
        Assert.True(JToken.DeepEquals(document, Assert.IsType<JObject>(serializer.Copy(new Box<object> { V = document }).V)));
        Assert.True(JToken.DeepEquals(document["a"], serializer.Copy((JArray)document["a"])));
        Assert.Equal(JTokenType.Null, serializer.Copy(new Box<JToken> { V = JValue.CreateNull() }).V.Type);
        Assert.Null(serializer.Copy(new Box<JObject>()).V);
        Assert.Equal("[1]", serializer.Copy(new JRaw("[1]")).Value);
        Assert.Equal(1, (int)serializer.Copy(new JObject { ["raw"] = new JRaw("[1]") })["raw"][0]);
        Assert.IsType<ExpandoObject>(((dynamic)serializer.As<object, ExpandoObject>(new { A = new[] { new { B = 1 } } })).A[0]);
        Assert.Throws<BinaronException>(() => serializer.As<int[], JObject>([1]));
    }

    [Fact]
    public void Binary_keeps_a_nodes_scalars_as_they_are()
    {
        var values = new JArray(Guid.NewGuid(), new JValue(new byte[] { 1 }), TimeSpan.FromHours(1), DateTimeOffset.UnixEpoch, 1.10m, "2020-01-02T03:04:05Z");
        Assert.Equal(values.Select(value => ((JValue)value).Value), Wire.In(WireFormat.Binary).Copy(values).Select(value => ((JValue)value).Value));
        Assert.Equal(5, Wire.In(WireFormat.Binary).Copy<object>(5));
    }

    [Theory, MemberData(nameof(Formats))]
    public void Extension_data_holds_nodes(WireFormat format)
    {
        BinaronSerializer serializer = Wire.In(format);
        var message = new { Id = 1, More = new { A = 1 }, None = (string)null };
        Assert.Equal("""{"Id":1,"More":{"A":1},"None":null}""", serializer.ToJson(serializer.As<object, Bag<IDictionary<string, JToken>>>(message)));
        Assert.Equal(1, (int)serializer.Copy(serializer.As<object, Bag<JObject>>(message)).Rest["More"]["A"]);
        Assert.IsType<JObject>(serializer.As<object, Bag<Dictionary<string, object>>>(message).Rest["More"]);
        Assert.Equal("{}", serializer.ToJson(serializer.As<object, Sink>(message)));
        Assert.Equal(3, serializer.As<object, Sink>(message).Rest.Count);
        Assert.Null(serializer.As<object, Source>(message).Rest);
        Assert.Contains("WithJsonNet", Assert.Throws<BinaronException>(() => BinaronConvert.ToJson(new Bag<JObject>())).Message);
    }

    [Theory, MemberData(nameof(Formats))]
    public void Forms_that_only_JsonNet_knows_travel(WireFormat format)
    {
        Assert.Equal("<a>b</a>", Wire.In(format).Copy(XElement.Parse("<a>b</a>")).ToString());
        Assert.Equal(4, Wire.In(format).Copy(new Fielded(4)).Get());
    }

    [Theory, MemberData(nameof(Formats))]
    public void References_and_the_depth_limit_are_taken_over(WireFormat format)
    {
        var staff = new Stored.Staff();
        Stored.Staff[] copy = Wire.In(format, new() { PreserveReferencesHandling = PreserveReferencesHandling.Objects }).Copy<Stored.Staff[]>([staff, staff]);
        Assert.Same(copy[0], copy[1]);
        Assert.Equal(3, Wire.In(format, new() { MaxDepth = 3 }).MaxDepth);
    }

    [Fact]
    public void Later_changes_to_the_settings_have_no_effect()
    {
        var settings = new JsonSerializerSettings();
        BinaronSerializer serializer = BinaronSerializer.Default.WithJsonNet(settings);
        settings.Converters.Add(new StringEnumConverter());
        Assert.Equal(("1", "\"Monday\""), (serializer.ToJson(DayOfWeek.Monday), BinaronSerializer.Default.WithJsonNet(settings).ToJson(DayOfWeek.Monday)));
    }

    private sealed record Stamp([JsonConverter(typeof(UnixDateTimeConverter))] DateTime At);

    private sealed class OwnResolver : DefaultContractResolver;

    private sealed class Trap
    {
        public Trap() => IsSprung = true;

        public static bool IsSprung { get; private set; }
    }

    [JsonConverter(typeof(AnimalConverter))]
    private abstract class Animal;

    private sealed class Dog : Animal
    {
        public int Barks { get; set; }

        [System.Text.Json.Serialization.JsonIgnore]
        public string Pin { get; set; }

        [JsonProperty(TypeNameHandling = TypeNameHandling.All)]
        public object Toy { get; set; }

        public Type Kind { get; set; }
    }

    private sealed class AnimalConverter : CustomCreationConverter<Animal>
    {
        public override Animal Create(Type objectType) => new Dog();
    }

    [JsonConverter(typeof(ScaledConverter))]
    private sealed class Scaled
    {
        public int Amount { get; set; }
    }

    private sealed class ScaledConverter : JsonConverter<Scaled>
    {
        public override void WriteJson(JsonWriter writer, Scaled value, JsonSerializer serializer) => serializer.Serialize(writer, new { Amount = value.Amount * 100 });

        public override Scaled ReadJson(JsonReader reader, Type objectType, Scaled existingValue, bool hasExistingValue, JsonSerializer serializer) =>
            new() { Amount = (int)JObject.Load(reader)["Amount"] / 100 };
    }

    [JsonObject(MemberSerialization.Fields)]
    private sealed class Fielded(int value)
    {
        public int Get() => value;
    }

    private sealed class Bag<T>
    {
        public int Id { get; set; }

        [JsonExtensionData]
        public T Rest { get; set; }
    }

    private sealed class Sink
    {
        [JsonExtensionData(WriteData = false)]
        public Dictionary<string, JToken> Rest { get; set; }
    }

    private sealed class Source
    {
        [JsonExtensionData(ReadData = false)]
        public Dictionary<string, object> Rest { get; set; }
    }
}
