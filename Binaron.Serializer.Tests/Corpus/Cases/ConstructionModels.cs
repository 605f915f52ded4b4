using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.Corpus;

public enum Colour
{
    Red,
    Green,
    Blue,
}

public class Plain
{
    public int Id { get; set; }

    public string? Name { get; set; }

    public double Score;

    public Plain? Next { get; set; }
}

public class Empty;

public record Person(string Name, int Age);

public record Employee(string Name, int Age, Person? Boss) : Person(Name, Age)
{
    public List<string> Skills { get; init; } = [];
}

public record Defaults(int Number = 7, string Text = "seven", Colour? Colour = Colour.Blue, decimal Price = 1.50m, DateTime When = default, nint Native = 3);

public record Wide(int A, long B, string C, double D, bool E, Guid F, decimal G, Colour H, int? I, byte J, char K, Person L, int[] M, short N, float O, string P, DateTime Q);

public record struct Point(int X, int Y);

public readonly record struct Money(decimal Amount, string Currency);

public readonly struct Interval(int from, int to)
{
    public readonly int From = from;

    public int To { get; } = to;

    public int Length => To - From;
}

public readonly struct TwoWays
{
    public TwoWays(int value) => Value = value;

    public TwoWays(string text) => Value = text.Length;

    public int Value { get; }
}

public struct StartsAtFive
{
    public StartsAtFive()
    {
    }

    public int Value { get; set; } = 5;

    public string? Text { get; set; }
}

public class ByConstructor(string name, IEnumerable<int> numbers, in DateTime when)
{
    public string Name { get; } = name;

    public IReadOnlyList<int> Numbers { get; } = numbers.ToList();

    public DateTime When { get; } = when;

    public bool Extra { get; set; }
}

public class OddParameter(string fullName)
{
    public string Name { get; } = fullName;
}

public class Marked
{
    public Marked(string text) => Value = text.Length;

    [JsonConstructor]
    private Marked(int value) => Value = value;

    public int Value { get; }
}

public class Factored
{
    private Factored()
    {
    }

    public Guid Id { get; private set; }

    public string? Name { get; private init; }

    public static Factored Create(Guid id, string name) => new() { Id = id, Name = name };
}

public class Demanding
{
    public required string? Name { get; init; }

    public required int Count;
}

public class Waived
{
    [SetsRequiredMembers]
    public Waived() => Name = "none";

    public required string Name { get; init; }
}

public abstract class Entity(int id)
{
    public int Id { get; private set; } = id;

    public DateTime Created { get; } = DateTime.UnixEpoch.AddDays(id);

    public virtual string? Label { get; set; }

    public abstract int Rank { get; }
}

public class Product : Entity
{
    public Product(int id, int rank)
        : base(id) => Rank = rank;

    private Product()
        : base(0)
    {
    }

    public override string? Label => base.Label;

    public override int Rank { get; }
}

public class FieldKeyword
{
    public string Trimmed { get; set => field = value.Trim(); } = "";

    public List<int> Lazy => field ??= [];
}

public class GetOnlyCollections
{
    public List<int> List { get; } = [1, 2];

    public Dictionary<string, int> Map { get; } = new(StringComparer.OrdinalIgnoreCase) { ["initial"] = 1 };

    public ISet<string> Set { get; } = new HashSet<string>();

    public Stack<int> Stack { get; } = new();

    public readonly Collection<string> Field = [];
}

public class GetOnlyValues
{
    public GetOnlyValues()
    {
    }

    public GetOnlyValues(int seed) =>
        (Number, Person, Array, Frozen, ReadOnly, Field) = (seed, new("Ada", seed), [seed], [seed], new List<int> { seed }.AsReadOnly(), seed);

    public int Number { get; }

    public Person? Person { get; }

    public int[] Array { get; } = [0, 0, 0];

    public ImmutableList<int> Frozen { get; } = [];

    public IReadOnlyList<int>? ReadOnly { get; }

    public readonly long Field;
}

public class Aggregate
{
    private readonly List<string> _lines = ["initial"];
    private readonly List<int> _viewed = [];
    private readonly List<int> _copied = [];
    private readonly Dictionary<string, int> _wrapped = [];
    private readonly HashSet<int> _enumerated = [];
    private byte[] _bytes = [];
    private int _version;

    public IReadOnlyList<string> Lines => _lines;

    public IReadOnlyCollection<int> Viewed => _viewed.AsReadOnly();

    public int[] Copied => _copied.ToArray();

    public ReadOnlyDictionary<string, int> Wrapped => new(_wrapped);

    public IEnumerable<int> Enumerated => _enumerated.AsEnumerable();

    public ReadOnlyMemory<byte> Bytes => _bytes;

    public int Version
    {
        get { return _version; }
    }

    public int LineCount => _lines.Count;

    public Aggregate Add(string line)
    {
        _lines.Add(line);
        _viewed.Add(line.Length);
        _copied.Add(line.Length);
        _enumerated.Add(line.Length);
        _wrapped[line] = ++_version;
        _bytes = [.. _bytes, (byte)_version];
        return this;
    }
}

public class Converting
{
    private ImmutableArray<int> _boxed = [];
    private int _widened;
    private float _precise;
    private int _lifted;

    public IReadOnlyList<int> Boxed => _boxed;

    public long Widened => _widened;

    public double Precise => _precise;

    public int? Lifted => _lifted;

    public Converting Changed()
    {
        (_boxed, _widened, _precise, _lifted) = ([1], -2, 0.1f, 4);
        return this;
    }
}

public class HidingBase
{
    public object? Value { get; set; }

    public virtual Person? Owner { get; }
}

public class Hiding(Employee owner) : HidingBase
{
    public new int Value { get; set; }

    public override Employee Owner { get; } = owner;
}

public class Box<T>
{
    public T? Value { get; set; }

    public List<T> More { get; } = [];
}

internal sealed class Internal
{
    public Nested? Inner { get; set; }

    internal struct Nested
    {
        public int Value;
    }
}

public class Included
{
    [JsonInclude]
    private int _secret;

    [DataMember]
    internal string? Inner { get; set; }

    [JsonPropertyName("a \"name\" é")]
    public int Renamed { get; set; }

    public Included With(int secret)
    {
        _secret = secret;
        return this;
    }
}

public class CaseTwins
{
    public int value;

    public int Value { get; set; }
}

public class NonZero
{
    public int Retries { get; set; } = 3;

    public bool IsOn { get; set; } = true;

    public string? Text { get; set; } = "text";

    public List<int>? Items { get; set; } = [1];

    [DataMember(EmitDefaultValue = false)]
    public int Quiet { get; set; } = 4;
}
