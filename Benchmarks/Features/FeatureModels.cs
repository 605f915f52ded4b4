using System.Collections.Immutable;
using System.Numerics;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using MemoryPack;

namespace Benchmarks.Features;

public enum Stage { Draft, Submitted, Approved, Rejected, Archived }

[JsonConverter(typeof(JsonStringEnumConverter<NamedStage>))]
public enum NamedStage { Draft, Submitted, Approved, Rejected, Archived }

[MemoryPackable]
public sealed partial class Ticket
{
    public int Id { get; set; }

    public string Title { get; set; }

    public string Owner { get; set; }

    public decimal Price { get; set; }

    public DateTime Opened { get; set; }

    public bool IsUrgent { get; set; }
}

[MemoryPackable]
public sealed partial record TicketRecord(int Id, string Title, string Owner, decimal Price, DateTime Opened, bool IsUrgent);

public sealed class TimedTicket(TimeProvider clock)
{
    public int Id { get; set; }

    public string Title { get; set; }

    public string Owner { get; set; }

    public decimal Price { get; set; }

    public DateTime Opened { get; set; }

    public bool IsUrgent { get; set; }

    public bool IsOverdue() => clock.GetUtcNow() > Opened;
}

public sealed class CheckedTicket
{
    public int Id { get; set; }

    public string Title { get; set; }

    public string Owner { get; set; }

    public decimal Price { get; set; }

    public DateTime Opened { get; set; }

    public bool IsUrgent { get; set; }

    [OnDeserialized]
    private void Check(StreamingContext context) => Owner ??= "";
}

public sealed class SparseTicket
{
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public int Id { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public string Title { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public string Owner { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public decimal Price { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public DateTime Opened { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public bool IsUrgent { get; set; }
}

[MemoryPackable]
public sealed partial record Claim(Guid Id, long Customer, string Title, decimal Price, DateTime Opened);

public readonly record struct ClaimId(Guid Value);

public readonly record struct CustomerId(long Value);

public sealed record TypedClaim(ClaimId Id, CustomerId Customer, string Title, decimal Price, DateTime Opened);

[JsonConverter(typeof(ClaimKeyConverter))]
public readonly record struct ClaimKey(Guid Value);

[JsonConverter(typeof(CustomerKeyConverter))]
public readonly record struct CustomerKey(long Value);

public sealed record KeyedClaim(ClaimKey Id, CustomerKey Customer, string Title, decimal Price, DateTime Opened);

public sealed class ClaimKeyConverter : JsonConverter<ClaimKey>
{
    public override ClaimKey Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new(reader.GetGuid());

    public override void Write(Utf8JsonWriter writer, ClaimKey value, JsonSerializerOptions options) => writer.WriteStringValue(value.Value);
}

public sealed class CustomerKeyConverter : JsonConverter<CustomerKey>
{
    public override CustomerKey Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new(reader.GetInt64());

    public override void Write(Utf8JsonWriter writer, CustomerKey value, JsonSerializerOptions options) => writer.WriteNumberValue(value.Value);
}

[MemoryPackable]
public sealed partial record Review(int Id, string Title, Stage Before, Stage After, DateTime Opened);

public sealed record NamedReview(int Id, string Title, NamedStage Before, NamedStage After, DateTime Opened);

[MemoryPackable]
public sealed partial class Shelf
{
    public int Id { get; set; }

    public string Title { get; set; }

    public List<string> Tags { get; set; }

    public List<int> Scores { get; set; }
}

public sealed class OwningShelf
{
    public int Id { get; set; }

    public string Title { get; set; }

    public List<string> Tags { get; } = [];

    public List<int> Scores { get; } = [];
}

[MemoryPackable]
public sealed partial record FrozenShelf(int Id, string Title, ImmutableArray<string> Tags, ImmutableList<int> Scores, ImmutableDictionary<string, int> Counts);

[MemoryPackable]
public sealed partial class WideRow
{
    public int Id { get; set; }

    public string Text1 { get; set; }

    public int? Count1 { get; set; }

    public decimal? Amount1 { get; set; }

    public DateTime? Date1 { get; set; }

    public string Text2 { get; set; }

    public int? Count2 { get; set; }

    public decimal? Amount2 { get; set; }

    public DateTime? Date2 { get; set; }

    public string Text3 { get; set; }

    public int? Count3 { get; set; }

    public decimal? Amount3 { get; set; }

    public DateTime? Date3 { get; set; }

    public string Text4 { get; set; }

    public int? Count4 { get; set; }

    public decimal? Amount4 { get; set; }

    public DateTime? Date4 { get; set; }

    public string Text5 { get; set; }

    public int? Count5 { get; set; }

    public decimal? Amount5 { get; set; }

    public DateTime? Date5 { get; set; }

    public string Text6 { get; set; }

    public int? Count6 { get; set; }

    public decimal? Amount6 { get; set; }

    public DateTime? Date6 { get; set; }
}

[MemoryPackable]
public sealed partial class Counters
{
    public int Views { get; set; }

    public int Clicks { get; set; }

    public int Likes { get; set; }

    public int Shares { get; set; }

    public int Replies { get; set; }

    public int Reports { get; set; }
}

[MemoryPackable]
public sealed partial class Body
{
    public int Id { get; set; }

    public Vector3 Position { get; set; }

    public Vector3 Velocity { get; set; }
}

public record struct Candle(double Open, double High, double Low, double Close, long Volume);

[MemoryPackable]
public sealed partial record Measurement(float Temperature, float Humidity, double Latitude, double Longitude);

[MemoryPackable]
public sealed partial record Attachment(string Name, byte[] Content);

public sealed record Envelope(int Id, JsonElement Payload);

[MemoryPackable(GenerateType.CircularReference, SerializeLayout.Sequential)]
public sealed partial class Team
{
    public int Id { get; set; }

    public string Name { get; set; }

    public Team Parent { get; set; }
}
