namespace Benchmarks.Workloads;

/// <summary>The typed workloads. Nothing is generated until one is used.</summary>
internal static class Catalog
{
    /// <summary>The workloads that have targets of their own.</summary>
    public static readonly Workload[] Core =
    [
        new Workload<Login>("Login", Generators.Login),
        new Workload<Location>("Location", Generators.Location),
        new Workload<EventIndex>("Index", Generators.Index),
        new Workload<MyEvents>("MyEvents", Generators.MyEvents),
        new Workload<CollectionSet>("Collections", Generators.Collections),
        new Workload<Book>("Book", Generators.Book),
        new Workload<List<Order>>("Orders", v => Generators.Orders(v, 1000)),
        new Workload<double[]>("Weights", Generators.Weights),
        new Workload<Poco>("Poco", Generators.Poco),
        new Workload<List<Person>>("People", v => Generators.People(v, 1000)),
    ];

    /// <summary>Other kinds of model, which show whether a gain is general.</summary>
    public static readonly Workload[] Others =
    [
        new Workload<List<Reading>>("Records", Generators.Records),
        new Workload<Folder>("Tree", v => Generators.Tree(v, depth: 6)),
        new Workload<Dictionary<string, string>>("Settings", Generators.Settings),
        new Workload<List<Article>>("Articles", Generators.Articles),
    ];

    /// <summary>750 MB of JSON, so a short comparison runs it only when asked by name.</summary>
    public static readonly Workload Crowd = new Workload<List<Person>>("People100k", v => Generators.People(v, 100_000));

    public static readonly Workload TenfoldOrders = new Workload<List<Order>>("Orders10k", v => Generators.Orders(v, 10_000)) { Family = "Orders" };

    /// <summary>Messages from a sender whose type has one member more or fewer than the reader's.</summary>
    public static readonly Workload[] Mismatched =
    [
        new Workload<Location>("LocationExtra", Generators.Location)
        {
            Family = "Location",
            Sent = l => new { l.Id, l.Name, l.Street, l.City, Floor = 12, l.Region, l.PostalCode, l.Country, l.Phone, l.Email },
        },
        new Workload<Location>("LocationMissing", v => Changed(Generators.Location(v), l => l.Id = 0))
        {
            Family = "Location",
            Sent = l => new { l.Name, l.Street, l.City, l.Region, l.PostalCode, l.Country, l.Phone, l.Email },
        },
        new Workload<List<Order>>("OrdersExtra", v => Generators.Orders(v, 1000))
        {
            Family = "Orders",
            Sent = orders => orders.ConvertAll(o => new
            {
                o.Id, o.Reference, o.CustomerId, o.Customer, o.Street, o.City, o.PostalCode, o.Country, Channel = o.Lines[0].Sku,
                o.Status, o.Payment, o.Placed, o.Shipped, o.Total, o.IsGift, o.Note, o.Lines,
            }),
        },
        new Workload<List<Order>>("OrdersMissing", v => Generators.Orders(v, 1000).ConvertAll(order => Changed(order, o => o.Payment = default)))
        {
            Family = "Orders",
            Sent = orders => orders.ConvertAll(o => new
            {
                o.Id, o.Reference, o.CustomerId, o.Customer, o.Street, o.City, o.PostalCode, o.Country,
                o.Status, o.Placed, o.Shipped, o.Total, o.IsGift, o.Note, o.Lines,
            }),
        },
    ];

    private static T Changed<T>(T value, Action<T> change)
    {
        change(value);
        return value;
    }
}
