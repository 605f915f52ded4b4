using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Support;
using Binaron.Serializer.Trees;

namespace Binaron.Serializer.Tests.JsonParity;

/// <summary>Documents of every kind, among them another library's through <see cref="ITreeNode{TSelf}"/>.</summary>
public class TreeTests
{
    private const string Sample = """{"a":[1,1.50,1E+300,true,false,null,"é\n",[],{}],"":{"b":"c","b":2}}""";

    [Theory]
    [BothFormats]
    public void A_tree_travels_through_every_entry_point(WireFormat format)
    {
        string wide = $"{{{string.Join(',', Enumerable.Range(0, 40).Select(i => $"\"m{i}\":{i}"))}}}";
        string json = $"[{string.Join(',', Enumerable.Repeat(Sample, 1500))},{wide},{{\"{new string('n', 70_000)}\":\"{new string('x', 70_000)}\"}}]";
        byte[] message = Trip.Write(BinaronConvert.FromJson<Node<Plain>>(json), format);
        Assert.All(Trip.Readers<Node<Plain>>(message, format), reader => Assert.Equal(json, BinaronConvert.ToJson(reader.Read())));
    }

    [Fact]
    public void A_tree_can_keep_each_scalars_type_and_each_numbers_text()
    {
        object[] values = [(short)1, 2.5m, 3f, Guid.Empty, DateTime.UnixEpoch, new byte[] { 1, 2 }, "text", true];
        byte[] message = BinaronConvert.SerializeToBytes(values);
        Deep.Equal<object>(values, BinaronConvert.Deserialize(BinaronConvert.SerializeToBytes(BinaronConvert.Deserialize<Node<Keeping>>(message))));
        Assert.Equal("""[1,2.5,3,"00000000-0000-0000-0000-000000000000","1970-01-01T00:00:00Z","AQI=","text",true]""", BinaronConvert.ToJson(BinaronConvert.Deserialize<Node<Plain>>(message)));

        const string Numbers = "[1e5,-0,1e400,0.12345678901234567890123456789012345]";
        Assert.Equal(Numbers, BinaronConvert.ToJson(BinaronConvert.Deserialize<Node<Keeping>>(BinaronConvert.SerializeToBytes(BinaronConvert.FromJson<Node<Keeping>>(Numbers)))));
    }

    [Theory]
    [BothFormats]
    public void What_a_tree_cannot_hold_is_an_error_with_its_path(WireFormat format)
    {
        foreach (Node<Keeping> bad in (Node<Keeping>[])[new(TreeKind.Number, "1,2"), new(TreeKind.Scalar, new object())])
        {
            Assert.Equal("$.x[0]", Trip.WriteFails(bad.CreateObject([new("x", bad.CreateArray([new(null, bad)]))]), format).Path);
        }

        int[] shared = [1];
        byte[] message = Trip.Write(new { A = shared, B = shared }, format, new() { PreserveReferences = true });
        Assert.Equal("$.B", Trip.ReadFails<Node<Plain>>(message, format, new() { PreserveReferences = true }).Path);
    }

    [Theory]
    [BothFormats]
    public void An_identifier_is_a_first_member_of_every_document(WireFormat format)
    {
        Happening[] happenings = [new Opened(1, "a"), new Closed(2)];
        const string Json = """[{"$type":"opened","Id":1,"By":"a"},{"$type":2,"Id":2}]""";
        byte[] message = Trip.Write(happenings, format);
        var wire = new Wire(format);
        foreach (object document in (object[])[wire.Read<JsonElement>(message), wire.Read<JsonNode>(message), wire.Read<JsonDocument>(message), wire.Read<Node<Plain>>(message)])
        {
            Assert.Equal(Json, BinaronConvert.ToJson(document));
            Assert.Equal(happenings, Trip.Read<Happening[]>(wire.Write(document), format));
            Assert.Equal("opened", wire.Read<Dictionary<string, object>[]>(wire.Write(document))[0]["$type"]);
        }
    }

    [Theory]
    [InlineData(""" { "a" : [ 1 , -2.50e3 , true , null ] ,	"a name of more than sixteen bytes" : "with  spaces, ] and \" \\ \n" } """)]
    [InlineData("""["é 中 😀","\u00e9\/","<b>&'","a long string whose last character is <"]""")]
    [InlineData("[\"\u2028\",\"\u2027\",\"\u007f\"]")]
    [InlineData("""[1,/* ] */{"a":[2,],},] // end""")]
    public void An_element_is_spelled_as_its_values_would_be(string json)
    {
        var lenient = new JsonDocumentOptions { AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip };
        JsonElement element = JsonElement.Parse(json, lenient);
        Node<Keeping> values = BinaronConvert.FromJson<Node<Keeping>>(JsonSerializer.Serialize(element));
        JsonSerializerOptions[] layouts = [null, new() { WriteIndented = true }, new() { Encoder = System.Text.Encodings.Web.JavaScriptEncoder.Default }];
        foreach (JsonSerializerOptions layout in layouts)
        {
            string expected = BinaronConvert.ToJson(values, new() { JsonOptions = layout });
            Assert.Equal(expected, Trip.WriteJson(element, new() { JsonOptions = layout }));
            Assert.Equal(expected, Trip.WriteJson(JsonNode.Parse(json, null, lenient), new() { JsonOptions = layout }));
        }
    }

    [Theory]
    [BothFormats]
    public void An_element_whose_text_is_not_UTF8_is_refused(WireFormat format) =>
        Assert.All(["[\"é\"]", "{\"é\":1}", $"\"{new string('é', 5000)}\""], json =>
            Assert.Contains("UTF-8", Trip.WriteFails(JsonElement.Parse(Encoding.Latin1.GetBytes(json)), format).Message));

    [Fact]
    public void Text_from_a_binary_message_is_escaped_only_where_JSON_needs_it()
    {
        string text = $"<'&>\u2028{new string('a', 4090)}😀";
        Assert.Equal($"[\"{text}\\n\\uD800\"]", BinaronConvert.Deserialize<JsonElement>(BinaronConvert.SerializeToBytes(new[] { text + "\n\uD800" })).GetRawText());
    }

    [JsonDerivedType(typeof(Opened), "opened")]
    [JsonDerivedType(typeof(Closed), 2)]
    private abstract record Happening;

    private sealed record Opened(int Id, string By) : Happening;

    private sealed record Closed(int Id) : Happening;

    private sealed class Plain;

    private sealed class Keeping;

    private readonly record struct Node<TMode>(TreeKind Kind, object Scalar) : ITreeNode<Node<TMode>>
    {
        public string Text => (string)Scalar;

        public decimal Decimal => (decimal)Scalar;

        public double Double => (double)Scalar;

        public int Count => Items.Length;

        public bool KeepsScalars => typeof(TMode) == typeof(Keeping);

        private TreeItem<Node<TMode>>[] Items => (TreeItem<Node<TMode>>[])Scalar;

        public TreeItem<Node<TMode>> GetMember(int index) => Items[index];

        public Node<TMode> GetElement(int index) => Items[index].Value;

        public Node<TMode> CreateNull() => default;

        public Node<TMode> CreateBoolean(bool value) => new(value ? TreeKind.True : TreeKind.False, null);

        public Node<TMode> CreateString(string value) => new(TreeKind.String, value);

        public Node<TMode> CreateDecimal(decimal value) => new(TreeKind.Decimal, value);

        public Node<TMode> CreateDouble(double value) => new(TreeKind.Double, value);

        public Node<TMode> CreateNumber(ReadOnlySpan<byte> text) => new(TreeKind.Number, Encoding.ASCII.GetString(text));

        public Node<TMode> CreateScalar(object value) => new(TreeKind.Scalar, value);

        public Node<TMode> CreateObject(ReadOnlySpan<TreeItem<Node<TMode>>> members) => new(TreeKind.Object, members.ToArray());

        public Node<TMode> CreateArray(ReadOnlySpan<TreeItem<Node<TMode>>> elements) => new(TreeKind.Array, elements.ToArray());
    }
}
