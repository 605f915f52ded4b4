using System.Text;
using Binaron.Serializer.Cli.Tokens;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Inspection;

/// <summary>Adds up the bytes under each path, taking all the items of a sequence or map as one.</summary>
internal sealed class Summary
{
    private const int MostPaths = 10_000;
    private const int ShownPaths = 20;
    private const int LongestName = 200;

    private readonly List<Tally> _tallies = [new(null, null)];
    private readonly Stack<Tally> _open = [];

    public static string Describe(long messages, long bytes) => $"{messages:N0} message{(messages == 1 ? "" : "s")}, {bytes:N0} byte{(bytes == 1 ? "" : "s")}";

    public void Add(Token token)
    {
        Tally tally = token.Mark == Mark.End ? _open.Pop() : token.Parent is null ? _tallies[0] : Find(_open.Peek(), token);
        tally.Bytes += token.End - token.Start;
        tally.Count += token.Mark == Mark.Block ? token.Elements.Length / token.Kind.Width() : token.Mark == Mark.End || token.IsKey ? 0 : 1;
        if (token.Header is not null)
        {
            _open.Push(tally);
        }
    }

    public void Write(TextWriter text, long messages, long total)
    {
        // A tally comes after its parent.
        for (int i = _tallies.Count - 1; i > 0; i--)
        {
            _tallies[i].Parent!.Bytes += _tallies[i].Bytes;
        }

        bool isExpanded = _tallies[0].Bytes > total;
        text.WriteLine(Describe(messages, total) + (isExpanded ? $", which expand to {_tallies[0].Bytes:N0}" : ""));
        total = Math.Max(total, _tallies[0].Bytes);
        text.WriteLine($"{"bytes",14}  {"share",6}  {"values",12}  path");
        foreach (Tally tally in _tallies.Where(tally => tally.Bytes > 0).OrderByDescending(tally => tally.Bytes).Take(ShownPaths))
        {
            text.WriteLine($"{tally.Bytes,14:N0}  {100.0 * tally.Bytes / total,5:F1}%  {tally.Count,12:N0}  {tally.AppendPath(new())}");
        }
    }

    /// <summary>Names may be data. Once there are too many paths, a container's new names are taken as one.</summary>
    private Tally Find(Tally parent, Token token)
    {
        bool isFull = _tallies.Count >= MostPaths;
        string? name = token.Parent!.Mark == Mark.Object && token.Name!.Length <= LongestName ? token.Name : null;
        if (name is not null && parent.Members.TryGetValue(name, out Tally? known))
        {
            return known;
        }

        if (name is not null && !isFull)
        {
            return parent.Members[name] = Create(parent, name);
        }

        return parent.Items ?? (_tallies.Count < 2 * MostPaths ? parent.Items = Create(parent, null) : parent);
    }

    private Tally Create(Tally parent, string? name)
    {
        _tallies.Add(new(parent, name));
        return _tallies[^1];
    }

    private sealed class Tally(Tally? parent, string? name)
    {
        public Tally? Parent => parent;

        public Dictionary<string, Tally> Members { get; } = [];

        public Tally? Items { get; set; }

        public long Bytes { get; set; }

        public long Count { get; set; }

        public StringBuilder AppendPath(StringBuilder path)
        {
            _ = parent is null ? path.Append('$') : parent.AppendPath(path).Append(name is null ? "[*]" : "");
            PathStep.Member(name).AppendTo(path);
            return path;
        }
    }
}
