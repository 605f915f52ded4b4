using System.Globalization;
using System.Numerics;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.Scalars;

public class TextFitTests
{
    public static TheoryData<WireFormat> Formats => Trip.Formats;

    private enum Unit : short
    {
        Mb = -1,
        MB = 2,
        [JsonStringEnumMemberName("light-year")] LightYear,
        [EnumMember(Value = "sq m")] SquareMetre,
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_string_fits_an_enum_by_name(WireFormat format)
    {
        string[] names = ["Mb", "MB", "lightyear", "light-year", "SQ M", "77"];
        Assert.Equal([Unit.Mb, Unit.MB, Unit.LightYear, Unit.LightYear, Unit.SquareMetre, (Unit)77], Trip.As<Unit[]>(names, format));
        Assert.Equal(FileShare.Read | FileShare.Delete, Trip.As<FileShare?>("Read, delete", format));
        Assert.Contains("no such name", Trip.Mismatch<Unit>("Parsec", format).Message);
        Trip.Mismatch<Unit>("Mb, MB", format);
        Trip.Mismatch<Unit>("70000", format);
        Trip.Mismatch<FileShare>("Read, Burn", format);
        Trip.Mismatch<FileShare>("", format);
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_value_that_is_read_into_a_string_reads_back_from_it(WireFormat format)
    {
        void Check<T>(T value, string text)
        {
            Assert.Equal(text, Trip.As<string>(value, format));
            Assert.Equal(value, Trip.As<T>(text, format));
        }

        Check(-5, "-5");
        Check(long.MaxValue, "9223372036854775807");
        Check(1.50m, "1.50");
        Check(0.1f, "0.1");
        Check(double.NegativeInfinity, "-Infinity");
        Check(BigInteger.Pow(10, 70), "1" + new string('0', 70));
        Check('x', "x");
        Check(DateTime.UnixEpoch.AddTicks(1200), "1970-01-01T00:00:00.00012Z");
        Check(new DateTimeOffset(2020, 1, 2, 3, 4, 5, TimeSpan.FromHours(-3)), "2020-01-02T03:04:05-03:00");
        Check(new DateOnly(2020, 1, 2), "2020-01-02");
        Check(new TimeOnly(3, 4, 5), "03:04:05");
        Check(TimeSpan.FromHours(-25), "-1.01:00:00");
        Check(Guid.AllBitsSet, "ffffffff-ffff-ffff-ffff-ffffffffffff");
        Assert.Equal("True", Trip.As<string>(true, format));
    }

    [Theory, MemberData(nameof(Formats))]
    public void The_culture_formats_strings_and_parses_nothing(WireFormat format)
    {
        var options = new DeserializerOptions { Format = format, CultureInfo = new NumberFormatInfo { NumberDecimalSeparator = "," } };
        Assert.Equal("1,5", BinaronConvert.Deserialize<string>(Trip.Write(1.5, format), options));
        Assert.Equal(1.5, BinaronConvert.Deserialize<double>(Trip.Write("1.5", format), options));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<double>(Trip.Write("1,5", format), options));
    }

    [Theory, MemberData(nameof(Formats))]
    public void Only_UTC_dates_are_converted_to_the_time_zone(WireFormat format)
    {
        var options = new DeserializerOptions { Format = format, TimeZoneInfo = TimeZoneInfo.CreateCustomTimeZone("Test", TimeSpan.FromHours(5), "Test", "Test") };
        DateTime utc = DateTime.UnixEpoch, plain = new(2000, 1, 1), shifted = utc.AddHours(5);
        T Read<T>(T value) => BinaronConvert.Deserialize<T>(Trip.Write(value, format), options);

        Assert.Equal(shifted, Read(utc));
        Assert.Equal([shifted, plain], Read(new[] { utc, plain }));
        Assert.Equal(shifted, Read(new Box<DateTime> { Value = utc }).Value);
        Assert.Equal(shifted, Read(new Box<DateTime?> { Value = utc }).Value);
        Assert.Equal(format == WireFormat.Json ? "1970-01-01T00:00:00Z" : shifted, Read<object>(utc));
    }

