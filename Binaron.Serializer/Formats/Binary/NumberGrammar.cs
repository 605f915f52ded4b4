namespace Binaron.Serializer.Formats.Binary;

/// <summary>Checks the text of a number token, which follows JSON's grammar.</summary>
internal static class NumberGrammar
{
    /// <summary>The number of digits before any exponent, or 0 if the text is not a number.</summary>
    public static int Digits(ReadOnlySpan<byte> text)
    {
        Take(ref text, "-"u8);
        int digits = Take(ref text, "0"u8) ? 1 : TakeDigits(ref text);
        int fraction = Take(ref text, "."u8) ? TakeDigits(ref text) : -1;
        bool hasExponent = Take(ref text, "eE"u8);
        if (hasExponent)
        {
            Take(ref text, "+-"u8);
        }

        return digits > 0 && fraction != 0 && (!hasExponent || TakeDigits(ref text) > 0) && text.IsEmpty ? digits + Math.Max(fraction, 0) : 0;
    }

    private static bool Take(ref ReadOnlySpan<byte> text, ReadOnlySpan<byte> anyOf)
    {
        bool isThere = !text.IsEmpty && anyOf.Contains(text[0]);
        text = text[(isThere ? 1 : 0)..];
        return isThere;
    }

    private static int TakeDigits(ref ReadOnlySpan<byte> text)
    {
        int count = text.IndexOfAnyExceptInRange((byte)'0', (byte)'9') is >= 0 and var end ? end : text.Length;
        text = text[count..];
        return count;
    }
}
