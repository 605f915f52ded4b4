using System.Buffers;
using System.Numerics;
using System.Text;
using System.Text.Json;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

public class JsonModeTests
{
    private static readonly SerializerOptions Writing = new() { Format = WireFormat.Json };

    [Fact]
    public void OnlyWhatIsUnsafeIsEscaped() =>
        Assert.Equal(
            "\"é世😀+/\\u003C\\u003E\\u0026\\u0027\\u2028\\u2029\\\"\\\\\\n\\u0001\\uDC00\\uD800\"",
            BinaronConvert.ToJson("é世😀+/<>&'\u2028\u2029\"\\\n\u0001\uDC00\uD800"));

    [Fact]
    public void NumbersKeepTheirMeaning()
    {
        const string NonFinite = """["NaN","Infinity","-Infinity"]""";
        Assert.Equal(NonFinite, BinaronConvert.ToJson(Read<double[]>(NonFinite)));
        Assert.Equal(NonFinite, BinaronConvert.ToJson(Read<float[]>(NonFinite)));
        Assert.Equal(NonFinite, BinaronConvert.ToJson(Read<Half[]>(NonFinite)));
        Assert.Equal("""{"NaN":1}""", BinaronConvert.ToJson(new Dictionary<double, int> { [double.NaN] = 1 }));
        Assert.Equal(
            """[3.0,3.5,1E+20,-0.0,3,"c",1000000000000000000000000000000]""",
            BinaronConvert.ToJson(new object[] { 3d, 3.5f, 1e20, -0d, 3, 'c', BigInteger.Pow(10, 30) }));
    }

    [Fact]
    public void TextCallsIgnoreTheFormat()
    {
        Assert.Equal("[1]", BinaronConvert.ToJson(new[] { 1 }, new() { Format = WireFormat.Binaron4 }));
        Assert.Equal([1], BinaronConvert.FromJson<int[]>("\uFEFF[1]", new() { Format = WireFormat.Binary }));
    }

    [Theory]
    [InlineData(' ', 2, "\n")]
    [InlineData('\t', 1, "\r\n")]
    [InlineData(' ', 0, "\n")]
    [InlineData(' ', 127, "\r\n")]
    public void IndentationIsTheFrameworks(char character, int size, string newLine)
    {
        var layout = new JsonSerializerOptions { WriteIndented = true, IndentCharacter = character, IndentSize = size, NewLine = newLine };
        var value = new { None = Array.Empty<int>(), Empty = new { }, Rows = new[] { new[] { 1, 2 }, [] }, Map = new Dictionary<int, Holder<byte[]>> { [1] = new() { Value = [1] } } };
        Assert.Equal(JsonSerializer.Serialize(value, layout), BinaronConvert.ToJson(value, new() { JsonOptions = layout }));
    }

    [Fact]
    public async Task APausedWriteGoesOnWhereItStopped()
    {
        var value = new { Bytes = new Random(1).GetItems<byte>([1, 2, 250], 300_001), Rows = Enumerable.Range(0, 20_000).Select(n => new Holder<int> { Value = n }).ToList() };
        var stream = new ChunkedStream { IsAsyncOnly = true, Yields = true };
        await BinaronConvert.SerializeAsync(value, stream, Writing);
        Assert.Equal(JsonSerializer.Serialize(value), Encoding.UTF8.GetString(stream.ToArray()));
        Assert.InRange(stream.LargestWrite, 1, 140_000);
    }

    [Theory]
    [InlineData("{\"Value\":1}\r\n\r\n {\"Value\":2}\n{\"Value\":3}")]
    [InlineData("\uFEFF{\"Value\":1}{\"Value\":2}\n{\n\"Value\":3\n}\n")]
    public async Task LinesAreReadOneByOne(string json) => Assert.Equal([1, 2, 3], (await Lines<Holder<int>>(json, _ => { })).Select(line => line.Value));

    [Fact]
    public async Task EachLineStandsAlone()
    {
        Assert.Empty(await Lines<int>("", _ => { }));
        Assert.Equal([123, 456, 789], await Lines<int>("123\n456\n\n\n\n\n\n789\n", options => options.MaxMessageSize = 4));
        Assert.Equal(2, (await Lines<Holder<int>>("{\"$id\":\"1\"}\n{\"$id\":\"1\"}", options => options.PreserveReferences = true)).Count);
        Assert.Contains("MaxMessageSize", (await Assert.ThrowsAsync<BinaronException>(() => Lines<int[]>("[1]\n[12]\n[123]", options => options.MaxMessageSize = 4))).Message);
        Assert.Contains("line 3", (await Assert.ThrowsAsync<BinaronException>(() => Lines<int>("1\n2\n?", _ => { }))).Message);
    }

    [Fact]
    public async Task ALineThatArrivesAtOnceIsHeldToTheMessageSize()
    {
        DeserializerOptions options = Reading(settings => (settings.JsonLines, settings.MaxMessageSize) = (true, 4));
        IAsyncEnumerable<int[]> lines = BinaronConvert.DeserializeAsyncEnumerable<int[]>(new MemoryStream("[123]\n[1]"u8.ToArray()), options);
        Assert.Contains("MaxMessageSize", (await Assert.ThrowsAsync<BinaronException>(() => lines.ToListAsync().AsTask())).Message);
    }

    [Fact]
    public void TextCallsTakeATypeAndMayNest()
    {
        Type type = typeof(List<int>);
        Assert.Equal("[1]", BinaronConvert.ToJson(BinaronConvert.FromJson("[1]", type), type));
        Assert.Equal([1, 22], BinaronConvert.FromJson<Nested[]>("""[{"Json":"1"},{"Json":"22"}]""").Select(nested => nested.Number));
    }

