using System.Buffers;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Json;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonParity;

public class JsonJitSerializerTests
{
    [Fact]
    public void Options_are_copied_and_stay_mutable()
    {
        var options = new JsonSerializerOptions();
        var before = JsonJitSerializer<Cell<int>>.Compile(options);
        options.PropertyNamingPolicy = JsonNamingPolicy.CamelCase;
        var after = JsonJitSerializer<Cell<int>>.Compile(options);
        Assert.Equal("""{"Item":0,"Computed":3}""", before.Serialize(default));
        Assert.Equal("""{"item":0,"computed":3}""", after.Serialize(default));
        Assert.False(options.IsReadOnly);
    }

    [Fact]
    public void A_warm_write_allocates_nothing()
    {
        var compiled = JsonJitSerializer<Box<Dictionary<string, List<Cell<Size>>>>>.Compile();
        var value = new Box<Dictionary<string, List<Cell<Size>>>> { Value = new() { ["é"] = [new() { Item = Size.Large }] } };
        var buffer = new ArrayBufferWriter<byte>(4096);
        compiled.Serialize(buffer, value);
        long before = GC.GetAllocatedBytesForCurrentThread();
        compiled.Serialize(buffer, value);
        Assert.Equal(before, GC.GetAllocatedBytesForCurrentThread());
    }

    [Fact]
    public void Ref_returning_getters_are_members_like_any_other()
    {
        var compiled = JsonJitSerializer<List<WithRefs>>.Compile(new(JsonSerializerDefaults.Web));
        var value = new WithRefs("n") { Tint = Color.Blue };
        value.Cell.Item = 5;
        const string Json = """[{"cell":{"item":5,"computed":3},"fixed":9,"tint":"sky blue","name":"n"}]""";
        Assert.Equal(Json, compiled.Serialize([value]));
        Deep.Equal(value, compiled.Deserialize(Json)[0]);
        Assert.Equal(9, compiled.Deserialize("""[{"fixed":1,"secret":2,"name":""}]""")[0].Limit);
    }

    /// <summary>The twin has the same attributes, and no <c>ref</c>. A reference handler has System.Text.Json itself run the contract.</summary>
    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void A_type_with_a_ref_getter_follows_the_usual_rules(bool isHandedOver)
    {
        var options = new JsonSerializerOptions { IncludeFields = true, IgnoreReadOnlyProperties = true, ReferenceHandler = isHandedOver ? ReferenceHandler.IgnoreCycles : null };
        const string Input = """{"Number":"4","Needed":1,"IsAdmin":true,"Opened":2,"Secret":"s","Incoming":3,"Field":"f","More":[1]}""";
        var compiled = JsonJitSerializer<RefTwin>.Compile(options);
        Assert.Equal(JsonSerializer.Serialize(JsonSerializer.Deserialize<PlainTwin>(Input, options), options), compiled.Serialize(compiled.Deserialize(Input)));
        Assert.Throws<JsonException>(() => compiled.Deserialize("{}"));
        Assert.Equal("""{"$type":"leaf","Number":0}""", JsonJitSerializer<RefBase>.Compile(options).Serialize(new RefLeaf()));
    }

    [Fact]
    public void An_error_has_its_path_and_position()
    {
        JsonException error = Assert.Throws<JsonException>(() => JsonJitSerializer<Box<int[]>>.Compile().Deserialize("{\n\"Value\":[1,\"2\"]}"));
        Assert.Equal(("$.Value[1]", 1L), (error.Path, error.LineNumber));
        error = Assert.Throws<JsonException>(() => JsonJitSerializer<Box<Stack<int>>>.Compile().Deserialize("""{"Value":[1,true]}"""));
        Assert.Equal("$.Value[1]", error.Path);
        Assert.Throws<JsonException>(() => JsonJitSerializer<string>.Compile().Deserialize("\"\ud800\""));
    }

