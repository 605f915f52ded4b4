using System.Text;
using System.Text.RegularExpressions;

namespace Binaron.Serializer.Tests.JsonParity;

/// <summary>Changes JSON text as people and other programs do, and as accidents do.</summary>
internal static partial class Mutator
{
    private static readonly string[] Values =
    [
        "null", "true", "0", "-0", "1", "-1", "1.0", "1.5", "1e2", "256", "1e39", "1e999", "1e-999", "01", "1.", "2147483648", "79228162514264337593543950336", "0.12345678901234567890123456789012",
        "\"1\"", "\"+1\"", "\" 1\"", "\"1.5\"", "\"NaN\"", "\"\"", "\"a\"", "\"true\"", "\"red\"", "\"Red\"", "\"CanRead, CanWrite\"", "\"\\ud800\"", "\"\\u0031\"", "\"AQID\"", "\"circle\"",
        "\"2020-02-29\"", "\"2020-02-29T10:00:00+02:00\"", "\"2020-02-29 10:00:00\"", "\"2020-02-29T10:00:00.123456789Z\"", "\"1.02:03:04\"", "\"10:00\"",
        "\"{0F8FAD5B-D9CB-469F-A165-70867728950E}\"", "\"0F8FAD5B-D9CB-469F-A165-70867728950E\"", "[]", "[1]", "{}", "{\"a\":1,\"a\":2}", "[{\"Key\":\"1\",\"Value\":1}]",
    ];

    private static readonly string[] Names =
    [
        "\"Unknown\"", "\"$type\"", "\"$id\"", "\"$ref\"", "\"kind\"", "\"Secret\"", "\"secret\"", "\"IsAdmin\"", "\"Hidden\"", "\"Incoming\"", "\"Outgoing\"", "\"WriteOnly\"", "\"Field\"",
        "\"Rest\"", "\"\"", "\"1\"", "\"01\"", "\"1.0\"", "\"\\ud800\"", "\"\\u0056alue\"",
    ];

    public static byte[] Mutate(string json, Generator random)
    {
        List<string> tokens = [.. Token().Matches(json).Select(match => match.Value)];
        int Find(Func<int, bool> test) => Enumerable.Range(0, tokens.Count).Where(test).ToArray() is [_, ..] found ? random.Pick(found) : 0;
        bool IsName(int i) => i + 1 < tokens.Count && tokens[i + 1] == ":";
        int name = Find(IsName);
        int any = random.Next(tokens.Count);
        switch (random.Next(12))
        {
            case 0 or 1 or 2:
                tokens[Find(i => !IsName(i) && !"{}[],:".Contains(tokens[i][0]))] = random.Pick(Values);
                break;
            case 3:
                tokens[name] = random.Pick(tokens[name].ToUpperInvariant(), tokens[name].ToLowerInvariant(), random.Pick(Names), tokens[Find(IsName)]);
                break;
            case 4 or 5:
                tokens.Insert(name, $"{random.Pick(random.Pick(Names), tokens[name])}:{random.Pick(Values)},");
                break;
            case 6:
                tokens.Insert(Find(i => tokens[i] is "}" or "]"), random.Pick(",", $",{random.Pick(Names)}:{random.Pick(Values)}"));
                break;
            case 7:
                tokens.Insert(random.Next(tokens.Count + 1), random.Pick(" ", "\r\n\t", "/* c */", "// c\n", "\uFEFF", "1"));
                break;
            case 8:
                tokens.RemoveRange(name, Math.Min(tokens.Count - name, 4));
                break;
            case 9:
                int open = Find(i => tokens[i] is "{" or "[");
                int close = open;
                for (int depth = 0; (depth += tokens[close] is "{" or "[" ? 1 : tokens[close] is "}" or "]" ? -1 : 0) > 0;)
                {
                    close++;
                }

                tokens.RemoveRange(open, close - open);
                tokens[open] = random.Pick(Values);
                break;
            case 10:
                tokens[any] = tokens[any].Remove(random.Next(tokens[any].Length), 1);
                break;
            default:
                byte[] bytes = Encoding.UTF8.GetBytes(json);
                bytes[random.Next(bytes.Length)] = (byte)random.Pick("0-+.eE\"\\,: x\0"[random.Next(13)], random.Next(256));
                return bytes;
        }

        return Encoding.UTF8.GetBytes(string.Concat(tokens));
    }

    [GeneratedRegex("""
        "(\\.|[^"\\])*"|[{}\[\],:]|[^\s"{}\[\],:]+
        """)]
    private static partial Regex Token();
}
