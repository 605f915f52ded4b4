using System.Collections.Immutable;
using System.Numerics;
using System.Text.Json;
using Benchmarks.Workloads;
using Binaron.Serializer;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.DependencyInjection;
using Microsoft.Extensions.DependencyInjection;

namespace Benchmarks.Features;

/// <summary>The workloads for the features of a model, and for small messages, structs and numbers, with their targets.</summary>
internal static class FeatureCatalog
{
    private const int Count = 500;

    public static readonly Feature[] Models =
    [
        new Feature<List<Ticket>, List<Ticket>>("Plain", "A plain class", Tickets, Same) { Binary = (0.7, 1.0), Json = (0.4, 0.3) },
        new Feature<List<Ticket>, List<Ticket>>("OtherHooks", "A provider and factory for another type", Tickets, Same)
        {
            Writing = Provide, Reading = Manufacture, Binary = (0.7, 1.0), Json = (0.4, 0.3),
        },
        new Feature<List<Ticket>, List<Ticket>>("IdleActivator", "An activator that classes do not need", Tickets, Same) { Reading = Inject, Binary = (0.7, 1.2), Json = (0.4, 0.3) },
        new Feature<List<TicketRecord>, List<TicketRecord>>("IdleActivatorRecords", "An activator that records do not need", Records, Same)
        {
            Reading = Inject, Binary = (0.7, 1.3), Json = (0.4, 0.3),
        },
        new Feature<List<TimedTicket>, List<Ticket>>(
            "Injected",
            "One injected constructor argument",
            v => Tickets(v).ConvertAll(t => new TimedTicket(TimeProvider.System) { Id = t.Id, Title = t.Title, Owner = t.Owner, Price = t.Price, Opened = t.Opened, IsUrgent = t.IsUrgent }),
            all => all.ConvertAll(t => Ticket(t.Id, t.Title, t.Owner, t.Price, t.Opened, t.IsUrgent))) { Reading = Inject, Binary = (0.7, 1.5), Json = (0.4, 0.45) },
        new Feature<List<TicketEvent>, List<TicketEvent>>("Derived4", "[JsonDerivedType] with 4 types", v => Events(Changes(v)), Same) { Binary = (0.9, 1.2), Json = (0.3, 0.35) },
        new Feature<List<Signal>, List<Signal>>("Derived32", "[JsonDerivedType] with 32 types", v => v.List(Count, _ => Signal(v)), Same) { Binary = (0.9, 1.2), Json = (0.3, 0.35) },
        new Feature<List<Change>, List<TicketEvent>>("TypeMap", "A TypeMap", Changes, Events)
        {
            Writing = options => options.CustomObjectIdentifierProviders.Add(Map()), Reading = options => options.CustomObjectFactories.Add(Map()), Binary = (1.0, 1.5), Json = (0.35, 0.45),
        },
        new Feature<List<Change>, List<TicketEvent>>("Factory", "A provider and a factory", Changes, Events) { Writing = Provide, Reading = Manufacture, Binary = (1.0, 1.5), Json = (0.35, 0.45) },
        new Feature<List<TypedClaim>, List<Claim>>(
            "SurrogateIds",
            "Two typed ids through surrogates",
            v => Claims(v).ConvertAll(c => new TypedClaim(new(c.Id), new(c.Customer), c.Title, c.Price, c.Opened)),
            all => all.ConvertAll(c => new Claim(c.Id.Value, c.Customer.Value, c.Title, c.Price, c.Opened)))
        {
            Writing = options => options.Surrogates = Ids(), Reading = options => options.Surrogates = Ids(), Binary = (1.0, 1.3), Json = (0.45, 0.35),
        },
        new Feature<List<KeyedClaim>, List<Claim>>(
            "ConverterIds",
            "Two typed ids through JsonConverters",
            v => Claims(v).ConvertAll(c => new KeyedClaim(new(c.Id), new(c.Customer), c.Title, c.Price, c.Opened)),
            all => all.ConvertAll(c => new Claim(c.Id.Value, c.Customer.Value, c.Title, c.Price, c.Opened))) { IsInJsonPeer = true, Binary = (5, 4), Json = (1.1, 0.5) },
        new Feature<List<NamedReview>, List<Review>>(
            "StringEnums",
            "Enums as strings",
            v => v.List(Count, _ => new NamedReview(v.Number(1, 100_000), v.Text(10, 30), (NamedStage)v.Number(0, 4), (NamedStage)v.Number(0, 4), v.Time())),
            all => all.ConvertAll(r => new Review(r.Id, r.Title, (Stage)r.Before, (Stage)r.After, r.Opened))) { IsInJsonPeer = true, Binary = (1.0, 1.3), Json = (0.45, 0.35) },
        new Feature<List<TicketRecord>, List<TicketRecord>>("RecordsExtra", "Records from a sender with one more member", Records, Same)
        {
            Sent = all => all.ConvertAll(t => new { t.Id, t.Title, Queue = t.Id % 50, t.Owner, t.Price, t.Opened, t.IsUrgent }), Binary = (0.8, 1.3),
        },
        new Feature<List<OwningShelf>, List<Shelf>>(
            "GetOnly", "Get-only collections", v => v.List(Count, _ => Shelf(v)), all => all.ConvertAll(s => new Shelf { Id = s.Id, Title = s.Title, Tags = s.Tags, Scores = s.Scores }))
        {
            Binary = (0.8, 1.3),
        },
        new Feature<List<CheckedTicket>, List<Ticket>>(
            "Callback",
            "An OnDeserialized callback",
            v => Tickets(v).ConvertAll(t => new CheckedTicket { Id = t.Id, Title = t.Title, Owner = t.Owner, Price = t.Price, Opened = t.Opened, IsUrgent = t.IsUrgent }),
            all => all.ConvertAll(t => Ticket(t.Id, t.Title, t.Owner, t.Price, t.Opened, t.IsUrgent))) { Binary = (0.8, 1.3) },
        new Feature<List<SparseTicket>, List<Ticket>>(
            "Defaults",
            "WhenWritingDefault",
            v => Tickets(v).ConvertAll(t => new SparseTicket { Id = t.Id, Title = t.Title, Owner = t.Owner, Price = v.OneIn(2) ? t.Price : 0, Opened = t.Opened, IsUrgent = t.IsUrgent }),
            all => all.ConvertAll(t => Ticket(t.Id, t.Title, t.Owner, t.Price, t.Opened, t.IsUrgent))) { Binary = (0.8, 1.3) },
        new Feature<List<WideRow>, List<WideRow>>("SkipNulls", "Wide rows with SkipNullValues", v => v.List(Count, i => Row(v, i)), Same)
        {
            Writing = options => options.SkipNullValues = true, Binary = (1.0, 1.4),
        },
    ];

