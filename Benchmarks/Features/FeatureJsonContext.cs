using System.Text.Json.Serialization;

namespace Benchmarks.Features;

[JsonSerializable(typeof(Ticket))]
[JsonSerializable(typeof(TicketEvent))]
[JsonSerializable(typeof(Attachment))]
[JsonSerializable(typeof(double[]))]
[JsonSerializable(typeof(List<Ticket>))]
[JsonSerializable(typeof(List<TicketRecord>))]
[JsonSerializable(typeof(List<Claim>))]
[JsonSerializable(typeof(List<KeyedClaim>))]
[JsonSerializable(typeof(List<NamedReview>))]
[JsonSerializable(typeof(List<TicketEvent>))]
[JsonSerializable(typeof(List<Signal>))]
[JsonSerializable(typeof(List<Measurement>))]
[JsonSerializable(typeof(List<Envelope>))]
[JsonSerializable(typeof(List<FrozenShelf>))]
internal sealed partial class FeatureJsonContext : JsonSerializerContext;
