using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Writes numbers as the base library does for the invariant culture, and returns their length.
/// Invariant: the target has <see cref="Room"/> bytes, any of which may be overwritten.
/// </summary>
internal static class NumberFormatter
{
    public const int Room = 64;

    private const uint EightDigits = 100_000_000;
    private const ulong Zeros = 0x3030303030303030;

    private static ReadOnlySpan<byte> Pairs =>
        "0001020304050607080910111213141516171819202122232425262728293031323334353637383940414243444546474849"u8 +
        "5051525354555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899"u8;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Write(ref byte target, long value)
    {
        target = (byte)'-';
        int sign = (int)(value >>> 63);
        return sign + Write(ref Raw.At(ref target, sign), (ulong)((value ^ (value >> 63)) + sign));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Write(ref byte target, ulong value)
    {
        if (value < EightDigits)
        {
            return WriteShort(ref target, (uint)value);
        }

        ulong upper = value / EightDigits;
        int length = upper < 100 ? WriteTiny(ref target, (uint)upper) : WriteUpper(ref target, upper);
        Raw.Store(ref target, length, Spread((uint)(value - (upper * EightDigits))) | Zeros);
        return length + 8;
    }

    public static int Write(ref byte target, decimal value)
    {
        DecimalBits bits = Unsafe.BitCast<decimal, DecimalBits>(value);
        int scale = (byte)(bits.Flags >> 16);
        int sign = bits.Flags >>> 31;
        if (bits.High != 0 || (bits.Low == 0 && sign != 0))
        {
            return WriteAny(ref target, value);
        }

        target = (byte)'-';
        ref byte digits = ref Raw.At(ref target, sign);
        return sign + (scale <= 8 ? WriteScaled(ref digits, bits.Low, scale) : WriteLongFraction(ref digits, bits.Low, scale));
    }

    /// <summary>Writes a finite value.</summary>
    public static int Write(ref byte target, double value)
    {
        // No two numbers of up to 15 digits are the same double, so one that reads back is the shortest text.
        const double Unit = 1e6;
        double size = Math.Abs(value);
        if (size is >= 1e-4 and < 1e9)
        {
            long units = double.ConvertToIntegerNative<long>((size * Unit) + 0.5);
            if (units / Unit == size)
            {
                target = (byte)'-';
                int sign = value < 0 ? 1 : 0;
                int length = sign + WriteScaled(ref Raw.At(ref target, sign), (ulong)units, 6);
                int zeros = BitOperations.LeadingZeroCount((Raw.Load<ulong>(ref target, length - 8) ^ Zeros) | 1) / 8;
                return length - (zeros == 6 ? 7 : zeros);
            }
        }

        return FloatFormatter.Write(ref target, value);
    }

    public static int WriteAny<T>(ref byte target, T value, ReadOnlySpan<char> format = default)
        where T : IUtf8SpanFormattable
    {
        value.TryFormat(Raw.Span(ref target, Room), out int length, format, CultureInfo.InvariantCulture);
        return length;
    }

    /// <summary>The eight digits of a number below 10⁸, one to a byte, with the first in the lowest.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ulong Spread(uint value)
    {
        // Each step divides all lanes at once, by a multiplication that is exact in their range.
        uint upper = value / 10_000;
        ulong fours = upper | ((ulong)(value - (upper * 10_000)) << 32);
        ulong hundreds = ((fours * 10_486) >> 20) & 0x0000007F0000007F;
        ulong pairs = hundreds | ((fours - (hundreds * 100)) << 16);
        ulong tens = ((pairs * 103) >> 10) & 0x000F000F000F000F;
        return tens | ((pairs - (tens * 10)) << 8);
    }

    /// <summary>The two characters of a number below 100.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ushort Pair(uint value) => Raw.Load<ushort>(ref MemoryMarshal.GetReference(Pairs), (nint)(2 * value));

    /// <summary>Writes a number below 100.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int WriteTiny(ref byte target, uint value)
    {
        int unused = (int)((value - 10) >> 31);
        Raw.Store(ref target, 0, (ushort)(Pair(value) >> (8 * unused)));
        return 2 - unused;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteShort(ref byte target, uint value)
    {
        if (value < 100)
        {
            return WriteTiny(ref target, value);
        }

        ulong digits = Spread(value);
        int unused = BitOperations.TrailingZeroCount(digits) & 56;
        Raw.Store(ref target, 0, (digits | Zeros) >> unused);
        return 8 - (unused >> 3);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int WriteUpper(ref byte target, ulong value) => Write(ref target, value);

    /// <summary>Writes <paramref name="units"/> with a point before its last <paramref name="scale"/> digits, at most eight.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteScaled(ref byte target, ulong units, int scale)
    {
        int length = Write(ref target, units);
        if (scale == 0)
        {
            return length;
        }

        if (length <= scale)
        {
            target = (byte)'0';
            length = scale + 1;
        }

        Raw.At(ref target, length - scale) = (byte)'.';
        Raw.Store(ref target, length - scale + 1, (Spread((uint)(units % EightDigits)) | Zeros) >> (64 - (8 * scale)));
        return length + 1;
    }

    /// <summary>As <see cref="WriteScaled"/>, for any scale.</summary>
    private static int WriteLongFraction(ref byte target, ulong units, int scale)
    {
        Span<byte> text = Raw.Span(ref target, Room - 1);
        int length = Write(ref target, units);
        int whole = Math.Max(length - scale, 0);
        int total = Math.Max(whole, 1) + 1 + scale;
        int fraction = total - (length - whole);
        text[whole..length].CopyTo(text[fraction..]);
        if (whole == 0)
        {
            text[..fraction].Fill((byte)'0');
        }

        text[total - scale - 1] = (byte)'.';
        return total;
    }

    /// <summary>The layout of <see cref="decimal"/>, which interop with the OLE type fixes.</summary>
    private readonly record struct DecimalBits(int Flags, uint High, ulong Low);
}
