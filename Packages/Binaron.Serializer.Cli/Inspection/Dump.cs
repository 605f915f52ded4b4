using Binaron.Serializer.Cli.IO;
using Binaron.Serializer.Cli.Tokens;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Inspection;

/// <summary>Prints a line for each token. As a stream, it is given the input's bytes, and keeps them until their line is printed.</summary>
internal sealed class Dump(TextWriter text) : ForwardStream
{
    private const int ShownBytes = 8;
    private const int ShownElements = 8;
    private const int LongestValue = 100;

    private readonly Queue<byte> _bytes = [];

    /// <summary>The offset of the first of <see cref="_bytes"/>.</summary>
    private long _offset;

    public override bool CanRead => false;

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        foreach (byte value in buffer)
        {
            _bytes.Enqueue(value);
        }
    }

    public void Begin(long number, string version, long start)
    {
        AddRest("framing");
        _offset = start;
        text.WriteLine($"{(number > 1 ? "\n" : "")}Message {number}, version {version}");
        WriteLine("offset", "bytes", "type", "path", "value");
    }

    public void Add(Token token)
    {
        AddLine(token.Start, "header", "", "");
        string path = token.IsKey ? $"{token.Path()} (key)" : token.Path();
        AddLine(token.End, TypeOf(token), path, ValueOf(token), isAlwaysShown: token.Mark != Mark.End);
    }

    /// <summary>Shows where reading stopped.</summary>
    public void AddUnread() => AddRest("unreadable");

    private static string TypeOf(Token token) => token.Mark switch
    {
        Mark.Scalar => token.Kind == ScalarKind.None ? "null" : token.Kind.ToString(),
        Mark.Sequence when token.Kind != ScalarKind.None => $"{token.Kind}[]",
        Mark.Sequence when token.Header!.IsPacked => "packed rows",
        Mark.Block => "elements",
        _ => token.Mark.ToString().ToLowerInvariant(),
    };

    private static string ValueOf(Token token)
    {
        if (token.Header is { } header)
        {
            string?[] facts =
            [
                token.Id == 0 ? null : $"#{token.Id}",
                header.Identifier is null ? null : $"identifier {Show(Scalar.FromObject(header.Identifier))}",
                header.Comparer is null ? null : $"comparer {header.Comparer}",
                header.Count < 0 || token.Mark == Mark.Object ? null : $"count {header.Count}",
            ];
            return string.Join(", ", facts.OfType<string>());
        }

        if (token.Mark == Mark.Block)
        {
            int count = token.Elements.Length / token.Kind.Width();
            string first = string.Join(", ", Enumerable.Range(0, Math.Min(count, ShownElements)).Select(index => Show(token.ElementAt(index))));
            return count > ShownElements ? $"{first}, … ({count} here)" : first;
        }

        return token.Mark == Mark.Reference ? $"#{token.Id}" : token.Mark == Mark.End ? "" : Show(token.Value);
    }

    private static string Show(scoped in Scalar value) => value.Kind switch
    {
        ScalarKind.None => "",
        ScalarKind.String => Faults.Quote(value.Chars),
        ScalarKind.Char => Faults.Quote([value.As<char>()]),
        ScalarKind.Boolean => value.As<bool>() ? "true" : "false",
        _ => ScalarText.ToText(value) is { Length: > LongestValue } digits ? $"{digits[..LongestValue]}…" : ScalarText.ToText(value),
    };

    private void AddRest(string type) => AddLine(_offset + _bytes.Count, type, "", "");

    /// <summary>Prints the bytes up to <paramref name="end"/>.</summary>
    private void AddLine(long end, string type, string path, string value, bool isAlwaysShown = false)
    {
        long length = end - _offset;
        if (length > 0 || isAlwaysShown)
        {
            string shown = string.Join(' ', _bytes.Take((int)Math.Min(length, ShownBytes)).Select(value => $"{value:X2}"));
            WriteLine($"{_offset}", length > ShownBytes ? $"{shown} +{length - ShownBytes}" : shown, type, path, value);
        }

        for (; _offset < end; _offset++)
        {
            _bytes.Dequeue();
        }
    }

    private void WriteLine(string offset, string bytes, string type, string path, string value) =>
        text.WriteLine($"{offset,8}  {bytes,-29}  {type,-14}  {path,-24}  {value}".AsSpan().TrimEnd());
}
