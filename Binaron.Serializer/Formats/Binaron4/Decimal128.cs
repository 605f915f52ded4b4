namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>An IEEE 754 decimal128 with a binary coefficient, laid out as version 4 has it: the high half first.</summary>
internal readonly struct Decimal128
{
    private const int ExponentBias = 6176;
    private const int ExponentShift = 49;
    private const int ExponentMask = 0x3FFF;
    private const int LargestScale = 28;

    /// <summary>The coefficient's bits above the 96 that a <see cref="decimal"/> has.</summary>
    private const ulong WideCoefficient = ((1UL << ExponentShift) - 1) & ~(ulong)uint.MaxValue;

    private readonly ulong _high;
    private readonly ulong _low;

    public Decimal128(decimal value)
    {
        Span<int> bits = stackalloc int[4];
        _ = decimal.GetBits(value, bits);
        _high = (decimal.IsNegative(value) ? 1UL << 63 : 0) | ((ulong)(ExponentBias - value.Scale) << ExponentShift) | (uint)bits[2];
        _low = ((ulong)(uint)bits[1] << 32) | (uint)bits[0];
    }

    /// <summary>False unless the coefficient and the exponent are those of a <see cref="decimal"/>, which rules out infinities and NaN.</summary>
    public bool TryGetDecimal(out decimal value)
    {
        int scale = ExponentBias - ((int)(_high >> ExponentShift) & ExponentMask);
        bool fits = (uint)scale <= LargestScale && (_high & WideCoefficient) == 0;
        value = fits ? new decimal((int)_low, (int)(_low >> 32), (int)_high, (long)_high < 0, (byte)scale) : default;
        return fits;
    }
}
