using System.Collections.Immutable;
using System.Net;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Release.Tests;

/// <summary>A value that release 5.0 wrote into golden/5.0. This file uses only that release's API, so that it can be compiled against it.</summary>
internal sealed record Stored(string Name, Type Type, object Value)
{
    private static readonly TypeMap<IEvent> Events = new TypeMap<IEvent>().Add<Opened>(1).Add<Closed>(2);

    private static readonly Surrogate Codes = Surrogate.Create<Code, string>(code => code.Text, Code.Parse);

    public static IReadOnlyList<Stored> All { get; } =
    [
        Of("scalars", new Scalars(
            true, 'é', "héllo Да \U0001F600", -300, long.MinValue, UInt128.MaxValue, BigInteger.Pow(10, 40), (Half)1.5, 0.1f, double.NaN, 12.50m,
            new DateTime(2024, 2, 29, 1, 2, 3, DateTimeKind.Utc), new DateTime(2024, 2, 29, 1, 2, 3, DateTimeKind.Unspecified),
            new DateTimeOffset(2024, 2, 29, 1, 2, 3, TimeSpan.FromHours(5.5)), TimeSpan.FromTicks(-1), new DateOnly(2024, 2, 29), new TimeOnly(23, 59),
            new Guid("0f8fad5b-d9cb-469f-a165-70867728950e"), DayOfWeek.Friday, null)),
        Of("values", (new Uri("urn:binaron:a"), new Version(1, 2, 3), IPAddress.Loopback, new Vector3(1, 2, 3), new Complex(1, -2), 1..^2,
            JsonDocument.Parse("""{"a":[1.50,null]}""").RootElement)),
        Of("collections", new Collections(
            [1, 2], [0, 255], new[,] { { 1.5, 2 }, { 3, 4 } }, new([1, 2, 3]), ["b", "a"], new() { [1] = [new(1, 2)] }, new() { [new(3, 4)] = "far" }, [new(5, 6)])),
        Of("local-times", new[] { new DateTime(2024, 2, 29, 1, 2, 3, DateTimeKind.Local) }) with { IsBinaryOnly = true },
        Of("get-only", new Basket(7) { Tags = { "gift" } }.Add("tea")),
        Of<Shape[]>("derived-types", [new Circle(2), new Square(3)]),
        Of<IEvent[]>("type-map", [new Opened(1), new Closed("done")]),
        Of<Code[]>("surrogate", [new Code { Text = "plain" }, new SecretCode { Text = "secret" }]),
        Of("references", Node.Ring()) with { Shares = true },
    ];

    /// <summary>Its JSON would have the writer's offset.</summary>
    public bool IsBinaryOnly { get; private init; }

    private bool Shares { get; init; }

    public string FileName(WireFormat format) => Name + (format == WireFormat.Json ? ".json" : ".binaron");

    public byte[] Write(object? value, WireFormat format) => BinaronConvert.SerializeToBytes(
        value, Type, new SerializerOptions { Format = format, PreserveReferences = Shares, ShareStrings = Shares, Surrogates = [Codes], CustomObjectIdentifierProviders = { Events } });

    public object? Read(byte[] message, WireFormat format) => BinaronConvert.Deserialize(
        message, Type, new DeserializerOptions { Format = format, PreserveReferences = Shares, Surrogates = [Codes], CustomObjectFactories = { Events } });

    private static Stored Of<T>(string name, T value)
        where T : notnull => new(name, typeof(T), value);

    private interface IEvent;

    private sealed record Scalars(
        bool Boolean, char Character, string Text, int Small, long Large, UInt128 Wide, BigInteger Huge, Half Half, float Single, double Double, decimal Price,
        DateTime Utc, DateTime Unspecified, DateTimeOffset Offset, TimeSpan Span, DateOnly Date, TimeOnly Time, Guid Id, DayOfWeek Day, int? Nothing);

    private sealed record Collections(
        int[] Numbers, byte[] Bytes, double[,] Grid, Stack<int> Stack, SortedSet<string> Set,
        Dictionary<int, List<Point>> ByNumber, Dictionary<Point, string> ByPoint, ImmutableArray<Point> Points);

    private readonly record struct Point(int X, int Y);

    [JsonDerivedType(typeof(Circle), "circle")]
    [JsonDerivedType(typeof(Square), 4)]
    private abstract record Shape;

    private sealed record Circle(double Radius) : Shape;

    private sealed record Square(double Side) : Shape;

    private sealed record Opened(int By) : IEvent;

    private sealed record Closed(string Reason) : IEvent;

    private class Code
    {
        public string Text { get; set; } = "";

        public static Code Parse(string text) => new() { Text = text };
    }

    private sealed class SecretCode : Code;

    private sealed class Basket(int id)
    {
        private readonly List<string> _items = [];

        public int Id { get; } = id;

        public List<string> Tags { get; } = [];

        public IReadOnlyList<string> Items => _items.AsReadOnly();

        public int Count => _items.Count;

        public Basket Add(string item)
        {
            _items.Add(item);
            return this;
        }
    }

    private sealed class Node
    {
        public string Label { get; set; } = "";

        public Node? Next { get; set; }

        public static Node Ring()
        {
            var first = new Node { Label = "repeated" };
            first.Next = new Node { Label = "repeated", Next = first };
            return first;
        }
    }
}
