using System.Globalization;
using System.Numerics;

namespace Binaron.Serializer.Tests.Scalars;

public class NumberFitTests
{
    private static readonly BigInteger[] Edges =
    [
        .. new[] { 0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63, 64, 96, 127, 128, 1024 }
            .SelectMany(bit => new[] { -1, 0, 1 }.Select(step => (BigInteger.One << bit) + step))
            .SelectMany(value => new[] { value, -value }),
    ];

    public static TheoryData<WireFormat> Formats => Trip.Formats;

    public static TheoryData<string, object> Untyped => new()
    {
        { "1", 1L },
        { "-9223372036854775808", long.MinValue },
        { "9223372036854775808", (BigInteger)long.MaxValue + 1 },
        { "1.0", 1d },
        { "1e2", 100d },
        { "0.12345678901234567", 0.12345678901234567m },
        { "0.000000000000000000125", 1.25e-19 },
        { "0.123456789012345678", 0.123456789012345678m },
        { "-1234567890123456789.50", -1234567890123456789.50m },
        { "1.234567890123456789e5", 123456.7890123456789m },
        { "1.234567890123456789e-20", 1.234567890123456789e-20 },
        { "1.234567890123456789e40", 1.234567890123456789e40 },
        { "3.14159265358979323846264338327950288", Math.PI },
        { "\"1\"", "1" },
    };

    [Theory, MemberData(nameof(Formats))]
    public void A_whole_number_fits_exactly_the_integer_types_that_hold_it(WireFormat format)
    {
        Matrix<sbyte>(format);
        Matrix<byte>(format);
        Matrix<short>(format);
        Matrix<ushort>(format);
        Matrix<int>(format);
        Matrix<uint>(format);
        Matrix<long>(format);
        Matrix<ulong>(format);
        Matrix<Int128>(format);
        Matrix<UInt128>(format);
        Matrix<BigInteger>(format);
    }