    [Theory]
    [InlineData("2020-01-02", "2020-01-02T00:00:00.0000000")]
    [InlineData("2020-01-02T03:04", "2020-01-02T03:04:00.0000000")]
    [InlineData("2020-01-02 03:04:05", "2020-01-02T03:04:05.0000000")]
    [InlineData("2020-01-02t03:04:05.5z", "2020-01-02T03:04:05.5000000Z")]
    [InlineData("2020-01-02T03:04:05.123456789Z", "2020-01-02T03:04:05.1234567Z")]
    public void A_date_may_be_spelled_as_people_save_it(string text, string expected)
    {
        DateTime read = Trip.As<DateTime>(text, WireFormat.Json);
        Assert.Equal(expected, read.ToString("O"));
        Assert.Equal(new DateTimeOffset(read), Trip.As<DateTimeOffset>(text));
    }

    [Theory]
    [InlineData("+05:45", 345)]
    [InlineData("-0330", -210)]
    [InlineData("+02", 120)]
    [InlineData("+00:00", 0)]
    public void An_offset_is_kept_or_makes_the_date_local(string suffix, int minutes)
    {
        var expected = new DateTimeOffset(2020, 1, 2, 3, 4, 5, TimeSpan.FromMinutes(minutes));
        Assert.True(expected.EqualsExact(Trip.As<DateTimeOffset>("2020-01-02 03:04:05" + suffix)));
        DateTime local = Trip.As<DateTime>("2020-01-02 03:04:05" + suffix);
        Assert.Equal((expected.LocalDateTime, DateTimeKind.Local), (local, local.Kind));
    }

    [Theory]
    [InlineData("01/02/2020")]
    [InlineData("2020-1-2")]
    [InlineData("2021-02-29")]
    [InlineData("2020-01-02T")]
    [InlineData("2020-01-02Z")]
    [InlineData("2020-01-02T24:00:00")]
    [InlineData("2020-01-02T03:04:60")]
    [InlineData("2020-01-02T03:04.5")]
    [InlineData("2020-01-02T03:04:05.")]
    [InlineData("2020-01-02 03:04:05 PM")]
    [InlineData("2020-01-02T03:04:05+14:01")]
    [InlineData("2020-01-02T03:04:05+01:0")]
    [InlineData("2020-01-02T03:04:05+01:000")]
    [InlineData("0001-01-01T00:00:00+13:59")]
    public void An_ambiguous_or_impossible_date_is_an_error(string text)
    {
        Assert.Contains("ISO 8601", Trip.Mismatch<DateTime>(text, WireFormat.Json).Message);
        Trip.Mismatch<DateTimeOffset>(text, WireFormat.Json);
        Trip.Mismatch<DateOnly>(text, WireFormat.Json);
    }

    [Theory, MemberData(nameof(Formats))]
    public void Unrelated_scalars_do_not_fit(WireFormat format)
    {
        Trip.Mismatch<bool>(1, format);
        Trip.Mismatch<char>(65, format);
        Trip.Mismatch<char>("ab", format);
        Trip.Mismatch<int>('a', format);
        Trip.Mismatch<int?>(true, format);
        Trip.Mismatch<Guid>("not a guid", format);
        Trip.Mismatch<DateTime>(638_000_000_000_000_000, format);
        Trip.Mismatch<TimeSpan>("5", format);
        Trip.Mismatch<TimeOnly>("1.00:00:00", format);
        Trip.Mismatch<TimeOnly>("-01:00:00", format);
        Trip.Mismatch<string>(new[] { 1 }, format);
    }

    [Theory, MemberData(nameof(Formats))]
    public void Keys_are_converted_like_values(WireFormat format)
    {
        Assert.Equal([true, false], Trip.As<Dictionary<bool, int>>(new { True = 1, @false = 0 }, format).Keys);
        Assert.Equal([Unit.MB], Trip.As<Dictionary<Unit, int>>(new { MB = 1 }, format).Keys);
    }

    [Fact]
    public void A_message_shows_the_value_but_cannot_flood_or_steer_a_terminal()
    {
        Assert.StartsWith("Expected Byte but found the Int32 '300'.", Trip.Mismatch<byte>(300).Message);
        Assert.Contains("a BigInteger of 2001 bits", Trip.Mismatch<int>(BigInteger.One << 2000).Message);
        string message = Trip.Mismatch<int>("\e[2J" + new string('x', 5000)).Message;
        Assert.Contains(@"'\u001B[2Jxxx", message);
        Assert.InRange(message.Length, 100, 300);
    }
}
