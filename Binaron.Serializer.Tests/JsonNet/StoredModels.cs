using System.ComponentModel.DataAnnotations;
using System.Runtime.Serialization;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Serialization;

namespace Binaron.Serializer.Tests.JsonNet;

/// <summary>Models whose attributes release 5.0 ignored. The messages in <see cref="StoredMessages"/> are what it wrote for <see cref="Create"/>.</summary>
public static class Stored
{
    [JsonConverter(typeof(StringEnumConverter), typeof(SnakeCaseNamingStrategy), new object[0], false)]
    public enum Tier
    {
        Basic,
        VeryGood,
    }

    public interface IKeyed
    {
        [JsonProperty("id")]
        int Key { get; set; }

        [JsonIgnore]
        string Token { get; set; }

        [JsonIgnore]
        string Kept { get; set; }
    }

    public static Account Create() => new()
    {
        Key = 7,
        Token = "t",
        Kept = "k",
        FirstName = "Ann",
        Level = Tier.VeryGood,
        Card = "4111",
        Since = new DateTime(2020, 1, 2, 3, 4, 5, DateTimeKind.Utc),
        Balance = new(12.5m, "EUR"),
        Home = new() { Street = "High" },
        Boss = new() { Name = "Bo" },
        Range = new() { From = 1, To = 2 },
    };

    [JsonObject(NamingStrategyType = typeof(SnakeCaseNamingStrategy))]
    public sealed class Account : IKeyed
    {
        public int Key { get; set; }

        public string Token { get; set; }

        [System.Text.Json.Serialization.JsonInclude]
        public string Kept { get; set; }

        public string FirstName { get; set; }

        public Tier Level { get; set; }

        [JsonConverter(typeof(MaskConverter))]
        public string Card { get; set; }

        [JsonConverter(typeof(UnixDateTimeConverter))]
        public DateTime Since { get; set; }

        public Money Balance { get; set; }

        public Address Home { get; set; }

        public Staff Boss { get; set; }

        public Span Range { get; set; }
    }

    [JsonConverter(typeof(MoneyConverter))]
    public sealed record Money(decimal Amount, string Currency);

    [MetadataType(typeof(Notes))]
    public sealed class Address
    {
        public string Street { get; set; }

        private sealed class Notes
        {
            [JsonProperty("line1")]
            public string Street { get; set; }
        }
    }

    [JsonObject(IsReference = true)]
    public sealed class Staff
    {
        public string Name { get; set; }
    }

    [Serializable]
    public sealed class Span : ISerializable
    {
        public Span()
        {
        }

        private Span(SerializationInfo info, StreamingContext context) => (From, To) = (info.GetInt32("a"), info.GetInt32("b"));

        public int From { get; set; }

        public int To { get; set; }

        public void GetObjectData(SerializationInfo info, StreamingContext context)
        {
            info.AddValue("a", From);
            info.AddValue("b", To);
        }
    }

    public sealed class MaskConverter : JsonConverter<string>
    {
        public override void WriteJson(JsonWriter writer, string value, JsonSerializer serializer) => writer.WriteValue("****");

        public override string ReadJson(JsonReader reader, Type objectType, string existingValue, bool hasExistingValue, JsonSerializer serializer) => (string)reader.Value;
    }

    public sealed class MoneyConverter : JsonConverter<Money>
    {
        public override void WriteJson(JsonWriter writer, Money value, JsonSerializer serializer) => writer.WriteValue(FormattableString.Invariant($"{value.Amount} {value.Currency}"));

        public override Money ReadJson(JsonReader reader, Type objectType, Money existingValue, bool hasExistingValue, JsonSerializer serializer) =>
            (reader.Value as string)?.Split(' ') is [var amount, var currency] ? new(decimal.Parse(amount, System.Globalization.CultureInfo.InvariantCulture), currency) : null;
    }
}
