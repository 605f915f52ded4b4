using System.Globalization;
using System.Numerics;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>Gives a JSON number the first type that would be written with all the same digits, or leaves it as text.</summary>
internal static class ExactNumbers
{
    /// <summary>Longer than the text of any of the types.</summary>
    private const int Longest = 40;

    public static Scalar Narrow(Scalar number)
    {
        ReadOnlySpan<byte> text = number.Digits;
        bool isInteger = !text.ContainsAny(".eE"u8) && !text.SequenceEqual("-0"u8);
        return isInteger
            ? TryParse(text, out int small) ? Scalar.From(ScalarKind.Int32, small)
                : TryParse(text, out long large) ? Scalar.From(ScalarKind.Int64, large)
                : TryParse(text, out ulong unsigned) ? Scalar.From(ScalarKind.UInt64, unsigned)
                : number
            : TryParse(text, out double binary) && double.IsFinite(binary) && HasSameDigits(binary, text) ? Scalar.From(ScalarKind.Double, binary)
                : TryParse(text, out decimal exact) && (exact != 0 || text[0] != '-') && HasSameDigits(exact, text) ? Scalar.From(ScalarKind.Decimal, exact)
                : number;
    }

    private static bool TryParse<T>(ReadOnlySpan<byte> text, out T value)
        where T : struct, INumberBase<T> => T.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out value);

    /// <summary>The parsed value is the nearest to the text, so equal digits mean an equal exponent, unless it was rounded to zero.</summary>
    private static bool HasSameDigits<T>(T value, ReadOnlySpan<byte> text)
        where T : IUtf8SpanFormattable
    {
        Span<byte> written = stackalloc byte[Longest];
        _ = value.TryFormat(written, out int length, default, CultureInfo.InvariantCulture);
        written = written[..length];
        if (written.SequenceEqual(text))
        {
            return true;
        }

        ReadOnlySpan<byte> ours = Significant(written, stackalloc byte[Longest]);
        ReadOnlySpan<byte> theirs = text.Length > Longest ? default : Significant(text, stackalloc byte[Longest]);

        // 1e3 may come back as 1000, but 1.0 not as 1.
        return !theirs.IsEmpty && ours.StartsWith(theirs) && !ours[theirs.Length..].ContainsAnyExcept((byte)'0');
    }

    /// <summary>The digits before any exponent, from the first that is not zero.</summary>
    private static ReadOnlySpan<byte> Significant(scoped ReadOnlySpan<byte> text, Span<byte> digits)
    {
        int count = 0;
        foreach (byte character in text.IndexOfAny("eE"u8) is >= 0 and int exponent ? text[..exponent] : text)
        {
            if (character is > (byte)'0' and <= (byte)'9' || (character == '0' && count > 0))
            {
                digits[count++] = character;
            }
        }

        return digits[..count];
    }
}
