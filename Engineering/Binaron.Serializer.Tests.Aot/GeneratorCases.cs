using System.Collections;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Corpus;

namespace Binaron.Serializer.Tests.Aot;

/// <summary>Models that the emitter takes in its stride but that C# makes hard to reach.</summary>
internal static class GeneratorCases
{
    public static Case[] All =>
    [
        new Case<Secretive>("private types", new Secretive().Filled()) { Formats = Case.Current },
        new Case<Constrained<Colour, Plain>>("generic type with init setters and private members", new Constrained<Colour, Plain> { Key = Colour.Red, Value = new() }.With(Colour.Blue)) { Formats = Case.Current },
        new Case<Reordered>("ordered and converted members", new() { First = 1, Second = "b", Colour = Colour.Green, Quoted = 12, Last = 4.5, Slot = 9, @class = "k" }),
        new Case<Views>("getters whose fields have other names", new Views(["p"]).Filled()),
        new Case<CalledBack>("callbacks", new() { Text = "t" }),
        new Case<Run<Point>>("generic collection builder", [new(1, 2)]),
        new Case<Dictionary<string, List<(Guid Id, Colour? Colour)[]>>>("nested value types", new() { ["k"] = [[(Guid.AllBitsSet, Colour.Red), (Guid.Empty, null)]] }),
        new Case<PriorityQueue<string, Colour>>("priority queue", new([("a", Colour.Red)])) { Formats = [] },
        new Case<ILookup<int, Point>>("lookup", new Point[] { new(1, 2), new(1, 3) }.ToLookup(point => point.X)) { Formats = [] },
    ];
}

public class Secretive
{
    [JsonInclude]
    private Inner? _inner;

    [JsonInclude]
    private List<Pair> _pairs = [];

    private enum Mood : byte
    {
        Calm,
        Cross,
    }

    public int Before { get; set; }

    public Secretive Filled()
    {
        (Before, _inner, _pairs) = (1, new("text", Mood.Cross, 2.5m) { Maybe = Mood.Calm }, [new() { Left = 1, Right = "r" }]);
        return this;
    }

    private record struct Pair(int Left, string Right);

    private sealed record Inner(string Text, Mood Mood, decimal Price)
    {
        public Mood? Maybe { get; set; }

        public Mood? Never { get; set; }
    }
}

public class Constrained<TKey, TValue>
    where TKey : struct, Enum
    where TValue : class, new()
{
    [JsonInclude]
    private TKey _other;

    public required TKey Key { get; init; }

    public TValue? Value { get; init; }

    public TKey? Last { get; private set; }

    public Constrained<TKey, TValue> With(TKey key)
    {
        Last = _other = key;
        return this;
    }
}

public class Reordered
{
    private int _slot;

    [JsonPropertyOrder(1)]
    public double Last { get; set; }

    public string? Second { get; set; }

    [JsonConverter(typeof(JsonStringEnumConverter<Colour>))]
    public Colour Colour { get; set; }

    [JsonNumberHandling(JsonNumberHandling.WriteAsString)]
    public long Quoted { get; set; }

    [JsonPropertyOrder(-1)]
    public int First { get; set; }

    public ref int Slot => ref _slot;

    public string? @class { get; set; }
}

public class Views(List<string> captured)
{
    private readonly List<Money> _ledger = [];
    private readonly State _state = new();
    private List<int>? _lazy;
    private int _total;

    [JsonConstructor]
    private Views()
        : this([])
    {
    }

    public IReadOnlyList<Money> Entries => _ledger.AsReadOnly();

    public List<string> Forwarded => _state.Items;

    public List<int> OnDemand => _lazy ??= [];

    public IEnumerable<string> Parameter => captured;

    public int Sum => _total;

    /// <summary>It is named like the field, but is computed.</summary>
    public int Total => _total * 2;

    public Views Filled()
    {
        _ledger.Add(new(1.50m, "EUR"));
        _state.Items.Add("f");
        OnDemand.Add(3);
        _total = 21;
        return this;
    }

    private sealed class State
    {
        public List<string> Items { get; } = [];
    }
}

public class CalledBack
{
    private int _calls;

    public string? Text { get; set; }

    [OnSerializing]
    private void Writing(StreamingContext context) => _calls = 1;

    [OnDeserialized]
    private void Read(StreamingContext context) => _calls++;
}

public static class Run
{
    public static Run<T> Create<T>(ReadOnlySpan<T> items) => new(items.ToArray(), 0);
}

[CollectionBuilder(typeof(Run), nameof(Run.Create))]
public sealed class Run<T>(T[] items, int skipped) : IEnumerable<T>
{
    public IEnumerator<T> GetEnumerator() => items.Skip(skipped).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
