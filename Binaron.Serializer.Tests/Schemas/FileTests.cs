using System.Numerics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using System.Text.RegularExpressions;
using Binaron.Serializer.Tests.Corpus;
using Json.Schema;

namespace Binaron.Serializer.Tests.Schemas;

public partial class FileTests
{
    private static readonly string Golden = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Specification", "order.schema.json"));

    private static readonly Order Sample = new(Guid.NewGuid(), "Ada", Status.Sent, Rights.Read | Rights.Write)
    {
        Lines = [new Book("b", 2.5m), new Gift(null), null!],
        Stock = new() { [Status.Open] = 1 },
        Photo = [1, 2, 3],
        Parent = new(Guid.Empty, null, (Status)9, 0) { Placed = DateTime.UtcNow, Weight = double.MaxValue },
    };

    public enum Status : byte
    {
        Open,
        Sent = 5,
    }

    [Flags]
    [JsonConverter(typeof(JsonStringEnumConverter))]
    public enum Rights
    {
        Read = 1,

        [JsonStringEnumMemberName("write")]
        Write = 2,
    }

    public static TheoryData<RuleSet, int> Settings => [.. Enum.GetValues<RuleSet>().SelectMany(rules => Enumerable.Range(0, 5).Select(options => (rules, options)))];

    public static BinaronSerializer SerializerOf(Case item)
    {
        BinaronSerializer reading = item.ReadOptions().ToSerializer();
        return item.WriteOptions().ToSerializer() with { CustomObjectFactories = reading.CustomObjectFactories, ObjectActivator = reading.ObjectActivator };
    }

    [Fact]
    public void The_golden_file_is_written_and_read()
    {
        Assert.Equal(Golden, BinaronSchema.Of<Order>().ToJson());
        Assert.All(new[] { Golden, "\uFEFF" + Golden.ReplaceLineEndings("\r\n"), JsonNode.Parse(Golden)!.ToJsonString() }, text =>
        {
            var stored = BinaronSchema.Parse(text);
            Assert.Equal(Golden, stored.ToJson());
            Assert.Empty(stored.Problems);
            Assert.Empty(BinaronSchema.Of<Order>().BreakingChangesSince(stored));
        });
    }

    [Fact]
    public void What_the_corpus_writes_is_valid() => Assert.All(Case.All.Where(item => item.Formats.Contains(WireFormat.Json)).Select(item => item.Name), name =>
    {
        Case item = Case.All.Single(other => other.Name == name);

        // The validator holds an integer as a decimal.
        string json = LongInteger().Replace(Encoding.UTF8.GetString(item.Write(WireFormat.Json)), "1");
        Check(BinaronSchema.Of(item.Type, SerializerOf(item)), json);
    });

    [Fact]
    public void What_random_models_write_is_valid() => Assert.All(Enumerable.Range(0, 20), seed =>
    {
        var models = new RandomModels((uint)seed);
        Type type = models.NewModel(2);
        Check(BinaronSchema.Of(type), BinaronSerializer.Default.ToJson(models.NewValue(type), type));
    });

    [Theory]
    [MemberData(nameof(Settings))]
    public void It_follows_the_serializer(RuleSet rules, int options)
    {
        var serializer = new BinaronSerializer
        {
            RuleSet = rules,
            PreserveReferences = options == 3,
            JsonOptions = options switch
            {
                0 => null,
                1 => new(JsonSerializerDefaults.Web) { Converters = { new JsonStringEnumConverter(JsonNamingPolicy.SnakeCaseUpper) } },
                2 => new() { NumberHandling = JsonNumberHandling.WriteAsString, DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingDefault },
                3 => new() { ReferenceHandler = ReferenceHandler.Preserve },
                _ => new() { TypeInfoResolver = new DefaultJsonTypeInfoResolver { Modifiers = { _ => { } } } },
            },
        };
        var schema = BinaronSchema.Of<Order>(serializer);
        string json = serializer.ToJson(Sample);
        Check(schema, json);
        Assert.Empty(schema.Problems);
        Assert.Subset(
            JsonNode.Parse(schema.ToJson())!["properties"]!.AsObject().Select(member => member.Key).Append("$id").ToHashSet(),
            JsonNode.Parse(json)!.AsObject().Select(member => member.Key).ToHashSet());
    }

