using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonParity;

public class DocumentTests
{
    private const string Sample = """
        {"numbers":[0,-0,1.0,1.50,0.1,1e5,1E+20,1e400,-9223372036854775808,123456789012345678901234567890123456789012345.5,0.1234567890123456789012345],"text":"é\n\"\\😀","":{"a":[true,false,null,[],{}],"a":1}}
        """;

    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json];

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task An_element_keeps_every_digit_and_repeated_name(WireFormat format)
    {
        var wire = new Wire(format);
        Assert.Equal(Sample, (await wire.Copy(JsonElement.Parse(Sample))).GetRawText());
        using JsonDocument document = await wire.Copy(JsonDocument.Parse(Sample));
        Assert.Equal(Sample, document.RootElement.GetRawText());
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public async Task Every_document_type_works_as_a_member(WireFormat format)
    {
        var model = new Documents
        {
            Null = JsonElement.Parse("null"),
            Node = JsonNode.Parse("""{"a":[1,2.5,"x",null]}"""),
            Object = new() { ["id"] = Guid.Empty, ["c"] = 'c', ["n"] = 1.5m, ["inner"] = new JsonObject() },
            Array = [1, "two", null, JsonValue.Create(new List<int> { 3 })],
            Value = JsonValue.Create(true),
        };
        Documents copy = await new Wire(format).Copy(model);
        Assert.Equal(JsonSerializer.Serialize(model), JsonSerializer.Serialize(copy));
        Assert.Equal(JsonValueKind.Null, copy.Null.ValueKind);
        Assert.Null(copy.Missing);
        Assert.Null(copy.Document);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_lone_surrogate_survives(WireFormat format)
    {
        var wire = new Wire(format);
        Assert.Equal("a\ud800", wire.Read<string>(wire.Write(await wire.Copy(JsonElement.Parse("\"a\\ud800\"")))));
        Assert.Equal(["\udc00"], wire.Read<string[]>(wire.Write(new JsonArray("\udc00"))));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_document_in_an_object_slot_is_written_as_its_content(WireFormat format)
    {
        var wire = new Wire(format);
        object[] values = [JsonValue.Create(5), JsonNode.Parse("\"x\""), JsonElement.Parse("[true]")];
        Deep.Equal<object>(new object[] { 5L, "x", new object[] { true } }, wire.Read<object>(wire.Write(values)));
    }

    [Fact]
    public async Task Any_binary_value_reads_as_the_JSON_that_it_would_be()
    {
        var value = new
        {
            When = new DateTimeOffset(2020, 1, 2, 3, 4, 5, TimeSpan.FromHours(1)),
            Id = Guid.Empty,
            Bytes = Enumerable.Range(0, 70_000).Select(i => (byte)i).ToArray(),
            Numbers = new[] { 1.5, double.NaN },
            Map = new Dictionary<int, char> { [1] = 'x' },
            Flags = new Dictionary<bool, decimal> { [true] = 1.50m },
        };
        byte[] message = BinaronConvert.SerializeToBytes(value);
        JsonElement element = await BinaronConvert.DeserializeAsync<JsonElement>(new ChunkedStream(message, 1000) { Yields = true });
        Assert.Equal(BinaronConvert.ToJson(value), element.GetRawText());
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_large_document_is_written_in_pieces(WireFormat format)
    {
        var array = new JsonArray([.. Enumerable.Range(0, 6000).Select(i => new JsonObject { ["name"] = new string('x', i == 7 ? 100_000 : 50), ["rank"] = i })]);
        Assert.True(JsonNode.DeepEquals(array, await new Wire(format).Copy(array)));
    }

    [Fact]
    public void Objects_with_the_same_names_share_a_shape()
    {
        JsonNode rows = JsonNode.Parse($"[{string.Join(',', Enumerable.Repeat("""{"a rather long name":1}""", 100))}]");
        Assert.InRange(BinaronConvert.SerializeToBytes(rows).Length, 100, 500);
    }

    [Fact]
    public void JSON_mode_lays_a_document_out_anew()
    {
        var options = new SerializerOptions { JsonOptions = new() { WriteIndented = true, NewLine = "\n" } };
        Assert.Equal("[\n  [\n    \"é\\u003C\"\n  ]\n]", BinaronConvert.ToJson(new[] { JsonElement.Parse("[ \"\\u00e9<\" ]") }, options));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Depth_is_limited_both_ways(WireFormat format)
    {
        var wire = new Wire(format);
        JsonElement deep = JsonElement.Parse(new string('[', 100) + new string(']', 100), new() { MaxDepth = 100 });
        byte[] message = wire.Write(deep);
        Assert.Equal(deep.GetRawText(), wire.Read<JsonElement>(message).GetRawText());
        wire.Writing.MaxDepth = wire.Reading.MaxDepth = 99;
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => wire.Write(deep)).Message);
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => wire.Read<JsonNode>(message)).Message);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void What_does_not_fit_is_an_error_with_its_path(WireFormat format)
    {
        var wire = new Wire(format);
        Assert.Equal("$.Null", Assert.Throws<BinaronException>(() => wire.Write(new Documents())).Path);
        Assert.Equal("$.Object", Assert.Throws<BinaronException>(() => wire.Read<Documents>(wire.Write(new { Object = new[] { 1 } }))).Path);
        Assert.Throws<BinaronException>(() => wire.Read<JsonNode>(wire.Write(JsonElement.Parse(Sample))));
        Assert.Throws<BinaronException>(() => wire.Write(JsonNode.Parse(Sample)));
        Assert.Throws<BinaronException>(() => wire.Write(JsonValue.Create(double.NaN)));
    }

    [Fact]
    public void Text_that_is_out_of_proportion_to_a_binary_message_is_refused()
    {
        var row = new Dictionary<string, object> { [new string('n', 200)] = null };
        byte[] names = BinaronConvert.SerializeToBytes(Enumerable.Repeat(row, 1000).ToArray());
        Assert.Contains("MaxValueSize", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(names, new() { MaxValueSize = 10_000 })).Message);
        byte[] bytes = BinaronConvert.SerializeToBytes(new byte[9000]);
        Assert.Contains("MaxValueSize", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(bytes, new() { MaxValueSize = 10_000 })).Message);

        byte[] wide = BinaronConvert.SerializeToBytes(Enumerable.Repeat(new Dictionary<string, object> { [new string('\0', 200)] = null }, 40_000).ToArray());
        Assert.Contains("MaxExpansion", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(wide)).Message);
    }

    [Fact]
    public void A_reference_has_no_place_in_a_document()
    {
        var shared = new Box<int>();
        byte[] message = BinaronConvert.SerializeToBytes(new[] { shared, shared }, new() { PreserveReferences = true });
        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(message, new() { PreserveReferences = true })).Path);
    }

    [Theory]
    [InlineData("twitter.json")]
    [InlineData("citm_catalog.json")]
    public void Real_documents_come_back_from_binary(string name)
    {
        JsonElement document = JsonElement.Parse(Encoding.UTF8.GetString(SharedData.Read("json-documents", name)));
        Assert.True(JsonElement.DeepEquals(document, BinaronConvert.Deserialize<JsonElement>(BinaronConvert.SerializeToBytes(document))));
    }

    private sealed class Documents
    {
        public JsonElement Null { get; set; }

        public JsonElement? Missing { get; set; }

        public JsonDocument Document { get; set; }

        public JsonNode Node { get; set; }

        public JsonObject Object { get; set; }

        public JsonArray Array { get; set; }

        public JsonValue Value { get; set; }
    }
}
