using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Finds the decimal number with the fewest digits that reads back as a binary one, and of those the nearest, by
/// Giulietti's Schubfach method. A power of ten is chosen such that the interval which rounds to the number holds at least
/// one of its multiples, and at most one multiple of the next power. That leaves four candidates.
/// </summary>
internal static class ShortestDigits
{
    /// <summary>Gives digits, which may end in zeros, for <paramref name="significand"/> × 2^<paramref name="exponent"/>.</summary>
    /// <param name="significand">Not zero.</param>
    /// <param name="exponent">In the range of a double.</param>
    /// <param name="isLopsided">Whether the next lower number is only half as far away as the next higher, as at a power of two.</param>
    /// <param name="scale">The power of ten that the digits count.</param>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ulong Find(ulong significand, int exponent, bool isLopsided, out int scale)
    {
        // Logarithms in fixed point, which are exact enough for these exponents.
        const int Log10Of2 = 1_262_611, Log10OfFourThirds = 524_031, Log2Of10 = 1_741_647;
        scale = ((exponent * Log10Of2) - (isLopsided ? Log10OfFourThirds : 0)) >> 22;
        int shift = exponent + ((-scale * Log2Of10) >> 19) + 1;
        ReadOnlySpan<ulong> power = PowersOfTen.Halves.Slice(2 * (-scale - PowersOfTen.Lowest), 2);
        (ulong high, ulong low) = (power[0], power[1]);

        // All three count quarters of the power of ten. An end of the interval reads back only as an even significand.
        ulong quarters = 4 * significand;
        ulong isOdd = significand & 1;
        ulong least = Multiply(high, low, (quarters - (isLopsided ? 1UL : 2UL)) << shift) + isOdd;
        ulong exact = Multiply(high, low, quarters << shift);
        ulong most = Multiply(high, low, (quarters + 2) << shift) - isOdd;

        // The choices are made by arithmetic, since no branch predictor can guess them.
        ulong below = exact / 4;
        ulong nearest = (exact + 1 + (below & 1)) / 4;
        nearest += OneIfLess(4 * nearest, least) - OneIfLess(most, 4 * nearest);
        ulong rounder = most / 40 * 10;
        ulong keepsNearest = 0 - OneIfLess(4 * rounder, least);
        return rounder ^ ((rounder ^ nearest) & keepsNearest);
    }

    /// <summary>Both numbers are below 2⁶³.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong OneIfLess(ulong left, ulong right) => (left - right) >> 63;

    /// <summary>The whole part of a product with a fraction of 128 bits, made odd if it is not all of it, so that comparisons with even numbers stay exact.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Multiply(ulong high, ulong low, ulong factor)
    {
        ulong carried = Math.BigMul(low, factor, out _);
        ulong whole = Math.BigMul(high, factor, out _);
        ulong fraction = (high * factor) + carried;

        // The power was rounded up, which can add a unit to the fraction.
        return (whole + (fraction < carried ? 1UL : 0UL)) | (fraction > 1 ? 1UL : 0UL);
    }
}
