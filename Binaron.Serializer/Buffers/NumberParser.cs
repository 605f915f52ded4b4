using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Parses the common numbers of JSON's grammar, to exactly the values that the base library gives. Each method
/// returns the length of the number that starts the text, or 0 to decline it.
/// Invariant: no byte at or after <c>available</c> is read.
/// </summary>
internal static class NumberParser
{
    /// <summary>Any number of this many digits fits 64 bits.</summary>
    private const int SafeDigits = 19;

    private const int SmallestPower = -96;
    private const int PowerCount = 192;

    private static ReadOnlySpan<uint> Powers => [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

    /// <summary>Parses any number of JSON's grammar. One that is too large gives an infinity.</summary>
    public static double ParseDouble(ReadOnlySpan<byte> number) =>
        Read(ref MemoryMarshal.GetReference(number), number.Length, out double value) == number.Length
            ? value
            : double.Parse(number, NumberStyles.Float, CultureInfo.InvariantCulture);

    /// <summary>Reads the integer part of a number that has no sign.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out ulong value)
    {
        value = 0;
        nint length = ReadDigits(ref text, 0, available, ref value);
        return length > SafeDigits || (length > 1 && text == '0') ? 0 : length;
    }

    /// <summary>Reads the integer part of a number.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out long value)
    {
        nint sign = available > 0 && text == '-' ? 1 : 0;
        nint length = Read(ref Raw.At(ref text, sign), available - sign, out ulong size);
        value = ((long)size ^ -sign) + sign;
        return length == 0 || size - (ulong)sign > long.MaxValue ? 0 : length + sign;
    }

    /// <summary>Reads a number up to any exponent.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out decimal value)
    {
        nint length = ReadSignificand(ref text, available, out ulong digits, out int scale);
        value = length == 0 ? default : new decimal((int)digits, (int)(digits >> 32), 0, text == '-', (byte)scale);
        return length;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out float value)
    {
        // Rounding twice differs from rounding once only from a double midway between two floats.
        nint length = Read(ref text, available, out double wide);
        value = (float)wide;
        return (BitConverter.DoubleToUInt64Bits(wide) & 0x1FFFFFFF) != 0x10000000 && (float.IsNormal(value) || wide == 0) ? length : 0;
    }

    public static nint Read(ref byte text, nint available, out double value)
    {
        value = 0;
        nint length = ReadSignificand(ref text, available, out ulong digits, out int scale);
        if (length == 0)
        {
            return 0;
        }

        int power = -scale;
        if (length + 1 < available && (Raw.At(ref text, length) | 0x20) == 'e')
        {
            byte sign = Raw.At(ref text, length + 1);
            nint start = length + (sign is (byte)'-' or (byte)'+' ? 2 : 1);
            ulong exponent = 0;
            length = ReadDigits(ref text, start, available, ref exponent);
            if (length - start is 0 or > 3)
            {
                return 0;
            }

            power += sign == '-' ? -(int)exponent : (int)exponent;
        }

        ulong bits = digits == 0 ? 0 : Round(digits, power);
        value = BitConverter.UInt64BitsToDouble(bits | (text == '-' ? 1UL << 63 : 0));
        return bits != 0 || digits == 0 ? length : 0;
    }

    /// <summary>How many of the bytes, from the lowest, are below 10.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int CountDigits(ulong digits) => BitOperations.TrailingZeroCount(((digits + 0x7676767676767676) | digits) & 0x8080808080808080) >> 3;

    /// <summary>The number whose eight digits are the bytes, with the first in the lowest.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint Join(ulong digits)
    {
        ulong pairs = ((digits * ((10 << 8) + 1)) >> 8) & 0x00FF00FF00FF00FF;
        ulong fours = ((pairs * ((100 << 16) + 1)) >> 16) & 0x0000FFFF0000FFFF;
        return (uint)((fours * ((10_000UL << 32) + 1)) >> 32);
    }

    /// <summary>The bits of the double nearest to <paramref name="digits"/> times a power of ten, or 0 if 64 bits cannot tell.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Round(ulong digits, int power)
    {
        if ((uint)(power - SmallestPower) >= PowerCount)
        {
            return 0;
        }

        // The true product is at least this one and less than two units above it, so it rounds alike unless a tie lies between.
        int shift = BitOperations.LeadingZeroCount(digits);
        ulong product = Math.BigMul(digits << shift, PowersOfTen.Leading(power), out _);
        int dropped = 10 + (int)(product >> 63);
        ulong half = 1UL << (dropped - 1);
        if (((product + 1) & ((2 * half) - 2)) == half)
        {
            return 0;
        }

        // 217,706 / 65,536 is log2(10). The significand's leading bit, and any carry from rounding, add to the exponent.
        long exponent = ((217_706 * power) >> 16) + dropped - shift + 1075;
        return (ulong)(exponent << 52) + (((product >> (dropped - 1)) + 1) >> 1);
    }

    /// <summary>Reads a sign, an integer and a fraction, of which <paramref name="scale"/> is the length.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadSignificand(ref byte text, nint available, out ulong digits, out int scale)
    {
        scale = 0;
        nint sign = available > 0 && text == '-' ? 1 : 0;
        nint whole = Read(ref Raw.At(ref text, sign), available - sign, out digits);
        nint point = sign + whole;
        if (whole == 0 || point == available || Raw.At(ref text, point) != '.')
        {
            return whole == 0 ? 0 : point;
        }

        nint room = digits == 0 ? SafeDigits : SafeDigits - whole;
        nint end = ReadDigits(ref text, point + 1, available, ref digits);
        scale = (int)(end - point - 1);
        return scale == 0 || scale > room ? 0 : end;
    }

    /// <summary>Appends digits to <paramref name="value"/>, which may wrap around, and returns where they end or have become too many.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadDigits(ref byte text, nint index, nint available, ref ulong value)
    {
        while (available - index >= 8)
        {
            ulong digits = Raw.Load<ulong>(ref text, index) ^ 0x3030303030303030;
            int count = CountDigits(digits);
            if (count == 0)
            {
                return index;
            }

            value = (value * Powers[count]) + Join(digits << (64 - (8 * count)));
            index += count;
            if (count < 8 || index > 3 * SafeDigits)
            {
                return index;
            }
        }

        for (; index < available && (uint)(Raw.At(ref text, index) - '0') is < 10 and uint digit; index++)
        {
            value = (value * 10) + digit;
        }

        return index;
    }
}
