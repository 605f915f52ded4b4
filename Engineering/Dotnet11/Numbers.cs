using System.Globalization;
using System.Numerics;

public record Measured<T>(T Value, T? Spare, T[] Series, Dictionary<T, int> Counts)
    where T : struct;

/// <summary>The floating-point types that .NET 11 adds.</summary>
static class Numbers
{
    public static void Run()
    {
        Run<BFloat16>();
        Run<Decimal32>();
        Run<Decimal64>();
        Run<Decimal128>();

        const string Digits = "1234567890.123456789012345678901230";
        Check.Equal("all digits and the exponent", Digits, () => BinaronConvert.ToJson(BinaronConvert.FromJson<Decimal128>(Digits)));
        Check.Equal("from a decimal", "1.50", () => BinaronConvert.ToJson(BinaronConvert.Deserialize<Decimal64>(BinaronConvert.SerializeToBytes(1.50m))));
        Check.Equal("to a float", 1.5f, () => BinaronConvert.Deserialize<float>(BinaronConvert.SerializeToBytes((BFloat16)1.5f)));
        Check.Refused("an integer that is not held", "BFloat16", () => BinaronConvert.Deserialize<BFloat16>(BinaronConvert.SerializeToBytes(257)));
        Check.Refused("too large", "Decimal32", () => BinaronConvert.FromJson<Decimal32>("1e200"));
    }

    private static void Run<T>()
        where T : struct, IFloatingPointIeee754<T>, IMinMaxValue<T>
    {
        T[] series =
        [
            T.Zero, T.NegativeZero, T.One, T.Pi, T.Epsilon, T.MinValue, T.MaxValue, T.NaN, T.PositiveInfinity, T.NegativeInfinity,
            .. new[] { "1.50", "-0.00", "1E+3", "100", "1E-20", "1E+30" }.Select(text => T.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture)),
        ];
        foreach (T value in series)
        {
            Check.RoundTrips($"{typeof(T).Name} {value}", new Measured<T>(value, value, [value], new() { [value] = 1 }), Show);
        }

        Check.RoundTrips($"{typeof(T).Name}, packed", new Measured<T>(T.One, null, series, []), Show, new() { PackStructs = true });

        static object Show(Measured<T> measured) => $"{measured.Value} {measured.Spare} {string.Join(' ', measured.Series)} {string.Join(' ', measured.Counts)}";
    }
}
