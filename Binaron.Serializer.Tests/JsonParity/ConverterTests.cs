using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonParity;

public class ConverterTests
{
    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json];

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_strongly_typed_id_works_in_every_position(WireFormat format)
    {
        var wire = new Wire(format);
        var order = new Order(new(1), null, [new(2), null], new() { [new(3)] = new(4, "é") }, new() { [new(5, null)] = 6 });
        Deep.Equal(order, await wire.Copy(order));
        Assert.Equal(7, wire.Read<int>(wire.Write<object>(new OrderId(7))));
        Assert.Equal(new OrderId(8), wire.Read<OrderId>(wire.Write((byte)8)));
    }

    [Fact]
    public void Keys_are_names_when_the_converter_spells_them()
    {
        Assert.Equal("""{"#3":1}""", BinaronConvert.ToJson(new Dictionary<OrderId, int> { [new(3)] = 1 }));
        Assert.Contains("'3'", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Dictionary<OrderId, int>>("""{"3":1}""")).Message);

        var wire = new Wire(WireFormat.Json, new() { Converters = { new MaskConverter() } });
        byte[] json = wire.Write(new Dictionary<string, string> { ["key"] = "value" });
        Assert.Equal("""{"key":"****"}""", Encoding.UTF8.GetString(json));
        Assert.Equal("****", wire.Read<Dictionary<string, string>>(json)["key"]);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_masked_value_stays_masked_and_null_reaches_a_converter_that_handles_it(WireFormat format)
    {
        var wire = new Wire(format);
        var payment = new Payment("4111 1111", ["4111 2222", null]);
        Assert.Equal(-1, wire.Write(payment).AsSpan().IndexOf("4111"u8));
        Deep.Equal(new Payment("****", ["****", "none"]), wire.Read<Payment>(wire.Write(payment)));
        Assert.Equal("was null", wire.Read<Payment>(wire.Write(new { Card = (string)null })).Card);
        Deep.Equal(
            new Converted { Card = "****", Tint = Color.Blue, Rights = Access.CanRead | Access.CanWrite, Raw = 3 },
            await wire.Copy(new Converted { Card = "1", Tint = Color.Blue, Rights = Access.CanRead | Access.CanWrite, Raw = 3 }));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task Enums_travel_as_the_names_that_the_converter_gives_them(WireFormat format)
    {
        var wire = new Wire(format, new() { Converters = { new JsonStringEnumConverter(JsonNamingPolicy.SnakeCaseLower) } });
        Color[] colors = [Color.DarkGreen, Color.Blue, (Color)5];
        Deep.Equal<object>(new object[] { "dark_green", "sky blue", 5L }, wire.Read<object>(wire.Write(colors)));
        Assert.Equal(colors, await wire.Copy(colors));
        Assert.Equal([Color.Red, Color.Blue], wire.Read<Color[]>(wire.Write(new object[] { "RED", 7 })));
        var sizes = new Dictionary<Size, Access?> { [Size.Large] = Access.CanWrite, [Size.Small] = null };
        Assert.Equal(sizes, await wire.Copy(sizes));
        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => wire.Read<Color[]>(wire.Write(new[] { "red", "pink" }))).Path);
        Assert.Equal("$[0]", Assert.Throws<BinaronException>(() => wire.Read<Color[]>(wire.Write(new[] { new { } }))).Path);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Bad_data_is_an_error_with_a_path_or_is_skipped(WireFormat format)
    {
        var wire = new Wire(format);
        byte[] message = wire.Write(new { Value = new object[] { 1, "two", 3 } });
        BinaronException error = Assert.Throws<BinaronException>(() => wire.Read<Box<List<OrderId>>>(message));
        Assert.Equal("$.Value[1]", error.Path);
        Assert.NotNull(error.Offset);
        Assert.Equal("$.Value", Assert.Throws<BinaronException>(() => wire.Read<Box<Point>>(wire.Write(new { Value = new { note = "no position" } }))).Path);
        Assert.Equal("$.Value", Assert.Throws<BinaronException>(() => wire.Read<Box<OrderId>>(wire.Write(new Box<string>()))).Path);

        wire.Reading.SkipMismatchedValues = true;
        Assert.Equal([new(1), new(3)], wire.Read<Box<List<OrderId>>>(message).Value);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_converters_own_exceptions_pass_through(WireFormat format)
    {
        foreach (Exception own in (Exception[])[new FormatException(), new InvalidOperationException(), new NotSupportedException()])
        {
            var wire = new Wire(format, new() { Converters = { new Scripted(_ => throw own) } });
            Assert.Same(own, Record.Exception(() => wire.Write(new[] { 1 })));
            Assert.Same(own, Record.Exception(() => wire.Read<int[]>(new Wire(format).Write(new[] { 1 }))));
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_converter_must_write_one_whole_value(WireFormat format)
    {
        Action<Utf8JsonWriter>[] scripts =
        [
            _ => { },
            writer => writer.WriteStartArray(),
            writer => writer.WritePropertyName("a"),
            writer => writer.WriteRawValue("1 2", skipInputValidation: true),
            writer => writer.WriteRawValue("012", skipInputValidation: true),
            writer => writer.WriteRawValue("+1", skipInputValidation: true),
            _ => throw new JsonException("Refused"),
        ];
        foreach (Action<Utf8JsonWriter> script in scripts)
        {
            Assert.Equal("$[0]", Assert.Throws<BinaronException>(() => new Wire(format, new() { Converters = { new Scripted(script) } }).Write(new[] { 1 })).Path);
        }
    }

    [Fact]
    public void A_converter_must_write_a_key_as_one_name()
    {
        foreach (Action<Utf8JsonWriter> script in (Action<Utf8JsonWriter>[])[_ => { }, writer => writer.WriteNumberValue(1)])
        {
            Assert.Throws<BinaronException>(() => new Wire(WireFormat.Json, new() { Converters = { new Scripted(script) } }).Write(new Dictionary<int, bool> { [1] = true }));
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void An_unusable_converter_is_an_error_that_names_the_type(WireFormat format)
    {
        Assert.Contains(nameof(MaskConverter), Assert.Throws<BinaronException>(() => new Wire(format).Write(new WrongConverter())).Message);
        Assert.Contains(nameof(NoConverter), Assert.Throws<BinaronException>(() => new Wire(format).Write(new NoConverter())).Message);
    }

    [Fact]
    public async Task Number_handling_quotes_numbers_in_JSON_only()
    {
        var model = new Quoted<decimal> { Value = 1.50m, Many = [2, null], Piled = new([3]), Bare = 4, Named = 5 };
        Assert.Equal("""{"Value":"1.50","Many":["2",null],"Piled":["3"],"Bare":4,"Named":5}""", BinaronConvert.ToJson(model));
        Deep.Equal(model, await new Wire(WireFormat.Json).Copy(model));
        Assert.Equal(1.50m, ((IDictionary<string, object>)BinaronConvert.Deserialize(BinaronConvert.SerializeToBytes(model)))["Value"]);

        var wire = new Wire(WireFormat.Json, new() { NumberHandling = JsonNumberHandling.WriteAsString });
        var map = new Dictionary<int, double> { [1] = 2.5 };
        Assert.Equal("""{"1":"2.5"}""", Encoding.UTF8.GetString(wire.Write(map)));
        Assert.Equal(map, await wire.Copy(map));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Enum_names_of_any_length_and_script_round_trip(WireFormat format)
    {
        Odd[] values = [.. Enum.GetValues<Odd>(), (Odd)77];
        var json = new JsonSerializerOptions { Converters = { new JsonStringEnumConverter() } };
        foreach (bool shares in (bool[])[false, true])
        {
            byte[] message = Support.Trip.Write<Odd[]>([.. values, .. values], format, new() { JsonOptions = json, ShareStrings = shares });
            Assert.Equal([.. values, .. values], Support.Trip.Read<Odd[]>(message, format, new() { JsonOptions = json }));
            Assert.True(JsonElement.DeepEquals(JsonSerializer.SerializeToElement<Odd[]>([.. values, .. values], json), new Wire(format).Read<JsonElement>(message)));
        }

        var wire = new Wire(format, json);
        Assert.All(["AB", "ABD", "SameStart_3_and_the_same_end"], name => Assert.Throws<BinaronException>(() => wire.Read<Odd>(wire.Write(name))));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_converter_must_read_the_whole_value(WireFormat format)
    {
        var wire = new Wire(format, new() { Converters = { new Scripted(_ => { }) } });
        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => wire.Read<int[]>(new Wire(format).Write(new object[] { "one", new[] { 2L } }))).Path);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_converter_on_a_dictionary_member_leaves_its_keys_alone(WireFormat format)
    {
        Labels copy = await new Wire(format).Copy(new Labels(new() { ["user"] = "x", ["role"] = "y" }, new() { [new("a")] = "x" }, [new("b", "x")]));
        Deep.Equal(new Labels(new() { ["user"] = "****", ["role"] = "****" }, new() { [new("a")] = "****" }, [new("b", "****")]), copy);

        var days = new Days(new() { [DateTime.UnixEpoch.AddHours(1)] = DateTime.UnixEpoch.AddDays(2) });
        Deep.Equal(days, await new Wire(format).Copy(days));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Keys_that_release_5_0_stored_through_the_converter_still_read(WireFormat format)
    {
        var wire = new Wire(format);
        byte[] stored = wire.Write(new { Map = new Dictionary<long, long> { [1] = 2 } });
        Deep.Equal(new Days(new() { [DateTime.UnixEpoch.AddDays(1)] = DateTime.UnixEpoch.AddDays(2) }), wire.Read<Days>(stored));
    }

    [Fact]
    public void The_callers_options_are_not_frozen()
    {
        var options = new JsonSerializerOptions { Converters = { new RawConverter() } };
        Assert.Equal("1.0", BinaronConvert.ToJson(1, new() { JsonOptions = options }));
        options.Converters.Clear();
        Assert.Equal("1", BinaronConvert.ToJson(1, new() { JsonOptions = options }));
    }

    private enum Odd : long
    {
        A,
        ABC,
        Seven77,
        Eight888,
        SameStart_1_and_the_same_end,
        SameStart_2_and_the_same_end,
        A_name_that_is_longer_than_one_block_and_longer_than_a_short_string_too,
        Größe,
        [JsonStringEnumMemberName("<\"中\">")]
        Escaped,
        Negative = -1,
        Large = 1L << 40,
    }

    private sealed record Tag(string Text);

    private sealed record Labels(
        [property: JsonConverter(typeof(MaskConverter))] Dictionary<string, string> Map,
        [property: JsonConverter(typeof(MaskConverter))] Dictionary<Tag, string> Tagged,
        [property: JsonConverter(typeof(MaskConverter))] List<KeyValuePair<string, string>> Pairs);

    private sealed record Days([property: JsonConverter(typeof(DayConverter))] Dictionary<DateTime, DateTime> Map);

    private sealed class DayConverter : JsonConverter<DateTime>
    {
        public override DateTime Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => DateTime.UnixEpoch.AddDays(reader.GetInt32());

        public override DateTime ReadAsPropertyName(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
            DateTime.UnixEpoch.AddDays(JsonSerializer.Deserialize<int>(reader.ValueSpan));

        public override void Write(Utf8JsonWriter writer, DateTime value, JsonSerializerOptions options) => writer.WriteNumberValue((value - DateTime.UnixEpoch).Days);
    }

    private sealed record Order(OrderId Id, OrderId? Parent, List<OrderId?> Related, Dictionary<OrderId, Point> Places, Dictionary<Point, int> Visits);

    private sealed record Payment([property: JsonConverter(typeof(MaskConverter))] string Card, [property: JsonConverter(typeof(MaskConverter))] List<string> Earlier);

    [JsonConverter(typeof(MaskConverter))]
    private sealed class WrongConverter;

    [JsonConverter(typeof(Scripted))]
    private sealed class NoConverter;

    private sealed class Scripted(Action<Utf8JsonWriter> script) : JsonConverter<int>
    {
        public override int Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
        {
            script(null);
            return 0;
        }

        public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) => script(writer);

        public override void WriteAsPropertyName(Utf8JsonWriter writer, int value, JsonSerializerOptions options) => script(writer);
    }
}
