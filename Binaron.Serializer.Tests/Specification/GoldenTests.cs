using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Specification;

[Collection(nameof(Golden))]
public partial class GoldenTests
{
    /// <summary>What the product is given where the notation does not say enough to get the recorded spelling.</summary>
    private static readonly Dictionary<string, object> Sources = new()
    {
        ["absent member"] = new { X = (string?)null, Y = 1 },
        ["open sequence"] = Enumerable.Range(1, 2).Where(_ => true),
        ["object with names"] = new Extended { X = 1, Rest = { ["Y"] = "a" } },
        ["comparer on a set"] = new HashSet<string>(StringComparer.OrdinalIgnoreCase) { "a" },
        ["comparer on a map"] = new SortedDictionary<string, int>(StringComparer.Ordinal) { ["a"] = 2, ["B"] = 1 },
        ["comparer on an object"] = new Dictionary<string, object>(StringComparer.InvariantCultureIgnoreCase) { ["a"] = 1 },
        ["packed rows"] = new Vector2[] { new(1, 2), new(-0.5f, 4) },
        ["packed rows with nested objects"] = new Segment[] { new(new(1, 2), new(3, 4), true) },
    };

    private static readonly Dictionary<string, object?> Examples = new()
    {
        ["null"] = null,
        ["7"] = 7,
        ["7 Checksum"] = 7,
        ["-300"] = -300,
        ["12.50m"] = 12.50m,
        ["\"héllo\""] = "héllo",
        ["\"Да\""] = "Да",
        ["new short[] { 1, -2 }"] = new short[] { 1, -2 },
        ["new Dictionary<int, bool> { [1] = true }"] = new Dictionary<int, bool> { [1] = true },
        ["""new HashSet<string>(StringComparer.OrdinalIgnoreCase) { "a" }"""] = new HashSet<string>(StringComparer.OrdinalIgnoreCase) { "a" },
        ["new Vector2[] { new(1, 2) } PackStructs"] = new Vector2[] { new(1, 2) },
        ["""new[] { new { X = 1, Y = "a" }, new { X = 2, Y = "b" } }"""] = new[] { new { X = 1, Y = "a" }, new { X = 2, Y = "b" } },
        ["-2.50m"] = -2.50m,
        ["new short[] { 5, 6 }"] = new short[] { 5, 6 },
        ["new HashSet<byte> { 9 }"] = new HashSet<byte> { 9 },
        ["""new { A = "z", B = (int?)null }"""] = new { A = "z", B = (int?)null },
    };

    public static TheoryData<string> Valid => [.. Golden.Valid.Keys];

    public static TheoryData<string> Written => [.. Golden.Valid.Where(entry => entry.Value["written"] is not null).Select(entry => entry.Key)];

    public static TheoryData<string> Invalid => [.. Golden.Invalid.Keys];

    private static DeserializerOptions Reading => new() { PreserveReferences = true, CustomObjectFactories = { new Factory() } };

    [Theory]
    [MemberData(nameof(Valid))]
    public void The_reference_reader_reads(string name) =>
        Assert.Equal(Golden.Valid[name]["value"]!.ToJsonString(), new ReferenceReader(Golden.Valid[name].Message()).Read().ToJsonString());

    [Theory]
    [MemberData(nameof(Valid))]
    public void The_product_reads(string name)
    {
        byte[] message = Golden.Valid[name].Message();
        object? expected = Notation.Build(Golden.Valid[name]["value"]!);
        if (expected is JsonElement number)
        {
            Assert.Equal(number.GetRawText(), BinaronConvert.Deserialize<JsonElement>(message).GetRawText());
            return;
        }

        Assert.Equal(Notation.Describe(expected), Notation.Describe(BinaronConvert.Deserialize(message, Reading)));
        Assert.Equal(Notation.Describe(expected), Notation.Describe(BinaronConvert.Deserialize(new ChunkedStream(message, 1), Reading)));
    }

    [Theory]
    [MemberData(nameof(Written))]
    public void The_product_writes(string name)
    {
        byte[] message = Golden.Valid[name].Message();
        object? value = Sources.GetValueOrDefault(name) ?? Notation.Build(Golden.Valid[name]["value"]!);
        int flags = message[0] == 0xB5 ? 0 : message[1];
        var options = new SerializerOptions { PreserveReferences = (flags & 1) != 0, ShareStrings = (flags & 2) != 0, SkipNullValues = Sources.ContainsKey(name), PackStructs = true };
        options.Checksum = message[0] == 0xBA;
        if (value is Notation.Identified identified)
        {
            options.CustomObjectIdentifierProviders.Add(new Provider(identified.Identifier!));
        }

        Assert.Equal(Convert.ToHexString(message), Convert.ToHexString(BinaronConvert.SerializeToBytes(value, options)));
    }