    public static readonly Feature[] Small =
    [
        new Feature<Ticket, Ticket>("One", "One small object", Ticket, Same) { Binary = (0.9, 1.1), Json = (0.45, 0.45) },
        new Feature<Ticket, Ticket>("OneJsonOptions", "The same with JsonOptions", Ticket, Same)
        {
            Writing = options => options.JsonOptions = new(JsonSerializerDefaults.Web), Reading = options => options.JsonOptions = new(JsonSerializerDefaults.Web),
            Binary = (0.9, 1.1), Json = (0.45, 0.45),
        },
        new Feature<Ticket, Ticket>("OneByType", "The same by Type", Ticket, Same) { Way = Way.ByType, Binary = (0.9, 1.15) },
        new Feature<Ticket, Ticket>("OnePiped", "The same through a pipe", Ticket, Same) { Way = Way.Pipe, Binary = (1.0, 1.3) },
        new Feature<TicketEvent, TicketEvent>("OneIdentified", "One identified object", v => Changes(v)[0].ToEvent(), Same) { Binary = (1.0, 1.5) },
        new Feature<Vector3[], Vector3[]>("PackedVectors", "Vector3[] with PackStructs", Vectors, Same) { Writing = Pack, Binary = (1.3, 1.2) },
        new Feature<Candle[], Candle[]>("PackedStructs", "Five-number structs with PackStructs", v => [.. v.List(Count, _ => Candle(v))], Same) { Writing = Pack, Binary = (1.3, 1.2) },
        new Feature<Vector3[], Vector3[]>("Vectors", "Vector3[]", Vectors, Same) { Binary = (6, 2.5) },
        new Feature<List<Body>, List<Body>>("VectorMembers", "Classes with two Vector3 members", v => v.List(Count, i => new Body { Id = i, Position = Vector(v), Velocity = Vector(v) }), Same)
        {
            Binary = (1.0, 1.3),
        },
        new Feature<List<Counters>, List<Counters>>("Integers", "Objects of six integers", v => v.List(Count, _ => Counters(v)), Same) { Binary = (0.9, 1.2) },
        new Feature<List<Team>, List<Team>>("References", "PreserveReferences", Teams, Same)
        {
            Writing = options => options.PreserveReferences = true, Reading = options => options.PreserveReferences = true, Binary = (0.9, 1.3),
        },
        new Feature<List<Measurement>, List<Measurement>>(
            "Reals", "Random floats and doubles", v => v.List(Count, _ => new Measurement(40 * v.Random.NextSingle(), v.Random.NextSingle(), 90 * v.Random.NextDouble(), 180 * v.Random.NextDouble())), Same)
        {
            Json = (0.3, 0.3),
        },
        new Feature<Attachment, Attachment>("Base64", "60 KB of Base64", v => new(v.Text(8, 20), v.Bytes(45_000)), Same) { Json = (1.0, 1.0) },
        new Feature<List<Envelope>, List<string>>(
            "Element",
            "A JsonElement member",
            v => v.List(Count, i => new Envelope(i, JsonSerializer.SerializeToElement(Ticket(v), FeatureJsonContext.Default.Ticket))),
            all => all.ConvertAll(envelope => $"{envelope.Id} {envelope.Payload}")) { IsInJsonPeer = true, Json = (1.0, 0.8) },
        new Feature<List<FrozenShelf>, List<FrozenShelf>>("Immutable", "Immutable collections", v => v.List(Count, _ => Frozen(Shelf(v))), Same) { Json = (0.6, 0.5) },
    ];