    [Fact]
    public async Task What_System_Text_Json_refuses_is_a_JsonException()
    {
        var chain = new Chain();
        chain.Next = chain;
        Assert.Throws<JsonException>(() => JsonJitSerializer<Chain>.Compile().Serialize(new MemoryStream(), chain));
        await Assert.ThrowsAsync<JsonException>(() => JsonJitSerializer<Type>.Compile().SerializeAsync(new MemoryStream(), typeof(int)));
        Assert.Throws<JsonException>(() => JsonJitSerializer<int[,]>.Compile().Serialize(new int[1, 1]));
        Assert.Throws<JsonException>(() => JsonJitSerializer<Clash>.Compile().Serialize(new()));
        Assert.Throws<JsonException>(() => JsonJitSerializer<IComparable>.Compile().Deserialize("{}"));
        Assert.Throws<JsonException>(() => JsonJitSerializer<Unbound>.Compile().Deserialize("""{"other":1}"""));
    }

    [Fact]
    public void Exceptions_of_user_code_pass_through()
    {
        Assert.Throws<FormatException>(() => JsonJitSerializer<Throwing>.Compile().Serialize(new()));
        Assert.Throws<OwnJsonException>(() => JsonJitSerializer<Throwing>.Compile().Deserialize("""{"Converted":1}"""));
    }

