using System.Runtime.CompilerServices;
using System.Text.Json.Serialization.Metadata;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Stj = System.Text.Json.Serialization;

namespace Binaron.Serializer.JsonNet.Tests;

public class HidingTests
{
    private const string Secret = "secret";

    private static readonly BinaronSerializer Serializer = new BinaronSerializer().WithJsonNet();

    [Theory]
    [InlineData(typeof(Shadowing))]
    [InlineData(typeof(ShadowsFlag))]
    [InlineData(typeof(InheritsStatic))]
    [InlineData(typeof(FlagWithPrivateGetter))]
    public void A_condition_is_found_where_JsonNet_finds_it(Type type)
    {
        object value = Activator.CreateInstance(type)!;
        Assert.Equal(JsonConvert.SerializeObject(value), BinaronSerializer.Default.ToJson(value));
        AssertHidden(BinaronSerializer.Default, value);
    }

    [Fact]
    public void A_required_member_that_its_owner_leaves_out_need_not_come()
    {
        var login = new Login { Name = "ada", Password = Secret };
        Assert.Equivalent(new { Name = "ada", Password = (string?)null }, BinaronConvert.Deserialize<Login>(BinaronConvert.SerializeToBytes(login)));
        Assert.Equal("ada", BinaronConvert.FromJson<Login>(JsonConvert.SerializeObject(login))!.Name);
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Login>("{}"));
    }

    [Fact]
    public void Other_libraries_attributes_hide_what_passes_through_JsonNet()
    {
        Assert.Equal("""{"Value":[{"Named":1}]}""", Serializer.ToJson(new Envelope<Packed>()));
        AssertHidden(Serializer, new Envelope<Packed>());
        AssertHidden(Serializer, new Fields());
    }

    [Fact]
    public void A_modifier_hides_what_passes_through_JsonNet()
    {
        BinaronSerializer serializer = new BinaronSerializer { JsonOptions = new() { TypeInfoResolver = new DefaultJsonTypeInfoResolver { Modifiers = { Hide } } } }.WithJsonNet();
        Assert.Equal("""{"Value":[{"Shown":1}]}""", serializer.ToJson(new Envelope<Card>()));
        AssertHidden(serializer, new Envelope<Card>());
        Assert.Equal(Secret, serializer.FromJson<Envelope<Card>>("""{"Value":[{"Removed":"sent"}]}""")!.Value.Removed);

        static void Hide(JsonTypeInfo info)
        {
            if (info.Type == typeof(Card))
            {
                info.Properties.RemoveAt(0);
                info.Properties[0].Get = null;
                info.Properties[1].ShouldSerialize = static (_, value) => value is not Secret;
            }
        }
    }

    [Fact]
    public void Dropped_JSON_options_are_collected_though_the_adapter_lasts()
    {
        WeakReference[] converters = [.. Enumerable.Range(0, 100).Select(static _ => Use())];
        for (int i = 0; i < 20 && converters[0].IsAlive; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        Assert.False(converters[0].IsAlive);

        [MethodImpl(MethodImplOptions.NoInlining)]
        static WeakReference Use()
        {
            var converter = new Stj.JsonStringEnumConverter();
            Assert.Equal("\"Friday\"", new BinaronSerializer { JsonOptions = new() { Converters = { converter } } }.WithJsonNet().ToJson(DayOfWeek.Friday));
            return new(converter);
        }
    }

    private static void AssertHidden(BinaronSerializer serializer, object value)
    {
        Assert.DoesNotContain(Secret, serializer.ToJson(value));
        Assert.Equal(-1, serializer.SerializeToBytes(value).AsSpan().IndexOf("secret"u8));
    }

    private class Asked
    {
        [JsonProperty("old")]
        public string Pin { get; set; } = Secret;

        public bool ShouldSerializePin() => Pin is null;
    }

    private sealed class Shadowing : Asked
    {
        [JsonProperty("new")]
        public new int Pin { get; set; }
    }

    private class Flagged
    {
        public string Pin { get; set; } = Secret;

        public bool PinSpecified { get; set; }
    }

    private sealed class ShadowsFlag : Flagged
    {
        public new bool PinSpecified { get; set; } = true;
    }

    private class AsksStatically
    {
        public string Pin { get; set; } = Secret;

        public static bool ShouldSerializePin() => false;
    }

    private sealed class InheritsStatic : AsksStatically;

    private sealed class FlagWithPrivateGetter
    {
        public string Pin { get; set; } = Secret;

        public bool PinSpecified { private get; set; }
    }

    private sealed class Login
    {
        public required string Name { get; init; }

        public required string Password { get; init; }

        public bool ShouldSerializePassword() => Name is null;
    }

    private sealed class Packed
    {
        [MessagePack.IgnoreMember]
        public string Pin { get; set; } = Secret;

        [MemoryPack.MemoryPackIgnore]
        public string Key { get; set; } = Secret;

        [MessagePack.IgnoreMember]
        [JsonProperty]
        public int Named { get; set; } = 1;
    }

    [JsonObject(MemberSerialization.Fields)]
    private sealed class Fields
    {
        public int Id { get; set; }

        [Stj.JsonIgnore]
        public string Pin { get; set; } = Secret;
    }

    private sealed class Card
    {
        public string Removed { get; set; } = Secret;

        public string Unread { get; set; } = Secret;

        public string Conditional { get; set; } = Secret;

        public int Shown { get; set; } = 1;
    }

    private sealed class Envelope<T>
        where T : new()
    {
        [JsonConverter(typeof(InArray))]
        public T Value { get; set; } = new();
    }

    private sealed class InArray : JsonConverter
    {
        public override bool CanConvert(Type objectType) => true;

        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) => serializer.Serialize(writer, new[] { value });

        public override object? ReadJson(JsonReader reader, Type objectType, object? existingValue, JsonSerializer serializer) => JArray.Load(reader)[0].ToObject(objectType, serializer);
    }
}
