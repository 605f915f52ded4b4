using System.Buffers;
using System.Buffers.Text;
using System.Globalization;
using System.Numerics;
using System.Text;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Reads the text of a number. A result of <see cref="ScalarKind.None"/> means that it does not fit.</summary>
internal static class NumberText
{
    private const NumberStyles Style = NumberStyles.AllowLeadingSign | NumberStyles.AllowDecimalPoint | NumberStyles.AllowExponent;

    /// <summary>Every number of this many digits, in the range of a decimal, survives a double.</summary>
    private const int SafeDigits = 15;
    private const int DecimalDigits = 29;
    private const int Int128Digits = 39;
    private const int ShortText = 64;

    /// <summary>The most zeros that an exponent may add to a <see cref="BigInteger"/>, which keeps its size in proportion to its text.</summary>
    private const int MostAddedZeros = 1000;

    /// <summary>Converts text in JSON's grammar: exactly for an integer target, and rounded for a fractional one.</summary>
    public static Scalar Parse(scoped ReadOnlySpan<byte> text, ScalarKind target, int maxDigits)
    {
        if (NumberFit.IsFractional(target))
        {
            return Round(text, target);
        }

        if (TryParseInt64(text, out long small))
        {
            return NumberFit.FromInteger<Int128>(small, target);
        }

        return ToInteger(text, target == ScalarKind.BigInteger ? maxDigits : Int128Digits) is { } large ? NumberFit.FromInteger(large, target) : default;
    }

    /// <summary>As <see cref="Parse"/>, for a string that may hold a number or the name of a non-finite one.</summary>
    public static Scalar ParseQuoted(scoped ReadOnlySpan<char> text, ScalarKind target, int maxDigits)
    {
        if (text is "NaN" or "Infinity" or "-Infinity")
        {
            return NumberFit.FromDouble(double.Parse(text, CultureInfo.InvariantCulture), target);
        }

        if (text.Length - text.CountAny('+', '-', '.', 'e', 'E') > maxDigits)
        {
            return default;
        }

        Span<byte> ascii = text.Length <= ShortText ? stackalloc byte[ShortText] : new byte[text.Length];
        ascii = ascii[..text.Length];
        bool isNumber = Ascii.FromUtf16(text, ascii, out _) == OperationStatus.Done
            && ascii is [.., >= (byte)'0' and <= (byte)'9']
            && double.TryParse(ascii, Style, CultureInfo.InvariantCulture, out _);
        return isNumber ? Parse(ascii, target, maxDigits) : default;
    }

    /// <summary>Rounds to a fractional kind. Overflow does not fit.</summary>
    public static Scalar Round(scoped ReadOnlySpan<byte> text, ScalarKind target) => target switch
    {
        ScalarKind.Half => Round<Half>(text, target),
        ScalarKind.Single => Round<float>(text, target),
        ScalarKind.Double => Round<double>(text, target),
        _ => Round<decimal>(text, target),
    };

    /// <summary>The value of an untyped read, or null if no type holds it.</summary>
    public static object? Box(scoped ReadOnlySpan<byte> text, int maxDigits)
    {
        if (text.IndexOfAny(".eE"u8) < 0)
        {
            return TryParseInt64(text, out long small) ? small : (object?)ToInteger(text, maxDigits);
        }

        double rounded = NumberParser.ParseDouble(text);
        if (text.Length - (text[0] == '-' ? 2 : 1) > SafeDigits && new Parts(text) is { Precision: > SafeDigits } parts && !parts.IsNearest(rounded))
        {
            // Rounding drops digits from the end and so lowers the scale: a decimal that kept them all is exact.
            if (parts.Count <= DecimalDigits && decimal.TryParse(text, Style, CultureInfo.InvariantCulture, out decimal exact) && exact.Scale >= -parts.Exponent
                && !Prints(rounded, parts, "R") && !Prints(rounded, parts, $"E{Math.Min(parts.Precision, ShortText) - 1}"))
            {
                return exact;
            }
        }

        return double.IsFinite(rounded) ? rounded : null;
    }

    /// <summary>Whether a double's text in some format has the digits of the number that was rounded to it.</summary>
    private static bool Prints(double rounded, scoped in Parts number, string format)
    {
        Span<byte> text = stackalloc byte[2 * ShortText];
        rounded.TryFormat(text, out int length, format, CultureInfo.InvariantCulture);
        var printed = new Parts(text[..length]);

        // In an object slot, a whole double is written with ".0".
        int precision = printed.Precision + (text[..length].ContainsAny(".E"u8) ? 0 : 1);
        return printed.Significand == number.Significand && printed.Exponent == number.Exponent && precision >= Math.Min(number.Precision, ShortText);
    }

