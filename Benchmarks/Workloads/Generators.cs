namespace Benchmarks.Workloads;

/// <summary>The content of each workload. Every element has its own values, so that no cache wins by accident.</summary>
internal static class Generators
{
    public static Login Login(Values v) => new() { UserName = v.Text(14, 20), Password = v.Code(12), RememberMe = true };

    public static Location Location(Values v) => new()
    {
        Id = v.Number(1000, 99_999),
        Name = v.Text(10, 20),
        Street = v.Text(12, 24),
        City = v.Text(6, 12),
        Region = v.Text(6, 12),
        PostalCode = v.Code(6),
        Country = v.Text(5, 12),
        Phone = v.Code(11),
        Email = v.Text(16, 24),
    };

    public static EventIndex Index(Values v) => new()
    {
        Events = v.List(20, _ => new IndexedEvent
        {
            Id = v.Number(1, 99_999),
            Title = v.Text(15, 50),
            Description = v.Text(120, 250),
            Venue = v.Text(10, 40),
            Organizer = v.Text(10, 30),
            ImageUrl = v.Code(60),
            Starts = v.ZonedTime(),
            Ends = v.ZonedTime(),
        }),
        Summary = new() { Total = 412, Page = 3, Query = v.Text(10, 20), Updated = v.ZonedTime() },
    };

    public static MyEvents MyEvents(Values v) => new()
    {
        Items = v.List(72, _ => new MyEvent
        {
            EventId = v.Number(1, 99_999),
            Volunteers = v.Number(0, 200),
            Name = v.Text(15, 40),
            Campaign = v.Text(15, 40),
            Organization = v.Text(10, 30),
            TimeZone = v.Text(12, 24),
            Starts = v.ZonedTime(),
            Ends = v.ZonedTime(),
            Tasks = v.List(4, _ => new EventTask { Name = v.Text(10, 30), Starts = v.ZonedTime(), Ends = v.OneIn(8) ? null : v.ZonedTime() }),
        }),
    };

    public static CollectionSet Collections(Values v) => new()
    {
        Bytes = v.Bytes(1024),
        Dates = [.. v.List(1024, _ => v.Time())],
        Numbers = v.List(1024, _ => v.Random.Next()),
        Names = Enumerable.Range(0, 1024).ToDictionary(i => i * 100 + v.Number(0, 99), _ => v.Text(6, 16)),
    };

    public static Book Book(Values v) => new()
    {
        Title = v.Text(20, 40),
        Isbn = v.Random.NextInt64(9_780_000_000_000, 9_790_000_000_000),
        Published = v.Time(),
        Pages = v.List(150, _ => new Page
        {
            Text = v.Text(300, 600),
            Identity = v.Guid(),
            Notes = v.List(5, _ => new NotePair { Header = Note(v), Footer = Note(v) }),
        }),
        Revisions = [.. v.List(20, _ => v.Time())],
        Metadata = new()
        {
            ["Publisher"] = v.Text(10, 20),
            ["Language"] = v.Text(6, 10),
            ["Edition"] = v.Number(1, 9),
            ["Rating"] = v.Random.NextDouble() * 5,
            ["InPrint"] = true,
        },
        Genres = [.. v.List(3, _ => v.Text(6, 12))],
        ChapterStarts = [.. v.List(12, i => i * 12 + v.Number(1, 11))],
        Cover = v.Bytes(256),
    };

    public static double[] Weights(Values v) => [.. v.List(65_536, _ => v.Random.NextDouble())];

    public static List<Order> Orders(Values v, int count) => v.List(count, i => Order(v, i));

    public static Poco Poco(Values v) => new(true, v.Text(11, 11))
    {
        Ids = v.List(3, _ => v.Number(10, 99)),
        Map = new() { [v.Code(2)] = v.Number(1, 9), [v.Code(2)] = v.Number(1, 9) },
    };

    public static List<Person> People(Values v, int count) => v.List(count, _ => new Person
    {
        Name = v.Text(10, 24, Values.Cyrillic),
        Age = v.Number(1, 99),
        IsActive = v.OneIn(2),
        Items = v.List(v.Number(0, 155), _ => new Possession
        {
            Name = v.Text(6, 12, Values.Cyrillic),
            Description = v.Text(12, 24, Values.Cyrillic),
            Code = v.Code(8),
        }),
    });

    public static List<Reading> Records(Values v) =>
        v.List(500, _ => new Reading(v.Guid(), v.Text(2, 8), Math.Round(v.Random.NextDouble() * 1000, 3), v.Time(), new(v.Text(6, 16), v.Number(0, 40))));

    public static Folder Tree(Values v, int depth) => new()
    {
        Name = v.Text(4, 20),
        Size = v.Random.NextInt64(1L << v.Number(8, 36)),
        Children = v.List(depth == 0 ? 0 : v.Number(2, 4), _ => Tree(v, depth - 1)),
    };

    public static Dictionary<string, string> Settings(Values v) => Enumerable.Range(0, 500).ToDictionary(_ => v.Text(10, 30), _ => v.Text(4, 60));

    public static List<Article> Articles(Values v) => v.List(200, i =>
    {
        string alphabet = (i % 3) switch { 0 => Values.Accented, 1 => Values.Greek, _ => Values.Japanese };
        return new Article { Id = v.Number(1, 99_999), Title = v.Text(10, 40, alphabet), Body = v.Text(100, 500, alphabet) };
    });

    private static Note? Note(Values v) =>
        v.OneIn(5) ? null : new() { Text = v.OneIn(5) ? null : v.Text(8, 30), Line = v.Number(1, 60), Written = v.Time() };

    private static Order Order(Values v, int index)
    {
        string alphabet = v.OneIn(4) ? Values.Accented : Values.Latin;
        return new()
        {
            Id = 7_000_000_000 + index,
            Reference = v.Guid(),
            CustomerId = v.Number(1, 999_999),
            Customer = v.Text(10, 22, alphabet),
            Street = v.Text(12, 24, alphabet),
            City = v.Text(5, 12, alphabet),
            PostalCode = v.Code(6),
            Country = v.Code(2),
            Status = (OrderStatus)v.Number(0, 4),
            Payment = (PaymentMethod)v.Number(0, 2),
            Placed = v.Time(),
            Shipped = v.OneIn(3) ? null : v.Time(),
            Total = v.Money(2000),
            IsGift = v.OneIn(10),
            Note = v.OneIn(4) ? v.Text(20, 60) : null,
            Lines = v.List(v.Number(1, 5), i => new OrderLine
            {
                Position = i + 1,
                ProductId = v.Number(1, 99_999),
                Quantity = v.Number(1, 12),
                Sku = v.Code(10),
                Product = v.Text(10, 28),
                Price = v.Money(400),
            }),
        };
    }
}