    [Fact]
    public void DatesAreConvertedToTheZoneAskedFor()
    {
        DeserializerOptions options = Reading(settings => settings.TimeZoneInfo = TimeZoneInfo.CreateCustomTimeZone("East", TimeSpan.FromHours(2), null, null));
        Assert.Equal(11, Read<Holder<DateTime>>("""{"Value":"2024-03-01T09:30:00Z"}""", options).Value.Hour);
    }

    [Fact]
    public void LimitsNameThemselves()
    {
        DeserializerOptions depth = Reading(options => options.MaxDepth = 2);
        Assert.Single(Read<int[][]>("[[1]]", depth));
        RefuseSaying<object>("MaxDepth", "[[[1]]]", depth);
        RefuseSaying<Holder<int>>("MaxDepth", """{"Skipped":[{}]}""", depth);
        RefuseSaying<JsonElement>("MaxDepth", "[[[[[[", depth);
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => BinaronConvert.ToJson(new[] { new[] { 1 } }, new() { MaxDepth = 1 })).Message);

        DeserializerOptions digits = Reading(options => options.MaxDigits = 3);
        Assert.Equal([-1.2e+3, 123], Read<double[]>("[-1.2e+3,123]", digits));
        RefuseSaying<int[]>("MaxDigits", "[1,1234,1,1,1,1,1]", digits);
        RefuseSaying<Holder<int>>("MaxDigits", $"{{\"Skipped\":{new string('1', 10_001)}}}");

        DeserializerOptions size = Reading(options => options.MaxMessageSize = 5);
        Assert.Equal([1, 2], Read<int[]>("[1,2]", size));
        RefuseSaying<int[]>("MaxMessageSize", "[1,2] ", size);
    }

    [Theory]
    [InlineData(8, "x")]
    [InlineData(100, "x")]
    [InlineData(100, "я")]
    [InlineData(100, "\\n")]
    public void AValueMayBeAsLargeAsItsLimit(int limit, string unit)
    {
        DeserializerOptions options = Reading(settings => settings.MaxValueSize = limit);
        string text = string.Concat(Enumerable.Repeat(unit, limit / Encoding.UTF8.GetByteCount(unit)));
        Assert.Single(Read<string[]>($"[\"{text}\"]", options));
        RefuseSaying<string[]>("MaxValueSize", $"[\"{text}x\"]", options);
        RefuseSaying<Holder<int>>("MaxValueSize", $"{{\"a\":\"{text}x\"}}", options);
        RefuseSaying<JsonElement>("MaxValueSize", $"[\"{text}\",1]", options);
        RefuseSaying<double>("MaxValueSize", new string('1', limit + 1), options);
    }

    /// <summary>Starting the token again after each pause would pass over billions of bytes.</summary>
    [Theory]
    [InlineData("{\"Value\":\"", "я", "\"}")]
    [InlineData("{\"Skipped\":\"", "x", "\"}")]
    [InlineData("{\"", "x", "\":1}")]
    [InlineData("{\"Value\"", " ", ":null}")]
    [InlineData("{/*", "*", "*/}")]
    [InlineData("{\"Skipped\":", "1", "}")]
    public async Task ALongTokenMayArriveInTinyPieces(string start, string unit, string end)
    {
        byte[] json = Encoding.UTF8.GetBytes(start + string.Concat(Enumerable.Repeat(unit, 300_000)) + end);
        DeserializerOptions options = Reading(settings => (settings.MaxDigits, settings.JsonOptions) = (int.MaxValue, new() { ReadCommentHandling = JsonCommentHandling.Skip }));
        Holder<string> read = await BinaronConvert.DeserializeAsync<Holder<string>>(new ChunkedStream(json, 7) { Yields = true }, options);
        Assert.Equal(unit == "я" ? 300_000 : null, read.Value?.Length);
    }

    [Fact]
    public void AWarmWriteAllocatesNothingAndAReadOnlyItsResult()
    {
        var value = new Holder<string> { Value = "Привет, \"мир\"" };
        var output = new ArrayBufferWriter<byte>(4096);
        DeserializerOptions reading = Reading();
        Assert.Equal(0, Allocated(() =>
        {
            output.ResetWrittenCount();
            BinaronConvert.Serialize(value, output, Writing);
        }));
        Assert.Equal(
            Allocated(() => value = new Holder<string> { Value = new string(value.Value.AsSpan()) }),
            Allocated(() => value = BinaronConvert.Deserialize<Holder<string>>(output.WrittenSpan, reading)));

        static long Allocated(Action action) => Enumerable.Range(0, 200).Min(_ =>
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        });
    }

    private static async Task<List<T>> Lines<T>(string json, Action<DeserializerOptions> configure)
    {
        DeserializerOptions options = Reading(configure);
        options.JsonLines = true;
        byte[] bytes = Encoding.UTF8.GetBytes(json);
        List<T> lines = await BinaronConvert.DeserializeAsyncEnumerable<T>(new ChunkedStream(bytes, 1) { Yields = true }, options).ToListAsync();
        Assert.Equivalent(lines, await BinaronConvert.DeserializeAsyncEnumerable<T>(new MemoryStream(bytes), options).ToListAsync());
        return lines;
    }

    private sealed record Nested(string Json)
    {
        public int Number { get; } = BinaronConvert.FromJson<int>(Json);
    }
}
