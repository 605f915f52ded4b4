using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

/// <summary><c>$type</c>, <c>$id</c>, <c>$ref</c> and <c>$values</c>.</summary>
public class MetadataTests
{
    private static readonly SerializerOptions Sharing = new() { PreserveReferences = true };
    private static readonly DeserializerOptions Resolving = Reading(options => options.PreserveReferences = true);

    [Theory]
    [InlineData("""{"$type":"box","Label":"a","Inner":{"$type":2,"Size":3}}""")]
    [InlineData("""{"Label":"a","Inner":{"Size":3,"$type":2},"$type":"box"}""")]
    [InlineData("""{ "Inner" : { "$type" : 2 , "Size":3 } , "\u0024type" : "b\u006fx" , "Label":"a"}""")]
    [InlineData("""{"x":[{"$type":2},"\"$type\":2,\\"],"y":"$type","Inner":{"Size":3,"z":{"$type":"box"},"$type":2},"Label":"a","$type":"box"}""")]
    [InlineData("""{/*"$type":2,*/"Label":"a","Inner":{"Size":3,"$type"/*:*/:/*"*/2},// }""" + "\n\"$type\":\"box\"}")]
    public void TheIdentifierMayStandAnywhere(string json)
    {
        Part part = Read<Part>(json, Reading(options => options.JsonOptions = new() { ReadCommentHandling = JsonCommentHandling.Skip }));
        Assert.Equal("""{"$type":"box","Label":"a","Inner":{"$type":2,"Size":3}}""", BinaronConvert.ToJson(part));
    }

    [Fact]
    public void AnObjectWithoutAUsableIdentifierIsRefused()
    {
        Assert.Equal("$.Inner", Refuse<Part>("""{"Inner":{"Size":3},"$type":"box"}""").Path);
        Refuse<Part>("""{"$type":["box"]}""");
        RefuseSaying<Part>("JSON value", """{"$type":}""");
        RefuseSaying<Part>("ends before", """{"Label":"a",""");
        RefuseSaying<Part>("',' or '}'", """{"Label":"a" b""");
    }

    [Fact]
    public void LookingAheadIsBounded()
    {
        byte[] json = Encoding.UTF8.GetBytes($"{{\"x\":[{string.Join(',', Enumerable.Range(0, 1000))}],\"$type\":2}}");
        var stream = new ChunkedStream(json, 10);
        Assert.Contains("MaxValueSize", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Part>(stream, Reading(options => options.MaxValueSize = 100))).Message);
        Assert.InRange(stream.BytesRead, 100, 120);
        RefuseSaying<Part>("MaxDepth", "{\"x\":" + new string('[', 2000));
    }

    /// <summary>Looking through each level anew would pass over billions of bytes.</summary>
    [Fact]
    public void NestedLateIdentifiersAreFoundInOnePass()
    {
        const int Depth = 400;
        string json = string.Concat(Enumerable.Repeat("{\"Inner\":", Depth)) + $"{{{new string(' ', 5_000_000)}\"$type\":2}}" + string.Concat(Enumerable.Repeat(",\"$type\":\"box\"}", Depth));
        int depth = 0;
        for (Part part = BinaronConvert.FromJson<Part>(json); part is Box box; part = box.Inner)
        {
            depth++;
        }

        Assert.Equal(Depth, depth);
    }

    [Fact]
    public void AnIdentifierMustBeAScalar() =>
        Assert.Contains("scalar", Assert.Throws<BinaronException>(() => BinaronConvert.ToJson(new Node(), new() { CustomObjectIdentifierProviders = [new ListProvider()] })).Message);

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void ReferencesHaveTheFrameworksForm(bool isIndented)
    {
        var root = new Node { Children = [new Node(), new Node { Children = [] }] };
        (root.Next, root.Children[0].Children) = (root, root.Children);
        string json = BinaronConvert.ToJson(root, new() { PreserveReferences = true, JsonOptions = new() { WriteIndented = isIndented } });
        Assert.Equal(JsonSerializer.Serialize(root, new JsonSerializerOptions { ReferenceHandler = ReferenceHandler.Preserve, WriteIndented = isIndented }), json);

        Node read = Read<Node>(json, Resolving);
        Assert.Same(read, read.Next);
        Assert.Same(read.Children, read.Children[0].Children);
    }

    [Fact]
    public void AnIdIsAnyString()
    {
        Node read = Read<Node>("""{"$id":"first","Skipped":{"$ref":"first"},"Next":{"$ref":"fir\u0073t"},"Children":[{"$id":"b"},{}]}""", Resolving);
        Assert.Same(read, read.Next);
        Assert.Equal(2, read.Children.Count);
    }

    [Fact]
    public void DataMayHaveTheSameNames()
    {
        var map = new Dictionary<string, string> { ["$values"] = "a", ["$ref"] = "1", ["$id"] = "1" };
        Assert.Equal(map, Read<Dictionary<string, string>>(BinaronConvert.ToJson(map, Sharing), Resolving));
        Assert.Equal(map, Read<Dictionary<string, string>>(BinaronConvert.ToJson(map)));
        Assert.Equal(new Link("x"), Read<Link>(BinaronConvert.ToJson(new Link("x"), Sharing), Resolving));
    }

    [Fact]
    public void SharedBytesComeBack()
    {
        byte[] bytes = [1, 2];
        Assert.Equal([bytes, bytes], Read<byte[][]>(BinaronConvert.ToJson(new[] { bytes, bytes }, Sharing), Resolving));
    }

    [Theory]
    [InlineData("""{"Next":{"$ref":"1"}}""", "not there")]
    [InlineData("""{"$id":"1","Next":{"$id":"1"}}""", "two objects")]
    [InlineData("""{"$id":1}""", "in quotes")]
    [InlineData("""{"$id":"1","Next":{"$ref":"1","Next":null}}""", "only member")]
    [InlineData("""{"$id":"1","Next":{"Next":null,"$ref":"1"}}""", "only member")]
    [InlineData("""{"$id":"1",}""", "AllowTrailingCommas")]
    [InlineData("""{"Children":{"$id":"1","$values":null}}""", "an array")]
    [InlineData("""{"Children":{"$id":"1","$values":[],"More":1}}""", "after $values")]
    public void BrokenReferencesAreRefused(string json, string cause) => RefuseSaying<Node>(cause, json, Resolving);

    [Fact]
    public void AWrappedArrayCountsTwoLevels()
    {
        RefuseSaying<List<int>>("MaxDepth", """{"$id":"1","$values":[]}""", Reading(options => (options.PreserveReferences, options.MaxDepth) = (true, 1)));
        Assert.Throws<BinaronException>(() => BinaronConvert.ToJson(new List<int>(), new() { PreserveReferences = true, MaxDepth = 1 }));
        Assert.Throws<BinaronException>(() => BinaronConvert.ToJson(new Node { Children = [] }, new() { PreserveReferences = true, MaxDepth = 1 }));
    }

    private readonly record struct Link([property: JsonPropertyName("$ref")] string Target);

    [JsonDerivedType(typeof(Box), "box")]
    [JsonDerivedType(typeof(Bolt), 2)]
    private abstract class Part;

    private sealed class Box : Part
    {
        public string Label { get; set; }

        public Part Inner { get; set; }
    }

    private sealed class Bolt : Part
    {
        public int Size { get; set; }
    }

    private sealed class Node
    {
        public Node Next { get; set; }

        public List<Node> Children { get; set; }
    }

    private sealed class ListProvider : CustomObjectIdentifierProvider<Node>
    {
        public override object GetIdentifier(Type objectType) => new List<int>();
    }
}
