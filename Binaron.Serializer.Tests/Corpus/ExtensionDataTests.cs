using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Which members count as unknown, and what becomes of them on the way through an older reader.</summary>
public class ExtensionDataTests
{
    [Theory, BothFormats]
    public void AnIgnoredMemberIsNotKept(WireFormat format)
    {
        User user = As<User>(new { Name = "Ada", IsAdmin = true, ROLE = "root", More = "kept" }, format);
        Assert.False(user.IsAdmin);
        Assert.Null(user.Rank);
        Assert.Equal("Name More", NamesOf(user, format));
    }

    [Theory, BothFormats]
    public void AnIgnoredMemberIsNotRefusedAsUnknown(WireFormat format)
    {
        Assert.Equal(new Strict(1, false), As<Strict>(new { IsAdmin = true, Id = 1, Twice = 2 }, format));
        Assert.Contains("'More'", Fails<Strict>(new { Id = 1, More = 2 }, format).Message);
    }

    [Theory, BothFormats]
    public void AKeyThatWouldBeReadAsAnIgnoredMemberIsRefused(WireFormat format) =>
        Assert.Contains("'isAdmin'", Trip.WriteFails(new User("Ada") { Rest = { ["isAdmin"] = true } }, format).Message);

    [Theory, BothFormats]
    public void AnIgnoredViewOfTheExtensionDataKeepsItsValue(WireFormat format) =>
        Assert.Equal("dark", Trip.Convert<User, User>(new User("Ada") { Theme = "dark" }, format).Theme);

    [Theory, BothFormats]
    public void AnIgnoredMemberLeavesItsNameToAnother(WireFormat format) => Assert.Equal(4, As<Spelled>(new { Id = "4" }, format).Id);

    [Theory, BothFormats]
    public void UnknownObjectsKeepTheirIdentifiers(WireFormat format)
    {
        var order = new Order("Ada", new Card("1234", new Voucher(5)), [new Voucher(6), new Payment(), new Card(new string('9', 100_000), null)]);
        User relayed = Trip.Convert<Order, User>(order, format);
        Assert.Equal("1234", (string)((dynamic)relayed.Rest["First"]!).Number);

        Order copy = Trip.Convert<User, Order>(relayed, format);
        Assert.Equal(order.First, copy.First);
        Assert.Equal(order.Others, copy.Others);
    }

    [Fact]
    public void AnIdentifiedObjectThatIsSharedStaysShared()
    {
        var voucher = new Voucher(5);
        (SerializerOptions write, DeserializerOptions read) = (new() { PreserveReferences = true }, new() { PreserveReferences = true });
        User relayed = Trip.Convert<Order, User>(new("Ada", voucher, [voucher]), WireFormat.Binary, write, read);
        Order copy = Trip.Convert<User, Order>(relayed, WireFormat.Binary, write, read);
        Assert.Equal(voucher, copy.First);
        Assert.Same(copy.First, copy.Others[0]);
    }

    [Theory, BothFormats]
    public void AConverterForObjectReadsTheUnknownValues(WireFormat format)
    {
        var options = new DeserializerOptions { JsonOptions = new() { Converters = { new KindConverter() } } };
        Assert.Equal(JsonTokenType.Number, As<User>(new { More = 1 }, format, options).Rest["More"]);
    }

    private sealed class User(string name)
    {
        public string Name { get; } = name;

        [JsonIgnore]
        public bool IsAdmin { get; set; }

        [JsonIgnore]
        [JsonPropertyName("role")]
        public string? Rank { get; set; }

        [JsonIgnore]
        public string? Theme { get => (string?)Rest.GetValueOrDefault(nameof(Theme)); set => Rest[nameof(Theme)] = value; }

        [JsonExtensionData]
        public Dictionary<string, object?> Rest { get; } = [];
    }

    [JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
    private sealed record Strict(int Id, [property: JsonIgnore] bool IsAdmin)
    {
        [JsonIgnore]
        public int Twice => 2 * Id;
    }

    [JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
    private sealed class Spelled
    {
        [JsonIgnore]
        public int Id { get; set; }

        [JsonPropertyName("id")]
        public long Wide { get => Id; set => Id = (int)value; }
    }

    private sealed record Order(string Name, Payment First, List<Payment> Others);

    [JsonDerivedType(typeof(Card), "card")]
    [JsonDerivedType(typeof(Voucher), 2)]
    private record Payment;

    private sealed record Card(string Number, Payment? Fallback) : Payment;

    private sealed record Voucher(int Amount) : Payment;

    private sealed class KindConverter : JsonConverter<object>
    {
        public override object Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => reader.TokenType;

        public override void Write(Utf8JsonWriter writer, object value, JsonSerializerOptions options) => writer.WriteStringValue(value.ToString());
    }
}
