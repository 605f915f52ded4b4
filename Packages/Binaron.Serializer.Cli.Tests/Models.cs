using System.Text.Json.Serialization;

namespace Binaron.Serializer.Cli.Tests;

public record Line(string Sku, decimal Price);

public record Order(int Id, DateTime Placed, Line[] Lines, byte[] Seal, float[] Weights, Dictionary<int, string?> Notes)
{
    public static Order Example => new(7, DateTime.UnixEpoch, [new("nut", 1.50m), new("bolt", 2m)], [1, 2, 3, 4], [0.5f, float.NaN], new() { [1] = null });
}

public record Times(TimeSpan Span, DateTimeOffset Moment, DateOnly Day, TimeOnly Time, Version Version, Dictionary<DateOnly, int> ByDay);

[JsonDerivedType(typeof(Circle), "circle")]
[JsonDerivedType(typeof(Square), 2)]
public abstract record Figure;

public record Circle(int Radius) : Figure;

public record Square(int Side) : Figure;

public class Node
{
    public List<Node> Links { get; set; } = [];
}