    public static Feature[] All => [.. Models, .. Small];

    private static T Same<T>(T value) => value;

    private static void Provide(SerializerOptions options) => options.CustomObjectIdentifierProviders.Add(new ChangeProvider());

    private static void Manufacture(DeserializerOptions options) => options.CustomObjectFactories.Add(new ChangeFactory());

    private static void Pack(SerializerOptions options) => options.PackStructs = true;

    private static void Inject(DeserializerOptions options) =>
        options.ObjectActivator = new ServiceProviderActivator(new ServiceCollection().AddSingleton(TimeProvider.System).BuildServiceProvider());

    private static TypeMap<Change> Map() => new TypeMap<Change>().Add<Opened>("opened").Add<Assigned>("assigned").Add<Priced>("priced").Add<Closed>("closed");

    private static List<Surrogate> Ids() => [Surrogate.Create<ClaimId, Guid>(id => id.Value, value => new(value)), Surrogate.Create<CustomerId, long>(id => id.Value, value => new(value))];

    private static Ticket Ticket(int id, string title, string owner, decimal price, DateTime opened, bool isUrgent) =>
        new() { Id = id, Title = title, Owner = owner, Price = price, Opened = opened, IsUrgent = isUrgent };

    private static Ticket Ticket(Values v) => Ticket(v.Number(1, 100_000), v.Text(10, 30), v.Text(5, 12), v.Money(500), v.Time(), v.OneIn(4));

    private static List<Ticket> Tickets(Values v) => v.List(Count, _ => Ticket(v));

