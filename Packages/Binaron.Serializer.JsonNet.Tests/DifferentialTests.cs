using System.ComponentModel;
using System.Globalization;
using System.Runtime.Serialization;
using Binaron.Serializer.Tests.JsonNet;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Binaron.Serializer.JsonNet.Tests;

/// <summary>Random values under random settings: both write the same JSON, and read the same value from it and from binary.</summary>
public class DifferentialTests
{
    private const int ValuesForEachSeed = 40;

    [Flags]
    public enum Extras
    {
        None = 0,
        GiftWrap = 1,
        [EnumMember(Value = "Fast")]
        NextDay = 2,
    }

    public interface IOwned
    {
        [JsonIgnore]
        string Secret { get; set; }

        [JsonProperty("OwnerKey")]
        Guid Owner { get; set; }
    }

    public static TheoryData<int> Seeds => [.. Enumerable.Range(1, 40)];

    [Theory, MemberData(nameof(Seeds))]
    public void JsonNet_and_the_serializer_agree(int seed)
    {
        var random = new Random(seed);
        JsonSerializerSettings settings = SettingsFrom(random);
        BinaronSerializer binary = Wire.In(WireFormat.Binary, settings);
        for (int i = 0; i < ValuesForEachSeed; i++)
        {
            Order order = OrderFrom(random, depth: 0, hasUnknown: settings.MissingMemberHandling == MissingMemberHandling.Ignore);
            string json = JsonConvert.SerializeObject(order, settings);
            Wire.AssertSame(json, binary.ToJson(order), "Writing");

            string read = JsonConvert.SerializeObject(JsonConvert.DeserializeObject<Order>(json, settings), settings);
            Wire.AssertSame(read, JsonConvert.SerializeObject(binary.FromJson<Order>(json), settings), "Reading JSON");
            Wire.AssertSame(read, JsonConvert.SerializeObject(binary.Copy(order), settings), "Reading binary");
        }
    }

    private static JsonSerializerSettings SettingsFrom(Random random)
    {
        var settings = new JsonSerializerSettings
        {
            ContractResolver = random.Of<IContractResolver>(
                null,
                new CamelCasePropertyNamesContractResolver(),
                new DefaultContractResolver { NamingStrategy = new SnakeCaseNamingStrategy() },
                new DefaultContractResolver { NamingStrategy = new KebabCaseNamingStrategy(true, true) }),
            NullValueHandling = random.Of(Enum.GetValues<NullValueHandling>()),
            DefaultValueHandling = random.Of(Enum.GetValues<DefaultValueHandling>()),
            MissingMemberHandling = random.Of(Enum.GetValues<MissingMemberHandling>()),
            Formatting = random.Of(Enum.GetValues<Formatting>()),
            StringEscapeHandling = random.Of(Enum.GetValues<StringEscapeHandling>()),
            DateFormatHandling = random.Of(Enum.GetValues<DateFormatHandling>()),
            DateTimeZoneHandling = random.Of(DateTimeZoneHandling.RoundtripKind, DateTimeZoneHandling.Utc),
            FloatParseHandling = random.Of(Enum.GetValues<FloatParseHandling>()),
            Converters = [.. new JsonConverter[] { new StringEnumConverter(new CamelCaseNamingStrategy()), new Newtonsoft.Json.Converters.VersionConverter(), new PointConverter() }.Where(_ => random.Next(2) == 0)],
        };
        if (random.Next(4) == 0)
        {
            settings.DateFormatString = "dd.MM.yyyy HH:mm:ssK";
        }

        return settings;
    }

    private static Order OrderFrom(Random random, int depth, bool hasUnknown) => new(random.Next(3), random.Of(Enum.GetValues<Stored.Tier>()))
    {
        Secret = TextFrom(random),
        Owner = new Guid(random.Next(3), 0, 0, new byte[8]),
        CustomerName = TextFrom(random),
        Card = TextFrom(random),
        Retries = random.Next(2, 5),
        Weight = random.Of(0, 0.1, -2.5, 3),
        Discount = random.Of<decimal?>(null, 0, 12.50m),
        PlacedAt = DateTime.UnixEpoch.AddSeconds(random.Next()),
        DueAt = random.Of<DateTime?>(null, DateTime.UnixEpoch.AddSeconds(random.Next())),
        Wait = TimeSpan.FromSeconds(random.Next(3)),
        Total = random.Of(null, new Stored.Money(random.Next(1000) / 10m, "EUR")),
        Extras = (Extras)random.Next(6),
        Day = random.Of<DayOfWeek?>(null, DayOfWeek.Sunday, DayOfWeek.Friday),
        Version = random.Of(null, new Version(1, random.Next(9))),
        Sku = random.Of(null, new Sku { Code = "s" + random.Next(9) }),
        Where = new Point { X = random.Next(2), Y = random.Next(2) },
        Range = random.Of(null, new Stored.Span { From = random.Next(9) }),
        Masked = random.Of<List<string>>(null, [], [TextFrom(random), "x"]),
        ByDay = random.Of<Dictionary<DayOfWeek, int>>(null, new() { [DayOfWeek.Monday] = 1 }),
        Tags = random.Of<Dictionary<string, Extras>>(null, new() { ["FirstTag"] = Extras.NextDay }),
        Document = random.Of(null, TokenFrom(random, 0)),
        Anything = random.Of<object>(null, 5L, "text", TokenFrom(random, 0)),
        Salary = random.Next(3),
        Parts = depth < 2 ? [.. Enumerable.Range(0, random.Next(3)).Select(_ => OrderFrom(random, depth + 1, hasUnknown))] : null,
        Rest = hasUnknown && random.Next(2) == 0 ? new() { ["unknown"] = TokenFrom(random, 0) } : null,
    };

