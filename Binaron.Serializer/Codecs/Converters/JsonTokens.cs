using System.Buffers;
using System.Buffers.Text;
using System.Globalization;
using System.Text;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Converts between scalars and JSON tokens, losing neither a digit nor a lone surrogate.</summary>
internal static class JsonTokens
{
    private const int LongestNative = 40;

    /// <summary>Writes a valid JSON string, number or literal.</summary>
    public static bool Write<TWriter>(ref TWriter writer, ReadOnlySpan<byte> token)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        switch (token[0])
        {
            case (byte)'n':
                writer.WriteNull();
                return true;
            case (byte)'"':
                return writer.WriteString(Unescape(token[1..^1]));
            case (byte)'t' or (byte)'f':
                return writer.WriteScalar(Scalar.From(ScalarKind.Boolean, token[0] == 't'), ScalarStyle.Plain);
            default:
                return writer.WriteScalar(TWriter.IsText ? Scalar.FromDigits(token) : Narrow(token), ScalarStyle.Plain);
        }
    }

    /// <summary>The text of a valid JSON string without its quotes. System.Text.Json would refuse a lone surrogate.</summary>
    public static string Unescape(ReadOnlySpan<byte> escaped)
    {
        StringBuilder? text = null;
        for (int at; (at = escaped.IndexOf((byte)'\\')) >= 0;)
        {
            (text ??= new()).Append(Encoding.UTF8.GetString(escaped[..at]));
            byte code = escaped[at + 1];
            int known = "bfnrt"u8.IndexOf(code);
            text.Append(code == 'u' ? (char)ushort.Parse(escaped.Slice(at + 2, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture)
                : known < 0 ? (char)code : "\b\f\n\r\t"[known]);
            escaped = escaped[(at + (code == 'u' ? 6 : 2))..];
        }

        string rest = Encoding.UTF8.GetString(escaped);
        return text?.Append(rest).ToString() ?? rest;
    }

    /// <summary>Appends a scalar as JSON; with <paramref name="isName"/>, always as a string.</summary>
    public static void Append(PooledBuffer text, scoped in Scalar scalar, bool isName = false)
    {
        if (scalar.Kind == ScalarKind.String)
        {
            AppendString(text, scalar.Chars);
        }
        else if (scalar.Kind == ScalarKind.None)
        {
            text.Write(isName ? "\"null\""u8 : "null"u8);
        }
        else if (scalar.Kind == ScalarKind.Boolean && !isName)
        {
            text.Write(scalar.As<bool>() ? "true"u8 : "false"u8);
        }
        else
        {
            // Only a finite number ends in a digit.
            string spelled = ScalarText.ToText(scalar);
            bool isNumber = scalar.Kind is (>= ScalarKind.SByte and <= ScalarKind.Decimal) or ScalarKind.BigInteger or ScalarKind.Number;
            if (isNumber && !isName && char.IsAsciiDigit(spelled[^1]))
            {
                Encoding.UTF8.GetBytes(spelled, text);
            }
            else
            {
                AppendString(text, spelled);
            }
        }
    }

    public static void AppendString(PooledBuffer text, ReadOnlySpan<char> chars)
    {
        text.Write("\""u8);
        int start = 0;
        for (int i = 0; i < chars.Length; i++)
        {
            char c = chars[i];
            if (i + 1 < chars.Length && char.IsSurrogatePair(c, chars[i + 1]))
            {
                i++;
            }
            else if (c is < ' ' or '"' or '\\' || char.IsSurrogate(c))
            {
                Encoding.UTF8.GetBytes(chars[start..i], text);
                int known = "\"\\\b\f\n\r\t".IndexOf(c, StringComparison.Ordinal);
                Encoding.UTF8.GetBytes(known < 0 ? $"\\u{(int)c:X4}" : $"\\{"\"\\bfnrt"[known]}", text);
                start = i + 1;
            }
        }

        Encoding.UTF8.GetBytes(chars[start..], text);
        text.Write("\""u8);
    }

    /// <summary>The first of long, double and decimal that gives the same text back, or else the text itself.</summary>
    private static Scalar Narrow(ReadOnlySpan<byte> digits) =>
        digits.Length > LongestNative ? Scalar.FromDigits(digits)
        : Utf8Parser.TryParse(digits, out long integer, out _) && Spells(integer, digits) ? Scalar.From(ScalarKind.Int64, integer)
        : digits.ContainsAny(".E"u8) && Utf8Parser.TryParse(digits, out double real, out _) && Spells(real, digits) ? Scalar.From(ScalarKind.Double, real)
        : Utf8Parser.TryParse(digits, out decimal exact, out _) && Spells(exact, digits) ? Scalar.From(ScalarKind.Decimal, exact)
        : Scalar.FromDigits(digits);

    private static bool Spells<T>(T number, ReadOnlySpan<byte> digits)
        where T : IUtf8SpanFormattable
    {
        Span<byte> text = stackalloc byte[LongestNative];
        return number.TryFormat(text, out int length, default, CultureInfo.InvariantCulture) && text[..length].SequenceEqual(digits);
    }
}
