using System.Collections.ObjectModel;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.Corpus;

// Each has a number A, a text B, an object C and a list D, so that one message fits them all, and each restores them in its own mix of ways.

public sealed class MixedPart
{
    public int X { get; set; } = -1;

    public string? Y { get; set; } = "y";
}

/// <summary>A setter and a get-only list come before the argument.</summary>
public sealed class MixedEarly(MixedPart? c)
{
    public int A { get; set; } = -1;

    public List<int> D { get; } = [9];

    public MixedPart? C => c;

    public string? B { get; init; } = "initial";
}

/// <summary>A get-only object and a view of a list come after it.</summary>
public sealed class MixedLate
{
    private readonly List<int> _d = [9];

    public MixedLate(int a = 7) => A = a;

    public int A { get; }

    public string? B { get; private set; } = "initial";

    public MixedPart C { get; } = new() { Y = "own" };

    public IReadOnlyList<int> D => _d;

    public MixedLate With(string b, int d)
    {
        B = b;
        _d.Add(d);
        return this;
    }
}

/// <summary>Only the last member is an argument, and the others have no setter.</summary>
public sealed class MixedHeld(string? b)
{
    public MixedPart C { get; } = new() { Y = "own" };

    public Collection<int> D { get; } = [9];

    public int A { get; } = -1;

    public string? B { get; } = b;
}

public sealed record MixedQuiet([property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)] int A, [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] string? B)
{
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public MixedPart? C { get; set; }

    public int Twice => 2 * A;

    public required List<int>? D { get; init; }
}

/// <summary>Its callback has to run once, and last.</summary>
public sealed class MixedFinished(string? b) : IJsonOnDeserialized
{
    private int _finished;
    private int _sum;

    public int A { get; set; } = -1;

    public string? B => b;

    public MixedPart? C { get; set; }

    public List<int> D { get; } = [];

    public MixedFinished Finished()
    {
        ((IJsonOnDeserialized)this).OnDeserialized();
        return this;
    }

    void IJsonOnDeserialized.OnDeserialized() => (_finished, _sum) = (_finished + 1, A + (D?.Count ?? 0) + (C?.X ?? 0));
}

/// <summary>Its callbacks change the struct itself.</summary>
public struct MixedStruct(int a)
{
    [JsonIgnore]
    public int Calls;

    public string? B { get; set; } = "initial";

    public int A { get; } = a;

    public List<int> D { get; } = [9];

    public MixedPart? C { get; set; }

    [OnDeserialized]
    private void Finish(StreamingContext context) => Calls++;
}

public sealed class MixedCalled(int a)
{
    [JsonIgnore]
    public string Calls = "";

    public string? B { get; set; } = "initial";

    public int A => a;

    public MixedPart? C { get; set; }

    public List<int> D { get; } = [9];

    [OnDeserializing]
    private void Begin(StreamingContext context) => Calls += $"<{B}";

    [OnDeserialized]
    private void Finish(StreamingContext context) => Calls += $"{B}>";
}

/// <summary>No message supplies the first parameter.</summary>
public sealed class MixedSupplied(TimeProvider? clock = null, string? b = "initial")
{
    [JsonIgnore]
    public TimeProvider? Clock => clock;

    public int A { get; set; } = -1;

    public string? B => b;

    public MixedPart? C { get; set; }

    public int[]? D { get; set; } = [9];
}

[JsonDerivedType(typeof(MixedLeaf), "leaf")]
[JsonDerivedType(typeof(MixedBranch), 2)]
public abstract class MixedNode
{
    public int A { get; set; } = -1;
}

public sealed class MixedLeaf(string? b) : MixedNode
{
    public List<int> D { get; } = [9];

    public string? B => b;

    public MixedPart? C { get; set; }
}

public sealed class MixedBranch(MixedNode? left, MixedStruct? weight) : MixedNode
{
    public List<MixedNode> More { get; } = [];

    public MixedNode? Left => left;

    public MixedStruct? Weight => weight;

    public MixedBranch? Parent { get; set; }
}

public sealed record MixedAll(MixedEarly Early, MixedLate Late, MixedHeld Held, MixedQuiet Quiet, MixedFinished Finished, MixedStruct Struct, MixedCalled Called, MixedSupplied Supplied)
{
    public MixedNode? Node { get; set; }
}
