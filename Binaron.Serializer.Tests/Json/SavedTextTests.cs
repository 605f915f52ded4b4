using System.Globalization;
using System.IO.Compression;
using System.Text;
using System.Text.Json;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

/// <summary>JSON as people and their tools save it.</summary>
public class SavedTextTests
{
    private const string Clean = """{"Name":"Zoë 😀","Count":12,"Price":3.50,"Due":"2024-03-01T09:30:00Z","Tags":["a","b"]}""";

    private static readonly DeserializerOptions Lenient =
        Reading(options => options.JsonOptions = new() { ReadCommentHandling = JsonCommentHandling.Skip, AllowTrailingCommas = true });

    [Theory]
    [InlineData("utf-8")]
    [InlineData("utf-16")]
    [InlineData("utf-16BE")]
    public void AByteOrderMarkNamesTheEncoding(string name)
    {
        Encoding encoding = Encoding.GetEncoding(name);
        Assert.Equal(Clean, BinaronConvert.ToJson(Read<Item>([.. encoding.Preamble, .. encoding.GetBytes(Clean)])));

        string text = string.Concat(Enumerable.Repeat("é😀", 20_000));
        byte[] large = [.. encoding.Preamble, .. encoding.GetBytes($"\"{text}\"")];
        Assert.Equal(text, BinaronConvert.Deserialize<string>(large, Reading()));
        Assert.Equal(text, BinaronConvert.Deserialize<string>(new ChunkedStream(large, 30_001), Reading()));
        RefuseSaying<Item>("line 1, column 12,", [.. encoding.Preamble, .. encoding.GetBytes("{\"Name\":\"é\"?")]);
        RefuseSaying<Item>("empty", [.. encoding.Preamble]);
    }

    [Theory]
    [InlineData("\r\n{\r\n\t\"Name\" : \"Zoë 😀\" ,\r\n  \"Count\": 12,\r\n\"Price\":\n3.50 , \"Due\": \"2024-03-01T09:30:00Z\",\"Tags\": [ \"a\" ,\r\n \"b\" ]\r\n}\r\n")]
    [InlineData("""{"TAGS":["a","b"],"due":"2024-03-01T09:30:00Z","price":3.50,"count":12,"name":"Zoë 😀"}""")]
    [InlineData("""{"Name":"Zoë 😀","Count":"12","Price":"3.50","Due":"2024-03-01 09:30:00Z","Tags":["a","b"]}""")]
    [InlineData("""{"N\u0061me":"Zo\u00eb \ud83d\uDE00","Count":12.0,"Price":350e-2,"Due":"2024-03-01T09:30:00.000Z","Tags":["a","b"]}""")]
    public void OtherSpellingsReadTheSame(string json) => Assert.Equal(Clean, BinaronConvert.ToJson(Read<Item>(json)));

    [Fact]
    public void CommentsAndTrailingCommasFollowTheOptions()
    {
        const string Json = """
            // "{
            {/**/"Name"/*}*/:/***/"Zoë 😀"//
            ,"Count":12/* / * */,"Price":3.50,"Skipped":[{"a":1,},],"Due":"2024-03-01T09:30:00Z","Tags":[/*]*/"a",/**/"b",/**/],}//end
            """;
        Assert.Equal(Clean, BinaronConvert.ToJson(Read<Item>(Json, Lenient)));
        Assert.Equal(6, Read<JsonElement>(Json.Replace("/*}*/", "", StringComparison.Ordinal), Lenient).GetPropertyCount());
        RefuseSaying<Item>("ReadCommentHandling", Json);
        RefuseSaying<int[]>("AllowTrailingCommas", "[1,]");
        RefuseSaying<Item>("AllowTrailingCommas", """{"Count":1,}""");
        Assert.All(["[,]", "[1,,]", "[1,,2]", "[1]/", "[1]/*/", "[1/x]", "[1//]"], json => Refuse<int[]>(json, Lenient));
    }

