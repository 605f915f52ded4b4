using System.Globalization;
using System.Numerics;
using System.Text.Json;

namespace Binaron.Serializer.Tests.Scalars;

public class ScalarRoundTripTests
{
    public static TheoryData<WireFormat> Formats => Trip.Formats;

    private enum Small : sbyte { Low = -128, High = 127 }

    private enum Wide : ulong { Top = ulong.MaxValue }

    [Theory, MemberData(nameof(Formats))]
    public async Task Integers_survive_at_every_width(WireFormat format)
    {
        await Integers<sbyte>(format);
        await Integers<byte>(format);
        await Integers<short>(format);
        await Integers<ushort>(format);
        await Integers<int>(format);
        await Integers<uint>(format);
        await Integers<long>(format);
        await Integers<ulong>(format);
        await Integers<Int128>(format);
        await Integers<UInt128>(format);
        await Trip.Survives(format, BigInteger.Zero, BigInteger.MinusOne, BigInteger.Pow(10, 3000), -BigInteger.Pow(7, 200));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Floating_point_numbers_keep_their_bits(WireFormat format)
    {
        await Floats<Half, short>(format, BitConverter.HalfToInt16Bits);
        await Floats<float, int>(format, BitConverter.SingleToInt32Bits);
        await Floats<double, long>(format, BitConverter.DoubleToInt64Bits);
    }

    [Fact]
    public async Task The_payload_of_a_NaN_survives_in_binary()
    {
        await Trip.SurvivesBy(WireFormat.Binary, x => BitConverter.DoubleToInt64Bits(x), BitConverter.Int64BitsToDouble(0x7FF8_0000_1234_5678));
        await Trip.SurvivesBy(WireFormat.Binary, x => BitConverter.SingleToInt32Bits(x), BitConverter.Int32BitsToSingle(0x7FC0_1234));
    }

    [Theory, MemberData(nameof(Formats))]
    public Task Decimals_keep_their_scale(WireFormat format) =>
        Trip.SurvivesBy(format, x => x.ToString(CultureInfo.InvariantCulture), 0m, 0.00m, 1.10m, -1.100m, decimal.MinValue, decimal.MaxValue, 1e-28m, 7.9228162514264337593543950335m);

    [Fact]
    public void Decimals_of_every_length_and_scale_are_spelled_as_the_base_library_does()
    {
        decimal[] values =
        [
            .. from bits in Enumerable.Range(0, 65)
               from scale in Enumerable.Range(0, 29)
               let units = (ulong)((UInt128.One << bits) - 1)
               select new decimal((int)units, (int)(units >> 32), 0, bits % 2 == 1, (byte)scale),
        ];

        Assert.Equal(JsonSerializer.Serialize(values), BinaronConvert.ToJson(values));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Dates_keep_ticks_kind_and_offset(WireFormat format)
    {
        long[] ticks = [0, 638_000_000_001_234_567, 638_000_000_001_000_000, DateTime.MaxValue.Ticks];
        await Trip.SurvivesBy(format, x => (x.Ticks, x.Kind), ticks.SelectMany(t => Enum.GetValues<DateTimeKind>().Select(kind => new DateTime(t, kind))).ToArray());
        await Trip.SurvivesBy(
            format, x => (x.Ticks, x.Offset), DateTimeOffset.MinValue, DateTimeOffset.MaxValue, new(ticks[1], TimeSpan.FromHours(-14)), new(ticks[2], TimeSpan.FromMinutes(345)));
        await Trip.Survives(format, TimeSpan.MinValue, TimeSpan.Zero, TimeSpan.FromTicks(-1), TimeSpan.FromHours(25), TimeSpan.MaxValue);
        await Trip.Survives(format, DateOnly.MinValue, new DateOnly(2024, 2, 29), DateOnly.MaxValue);
        await Trip.Survives(format, TimeOnly.MinValue, new TimeOnly(1, 2, 3, 4), TimeOnly.MaxValue);
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Text_survives_with_lone_surrogates(WireFormat format)
    {
        await Trip.Survives(format, null, "", "plain", "\0\"\\\n<é>", "\ud800", "a\udc00\ud800b", "😀", "2020-01-02T03:04:05Z", new string('ж', 300));
        await Trip.Survives(format, '\0', 'a', '"', 'é', '\ud800', '\uffff');
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Booleans_and_guids_survive(WireFormat format)
    {
        await Trip.Survives(format, true, false);
        await Trip.Survives(format, Guid.Empty, Guid.AllBitsSet, new Guid("00112233-4455-6677-8899-aabbccddeeff"));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Enums_survive_with_or_without_a_name(WireFormat format)
    {
        await Trip.Survives(format, Small.Low, Small.High, (Small)5);
        await Trip.Survives(format, Wide.Top, (Wide)1);
        await Trip.Survives(format, FileShare.Read | FileShare.Delete, (FileShare)(-9));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Nullables_survive(WireFormat format)
    {
        await Trip.Survives<int?>(format, null, 0, int.MinValue);
        await Trip.Survives<Small?>(format, Small.Low, null);
        await Trip.Survives<BigInteger?>(format, null, BigInteger.Pow(3, 99));
        await Trip.Survives<DateTimeOffset?>(format, DateTimeOffset.UnixEpoch, null);
        await Trip.Survives<(int, string)?>(format, (1, "a"), null, (0, null));
    }

    [Fact]
    public void An_untyped_binary_read_keeps_the_exact_type()
    {
        object[] values =
        [
            true, 'c', (sbyte)1, (byte)1, (short)1, (ushort)1, 1, 1u, 1L, 1UL, Int128.One, UInt128.One, Half.One, 1f, 1d, 1m, DateTime.UnixEpoch,
            TimeSpan.MaxValue, DateOnly.MaxValue, TimeOnly.MaxValue, Guid.AllBitsSet, DateTimeOffset.UnixEpoch, BigInteger.One, "1", null,
        ];

        Assert.Equal(values.Select(value => (value?.GetType(), value)), Trip.As<object[]>(values).Select(value => (value?.GetType(), value)));
        Assert.Equal((sbyte)127, Trip.As<object>(Small.High));
    }

    [Fact]
    public void The_JSON_forms_are_those_of_System_Text_Json()
    {
        var value = new
        {
            A = DateTime.UnixEpoch.AddMilliseconds(120),
            B = new DateTimeOffset(2020, 1, 2, 3, 4, 5, TimeSpan.FromHours(-3)),
            C = TimeSpan.FromSeconds(100_000.5),
            D = new DateOnly(2020, 1, 2),
            E = new TimeOnly(3, 4, 5, 600),
            F = Guid.AllBitsSet,
            G = 'x',
            H = Small.Low,
            I = (Half)0.1,
            J = Int128.MinValue,
            K = new Version(1, 2, 3),
            L = new Uri("https://example.org/a"),
        };

        Assert.Equal(JsonSerializer.Serialize(value), BinaronConvert.ToJson(value));
    }

    private static Task Integers<T>(WireFormat format)
        where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        IEnumerable<T> edges = Enumerable.Range(0, T.Zero.GetByteCount() * 8).Select(bit => T.One << bit).SelectMany(x => new[] { x, x - T.One, -x });
        return Trip.Survives(format, [T.MinValue, T.MaxValue, .. edges]);
    }

    private static async Task Floats<T, TBits>(WireFormat format, Func<T, TBits> bits)
        where T : IFloatingPointIeee754<T>, IMinMaxValue<T>
    {
        await Trip.SurvivesBy(format, x => bits(x), T.Zero, T.NegativeZero, T.One, T.Pi, T.Epsilon, T.MinValue, T.MaxValue, T.PositiveInfinity, T.NegativeInfinity);
        await Trip.Survives(format, T.NaN);
    }
}
