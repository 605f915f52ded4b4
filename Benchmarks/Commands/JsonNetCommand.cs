using System.Globalization;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Binaron.Serializer;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Serialization;

namespace Benchmarks.Commands;

/// <summary>Models with one converter of Json.NET's, under that library and under <c>WithJsonNet</c>.</summary>
internal static class JsonNetCommand
{
    private const int Rounds = 15;

    public static int Run(Arguments _)
    {
        var table = new Table("One converter of Json.NET's", "Speed is as a multiple of Json.NET's, to and from a string.", "100 customers with", "Json.NET", "JSON", "Speed", "Binary", "Speed");
        Add("a converter that writes a string", new() { Converters = [new MoneyAsText()] });
        Add("a converter that writes an object", new() { Converters = [new MoneyAsObject()] });
        Add("StringEnumConverter and camel case", new() { Converters = [new StringEnumConverter()], ContractResolver = new CamelCasePropertyNamesContractResolver() });
        Console.WriteLine(table);
        return 0;

        void Add(string name, JsonSerializerSettings settings)
        {
            List<Customer> value = Customers(100);
            BinaronSerializer serializer = BinaronSerializer.Default.WithJsonNet(settings);
            (string json, byte[] message) = (JsonConvert.SerializeObject(value, settings), serializer.SerializeToBytes(value));
            Sampler[] samplers =
            [
                new(() => JsonConvert.SerializeObject(value, settings)),
                new(() => serializer.ToJson(value)),
                new(() => serializer.SerializeToBytes(value)),
                new(() => JsonConvert.DeserializeObject<List<Customer>>(json, settings)),
                new(() => serializer.FromJson<List<Customer>>(json)),
                new(() => serializer.Deserialize<List<Customer>>(message)),
            ];
            Sampler.Warm(samplers);
            double[][] rounds = [.. Enumerable.Range(0, Rounds).Select(_ => samplers.Select(sampler => sampler.Take(milliseconds: 10).Nanoseconds).ToArray())];
            double[] times = [.. samplers.Select((_, i) => rounds.Select(round => round[i]).Order().ElementAt(Rounds / 2))];
            foreach ((string direction, double[] row) in times.Chunk(3).Select((row, i) => (i == 0 ? "write" : "read", row)))
            {
                table.Add($"{name}, {direction}", Cell.Time(row[0]), Cell.Time(row[1]), $"{row[0] / row[1]:0.0}", Cell.Time(row[2]), $"{row[0] / row[2]:0.0}");
            }
        }
    }

    private static List<Customer> Customers(int count)
    {
        var random = new Random(5);
        return [.. Enumerable.Range(0, count).Select(i => new Customer
        {
            Id = i,
            Name = $"Customer {random.Next()}",
            Email = $"customer{i}@example.com",
            Since = DateTime.UnixEpoch.AddSeconds(random.Next()),
            IsActive = random.Next(2) == 0,
            Visits = random.Next(500),
            Delivery = (DayOfWeek)random.Next(7),
            Balance = new(random.Next(100_000) / 100m, "EUR"),
            Tags = ["retail", "newsletter"],
        })];
    }

    private sealed record Money(decimal Amount, string Currency);

    private sealed class Customer
    {
        public int Id { get; set; }

        public string? Name { get; set; }

        public string? Email { get; set; }

        public DateTime Since { get; set; }

        public bool IsActive { get; set; }

        public int Visits { get; set; }

        public DayOfWeek Delivery { get; set; }

        public Money? Balance { get; set; }

        public List<string>? Tags { get; set; }
    }

    private sealed class MoneyAsText : JsonConverter<Money>
    {
        public override void WriteJson(JsonWriter writer, Money? value, JsonSerializer serializer) =>
            writer.WriteValue(string.Create(CultureInfo.InvariantCulture, $"{value!.Amount} {value.Currency}"));

        public override Money ReadJson(JsonReader reader, Type objectType, Money? existingValue, bool hasExistingValue, JsonSerializer serializer)
        {
            string[] parts = ((string)reader.Value!).Split(' ');
            return new(decimal.Parse(parts[0], CultureInfo.InvariantCulture), parts[1]);
        }
    }

    private sealed class MoneyAsObject : JsonConverter<Money>
    {
        public override void WriteJson(JsonWriter writer, Money? value, JsonSerializer serializer)
        {
            writer.WriteStartObject();
            writer.WritePropertyName(value!.Currency);
            writer.WriteValue(value.Amount);
            writer.WriteEndObject();
        }

        public override Money ReadJson(JsonReader reader, Type objectType, Money? existingValue, bool hasExistingValue, JsonSerializer serializer)
        {
            reader.Read();
            string currency = (string)reader.Value!;
            decimal amount = reader.ReadAsDecimal()!.Value;
            reader.Read();
            return new(amount, currency);
        }
    }
}