    [Theory]
    [InlineData("{\n  \"Name\": \"é\", \"Due\": \"01/02/2024\"\n}", "$.Due", 2, 23, "01/02/2024")]
    [InlineData("{\r\n\"Price\": \"3,50\"}", "$.Price", 2, 10, "3,50")]
    [InlineData("{\"Price\": 3,50}", "$", 1, 13, "member name")]
    [InlineData("{\"Tags\": [\"a\",\n\n 'b']}", "$.Tags[1]", 3, 2, "a JSON value")]
    [InlineData("{\"Name\": \"C:\\Users\"}", "$.Name", 1, 13, "invalid escape")]
    [InlineData("{\"Name\": \"a\nb\"}", "$.Name", 1, 12, "control character")]
    [InlineData("{\"Count\": 012}", "$.Count", 1, 11, "'012' is not a valid JSON number")]
    [InlineData("{\"Name\": text}", "$.Name", 1, 10, "double quotes")]
    [InlineData("{\"Count\" 1}", "$", 1, 10, "':'")]
    [InlineData("{\"Count\": 1\n\"Price\": 2}", "$", 2, 1, "',' or '}'")]
    [InlineData("{\"Tags\": [\"a", "$.Tags[0]", 1, 13, "ends before")]
    [InlineData("{}\n{}", "$", 2, 1, "end of the input")]
    public void AnErrorNamesItsCauseAndPlace(string json, string path, int line, int column, string cause) =>
        Assert.All(RefuseEveryWay<Item>(Encoding.UTF8.GetBytes(json)), error =>
        {
            Assert.Contains(cause, error.Message, StringComparison.Ordinal);
            Assert.Contains(string.Create(CultureInfo.InvariantCulture, $"Path: {path}, line {line}, column {column},"), error.Message, StringComparison.Ordinal);
        });

    [Fact]
    public void OtherInputIsCalledByItsName()
    {
        var compressed = new MemoryStream();
        using (var gzip = new GZipStream(compressed, CompressionLevel.Fastest))
        {
            gzip.Write("{}"u8);
        }

        RefuseSaying<Item>("empty", "");
        RefuseSaying<Item>("empty", " \n");
        RefuseSaying<Item>("Markdown", "```json\n{}\n```");
        Assert.Contains("double quotes", Refuse<double[]>("[NaN]").Message, StringComparison.Ordinal);
        RefuseSaying<Item>("gzip", compressed.ToArray());
        RefuseSaying<Item>("binary format", BinaronConvert.SerializeToBytes(new Item()));
        RefuseSaying<Item>("UTF-8", Encoding.Latin1.GetBytes(Clean));
        RefuseSaying<Item>("byte order mark", Encoding.Unicode.GetBytes(Clean));
        Assert.Contains("byte order mark", Refuse<Item>(Encoding.BigEndianUnicode.GetBytes(Clean)).Message, StringComparison.Ordinal);
        Assert.DoesNotContain("version 4", Refuse<Item>("Internal error").Message, StringComparison.Ordinal);
        Assert.All<object>([new Item(), new List<object> { 1 }, new[] { 1 }, new Dictionary<int, int> { [1] = 2 }, "text", 5], value =>
            Assert.Contains("version 4", Refuse<object>(BinaronConvert.SerializeToBytes(value, new() { Format = WireFormat.Binaron4 })).Message, StringComparison.Ordinal));
    }

    [Fact]
    public void BrokenUtf16IsNeverRepaired()
    {
        Assert.Contains("lone surrogate", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<string>("\"a\uD800b\"")).Message, StringComparison.Ordinal);
        RefuseSaying<string>("lone surrogate", [0xFF, 0xFE, (byte)'"', 0, 0, 0xD8, (byte)'"', 0]);
        Refuse<int>([0xFF, 0xFE, (byte)'1', 0, (byte)'2']);
        Refuse<int>([0xFF, 0xFE, (byte)'1', 0, 0, 0xD8]);
    }

    private sealed class Item
    {
        public string Name { get; set; }

        public int Count { get; set; }

        public decimal Price { get; set; }

        public DateTime Due { get; set; }

        public List<string> Tags { get; set; }
    }
}