    private static bool TryParseInt64(ReadOnlySpan<byte> text, out long value) => Utf8Parser.TryParse(text, out value, out int length) && length == text.Length;

    private static Scalar Round<T>(scoped ReadOnlySpan<byte> text, ScalarKind target)
        where T : struct, INumberBase<T> =>
        T.TryParse(text, Style, CultureInfo.InvariantCulture, out T value) && T.IsFinite(value) ? Scalar.From(target, value) : default;

    private static BigInteger? ToInteger(ReadOnlySpan<byte> text, int maxDigits)
    {
        var parts = new Parts(text);
        if (parts.Digits.IsEmpty)
        {
            return BigInteger.Zero;
        }

        if (parts.Exponent < 0 || parts.Exponent > text.Length + MostAddedZeros || parts.Count + parts.Exponent > maxDigits)
        {
            return null;
        }

        string digits = Encoding.ASCII.GetString(parts.Digits).Replace(".", "", StringComparison.Ordinal);
        BigInteger magnitude = BigInteger.Parse(digits, CultureInfo.InvariantCulture) * BigInteger.Pow(10, (int)parts.Exponent);
        return text[0] == '-' ? -magnitude : magnitude;
    }

    /// <summary>A number's magnitude as <see cref="Digits"/> times ten to the <see cref="Exponent"/>.</summary>
    private readonly ref struct Parts
    {
        public Parts(ReadOnlySpan<byte> text)
        {
            int mark = text.IndexOfAny((byte)'e', (byte)'E');
            if (mark >= 0)
            {
                ReadOnlySpan<byte> power = text[(mark + 1)..];
                Exponent = int.TryParse(power, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out int written) ? written
                    : power[0] == '-' ? int.MinValue : int.MaxValue;
                text = text[..mark];
            }

            int first = text.IndexOfAnyInRange((byte)'1', (byte)'9');
            if (first >= 0)
            {
                int end = text.LastIndexOfAnyInRange((byte)'1', (byte)'9') + 1;
                int point = text.IndexOf((byte)'.') is >= 0 and var index ? index : text.Length;
                Digits = text[first..end];
                Count = Digits.Length - (point > first && point < end ? 1 : 0);
                Precision = text.Length - first - (point > first && point < text.Length ? 1 : 0);
                Exponent += point >= end ? point - end : point + 1 - end;
            }
        }

        /// <summary>From the first to the last digit that is not zero, with any point between them. Empty for zero.</summary>
        public ReadOnlySpan<byte> Digits { get; }

        /// <summary>The number of <see cref="Digits"/>, without the point.</summary>
        public int Count { get; }

        /// <summary>The number of significant digits as written, trailing zeros included.</summary>
        public int Precision { get; }

        public long Exponent { get; }

        /// <summary>The <see cref="Digits"/> as an integer, or zero if they are more than a decimal has.</summary>
        public UInt128 Significand
        {
            get
            {
                UInt128 value = 0;
                foreach (byte digit in Count <= DecimalDigits ? Digits : [])
                {
                    value = digit == '.' ? value : (value * 10) + (uint)(digit - '0');
                }

                return value;
            }
        }

        /// <summary>
        /// True if no number of this <see cref="Precision"/> is nearer to the double, which therefore prints as this one. False says
        /// nothing. It settles the long fractions that programs write for doubles without printing them.
        /// </summary>
        public bool IsNearest(double value)
        {
            const int MantissaBits = 52;
            const int MostPlaces = 27;
            const int MostDigits = 19;
            long places = Precision - Count - Exponent;
            ulong bits = BitConverter.DoubleToUInt64Bits(Math.Abs(value));
            long shift = 1023 + MantissaBits - (long)(bits >> MantissaBits) - places;
            if (Precision > MostDigits || places is < 0 or > MostPlaces || shift is < 1 or > 127)
            {
                return false;
            }

            // The double times ten to the places is its mantissa times five to the places, shifted.
            ulong written = 0, fives = 1;
            foreach (byte digit in Digits)
            {
                written = digit == '.' ? written : (written * 10) + (uint)(digit - '0');
            }

            for (int i = 0; i < places; i++)
            {
                fives *= 5;
            }

            for (int i = Count; i < Precision; i++)
            {
                written *= 10;
            }

            UInt128 scaled = Math.BigMul((bits & ((1UL << MantissaBits) - 1)) | (1UL << MantissaBits), fives);
            return ((scaled >> (int)(shift - 1)) + 1) >> 1 == written;
        }
    }
}
