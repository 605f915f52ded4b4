using System.Collections.Immutable;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>A model that reaches each family of decoders, for damaged messages to be read into.</summary>
public class Everything
{
    public int Int { get; set; }
    public long Long { get; set; }
    public ulong Unsigned { get; set; }
    public byte Byte { get; set; }
    public double Double { get; set; }
    public Half Half { get; set; }
    public decimal Decimal { get; set; }
    public bool Bool { get; set; }
    public char Char { get; set; }
    public string? Text { get; set; }
    public Guid Guid { get; set; }
    public DateTime Date { get; set; }
    public DateTimeOffset? Moment { get; set; }
    public TimeSpan Span { get; set; }
    public DateOnly Day { get; set; }
    public TimeOnly Time { get; set; }
    public DayOfWeek Enum { get; set; }
    public Int128? Huge { get; set; }
    public BigInteger? Big { get; set; }
    public Uri? Uri { get; set; }
    public Version? Version { get; set; }
    public byte[]? Bytes { get; set; }
    public DateTime[]? Dates { get; set; }
    public List<decimal>? Decimals { get; set; }
    public List<bool>? Flags { get; set; }
    public List<string?> Texts { get; } = [];
    public int[,]? Grid { get; set; }
    public HashSet<long>? Set { get; set; }
    public SortedDictionary<string, int>? Sorted { get; set; }
    public Dictionary<Guid, Point>? Map { get; set; }
    public Dictionary<Point, string>? Keyed { get; set; }
    public ImmutableArray<Line>? Lines { get; set; }
    public Stack<short>? Stack { get; set; }
    public (int, string?) Pair { get; set; }
    public Shape? Shape { get; set; }
    public Bag? Bag { get; set; }
    public List<Bag>? Bags { get; set; }
    public object? Any { get; set; }
    public JsonNode? Node { get; set; }
    public Row[]? Rows { get; set; }

    public List<Vector3>? Vectors { get; set; }

    public HashSet<string>? Words { get; set; }

    public List<KeyValuePair<string, int>>? Pairs { get; set; }

    public Everything? Next { get; set; }
}

public readonly record struct Row(bool Flag, Point At, decimal Price, DateTimeOffset Moment, DateOnly Day);

public readonly record struct Point(int X, int Y);

public record Line(List<int>? Marks, string? Name)
{
    public required long Id { get; init; }
}

[JsonDerivedType(typeof(Circle), "circle")]
[JsonDerivedType(typeof(Group), 2)]
public abstract record Shape;

public record Circle(double Radius) : Shape;

public record Group(Shape?[]? Parts) : Shape;

public class Bag
{
    [JsonConverter(typeof(JsonStringEnumConverter))]
    public DayOfWeek Known { get; set; }

    [JsonExtensionData]
    public Dictionary<string, JsonElement>? Rest { get; set; }
}

/// <summary>Every member is unknown to it, and so is skipped.</summary>
public class Nothing;
