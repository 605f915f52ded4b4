using System.Globalization;
using System.Text;

namespace Binaron.Serializer.Engine;

/// <summary>The messages that all formats and codecs share, and the spelling of types and data in any message.</summary>
internal static class Faults
{
    private const int LongestQuote = 100;

    public static Problem Empty => Problem.Truncated("The input is empty.");

    public static Problem NullRefused => Problem.Mismatch("The member does not allow null.");

    public static Problem Truncated => Problem.Truncated("The input ends before the message is complete.");

    public static Problem TooDeep(int limit, bool isWriting) =>
        Problem.Limit($"The nesting is deeper than MaxDepth ({limit})." +
        (isWriting ? " If the objects refer to each other in a cycle, set PreserveReferences. "
            + "If getters keep making objects, convert with a Surrogate the first type on the path that is another library's, or else theirs." : ""), nameof(BinaronSerializer.MaxDepth));

    public static Problem StackExhausted(int depth) =>
        Problem.Limit($"The thread's stack has no room for nesting deeper than {depth}. Lower MaxDepth or use a larger stack.", nameof(BinaronSerializer.MaxDepth));

    public static Problem ValueTooLarge(int limit) =>
        Problem.Limit($"One value is larger than MaxValueSize ({limit} bytes).", nameof(BinaronSerializer.MaxValueSize));

    public static Problem TooManyDigits(int limit) =>
        Problem.Limit($"A number has more digits than MaxDigits ({limit}).", nameof(BinaronSerializer.MaxDigits));

    public static Problem MessageTooLarge(long limit) =>
        Problem.Limit($"The message is larger than MaxMessageSize ({limit} bytes).", nameof(BinaronSerializer.MaxMessageSize));

    public static string Surplus(long count) => $"The message is followed by {count} surplus byte{(count == 1 ? "" : "s")}."
        + " If the input holds several messages, read it with DeserializeMessages, or with BinaronLog.Read if it is a log.";

    public static Problem Missing(string name) => Problem.Mismatch($"The required member {Quote(name)} is missing.");

    public static string Mismatch(string expected, string found) => $"Expected {expected} but found {found}.";

    public static string Describe(TokenKind kind) => kind switch
    {
        TokenKind.Null => "null",
        TokenKind.Object => "an object",
        TokenKind.Sequence => "a sequence",
        TokenKind.Map => "a map",
        TokenKind.Reference => "a reference",
        _ => "a scalar",
    };

    /// <summary>A type as C# would spell it, without namespaces.</summary>
    public static string Name(Type type)
    {
        if (type.IsArray)
        {
            return $"{Name(type.GetElementType()!)}[{new string(',', type.GetArrayRank() - 1)}]";
        }

        if (Nullable.GetUnderlyingType(type) is { } underlying)
        {
            return Name(underlying) + "?";
        }

        return type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : type.Name;
    }

    /// <summary>Text from a message, shortened, and with nothing in it that could disturb a log or a terminal.</summary>
    public static string Quote(ReadOnlySpan<char> text)
    {
        var quoted = new StringBuilder("'");
        foreach (char c in text[..Math.Min(text.Length, LongestQuote)])
        {
            bool isUnsafe = char.GetUnicodeCategory(c) is UnicodeCategory.Control or UnicodeCategory.Format or UnicodeCategory.Surrogate
                or UnicodeCategory.LineSeparator or UnicodeCategory.ParagraphSeparator;
            _ = isUnsafe ? quoted.Append(CultureInfo.InvariantCulture, $"\\u{(int)c:X4}") : quoted.Append(c);
        }

        return quoted.Append(text.Length > LongestQuote ? "…'" : "'").ToString();
    }

    public static BinaronException ToException(Fault fault, string path, long? offset, (long Line, long Column)? position)
    {
        string shortPath = path.Length > 3 * LongestQuote ? $"{path[..LongestQuote]}…{path[^LongestQuote..]}" : path;
        string where = $"Path: {shortPath}"
            + (position is var (line, column) ? $", line {line}, column {column}" : "")
            + (offset is null ? "" : $", offset {offset}");
        return new BinaronException($"{fault.Message} {where}.", fault.Cause) { Kind = fault.Problem.Kind, Limit = fault.Problem.Setting, Reason = fault.Message, Path = path, Offset = offset, Position = position };
    }
}