    private static List<TicketRecord> Records(Values v) => Tickets(v).ConvertAll(t => new TicketRecord(t.Id, t.Title, t.Owner, t.Price, t.Opened, t.IsUrgent));

    private static List<Claim> Claims(Values v) => v.List(Count, _ => new Claim(v.Guid(), v.Number(1, 10_000_000), v.Text(10, 30), v.Money(500), v.Time()));

    private static List<TicketEvent> Events(List<Change> changes) => changes.ConvertAll(change => change.ToEvent());

    private static List<Change> Changes(Values v) => v.List(Count, _ =>
    {
        Change change = v.Number(0, 3) switch
        {
            0 => new Opened { Owner = v.Text(5, 12) },
            1 => new Assigned { Team = v.Text(5, 12) },
            2 => new Priced { Price = v.Money(500) },
            _ => new Closed { IsSolved = v.OneIn(2) },
        };
        (change.Id, change.At, change.Note) = (v.Number(1, 100_000), v.Time(), v.Text(10, 30));
        return change;
    });

    private static Signal Signal(Values v) =>
        (Signal)Activator.CreateInstance(Type.GetType($"{typeof(Signal).FullName}{v.Number(0, 31)}"), v.Number(1, 100_000), v.Time(), v.Text(10, 30), v.Number(0, 1000));

    private static OwningShelf Shelf(Values v)
    {
        var shelf = new OwningShelf { Id = v.Number(1, 100_000), Title = v.Text(10, 30) };
        shelf.Tags.AddRange(v.List(v.Number(1, 4), _ => v.Text(4, 10)));
        shelf.Scores.AddRange(v.List(v.Number(1, 8), _ => v.Number(0, 100)));
        return shelf;
    }

    private static FrozenShelf Frozen(OwningShelf s) => new(s.Id, s.Title, [.. s.Tags], [.. s.Scores], s.Tags.Distinct().ToImmutableDictionary(tag => tag, tag => tag.Length));

    private static WideRow Row(Values v, int id)
    {
        var row = new WideRow { Id = id };
        foreach (System.Reflection.PropertyInfo column in typeof(WideRow).GetProperties().Skip(1).Where(_ => v.OneIn(4)))
        {
            column.SetValue(row, column.Name[0] switch { 'T' => v.Text(5, 20), 'C' => v.Number(0, 1000), 'A' => v.Money(500), _ => v.Time() });
        }

        return row;
    }

    private static Counters Counters(Values v) =>
        new() { Views = v.Number(0, 1_000_000), Clicks = v.Number(0, 50_000), Likes = v.Number(0, 5000), Shares = v.Number(0, 500), Replies = v.Number(0, 100), Reports = v.Number(0, 3) };

    private static Vector3 Vector(Values v) => new(v.Random.NextSingle(), v.Random.NextSingle(), v.Random.NextSingle());

    private static Vector3[] Vectors(Values v) => [.. v.List(Count, _ => Vector(v))];

    private static Candle Candle(Values v) => new(v.Random.NextDouble(), v.Random.NextDouble(), v.Random.NextDouble(), v.Random.NextDouble(), v.Number(0, 1_000_000));

    private static List<Team> Teams(Values v)
    {
        List<Team> teams = [];
        for (int i = 0; i < Count; i++)
        {
            teams.Add(new Team { Id = i, Name = v.Text(5, 20), Parent = i == 0 ? null : teams[v.Number(0, i - 1)] });
        }

        return teams;
    }

    private sealed class ChangeProvider : CustomObjectIdentifierProvider<Change>
    {
        public override object GetIdentifier(Type objectType) => objectType.Name;
    }

    private sealed class ChangeFactory : CustomObjectFactory<Change>
    {
        public override object Create(object identifier) => identifier switch
        {
            nameof(Opened) => new Opened(),
            nameof(Assigned) => new Assigned(),
            nameof(Priced) => new Priced(),
            nameof(Closed) => new Closed(),
            _ => null,
        };
    }
}
