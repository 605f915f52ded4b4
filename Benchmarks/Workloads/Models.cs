using MemoryPack;
using MessagePack;

namespace Benchmarks.Workloads;

// The attributes are for MemoryPack and for MessagePack's integer keys. Binaron ignores them.

[MemoryPackable, MessagePackObject]
public sealed partial class Login
{
    [Key(0)] public string UserName { get; set; }
    [Key(1)] public string Password { get; set; }
    [Key(2)] public bool RememberMe { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Location
{
    [Key(0)] public int Id { get; set; }
    [Key(1)] public string Name { get; set; }
    [Key(2)] public string Street { get; set; }
    [Key(3)] public string City { get; set; }
    [Key(4)] public string Region { get; set; }
    [Key(5)] public string PostalCode { get; set; }
    [Key(6)] public string Country { get; set; }
    [Key(7)] public string Phone { get; set; }
    [Key(8)] public string Email { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class EventIndex
{
    [Key(0)] public List<IndexedEvent> Events { get; set; }
    [Key(1)] public IndexSummary Summary { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class IndexedEvent
{
    [Key(0)] public int Id { get; set; }
    [Key(1)] public string Title { get; set; }
    [Key(2)] public string Description { get; set; }
    [Key(3)] public string Venue { get; set; }
    [Key(4)] public string Organizer { get; set; }
    [Key(5)] public string ImageUrl { get; set; }
    [Key(6)] public DateTimeOffset Starts { get; set; }
    [Key(7)] public DateTimeOffset Ends { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class IndexSummary
{
    [Key(0)] public int Total { get; set; }
    [Key(1)] public int Page { get; set; }
    [Key(2)] public string Query { get; set; }
    [Key(3)] public DateTimeOffset Updated { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class MyEvents
{
    [Key(0)] public List<MyEvent> Items { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class MyEvent
{
    [Key(0)] public int EventId { get; set; }
    [Key(1)] public int Volunteers { get; set; }
    [Key(2)] public string Name { get; set; }
    [Key(3)] public string Campaign { get; set; }
    [Key(4)] public string Organization { get; set; }
    [Key(5)] public string TimeZone { get; set; }
    [Key(6)] public DateTimeOffset Starts { get; set; }
    [Key(7)] public DateTimeOffset Ends { get; set; }
    [Key(8)] public List<EventTask> Tasks { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class EventTask
{
    [Key(0)] public string Name { get; set; }
    [Key(1)] public DateTimeOffset? Starts { get; set; }
    [Key(2)] public DateTimeOffset? Ends { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class CollectionSet
{
    [Key(0)] public byte[] Bytes { get; set; }
    [Key(1)] public DateTime[] Dates { get; set; }
    [Key(2)] public List<int> Numbers { get; set; }
    [Key(3)] public Dictionary<int, string> Names { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Book
{
    [Key(0)] public string Title { get; set; }
    [Key(1)] public long Isbn { get; set; }
    [Key(2)] public DateTime Published { get; set; }
    [Key(3)] public List<Page> Pages { get; set; }
    [Key(4)] public HashSet<DateTime> Revisions { get; set; }
    [Key(5)] public Dictionary<string, object> Metadata { get; set; }
    [Key(6)] public string[] Genres { get; set; }
    [Key(7)] public int[] ChapterStarts { get; set; }
    [Key(8)] public byte[] Cover { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Page
{
    [Key(0)] public string Text { get; set; }
    [Key(1)] public Guid Identity { get; set; }
    [Key(2)] public List<NotePair> Notes { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class NotePair
{
    [Key(0)] public Note? Header { get; set; }
    [Key(1)] public Note? Footer { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Note
{
    [Key(0)] public string? Text { get; set; }
    [Key(1)] public int Line { get; set; }
    [Key(2)] public DateTime Written { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Order
{
    [Key(0)] public long Id { get; set; }
    [Key(1)] public Guid Reference { get; set; }
    [Key(2)] public int CustomerId { get; set; }
    [Key(3)] public string Customer { get; set; }
    [Key(4)] public string Street { get; set; }
    [Key(5)] public string City { get; set; }
    [Key(6)] public string PostalCode { get; set; }
    [Key(7)] public string Country { get; set; }
    [Key(8)] public OrderStatus Status { get; set; }
    [Key(9)] public PaymentMethod Payment { get; set; }
    [Key(10)] public DateTime Placed { get; set; }
    [Key(11)] public DateTime? Shipped { get; set; }
    [Key(12)] public decimal Total { get; set; }
    [Key(13)] public bool IsGift { get; set; }
    [Key(14)] public string? Note { get; set; }
    [Key(15)] public List<OrderLine> Lines { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class OrderLine
{
    [Key(0)] public int Position { get; set; }
    [Key(1)] public int ProductId { get; set; }
    [Key(2)] public int Quantity { get; set; }
    [Key(3)] public string Sku { get; set; }
    [Key(4)] public string Product { get; set; }
    [Key(5)] public decimal Price { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Person
{
    [Key(0)] public string Name { get; set; }
    [Key(1)] public int Age { get; set; }
    [Key(2)] public bool IsActive { get; set; }
    [Key(3)] public List<Possession> Items { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Possession
{
    [Key(0)] public string Name { get; set; }
    [Key(1)] public string Description { get; set; }
    [Key(2)] public string Code { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Poco(bool enabled, string label)
{
    [Key(0)] public bool Enabled { get; } = enabled;
    [Key(1)] public string Label { get; } = label;
    [Key(2)] public List<int> Ids { get; set; }
    [Key(3)] public Dictionary<string, int> Map { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial record Reading(
    [property: Key(0)] Guid Sensor,
    [property: Key(1)] string Unit,
    [property: Key(2)] double Value,
    [property: Key(3)] DateTime Taken,
    [property: Key(4)] Site Site);

[MemoryPackable, MessagePackObject]
public sealed partial record Site([property: Key(0)] string Building, [property: Key(1)] int Floor);

[MemoryPackable, MessagePackObject]
public sealed partial class Folder
{
    [Key(0)] public string Name { get; set; }
    [Key(1)] public long Size { get; set; }
    [Key(2)] public List<Folder> Children { get; set; }
}

[MemoryPackable, MessagePackObject]
public sealed partial class Article
{
    [Key(0)] public int Id { get; set; }
    [Key(1)] public string Title { get; set; }
    [Key(2)] public string Body { get; set; }
}

public enum OrderStatus
{
    Placed,
    Paid,
    Shipped,
    Delivered,
    Cancelled,
}

public enum PaymentMethod
{
    Card,
    Transfer,
    Invoice,
}
