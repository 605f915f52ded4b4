using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>A value whose message has every container and every scalar that needs checking.</summary>
public class Sample
{
    public static DeserializerOptions Reading => new() { CustomObjectFactories = { new Nodes() } };

    public string? Name { get; set; }

    public int[]? Numbers { get; set; }

    public List<decimal>? Prices { get; set; }

    public HashSet<string?>? Tags { get; set; }

    public IList<DateTime?>? Dates { get; set; }

    public Dictionary<string, bool>? Flags { get; set; }

    public Node[]? Children { get; set; }

    public TimeOnly Time { get; set; }

    public Version? Version { get; set; }

    public static Sample Create() => new()
    {
        Name = "naïve",
        Numbers = [1, -2, 3],
        Prices = [1.50m],
        Tags = ["a", null],
        Dates = new List<DateTime?> { null, DateTime.UnixEpoch },
        Flags = new() { ["on"] = true },
        Children = [new Leaf { Id = Guid.AllBitsSet }],
        Time = new(1, 2, 3),
        Version = new(1, 2),
    };

    public static byte[] Message() => BinaronConvert.SerializeToBytes(Create(), new() { Format = WireFormat.Binaron4, CustomObjectIdentifierProviders = { new Nodes() } });

    public abstract class Node;

    public class Leaf : Node
    {
        public Guid Id { get; set; }
    }

    /// <summary>Reading into this skips everything.</summary>
    public class Nothing;

    private class Nodes : ICustomObjectIdentifierProvider, ICustomObjectFactory
    {
        public Type BaseType => typeof(Node);

        public object GetIdentifier(Type objectType) => "leaf";

        public object? Create(object identifier) => identifier is "leaf" ? new Leaf() : null;
    }
}
