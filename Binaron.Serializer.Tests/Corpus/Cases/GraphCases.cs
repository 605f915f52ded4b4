using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Tests.Corpus;

[JsonDerivedType(typeof(Circle), "circle")]
[JsonDerivedType(typeof(Group), "group")]
public abstract record Figure;

public sealed record Circle(double Radius) : Figure;

public sealed record Group(List<Figure?> Parts) : Figure;

public interface IAnimal
{
    string? Name { get; }
}

public class Dog : IAnimal
{
    public string? Name { get; set; }

    public IAnimal? Friend { get; set; }
}

public sealed record Cat(string Name, int Lives) : IAnimal;

public readonly record struct Fish(string Name) : IAnimal;

public class Node
{
    public string? Name { get; set; }

    public Node? Parent { get; set; }

    public List<Node> Children { get; } = [];
}

public class Open
{
    public int Known { get; set; }

    [JsonExtensionData]
    public Dictionary<string, object?>? Rest { get; set; }
}

[JsonConverter(typeof(OrderIdConverter))]
public readonly struct OrderId(int value)
{
    private readonly int _value = value;

    public sealed class OrderIdConverter : JsonConverter<OrderId>
    {
        public override OrderId Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new(reader.GetInt32());

        public override void Write(Utf8JsonWriter writer, OrderId value, JsonSerializerOptions options) => writer.WriteNumberValue(value._value);
    }
}

public sealed class Celsius(double degrees)
{
    private readonly double _degrees = degrees;

    public static Surrogate Surrogate { get; } = Surrogate.Create<Celsius, double>(value => value._degrees, degrees => new(degrees));
}

internal static class GraphCases
{
    public static TypeMap<IAnimal> Animals { get; } = new TypeMap<IAnimal>().Add<Dog>(1).Add<Cat>(2).Add<Fish>(3);

    public static Case[] All =>
    [
        new Case<Figure>("declared derived types", new Group([new Circle(1.5), null, new Group([])])),
        new Case<List<IAnimal>>("type map", [new Dog { Name = "Rex", Friend = new Cat("Tom", 9) }, new Fish("Wanda")])
        {
            WriteOptions = static () => new() { CustomObjectIdentifierProviders = [Animals] },
            ReadOptions = static () => new() { CustomObjectFactories = [Animals] },
        },
        new Case<Node>("cycles", Family())
        {
            Formats = Case.Current,
            WriteOptions = static () => new() { PreserveReferences = true },
            ReadOptions = static () => new() { PreserveReferences = true },
        },
        new Case<Person[]>("shared strings", [new("repeated", 1), new("other", 2), new("repeated", 3)]) { WriteOptions = static () => new() { ShareStrings = true } },
        new Case<Plain[]>("skipped nulls", [new() { Name = "a" }, new() { Next = new() }]) { WriteOptions = static () => new() { SkipNullValues = true } },
        new Case<Plain>("deep chain", Enumerable.Range(0, 100).Aggregate(new Plain(), (next, id) => new Plain { Id = id, Next = next })),
        new Case<Open>("extension data", new() { Known = 1, Rest = new() { ["Text"] = "a", ["Flag"] = true } }) { Formats = [WireFormat.Binary] },
        new Case<Box<OrderId>>("converter on a type", new() { Value = new(7), More = { new(8) } }) { Formats = Case.Current },
        new Case<Box<Celsius>>("surrogate", new() { Value = new(21.5), More = { null! } })
        {
            WriteOptions = static () => new() { Surrogates = [Celsius.Surrogate] },
            ReadOptions = static () => new() { Surrogates = [Celsius.Surrogate] },
        },
        new Case<Employee>("naming policy", new("Ada", 36, null) { Skills = ["notes"] })
        {
            WriteOptions = static () => new() { JsonOptions = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseUpper } },
            ReadOptions = static () => new() { JsonOptions = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseUpper } },
        },
    ];

    public static Node Family()
    {
        var root = new Node { Name = "root" };
        var child = new Node { Name = "child", Parent = root };
        root.Children.AddRange([child, child, root]);
        return root;
    }
}