    [Theory]
    [InlineData("""{}""")]
    [InlineData("""{"Id":1}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Status":256}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Status":null}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Weight":"heavy"}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Lines":[{"$type":"pen"}]}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Lines":[{"$type":"book","Price":true}]}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Stock":{"Open":"many"}}""")]
    [InlineData("""{"Id":"00000000-0000-0000-0000-000000000000","Parent":{}}""")]
    public void What_is_never_written_is_invalid(string json) => Assert.False(JsonSchema.FromText(Golden).Evaluate(JsonNode.Parse(json)).IsValid);

    [Theory]
    [InlineData("", "JSON")]
    [InlineData("[]", "x-binaron")]
    [InlineData("""{"type":"object"}""", "x-binaron")]
    [InlineData("""{"x-binaron":2}""", "format 2")]
    [InlineData("""{"x-binaron":1,"x-binaron":1}""", "JSON")]
    [InlineData("""{"x-binaron":1,"x-rules":"\ud800"}""", "JSON")]
    [InlineData("""{"x-binaron":1,"x-rules":"Binaron","$ref":"#"}""", "no definition")]
    [InlineData("""{"x-binaron":1,"x-rules":"Binaron","$ref":"#/$defs/A","$defs":{"A":{"$ref":"#/$defs/A"}}}""", "x-kind is missing")]
    public void A_foreign_or_damaged_file_is_an_error(string json, string mention) => Assert.Contains(mention, Assert.Throws<BinaronException>(() => BinaronSchema.Parse(json)).Message);

    [Fact]
    public void A_deep_file_is_an_error() => Assert.Throws<BinaronException>(() => BinaronSchema.Parse(string.Concat(Enumerable.Repeat("""{"items":""", 100_000))));

    [Fact]
    public void Any_damaged_value_is_an_error_or_compares()
    {
        JsonNode root = JsonNode.Parse(Golden)!;
        var today = BinaronSchema.Of<Order>();
        string[] damage = ["null", "1e40", "\"sequence\"", "\"cases\"", "\"None\"", "[]", "{}"];
        int errors = 0;
        foreach (JsonNode node in Descendants(root).ToList())
        {
            foreach (string other in damage)
            {
                (JsonNode parent, JsonNode? value) = (node.Parent!, JsonNode.Parse(other));
                (string? name, int index) = parent is JsonObject ? (node.GetPropertyName(), 0) : (null, node.GetElementIndex());
                _ = name is null ? parent[index] = value : parent[name] = value;
                BinaronSchema? damaged = null;
                if (Record.Exception(() => damaged = BinaronSchema.Parse(root.ToJsonString())) is { } error)
                {
                    Assert.IsType<BinaronException>(error);
                    errors++;
                }
                else
                {
                    Assert.Null(Record.Exception(() => (today.BreakingChangesSince(damaged!), damaged!.BreakingChangesSince(today))));
                }

                _ = name is null ? parent[index] = node : parent[name] = node;
            }
        }

        Assert.True(errors > 100);

        static IEnumerable<JsonNode> Descendants(JsonNode node) =>
            ((node as JsonObject)?.Select(member => member.Value!) ?? (node as JsonArray)?.OfType<JsonNode>() ?? []).SelectMany(child => Descendants(child).Prepend(child));
    }

    [GeneratedRegex("(?<=:-?)[0-9]{29,}")]
    private static partial Regex LongInteger();

    private static void Check(BinaronSchema schema, string json)
    {
        string text = schema.ToJson();
        Assert.True(MetaSchemas.Draft202012.Evaluate(JsonNode.Parse(text)).IsValid, text);
        Assert.True(JsonSchema.FromText(text).Evaluate(JsonNode.Parse(json, null, new() { MaxDepth = 1000 })).IsValid, $"{json[..Math.Min(300, json.Length)]} {JsonNode.Parse(text)!.ToJsonString()}");
        Assert.Empty(schema.BreakingChangesSince(BinaronSchema.Parse(text)));
    }

    public sealed record Order([property: JsonRequired] Guid Id, [FormerName("Client")] string? Customer, Status Status, Rights Rights)
    {
        public List<Line> Lines { get; init; } = [];

        public Dictionary<Status, int>? Stock { get; init; }

        public byte[]? Photo { get; init; }

        public DateTime? Placed { get; init; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
        public double Weight { get; init; }

        public Order? Parent { get; init; }

        public Vector2 Position { get; init; }

        public object? Note { get; init; }

        public int Count => Lines.Count;
    }

    [JsonDerivedType(typeof(Book), "book")]
    [JsonDerivedType(typeof(Gift), 2)]
    public abstract record Line;

    public sealed record Book(string Title, decimal Price) : Line;

    public sealed record Gift(Uri? Link) : Line;
}
