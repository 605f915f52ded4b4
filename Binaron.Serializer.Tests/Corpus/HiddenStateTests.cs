using System.ComponentModel;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Types that have state and no member that restores any of it.</summary>
public class HiddenStateTests
{
    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json, WireFormat.Binaron4];

    [Theory, MemberData(nameof(Formats))]
    public void AStructIsWrittenButNotReadAsItsDefault(WireFormat format)
    {
        Assert.Equal("Amount", NamesOf(Money.FromCents(150), format));
        Assert.Contains("_cents", Fails<Money>(Money.FromCents(150), format).Message);
    }

    [Theory, BothFormats]
    public void ExtensionDataIsAMemberThatRestoresState(WireFormat format) => Assert.Equal("x", As<Bag>(new { More = "x" }, format).Rest["More"]);

    [Theory, MemberData(nameof(Formats))]
    public void ATypeThatReliesOnAnotherLibraryIsRefused(WireFormat format)
    {
        Assert.All(
            [new Converted(), new Described(), new SelfWriting(), new Holder { Key = new() }],
            (object value) => Assert.Matches("no member restores its state|WithJsonNet", Trip.WriteFails(value, format).Message));
        Assert.Equal("$.Key", Fails<Holder>(new { Key = new { } }, format).Path);
    }

    [Theory, BothFormats]
    public void ATypeWhoseFieldsJsonNetWritesIsRefused(WireFormat format) =>
        Assert.Contains("Surrogate.Fields", Trip.WriteFails(new Fielded(), format).Message);

    [Theory, MemberData(nameof(Formats))]
    public void ASurrogateTakesThePlaceOfTheConverter(WireFormat format)
    {
        var key = Surrogate.Create<Key, int>(value => value.Unwrap(), value => new Key().With(value));
        Holder copy = Trip.Convert<Holder, Holder>(new() { Key = new Key().With(4) }, format, new() { Surrogates = [key] }, new() { Surrogates = [key] });
        Assert.Equal(4, copy.Key.Unwrap());
    }

    [Theory, MemberData(nameof(Formats))]
    public void AValueThatNeedsNoConverterTravelsWithoutIt(WireFormat format) =>
        Assert.Equal(DayOfWeek.Friday, Trip.Check(new Holder { Day = DayOfWeek.Friday }, format).Day);

    private struct Money
    {
        private long _cents;

        public readonly decimal Amount => _cents / 100m;

        public static Money FromCents(long cents) => new() { _cents = cents };
    }

    private struct Bag
    {
        [JsonExtensionData]
        public Dictionary<string, object> Rest { get; set; }
    }

    private class Key
    {
        private int _value;

        public int Unwrap() => _value;

        public Key With(int value)
        {
            _value = value;
            return this;
        }
    }

    [Newtonsoft.Json.JsonConverter(typeof(Newtonsoft.Json.Converters.VersionConverter))]
    private sealed class Converted : Key;

    [TypeConverter(typeof(Int32Converter))]
    private sealed class Described : Key;

    [Newtonsoft.Json.JsonObject(Newtonsoft.Json.MemberSerialization.Fields)]
    private sealed class Fielded : Key;

    private sealed class SelfWriting : Key, ISerializable
    {
        public void GetObjectData(SerializationInfo info, StreamingContext context) => info.AddValue("value", Unwrap());
    }

    private sealed class Holder
    {
        [Newtonsoft.Json.JsonConverter(typeof(Newtonsoft.Json.Converters.VersionConverter))]
        public Key? Key { get; set; }

        [Newtonsoft.Json.JsonConverter(typeof(Newtonsoft.Json.Converters.StringEnumConverter))]
        public DayOfWeek Day { get; set; }
    }
}