    private static string TextFrom(Random random) => random.Of(null, "", "plain", "Zoë <b> \"q\" \\ \n \U0001F600");

    private static JToken TokenFrom(Random random, int depth) => random.Next(depth < 2 ? 7 : 5) switch
    {
        0 => new JValue(random.Next()),
        1 => new JValue(random.Next(100) / 8.0),
        2 => new JValue(TextFrom(random) ?? "none"),
        3 => new JValue(random.Next(2) == 0),
        4 => depth == 0 ? new JObject() : JValue.CreateNull(),
        5 => new JArray(Enumerable.Range(0, random.Next(4)).Select(_ => TokenFrom(random, depth + 1))),
        _ => new JObject(Enumerable.Range(0, random.Next(4)).Select(i => new JProperty("SomeKey" + i, TokenFrom(random, depth + 1)))),
    };

    public struct Point
    {
        public int X;
        public int Y;
    }

    public sealed class Order(int id, Stored.Tier tier) : IOwned
    {
        public int Id { get; } = id;

        public Stored.Tier Tier { get; } = tier;

        public string Secret { get; set; }

        public Guid Owner { get; set; }

        public string CustomerName { get; set; }

        [JsonConverter(typeof(Stored.MaskConverter))]
        public string Card { get; set; }

        [DefaultValue(3)]
        public int Retries { get; set; } = 3;

        public double Weight { get; set; }

        [JsonProperty("DiscountAmount", NullValueHandling = NullValueHandling.Include)]
        public decimal? Discount { get; set; }

        public DateTime PlacedAt { get; set; }

        [JsonConverter(typeof(UnixDateTimeConverter))]
        public DateTime? DueAt { get; set; }

        public TimeSpan Wait { get; set; }

        public Stored.Money Total { get; set; }

        public Extras Extras { get; set; }

        public DayOfWeek? Day { get; set; }

        public Version Version { get; set; }

        public Sku Sku { get; set; }

        public Point Where { get; set; }

        public Stored.Span Range { get; set; }

        [JsonProperty(ItemConverterType = typeof(Stored.MaskConverter))]
        public List<string> Masked { get; set; }

        public Dictionary<DayOfWeek, int> ByDay { get; set; }

        public Dictionary<string, Extras> Tags { get; set; }

        public JToken Document { get; set; }

        public object Anything { get; set; }

        public int Salary { get; set; }

        public List<Order> Parts { get; set; }

        [JsonExtensionData]
        public Dictionary<string, JToken> Rest { get; set; }

        public bool ShouldSerializeSalary() => Id > 0;
    }

    [TypeConverter(typeof(SkuConverter))]
    public sealed class Sku
    {
        public string Code { get; set; }
    }

    private sealed class SkuConverter : TypeConverter
    {
        public override bool CanConvertFrom(ITypeDescriptorContext context, Type sourceType) => sourceType == typeof(string);

        public override object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value) => new Sku { Code = (string)value };

        public override object ConvertTo(ITypeDescriptorContext context, CultureInfo culture, object value, Type destinationType) => ((Sku)value).Code;
    }

    private sealed class PointConverter : JsonConverter<Point>
    {
        public override void WriteJson(JsonWriter writer, Point value, JsonSerializer serializer) => serializer.Serialize(writer, new[] { value.X, value.Y });

        public override Point ReadJson(JsonReader reader, Type objectType, Point existingValue, bool hasExistingValue, JsonSerializer serializer) =>
            serializer.Deserialize<int[]>(reader) is [var x, var y] ? new() { X = x, Y = y } : throw new JsonSerializationException("A point has two numbers.");
    }
}

file static class Choices
{
    public static T Of<T>(this Random random, params T[] choices) => choices[random.Next(choices.Length)];
}
