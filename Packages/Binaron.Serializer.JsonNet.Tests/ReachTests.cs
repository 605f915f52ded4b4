using System.Collections;
using System.ComponentModel;
using System.Drawing;
using System.Runtime.Serialization;
using Newtonsoft.Json;

namespace Binaron.Serializer.JsonNet.Tests;

/// <summary>Which values a converter or a setting reaches, and what it is given.</summary>
public class ReachTests
{
    private enum Shade
    {
        [EnumMember(Value = "dark-green")]
        DarkGreen,
    }

    [Theory]
    [MemberData(nameof(Wire.Formats), MemberType = typeof(Wire))]
    public void No_converter_is_given_a_key(WireFormat format)
    {
        BinaronSerializer serializer = Wire.In(format, new() { Converters = { new Masking<string>(), new Masking<long>() } });
        Assert.Equal(["a", "b"], serializer.Copy(new Dictionary<string, int> { ["a"] = 1, ["b"] = 2 }).Keys);
        Assert.Equal([1, 2], serializer.Copy(new Dictionary<long, int> { [1] = 1, [2] = 2 }).Keys);
        Assert.Equal("b", Wire.In(format).Copy(new Hashtable { ["a"] = "b" })["a"]);
    }

    [Fact]
    public void These_are_written_and_read_as_JsonNet_does()
    {
        Check(new Dictionary<Shade, int> { [Shade.DarkGreen] = 1 });
        Check(Color.FromArgb(1, 2, 3));
        Check(new Point(1, 2));
        Check<long?>(5, new() { Converters = { new Masking<long>() } });
        Check(1, new() { ReferenceLoopHandling = ReferenceLoopHandling.Serialize });

        static void Check<T>(T value, JsonSerializerSettings settings = null)
        {
            var box = new Box<T> { V = value };
            Wire.AssertSame(JsonConvert.SerializeObject(box, settings), Wire.In(WireFormat.Json, settings).ToJson(box));
            Assert.Equal(value, Wire.In(WireFormat.Json, settings).Copy(box).V);
            Assert.Equal(value, Wire.In(WireFormat.Binary, settings).Copy(box).V);
        }
    }

    [Theory]
    [MemberData(nameof(Wire.Formats), MemberType = typeof(Wire))]
    public void A_type_converter_that_reads_no_text_is_not_used(WireFormat format) => Assert.Equal(1, Wire.In(format).Copy(new Expandable { Size = 1 }).Size);

    [Theory]
    [MemberData(nameof(Wire.Formats), MemberType = typeof(Wire))]
    public void A_members_converter_gets_the_initial_value(WireFormat format)
    {
        BinaronSerializer serializer = Wire.In(format);
        Assert.Equal(["a", "b"], serializer.Copy(new Tagged { Tags = { "a", "b" } }).Tags);
        Assert.Equal(["c"], serializer.Copy(new Tagged { Tags = { "c" } }).Tags);
    }

    [Fact]
    public void An_ignored_null_is_passed_over() =>
        Assert.Equal(0, Wire.In(WireFormat.Json, new() { NullValueHandling = NullValueHandling.Ignore }).FromJson<Box<int>>("""{"V":null}""").V);

    [Fact]
    public void A_reference_is_not_read_as_an_empty_object() =>
        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => Wire.In(WireFormat.Json).FromJson<Box<int>[]>("""[{"$id":"1","V":1},{"$ref":"1"}]""")).Path);

    [Fact]
    public void A_Boolean_that_release_5_0_stored_opens_though_its_converter_expects_text() =>
        Assert.True(Wire.In(WireFormat.Binary, new() { Converters = { new YesOrNo() } }).Deserialize<Box<bool>>(BinaronConvert.SerializeToBytes(new Box<bool> { V = true })).V);

    [TypeConverter(typeof(ExpandableObjectConverter))]
    private sealed class Expandable
    {
        public int Size { get; set; }
    }

    private sealed class Tagged
    {
        [JsonConverter(typeof(Joining))]
        public List<string> Tags { get; } = [];
    }

    private sealed class Masking<T> : JsonConverter<T>
    {
        public override void WriteJson(JsonWriter writer, T value, JsonSerializer serializer) => writer.WriteValue("*");

        public override T ReadJson(JsonReader reader, Type objectType, T existingValue, bool hasExistingValue, JsonSerializer serializer) => default;
    }

    private sealed class YesOrNo : JsonConverter<bool>
    {
        public override void WriteJson(JsonWriter writer, bool value, JsonSerializer serializer) => writer.WriteValue(value ? "yes" : "no");

        public override bool ReadJson(JsonReader reader, Type objectType, bool existingValue, bool hasExistingValue, JsonSerializer serializer) => (string)reader.Value == "yes";
    }

    private sealed class Joining : JsonConverter<List<string>>
    {
        public override void WriteJson(JsonWriter writer, List<string> value, JsonSerializer serializer) => writer.WriteValue(string.Join(',', value));

        public override List<string> ReadJson(JsonReader reader, Type objectType, List<string> existingValue, bool hasExistingValue, JsonSerializer serializer)
        {
            existingValue.AddRange(((string)reader.Value).Split(','));
            return existingValue;
        }
    }
}
