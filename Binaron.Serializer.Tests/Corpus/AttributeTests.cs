using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;
using Net = Newtonsoft.Json;

namespace Binaron.Serializer.Tests.Corpus;

public class AttributeTests
{
    [Theory, BothFormats]
    public void IgnoredMembersAreNeitherWrittenNorSet(WireFormat format)
    {
        Assert.Equal("Revived Kept", NamesOf(new Ignoring(), format));
        Deep.Equal(new Ignoring { Kept = 1, Revived = 1 }, As<Ignoring>(new { A = 1, B = 1, C = 1, D = 1, E = 1, F = 1, G = 1, Kept = 1, Revived = 1 }, format));
    }

    [Theory, BothFormats]
    public void TheParameterOfAnIgnoredMemberTakesItsDefault(WireFormat format) =>
        Assert.Equal(new Login("u", null, 3), As<Login>(new { User = "u", Password = "p", Tries = 9 }, format));

    [Theory, BothFormats]
    public void AttributesNameAndOrderMembers(WireFormat format)
    {
        var model = new Named { A = 1, B = 2, C = 3, D = 4, E = 5, PlainName = 6 };
        Assert.Equal("first stj PlainName data net named", NamesOf(model, format));
        Assert.Equal("first stj plain_name data net named", NamesOf(model, format, new() { JsonOptions = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower } }));
        Trip.Check(model, format);
    }

    [Theory, BothFormats]
    public void ReadingTriesTheExactNameThenFormerNamesThenIgnoresCase(WireFormat format)
    {
        Assert.Equal(new Rivals { Name = 1 }, As<Rivals>(new { Name = 1 }, format));
        Assert.Equal(new Rivals { Other = 1 }, As<Rivals>(new { name = 1 }, format));
        Assert.Equal(new Rivals { Name = 1 }, As<Rivals>(new { NAME = 1 }, format));
    }

    [Theory, BothFormats]
    public void AParameterMatchesAWireNameOrCarriesJsonNetsName(WireFormat format)
    {
        Assert.Equal(1, Trip.Check(new ByWireName(1, 2), format).Value);
        Assert.Equal(2, As<ByWireName>(new { second_value = 2 }, format).Second);
    }

    [Theory, BothFormats]
    public void ContractsMakeMembersOptIn(WireFormat format)
    {
        Assert.Equal("In _hidden", NamesOf(new Contract(), format));
        Assert.Equal("In _hidden", NamesOf(new AfterContract(), format));
        Assert.Equal("In", NamesOf(new NetOptIn(), format));
        Assert.Equal(0, As<Contract>(new { Out = 1 }, format).Out);
    }

    [Theory, BothFormats]
    public void AHiddenMemberWithANameOfItsOwnIsKept(WireFormat format)
    {
        var model = new Hider { Value = "new" };
        ((Hidden)model).Value = 1;
        Trip.Check(model, format);
    }

    [Theory, BothFormats]
    public void ConditionsLeaveMembersOut(WireFormat format)
    {
        Assert.Equal("Never Incoming Usual", NamesOf(new Conditional { Outgoing = 1 }, format));
        Assert.Equal("Never Incoming", NamesOf(new Conditional(), format, new() { SkipNullValues = true }));
        Assert.Equal("Null Default Never Incoming NetNull Usual", NamesOf(new Conditional { Null = "", Default = 1, NetNull = "" }, format));
        Deep.Equal(new Conditional { Outgoing = 1 }, As<Conditional>(new { Outgoing = 1, Incoming = 1 }, format));
        Assert.Equal(new NotRead(0), Trip.Convert<NotRead, NotRead>(new(1), format));
    }

    [Theory, BothFormats]
    public void JsonOptionsRemoveOnlyWhatTheySayOutright(WireFormat format)
    {
        string Names(JsonSerializerOptions options) => NamesOf(new Mixed(), format, new() { JsonOptions = options });

        Assert.Equal("Text Number GetOnly Items Field ReadOnly", Names(new()));
        Assert.Equal("text number getOnly items field readOnly", Names(JsonSerializerOptions.Web));
        Assert.Equal("Number GetOnly Items Field ReadOnly", Names(new() { DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull }));
        Assert.Equal("Items Field ReadOnly", Names(new() { DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingDefault }));
        Assert.Equal("Text Number Items Field ReadOnly", Names(new() { IgnoreReadOnlyProperties = true }));
        Assert.Equal("Text Number GetOnly Items Field", Names(new() { IgnoreReadOnlyFields = true }));
    }

    [Theory, BothFormats]
    public void AttributesCanRequireMembers(WireFormat format)
    {
        string[] names = ["A", "B", "C", "D"];
        Assert.NotNull(As<Needy>(names.ToDictionary(name => name, _ => "x"), format).D);
        foreach (string missing in names)
        {
            Assert.Matches($@"\b{missing}\b", Fails<Needy>(names.Except([missing]).ToDictionary(name => name, _ => "x"), format).Message);
        }

        Assert.Equal("$.D", Fails<Needy>(new { A = "", B = "", C = "", D = (string?)null }, format).Path);
        Assert.Equal("$.C", Trip.WriteFails(new Needy { D = "" }, format).Path);
    }

    [Theory, BothFormats]
    public void StrictnessIsOptIn(WireFormat format)
    {
        DeserializerOptions strict = new() { JsonOptions = JsonSerializerOptions.Strict };
        Assert.Contains("Surplus", Fails<Sealed>(new { Value = 1, Surplus = 2 }, format).Message);
        Assert.Contains("Surplus", Fails<Plain>(new { Surplus = 2 }, format, strict).Message);
        Assert.Contains("Age", Fails<Person>(new { Name = "n" }, format, strict).Message);
        Assert.Equal("$.Name", Fails<Person>(new { Name = (string?)null, Age = 1 }, format, strict).Path);
        Assert.Equal("$.Name", Trip.WriteFails(new Person(null!, 1), format, new() { JsonOptions = JsonSerializerOptions.Strict }).Path);
        Assert.Null(As<Plain>(new { Name = (string?)null }, format, strict).Name);
        Assert.Contains("Id", Fails<Plain>(new { Id = 1, id = 2 }, format, strict).Message, StringComparison.OrdinalIgnoreCase);
    }

    [Theory, BothFormats]
    public void AMembersConverterIsHonoured(WireFormat format)
    {
        IDictionary<string, object?> written = Written(new Card("4111111111111111", Colour.Blue, "secret"), format);
        Assert.Equal(["****1111", "Blue", "****cret"], written.Values);
        Assert.Equal(new Card("****1111", Colour.Blue, "****cret"), As<Card>(written, format));
    }

    [Fact]
    public void NumberHandlingQuotesJsonNumbers() => Assert.Equal("""{"Quoted":"1","Bare":2}""", Trip.WriteJson(new Numbers(1, 2)));

    [Theory, BothFormats]
    public void CallbacksRunOnceAndInOrder(WireFormat format)
    {
        var model = new Observed { Value = 1 };
        byte[] bytes = BinaronConvert.SerializeToBytes(model, new() { Format = format });
        Assert.Equal(["base serializing", "serializing", "json serializing", "get", "override serialized", "json serialized"], model.Log.Skip(1));
        Assert.Equal(["deserializing", "json deserializing", "set", "deserialized", "callback", "json deserialized"], Trip.Read<Observed>(bytes, format).Log);
    }

    [Theory, BothFormats]
    public void CallbacksChangeStructsAndRecords(WireFormat format)
    {
        Assert.Equal(22, Trip.Convert<Counted[], Counted[]>([new() { Value = 1 }], format)[0].Value);
        Assert.Equal("ADA", As<Normalised>(new { Name = "ada" }, format).Upper);
    }

    private class IgnoringBase
    {
        [JsonIgnore]
        public virtual int F { get; set; }

        [field: NonSerialized]
        public virtual int G { get; set; }

        [JsonIgnore]
        public virtual int Revived { get; set; }
    }

    private class Ignoring : IgnoringBase
    {
        [NonSerialized]
        public int B = 5;

        [IgnoreDataMember]
        public int A { get; set; }

        [field: NonSerialized]
        public int C { get; set; }

        [JsonIgnore]
        public int D { get; set; }

        [Net.JsonIgnore]
        public int E { get; set; }

        public override int F { get; set; }

        public override int G { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.Never)]
        public override int Revived { get; set; }

        public int Kept { get; set; }
    }

    private record Login(string User, [property: JsonIgnore] string? Password, [property: JsonIgnore] int Tries = 3);

    private class Named
    {
        [JsonPropertyName("stj"), DataMember(Name = "loses")]
        public int A { get; set; }

        [DataMember(Name = "data", Order = 1)]
        public int B { get; set; }

        [Net.JsonProperty("net", Order = 2)]
        public int C { get; set; }

        [Net.JsonProperty(PropertyName = "named", Order = 2)]
        internal int D { get; set; }

        [JsonPropertyName("first"), JsonPropertyOrder(-1)]
        public int E { get; set; }

        public int PlainName { get; set; }
    }

    private record Rivals
    {
        [FormerName("Name"), FormerName("name")]
        public int Other { get; init; }

        public int Name { get; init; }
    }

    [method: Net.JsonConstructor]
    private class ByWireName(int wire, [Net.JsonProperty("second_value")] int second)
    {
        public ByWireName()
            : this(0, 0) => throw new InvalidOperationException();

        [JsonPropertyName("wire")]
        public int Value => checked((int)(long)wire);

        public int Second => second;
    }

    [DataContract]
    private class Contract
    {
        [DataMember]
        private readonly int _hidden = 1;

        [DataMember]
        public int In { get; set; }

        public int Out { get; set; }

        public int Hidden() => _hidden;
    }

    private class AfterContract : Contract
    {
        public int Added { get; set; }
    }

    [Net.JsonObject(Net.MemberSerialization.OptIn)]
    private class NetOptIn
    {
        [Net.JsonProperty]
        public int In { get; set; }

        public int Out { get; set; }
    }

    private class Hidden
    {
        [JsonPropertyName("old")]
        public int Value { get; set; }
    }

    private class Hider : Hidden
    {
        public new string? Value { get; set; }
    }

    private class Conditional
    {
        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
        public string? Null { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
        public int Default { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.Never)]
        public string? Never { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)]
        public int Outgoing { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenReading)]
        public int Incoming { get; set; }

        [Net.JsonProperty(NullValueHandling = Net.NullValueHandling.Ignore)]
        public string? NetNull { get; set; }

        public string? Usual { get; set; }
    }

    private record NotRead([property: JsonIgnore(Condition = JsonIgnoreCondition.WhenReading)] int Value);

    private class Mixed
    {
        public int Field = 1;
        public readonly int ReadOnly = 1;

        public string? Text { get; set; }

        public int Number { get; set; }

        public int GetOnly { get; }

        public List<int> Items { get; } = [];
    }

    private class Needy
    {
        [JsonRequired]
        public string? A { get; set; }

        [DataMember(IsRequired = true)]
        public string? B { get; set; }

        [Net.JsonRequired]
        public string? C { get; set; }

        [Net.JsonProperty(Required = Net.Required.Always)]
        public string? D { get; set; }
    }

    [JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
    private record Sealed(int Value);

    private record Card(
        [property: JsonConverter(typeof(Mask))] string Number,
        [property: JsonConverter(typeof(JsonStringEnumConverter))] Colour Colour,
        [property: Masked] string Code);

    private sealed class MaskedAttribute : JsonConverterAttribute
    {
        public override JsonConverter CreateConverter(Type typeToConvert) => new Mask();
    }

    private sealed class Mask : JsonConverter<string>
    {
        public override string? Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => reader.GetString();

        public override void Write(Utf8JsonWriter writer, string value, JsonSerializerOptions options) => writer.WriteStringValue("****" + value[^4..]);
    }

    [JsonNumberHandling(JsonNumberHandling.WriteAsString)]
    private record Numbers(int Quoted, [property: JsonNumberHandling(JsonNumberHandling.Strict)] int Bare);

    private class ObservedBase
    {
        [JsonIgnore]
        public List<string> Log { get; } = [];

        [OnSerialized]
        protected virtual void Serialized(StreamingContext context) => Log.Add("base serialized");

        [OnSerializing]
        private void Serializing(StreamingContext context) => Log.Add("base serializing");
    }

    private class Observed : ObservedBase, IJsonOnSerializing, IJsonOnSerialized, IJsonOnDeserializing, IJsonOnDeserialized, IDeserializationCallback
    {
        public int Value
        {
            get
            {
                Log.Add("get");
                return 1;
            }

            set => Log.Add("set");
        }

        void IJsonOnSerializing.OnSerializing() => Log.Add("json serializing");

        void IJsonOnSerialized.OnSerialized() => Log.Add("json serialized");

        void IJsonOnDeserializing.OnDeserializing() => Log.Add("json deserializing");

        void IJsonOnDeserialized.OnDeserialized() => Log.Add("json deserialized");

        void IDeserializationCallback.OnDeserialization(object? sender) => Log.Add("callback");

        [OnSerialized]
        protected override void Serialized(StreamingContext context) => Log.Add("override serialized");

        [OnSerializing]
        private void Serializing(StreamingContext context) => Log.Add("serializing");

        [OnDeserializing]
        private void Deserializing(StreamingContext context) => Log.Add("deserializing");

        [OnDeserialized]
        private void Deserialized(StreamingContext context) => Log.Add("deserialized");
    }

    private struct Counted : IJsonOnSerializing
    {
        public int Value;

        public void OnSerializing() => Value += 10;

        [OnDeserialized]
        private void Double(StreamingContext context) => Value *= 2;
    }

    private record Normalised(string Name) : IJsonOnDeserialized
    {
        [JsonIgnore]
        public string? Upper { get; private set; }

        public void OnDeserialized() => Upper = Name.ToUpperInvariant();
    }
}