    [Theory]
    [InlineData(false, false)]
    [InlineData(true, false)]
    [InlineData(true, true)]
    public async Task A_Utf8JsonWriter_decides_layout_and_escaping(bool isIndented, bool isRelaxed)
    {
        var options = new JsonSerializerOptions { WriteIndented = !isIndented };
        var compiled = JsonJitSerializer<Annotated<Dictionary<DateTimeOffset, object[]>>>.Compile(options);
        object[] items = [new byte[100_000], "é", DateTimeOffset.UnixEpoch, .. Enumerable.Range(0, 9000).Select(i => new[] { i })];
        var value = new Annotated<Dictionary<DateTimeOffset, object[]>> { Renamed = new() { [DateTimeOffset.UnixEpoch] = items } };
        async Task<string> Within(bool isAsyncOnly, Func<Utf8JsonWriter, Task> write)
        {
            var stream = new ChunkedStream { IsAsyncOnly = isAsyncOnly };
            var writer = new Utf8JsonWriter(stream, new() { Indented = isIndented, Encoder = isRelaxed ? JavaScriptEncoder.UnsafeRelaxedJsonEscaping : null });
            writer.WriteStartArray();
            writer.WriteNullValue();
            await write(writer);
            return Encoding.UTF8.GetString(stream.ToArray());
        }

        string expected = await Within(false, writer => Task.Run(() => JsonSerializer.Serialize(writer, value, options)));
        Assert.Equal(expected, await Within(false, writer => Task.Run(() => compiled.Serialize(writer, value))));
        Assert.Equal(expected, await Within(true, writer => compiled.SerializeAsync(writer, value)));
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task An_asynchronous_write_holds_little_at_a_time(bool usesWriter)
    {
        var compiled = JsonJitSerializer<Box<IEnumerable<string>>>.Compile();
        var value = new Box<IEnumerable<string>> { Value = Enumerable.Range(0, 20_000).Select(i => new string('x', i % 200)) };
        var stream = new ChunkedStream { IsAsyncOnly = true, Yields = true };
        await (usesWriter ? compiled.SerializeAsync(new Utf8JsonWriter(stream), value) : compiled.SerializeAsync(stream, value));
        Assert.Equal(JsonSerializer.SerializeToUtf8Bytes(value), stream.ToArray());
        Assert.InRange(stream.LargestWrite, 1, 200_000);
    }

    [Fact]
    public async Task An_asynchronous_sequence_is_awaited()
    {
        var stream = new MemoryStream();
        await JsonJitSerializer<object>.Compile().SerializeAsync(stream, new { Items = AsyncEnumerable.Range(1, 3) });
        Assert.Equal("""{"Items":[1,2,3]}""", Encoding.UTF8.GetString(stream.ToArray()));
    }

    [Fact]
    public void An_untyped_value_is_written_through_its_polymorphic_base()
    {
        object[] values = [new Circle(), 1, new Dog("Rex", 1)];
        Assert.Equal(JsonSerializer.Serialize(values), JsonJitSerializer<object[]>.Compile().Serialize(values));
    }

    [Fact]
    public void A_generated_context_is_followed()
    {
        Follows(new Positional<int>(1) { Extra = 2 }, """{"first":1}""");
        Follows(new Converted { Card = "1", Tint = Color.Red }, """{"card":null,"tint":"Red","raw":2.5}""");
        Follows(new Box<List<Color>> { Value = [Color.Blue] }, """{"value":["Red"],"field":[]}""");
        Follows<Figure>(new Square { Inside = [new Circle()] }, """{"$type":"circle","radius":2}""");
        Assert.Throws<JsonException>(() => JsonJitSerializer<Chain>.Compile(GeneratedContext.Default.Options).Serialize(new()));

        static void Follows<T>(T value, string input)
        {
            JsonSerializerOptions options = GeneratedContext.Default.Options;
            var compiled = JsonJitSerializer<T>.Compile(options);
            Assert.Equal(JsonSerializer.Serialize(value, options), compiled.Serialize(value));
            Deep.Equal(JsonSerializer.Deserialize<T>(input, options), compiled.Deserialize(input));
        }
    }

    private sealed class WithRefs(string name)
    {
        private readonly int _limit = 9;
        private Cell<int> _cell;
        private Color _tint;

        public ref Cell<int> Cell => ref _cell;

        [JsonPropertyName("fixed")]
        public ref readonly int Limit => ref _limit;

        [JsonIgnore]
        public ref Color Secret => ref _tint;

        [JsonConverter(typeof(JsonStringEnumConverter))]
        public ref Color Tint => ref _tint;

        public string Name => name;
    }

    private class Twin
    {
        [JsonPropertyOrder(-1)]
        public required int Needed { get; set; }

        public bool IsAdmin { get; private set; }

        [JsonInclude]
        internal int Opened { get; set; }

        [JsonIgnore]
        public string Secret { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)]
        public int Incoming { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
        public string Optional { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
        public int Sparse { get; set; }

        public List<int> Kept { get; } = [1];

        [JsonExtensionData]
        public Dictionary<string, object> Rest { get; set; }

        public string Field = "";
    }

    private sealed class PlainTwin : Twin
    {
        [JsonNumberHandling(JsonNumberHandling.AllowReadingFromString)]
        public int Number { get; set; }
    }

    private sealed class RefTwin : Twin
    {
        private int _number;

        [JsonNumberHandling(JsonNumberHandling.AllowReadingFromString)]
        public ref int Number => ref _number;
    }

    [JsonDerivedType(typeof(RefLeaf), "leaf")]
    private abstract class RefBase
    {
        private int _number;

        public ref int Number => ref _number;
    }

    private sealed class RefLeaf : RefBase;

    private sealed record Clash(int A = 0, [property: JsonPropertyName("A")] int B = 0);

    private sealed class Unbound(int other)
    {
        public int Value => other;
    }

    private sealed class Throwing
    {
        public int Broken => throw new FormatException();

        [JsonConverter(typeof(RefusingConverter))]
        public int Converted { get; set; }
    }

    private sealed class OwnJsonException : JsonException;

    private sealed class RefusingConverter : JsonConverter<int>
    {
        public override int Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => throw new OwnJsonException();

        public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) => throw new OwnJsonException();
    }
}

[JsonSourceGenerationOptions(JsonSerializerDefaults.Web, UseStringEnumConverter = true)]
[JsonSerializable(typeof(Positional<int>))]
[JsonSerializable(typeof(Box<List<Color>>))]
[JsonSerializable(typeof(Converted))]
[JsonSerializable(typeof(Figure))]
[JsonSerializable(typeof(Account))]
internal sealed partial class GeneratedContext : JsonSerializerContext;