    [Theory]
    [MemberData(nameof(Invalid))]
    public void Both_refuse(string name)
    {
        byte[] message = Golden.Invalid[name].Message();
        Assert.Throws<InvalidDataException>(() => new ReferenceReader(message).Read());
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(message, Reading));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(new ChunkedStream(message, 1), Reading));
    }

    [Fact]
    public void Every_assigned_tag_and_kind_is_in_a_golden_message()
    {
        HashSet<byte> met = [];
        foreach (JsonNode entry in Golden.Valid.Values)
        {
            var reader = new ReferenceReader(entry.Message());
            reader.Read();
            met.UnionWith(reader.Tags);
        }

        IEnumerable<int> assigned = Rows("### Tags").Where(row => !row[1].StartsWith("Kept", StringComparison.Ordinal)).SelectMany(row =>
        {
            byte[] tags = Golden.Bytes(CodeIn(row[0]));
            return Enumerable.Range(tags[0], tags[^1] - tags[0] + 1);
        });
        Assert.Equal(assigned, met.Order().Select(tag => (int)tag));

        IEnumerable<JsonNode> arrays = Golden.Valid.Values.Select(entry => entry["value"]!).Where(value => (string)value[0]! == "RawArray");
        Assert.Equal(Rows("### Raw forms").SelectMany(row => row[1].Split(", ")).Order(), arrays.Select(array => (string)array[1]!).Distinct().Order());
    }

    [Fact]
    public void The_worked_examples_are_true()
    {
        // The examples that are no code need another time zone or a certain compressor, and are checked with the local times and as golden messages.
        string[][] version5 = [.. Rows("### Examples").Where(row => row[0].Contains('`'))];
        string[][] version4 = Rows("### Version 4 examples");
        Assert.Equal(Examples.Keys, version5.Concat(version4).Select(row => CodeIn(row[0])));
        foreach (string[] row in version5)
        {
            byte[] message = Golden.Bytes(CodeIn(row[1]));
            Assert.Equal(message, BinaronConvert.SerializeToBytes(Examples[CodeIn(row[0])], new() { PackStructs = row[0].Contains("PackStructs"), Checksum = row[0].Contains("Checksum") }));
            Assert.Equal(Notation.Describe(BinaronConvert.Deserialize(message)), Notation.Describe(Notation.Build(new ReferenceReader(message).Read())));
        }

        Assert.Equal(CodeIn(version5[^1][1]), string.Join(' ', Rows("The last one, token by token").Select(row => CodeIn(row[0]))));
        Assert.All(version4, row => Assert.Equal(Golden.Bytes(CodeIn(row[1])), BinaronConvert.SerializeToBytes(Examples[CodeIn(row[0])], new() { Format = WireFormat.Binaron4 })));
    }

    /// <summary>The cells of the specification's first table after a line.</summary>
    private static string[][] Rows(string heading) =>
    [
        .. Golden.Specification.Split('\n')
            .SkipWhile(line => !line.StartsWith(heading, StringComparison.Ordinal)).SkipWhile(line => !line.StartsWith('|'))
            .TakeWhile(line => line.StartsWith('|')).Skip(2).Select(line => line[1..].Split('|', StringSplitOptions.TrimEntries)),
    ];

    private static string CodeIn(string cell) => string.Join(' ', Code().Matches(cell).Select(match => match.Groups[1].Value));

    [GeneratedRegex("`([^`]+)`")]
    private static partial Regex Code();

    private record struct Segment(Vector2 A, Vector2 B, bool On);

    private sealed class Extended
    {
        public int X { get; set; }

        [JsonExtensionData]
        public Dictionary<string, object> Rest { get; } = [];
    }

    private sealed class Provider(object identifier) : CustomObjectIdentifierProvider<Notation.Identified>
    {
        public override object GetIdentifier(Type objectType) => identifier;
    }

    private sealed class Factory : CustomObjectFactory<object>
    {
        public override object Create(object identifier) => new Notation.Identified { Identifier = identifier };
    }
}