    [Fact]
    public void A_binary_integer_fits_a_fractional_type_only_exactly()
    {
        Matrix<Half>(WireFormat.Binary);
        Matrix<float>(WireFormat.Binary);
        Matrix<double>(WireFormat.Binary);
        Matrix<decimal>(WireFormat.Binary);
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_fractional_type_fits_an_integer_when_it_is_whole(WireFormat format)
    {
        Assert.All(new object[] { (Half)3, 3f, 3d, 3.00m }, three => Assert.Equal(3, Trip.As<int>(three, format)));
        Assert.Equal(0u, Trip.As<uint>(-0d, format));
        Assert.Equal(DayOfWeek.Tuesday, Trip.As<DayOfWeek>(2d, format));
        Assert.All(new object[] { (Half)0.5, 0.5f, 1e-300, 0.5m, double.NaN, float.PositiveInfinity, 9223372036854775808d }, value => Trip.Mismatch<long>(value, format));
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_fractional_number_is_rounded_as_its_shortest_text_would_be(WireFormat format)
    {
        Assert.Equal(0.1f, Trip.As<float>(0.1, format));
        Assert.Equal((Half)0.1, Trip.As<Half>(0.1f, format));
        Assert.Equal(0.1m, Trip.As<decimal>(0.1f, format));
        Assert.Equal(0.1m, Trip.As<decimal>((Half)0.1, format));
        Assert.Equal(0.30000000000000004m, Trip.As<decimal>(0.1 + 0.2, format));
        Assert.Equal(0.3333333333333333, Trip.As<double>(1m / 3, format));
        Assert.Equal(-7.922816251426434e28, Trip.As<double>(decimal.MinValue, format));
        Assert.Equal(float.NaN, Trip.As<float>(double.NaN, format));
        Assert.Equal(Half.NegativeInfinity, Trip.As<Half>(double.NegativeInfinity, format));
        Trip.Mismatch<float>(1e39, format);
        Trip.Mismatch<Half>(70000f, format);
        Trip.Mismatch<decimal>(1e29, format);
        Trip.Mismatch<decimal>(double.NaN, format);
    }

    [Fact]
    public void A_wider_binary_type_takes_the_exact_value()
    {
        Assert.Equal(0.1f, Trip.As<double>(0.1f));
        Assert.Equal((float)(Half)0.1, Trip.As<float>((Half)0.1));
    }

    [Theory]
    [InlineData("1.0", 1)]
    [InlineData("1e2", 100)]
    [InlineData("-12.50E+1", -125)]
    [InlineData("1200e-2", 12)]
    [InlineData("0.005e3", 5)]
    [InlineData("-0", 0)]
    [InlineData("0e99999999999", 0)]
    [InlineData("\"42\"", 42)]
    [InlineData("\"+007\"", 7)]
    [InlineData("\"-4.0e1\"", -40)]
    public void A_JSON_number_fits_an_integer_however_it_is_spelled(string json, int expected) => Assert.Equal(expected, BinaronConvert.FromJson<int>(json));

    [Theory]
    [InlineData("1.5")]
    [InlineData("1e-1")]
    [InlineData("1.000000000000000000000000000000000000000000000001")]
    [InlineData("1e999999999")]
    [InlineData("1e99999999999")]
    [InlineData("1e-99999999999")]
    [InlineData("\"\"")]
    [InlineData("\" 1\"")]
    [InlineData("\"1 \"")]
    [InlineData("\"0x10\"")]
    [InlineData("\"1e\"")]
    [InlineData("\"１\"")]
    [InlineData("\"NaN\"")]
    [InlineData("true")]
    [InlineData("null")]
    [InlineData("[1]")]
    [InlineData("{}")]
    public void Anything_else_does_not(string json)
    {
        Trip.JsonMismatch<int>(json);
        Trip.JsonMismatch<BigInteger>(json);
    }

    [Fact]
    public void A_JSON_number_is_rounded_to_a_fractional_type_but_never_overflows()
    {
        Assert.Equal(16777216f, BinaronConvert.FromJson<float>("16777217"));
        Assert.Equal(0, BinaronConvert.FromJson<double>("1e-999"));
        Assert.Equal(100m, BinaronConvert.FromJson<decimal>("1e2"));
        Assert.Equal("1.50", BinaronConvert.FromJson<decimal>("\"1.50\"").ToString(CultureInfo.InvariantCulture));
        Trip.JsonMismatch<double>("1e999");
        Trip.JsonMismatch<double>("\"1e999\"");
        Trip.JsonMismatch<double>("\"nan\"");
        Trip.JsonMismatch<decimal>("1e29");
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<object>("1e999"));
    }

    [Theory]
    [InlineData("\"1,5\"")]
    [InlineData("\"1,000\"")]
    public void A_comma_is_never_guessed_at(string json) => Assert.Contains("decimal point", Trip.JsonMismatch<double>(json).Message);

    [Fact]
    public void MaxDigits_bounds_quoted_numbers_exponents_and_formatting()
    {
        var json = new DeserializerOptions { MaxDigits = 100 };
        Assert.Equal(BigInteger.Pow(10, 99), BinaronConvert.FromJson<BigInteger>("1e99", json));
        Assert.Equal(BigInteger.Pow(10, 100) - 1, BinaronConvert.FromJson<BigInteger>($"\"{new string('9', 100)}\"", json));
        Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<BigInteger>("1e100", json));
        Assert.Contains("MaxDigits", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<BigInteger>($"\"{new string('9', 101)}\"", json)).Message);
        byte[] huge = BinaronConvert.SerializeToBytes(BigInteger.Pow(10, 400));
        Assert.Contains("MaxDigits", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<string>(huge, json)).Message);
    }

    [Theory, MemberData(nameof(Untyped), DisableDiscoveryEnumeration = true)]
    public void An_untyped_JSON_number_takes_the_type_that_keeps_it(string json, object expected)
    {
        object actual = BinaronConvert.FromJson<object>(json);
        Assert.Equal((expected.GetType(), expected), (actual.GetType(), actual));
    }

    private static void Matrix<T>(WireFormat format)
        where T : INumberBase<T>
    {
        foreach (BigInteger edge in Edges)
        {
            object[] sources =
            [
                .. Holding<sbyte>(edge), .. Holding<byte>(edge), .. Holding<short>(edge), .. Holding<ushort>(edge), .. Holding<int>(edge), .. Holding<uint>(edge),
                .. Holding<long>(edge), .. Holding<ulong>(edge), .. Holding<Int128>(edge), .. Holding<UInt128>(edge), edge,
            ];
            byte[] bytes = Trip.Write(sources, format);
            var options = new DeserializerOptions { Format = format, SkipMismatchedValues = true };
            Assert.Equal(sources.SelectMany(_ => Holding<T>(edge)), BinaronConvert.Deserialize<List<T>>(bytes, options).Cast<object>());
        }
    }

    /// <summary>The value as a <typeparamref name="T"/>, if all its digits come back from that.</summary>
    private static object[] Holding<T>(BigInteger value)
        where T : INumberBase<T>
    {
        string digits = value.ToString(CultureInfo.InvariantCulture);
        return T.TryParse(digits, CultureInfo.InvariantCulture, out T held) && held.ToString("F0", CultureInfo.InvariantCulture) == digits ? [held] : [];
    }
}
