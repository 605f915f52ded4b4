using System.Text.Json.Serialization;
using Binaron.Serializer;
using Binaron.Serializer.AspNetCore.Tests.Aot;

[assembly: BinaronSerializable(typeof(Order))]
[assembly: BinaronSerializable(typeof(IEnumerable<Order>))]
[assembly: BinaronSerializable(typeof(IAsyncEnumerable<Order>))]

namespace Binaron.Serializer.AspNetCore.Tests.Aot;

[JsonConverter(typeof(JsonStringEnumConverter<Status>))]
internal enum Status
{
    Placed,
    Shipped,
}

[JsonDerivedType(typeof(Card), "card")]
internal abstract record Payment;

internal sealed record Card(string Last4) : Payment;

internal sealed record Line(string Sku, decimal Price, DayOfWeek Day);

internal sealed class Order
{
    public int Id { get; set; }

    public Status Status { get; set; }

    public DateTime? Shipped { get; set; }

    public List<Line> Lines { get; set; } = [];

    public Dictionary<string, int> Counts { get; set; } = [];

    public Payment? Payment { get; set; }

    public bool IsApproved { get; internal set; }

    [JsonIgnore]
    public string Secret { get; set; } = "secret";
}

[JsonSerializable(typeof(Order))]
[JsonSerializable(typeof(IEnumerable<Order>))]
[JsonSerializable(typeof(IAsyncEnumerable<Order>))]
internal sealed partial class AppJson : JsonSerializerContext;
