using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Writes finite floats and doubles in the base library's shortest form, and returns their length.
/// Invariant: the target has <see cref="NumberFormatter.Room"/> bytes, any of which may be overwritten.
/// </summary>
internal static class FloatFormatter
{
    private const int FloatDigits = 9;
    private const int DoubleDigits = 17;
    private const uint EightDigits = 100_000_000;
    private const ulong Zeros = 0x3030303030303030;

    private static ReadOnlySpan<ulong> Tens =>
    [
        1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000, 100_000_000_000, 1_000_000_000_000,
        10_000_000_000_000, 100_000_000_000_000, 1_000_000_000_000_000, 10_000_000_000_000_000, 100_000_000_000_000_000,
    ];

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Write(ref byte target, float value) => Write(ref target, BitConverter.SingleToUInt32Bits(value), fractionBits: 23, exponentBits: 8, FloatDigits);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Write(ref byte target, double value) => Write(ref target, BitConverter.DoubleToUInt64Bits(value), fractionBits: 52, exponentBits: 11, DoubleDigits);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Write(ref byte target, ulong bits, int fractionBits, int exponentBits, int mostDigits)
    {
        ulong fraction = bits & ((1UL << fractionBits) - 1);
        int biased = (int)(bits >> fractionBits) & ((1 << exponentBits) - 1);
        int sign = (int)(bits >> (fractionBits + exponentBits));
        target = (byte)'-';
        target = ref Raw.At(ref target, sign);
        ulong significand = fraction | (1UL << fractionBits);
        if (biased == 0)
        {
            if (fraction == 0)
            {
                target = (byte)'0';
                return sign + 1;
            }

            (significand, biased) = (fraction, 1);
        }

        int bias = (1 << (exponentBits - 1)) - 1 + fractionBits;
        ulong digits = ShortestDigits.Find(significand, biased - bias, isLopsided: fraction == 0 && biased > 1, out int scale);
        return sign + WriteDigits(ref target, digits, scale, mostDigits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteDigits(ref byte target, ulong digits, int scale, int mostDigits)
    {
        // Padded to the full length, the digits are one and then one or two groups of eight.
        int length = (BitOperations.Log2(digits) * 1233 >> 12) + 1;
        length += digits >= Tens[length] ? 1 : 0;
        digits *= Tens[mostDigits - length];
        ulong firstNine = mostDigits == FloatDigits ? digits : digits / EightDigits;
        uint first = (uint)firstNine / EightDigits;
        ulong middle = NumberFormatter.Spread((uint)firstNine - (first * EightDigits));
        ulong last = mostDigits == FloatDigits ? 0 : NumberFormatter.Spread((uint)(digits - (firstNine * EightDigits)));
        int count = last == 0 ? FloatDigits - (BitOperations.LeadingZeroCount(middle) >> 3) : DoubleDigits - (BitOperations.LeadingZeroCount(last) >> 3);
        Vector128<byte> rest = Vector128.Create(middle | Zeros, last | Zeros).AsByte();
        byte lead = (byte)('0' + first);

        int whole = length + scale;
        if (whole > mostDigits || whole < -3)
        {
            target = lead;
            Raw.At(ref target, 1) = (byte)'.';
            Raw.Store(ref target, 2, rest);
            int mantissa = count == 1 ? 1 : count + 1;
            return mantissa + WriteExponent(ref Raw.At(ref target, mantissa), whole - 1);
        }

        if (whole <= 0)
        {
            Raw.Store(ref target, 0, Zeros - (('0' - '.') << 8));
            Raw.At(ref target, 2 - whole) = lead;
            Raw.Store(ref target, 3 - whole, rest);
            return 2 - whole + count;
        }

        target = lead;
        Raw.Store(ref target, 1, rest);
        Raw.At(ref target, whole) = (byte)'.';
        Raw.Store(ref target, whole + 1, Vector128.ShuffleNative(rest, Vector128<byte>.Indices + Vector128.Create((byte)(whole - 1))));
        return count <= whole ? whole : count + 1;
    }

    /// <summary>Writes <c>E+dd</c>, with a third digit if need be.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteExponent(ref byte target, int exponent)
    {
        (uint hundreds, uint rest) = Math.DivRem((uint)Math.Abs(exponent), 100);
        target = (byte)'E';
        Raw.At(ref target, 1) = (byte)(exponent < 0 ? '-' : '+');
        Raw.At(ref target, 2) = (byte)('0' + hundreds);
        int length = hundreds == 0 ? 4 : 5;
        Raw.Store(ref target, length - 2, NumberFormatter.Pair(rest));
        return length;
    }
}
