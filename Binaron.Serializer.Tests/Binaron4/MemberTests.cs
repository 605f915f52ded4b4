using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using static Binaron.Serializer.Tests.Binaron4.Version4;

namespace Binaron.Serializer.Tests.Binaron4;

public class MemberTests
{
    [JsonConverter(typeof(JsonStringEnumConverter))]
    public enum Mode : byte
    {
        On = 1,
    }

    [Fact]
    public void Only_the_attributes_of_4_1_choose_and_name_members()
    {
        string message = Object(("Plain", Int32(1)), ("Renamed", Int32(2)), ("Hidden", Int32(3)), ("Mode", "41 01"), ("Extra", Object(("x", "00"))));
        var value = new Annotated { Plain = 1, Renamed = 2, Hidden = 3, Mode = Mode.On, Extra = new() { ["x"] = null }, Ignored = 4, Transient = 5 };
        AssertWrites(message, value);
        AssertWrites(message, value, new() { Format = WireFormat.Binaron4, JsonOptions = JsonSerializerOptions.Web });

        Annotated read = Read<Annotated>(message, new() { Format = WireFormat.Binaron4 })!;
        Assert.Equal((1, 2, 3, Mode.On, "x"), (read.Plain, read.Renamed, read.Hidden, read.Mode, read.Extra!.Keys.Single()));
    }

    [Fact]
    public void An_ignored_member_is_not_set_and_a_former_name_is_accepted()
    {
        Annotated read = Read<Annotated>(Object(("Ignored", Int32(1)), ("Transient", Int32(1)), ("Earlier", Int32(7))), new() { Format = WireFormat.Binaron4 })!;
        Assert.Equal((0, 0, 7), (read.Ignored, read.Transient, read.Plain));
    }

    [Fact]
    public void Scalar_fields_come_first_and_other_fields_last() =>
        AssertWrites(Object(("D", "41 00"), ("C", "00"), ("AVeryLongNameThatIsCopiedInSteps", "41 00"), ("B", "00"), ("A", "00")), new Ordered());

    [Fact]
    public void Null_members_can_be_skipped() =>
        AssertWrites(Object(("B", Int32(1))), new { A = (string?)null, B = 1 }, new() { Format = WireFormat.Binaron4, SkipNullValues = true });

    [Fact]
    public void A_provider_identifies_what_is_declared_as_its_base_type()
    {
        var options = new SerializerOptions { Format = WireFormat.Binaron4, CustomObjectIdentifierProviders = { new Provider("van") } };
        string identified = $"20 0C{Text("van")} {Members(("Load", Int32(3)))}";
        AssertWrites<Vehicle>(identified, new Van { Load = 3 }, options);
        AssertWrites(Object(("Load", Int32(3))), new Van { Load = 3 }, options);
        Assert.Equal(3, Assert.IsType<Van>(Read<Vehicle>(identified, new() { CustomObjectFactories = { new Factory() } })).Load);
        Assert.Equal(3, Read<Van>(identified)!.Load);
    }

    [Fact]
    public void An_identifier_that_has_no_tag_is_refused()
    {
        var options = new SerializerOptions { Format = WireFormat.Binaron4, CustomObjectIdentifierProviders = { new Provider(TimeSpan.Zero) } };
        Assert.Contains("identifier of type TimeSpan", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes<Vehicle>(new Van(), options)).Message);
    }

    [Fact]
    public void Declared_derived_types_round_trip() => Assert.Equal(new Sale(4), BinaronConvert.Deserialize<Entry>(Write<Entry>(new Sale(4))));

    [Fact]
    public void A_concrete_base_type_keeps_the_bytes_of_4_1() => AssertWrites<Note>(Object(("Page", Int32(2))), new Footnote(2));

    [Fact]
    public void An_absent_required_member_is_an_error() => Assert.Contains("Title", Assert.Throws<BinaronException>(() => Read<Titled>(Object())).Message);

    [DataContract]
    public class Annotated
    {
        [NonSerialized]
        public int Transient;

        [FormerName("Earlier")]
        public int Plain { get; set; }

        [DataMember(Name = "other", Order = -1)]
        [JsonPropertyName("another")]
        public int Renamed { get; set; }

        [JsonIgnore]
        public int Hidden { get; set; }

        public Mode Mode { get; set; }

        [JsonExtensionData]
        public Dictionary<string, object?>? Extra { get; set; }

        [IgnoreDataMember]
        public int Ignored { get; set; }

        [DataMember]
        private int Secret { get; set; }
    }

    public class Ordered
    {
        public int? A;
        public byte D;

        public int[]? B { get; set; }

        public string? C { get; set; }

        public Mode AVeryLongNameThatIsCopiedInSteps { get; set; }
    }

    public abstract class Vehicle;

    public class Van : Vehicle
    {
        public int Load { get; set; }
    }

    [JsonDerivedType(typeof(Sale), "sale")]
    public abstract record Entry;

    public record Sale(int Amount) : Entry;

    [JsonDerivedType(typeof(Footnote), "foot")]
    public record Note;

    public record Footnote(int Page) : Note;

    public class Titled
    {
        public required string Title { get; set; }
    }

    private class Provider(object identifier) : CustomObjectIdentifierProvider<Vehicle>
    {
        public override object GetIdentifier(Type objectType) => identifier;
    }

    private class Factory : CustomObjectFactory<Vehicle>
    {
        public override object? Create(object identifier) => identifier is "van" ? new Van() : null;
    }
}
