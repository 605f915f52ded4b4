using Binaron.Serializer;

var book = new Book(
    "The Lighthouse Keeper's Almanac",
    new DateOnly(2024, 3, 14),
    24.90m,
    [.. Enumerable.Range(1, 150).Select(number => new Page(number, Guid.NewGuid(), $"On day {number} the lamp burned until dawn.", number % 10 == 0 ? "Storm" : null))],
    new() { ["Edition"] = 2, ["Language"] = "English" });

using var stream = new MemoryStream();
BinaronConvert.Serialize(book, stream);

stream.Position = 0;
Book typed = BinaronConvert.Deserialize<Book>(stream)!;
Console.WriteLine($"Typed:   {typed.Title}, {typed.Pages.Count} pages, edition {typed.Details["Edition"]}");

// A message carries its own names and types, so it can be read without the classes.
stream.Position = 0;
dynamic untyped = BinaronConvert.Deserialize(stream)!;
Console.WriteLine($"Untyped: {untyped.Title}, page 10 says \"{untyped.Pages[9].Text}\"");

Console.WriteLine($"Binary:  {stream.Length:N0} bytes");
Console.WriteLine($"JSON:    {BinaronConvert.SerializeToBytes(book, new SerializerOptions { Format = WireFormat.Json }).Length:N0} bytes");

internal sealed record Book(string Title, DateOnly Published, decimal Price, List<Page> Pages, Dictionary<string, object> Details);

internal sealed record Page(int Number, Guid Id, string Text, string? Note);
