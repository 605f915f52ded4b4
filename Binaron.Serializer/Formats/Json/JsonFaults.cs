using System.Buffers;
using System.Text;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Says what is wrong with JSON text.</summary>
internal static class JsonFaults
{
    public const string LoneSurrogate = "The text holds a lone surrogate, which is not a character.";

    /// <summary>The highest tag that can start a version 4 message.</summary>
    private const byte LastVersion4Tag = 0x4E;

    public static Problem Comment => Problem.Malformed("JSON has no comments.", Advice.SkipComments);

    public static Problem TrailingComma => Problem.Malformed("A comma comes before the closing bracket.", Advice.AllowTrailingCommas);

    public static string Unexpected(string expected, ReadOnlySpan<byte> found) => Faults.Mismatch(expected, Describe(found)) + found switch
    {
        [0, ..] => " UTF-16 is read only if it starts with a byte order mark.",
        [(byte)Utf16Input.Broken, ..] => " In UTF-16, that stands for half a character.",
        [(byte)'`', ..] => " Remove the Markdown fence around the JSON.",
        _ when found.StartsWith("NaN"u8) || found.StartsWith("Infinity"u8) => " NaN and Infinity belong in double quotes.",
        _ => "",
    };

    /// <summary>Names the input, if its start shows it to be something other than JSON. Some version 4 tags pass for white space.</summary>
    public static Problem? Recognize(ReadOnlySpan<byte> input) => input switch
    {
        [0x1F] or [0x1F, 0x8B, ..] => Problem.Malformed("The input is compressed with gzip, not JSON.", Advice.Decompress),
        [0xB5, ..] => Problem.Malformed("The input is in the binary format, not JSON.", Advice.ReadAsBinary),
        [0, >= (byte)'\t', ..] => null,
        [< (byte)' ' or (byte)'!' or (>= 0x40 and <= LastVersion4Tag), ..] when !IsText(input) =>
            Problem.Malformed("The input is not JSON, and may be in the binary format of version 4.", Advice.ReadAsBinary),
        _ => null,
    };

    public static string InString(ReadOnlySpan<byte> found) => found switch
    {
        [(byte)'\\', ..] => $"A string holds the invalid escape {Quote(found[..(found[1] == 'u' ? 6 : 2)])}. A backslash itself is written twice.",
        [(byte)Utf16Input.Broken, ..] => $"A string holds the control character {Describe(found)}, which has to be escaped, or in UTF-16 a lone surrogate.",
        [< (byte)' ', ..] => $"A string holds the control character {Describe(found)}, which has to be escaped, or lacks its closing quote.",
        [0xED, >= 0xA0 and <= 0xBF, ..] => LoneSurrogate,
        _ => $"A string holds the byte 0x{found[0]:X2}, which is not valid UTF-8 there. Save the text as UTF-8.",
    };

    public static string BadWord(ReadOnlySpan<byte> expected) => $"Expected a JSON value but found a word other than {Quote(expected)}. Text belongs in double quotes.";

    public static string BadNumber(ReadOnlySpan<byte> text) => $"{Quote(text)} is not a valid JSON number.";

    private static bool IsText(ReadOnlySpan<byte> input) => input.Length > 1 && !input[..Math.Min(input.Length, 8)].ContainsAnyInRange((byte)0, (byte)8) && input[0] >= ' ';

    private static string Quote(ReadOnlySpan<byte> text) => Faults.Quote(Encoding.UTF8.GetString(text[..Math.Min(text.Length, 128)]));

    private static string Describe(ReadOnlySpan<byte> found) =>
        Rune.DecodeFromUtf8(found, out _, out int length) == OperationStatus.Done ? Quote(found[..length]) : $"the byte 0x{found[0]:X2}";
}
