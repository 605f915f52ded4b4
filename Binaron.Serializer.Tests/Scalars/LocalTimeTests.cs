using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Specification;
using Trips = Binaron.Serializer.Tests.Support.Trip;

namespace Binaron.Serializer.Tests.Scalars;

/// <summary>These change the zone of the whole process, so nothing runs beside them.</summary>
[CollectionDefinition(DisableParallelization = true)]
[Collection(typeof(LocalTimeTests))]
public class LocalTimeTests
{
    private const string Tokyo = "Asia/Tokyo";
    private const string NewYork = "America/New_York";

    private static readonly DateTime Instant = new(2024, 7, 1, 12, 0, 0, DateTimeKind.Utc);

    [Theory, BothFormats]
    public void In_another_zone_it_is_the_same_instant(WireFormat format)
    {
        byte[] message = In(Tokyo, () =>
        {
            DateTime local = Instant.ToLocalTime();
            return Trips.Write(new Times(local, local, [DateTime.UnixEpoch, local], [local], new() { [local] = 1 }, [new(local, 1)]), format, new() { PackStructs = true });
        });

        In(NewYork, () =>
        {
            Times read = Trips.Read<Times>(message, format);
            DateTime[] all = [read.One, read.Maybe!.Value, read.List[1], read.Set.Single(), read.Keys.Keys.Single(), read.Rows[0].At];
            Assert.All(all, time => Assert.Equal((new DateTime(2024, 7, 1, 8, 0, 0), DateTimeKind.Local), (time, time.Kind)));
            Assert.Equal(DateTimeKind.Utc, read.List[0].Kind);
        });
    }

    [Theory]
    [InlineData(NewYork)]
    [InlineData("Europe/Dublin")]
    [InlineData("America/Havana")]
    [InlineData("Australia/Lord_Howe")]
    [InlineData("Pacific/Apia")]
    public void Every_half_hour_keeps_its_bits_at_home_and_its_offset_abroad(string zone)
    {
        DateTime[] times = [];
        DateTimeOffset[] expected = [];
        byte[] message = In(zone, () =>
        {
            // Clock times include those that are skipped, and instants both turns of those that are repeated.
            IEnumerable<DateTime> clocks = Enumerable.Range(0, 2 * 24 * 400).Select(i => new DateTime(2011, 1, 1).AddMinutes(30 * i));
            times = [.. clocks.SelectMany(clock => new[] { DateTime.SpecifyKind(clock, DateTimeKind.Local), DateTime.SpecifyKind(clock, DateTimeKind.Utc).ToLocalTime() })];
            expected = Array.ConvertAll(times, time => new DateTimeOffset(time.Ticks, TimeZoneInfo.Local.GetUtcOffset(time)));
            byte[] bytes = BinaronConvert.SerializeToBytes(times);
            Assert.DoesNotContain(times.Zip(BinaronConvert.Deserialize<DateTime[]>(bytes)!), pair => Bits(pair.First) != Bits(pair.Second));
            return bytes;
        });

        In(Tokyo, () =>
        {
            Assert.DoesNotContain(expected.Zip(BinaronConvert.Deserialize<DateTimeOffset[]>(message)!), pair => !pair.First.EqualsExact(pair.Second));
            Assert.DoesNotContain(expected.Zip(BinaronConvert.Deserialize<DateTime[]>(message)!), pair => pair.First.UtcDateTime != pair.Second.ToUniversalTime());
        });
    }

    [Fact]
    public void It_is_written_as_specified_and_shown_as_it_was_sent()
    {
        byte[] message = In(Tokyo, () => BinaronConvert.SerializeToBytes(DateTime.UnixEpoch.ToLocalTime()));
        Assert.Equal(Golden.Valid["local time with its offset"].Message(), message);
        Assert.Contains($"in Tokyo | `{BitConverter.ToString(message).Replace('-', ' ')}`", Golden.Specification);
        In(NewYork, () =>
        {
            Assert.Equal("1970-01-01T09:00:00+09:00", BinaronConvert.Deserialize<string>(message));
            Assert.Equal("1970-01-01T09:00:00+09:00", BinaronConvert.Deserialize<JsonElement>(message).GetString());
            Assert.Equal(new DateTime(1969, 12, 31, 19, 0, 0), BinaronConvert.Deserialize(message));
        });
    }

    [Fact]
    public void The_ends_of_the_calendar_come_back_at_home_and_open_abroad()
    {
        DateTime[] ends = [DateTime.SpecifyKind(DateTime.MinValue, DateTimeKind.Local), DateTime.SpecifyKind(DateTime.MaxValue, DateTimeKind.Local)];
        byte[] message = In(Tokyo, () => Trips.Write(Trips.Check(ends), WireFormat.Binary));
        In(NewYork, () => Assert.Equal(DateTime.MinValue, BinaronConvert.Deserialize<DateTime[]>(message)![0]));
    }

    [Theory, BothFormats]
    public void Two_instants_that_are_one_local_key_are_an_error(WireFormat format)
    {
        var first = new DateTime(2024, 11, 3, 5, 30, 0, DateTimeKind.Utc);
        byte[] message = In(Tokyo, () => Trips.Write(new[] { first.ToLocalTime(), first.AddHours(1).ToLocalTime() }, format));
        In(NewYork, () => Assert.Contains("would be lost", Trips.ReadFails<HashSet<DateTime>>(message, format).Message));
    }

    [Theory, BothFormats]
    public void Instants_fit_a_DateTimeOffset_and_back(WireFormat format) => In(NewYork, () =>
    {
        Assert.Equal("2024-07-01T12:00:00.0000000+00:00", $"{Trips.Convert<DateTime[], List<DateTimeOffset>>([Instant], format)[0]:O}");
        Assert.Equal("2024-07-01T08:00:00.0000000-04:00", $"{Trips.Convert<DateTime, DateTimeOffset>(Instant.ToLocalTime(), format):O}");
        Assert.Equal("2024-07-01T08:00:00.0000000-04:00", $"{Trips.Convert<DateTimeOffset, DateTime>(new DateTimeOffset(Instant).ToOffset(TimeSpan.FromHours(9)), format):O}");
    });

    [Fact]
    public void A_time_of_no_kind_names_no_instant() =>
        Assert.Contains("Unspecified", Trips.ReadFails<DateTimeOffset>(BinaronConvert.SerializeToBytes(new DateTime(2024, 1, 1)), WireFormat.Binary).Message);

    private static long Bits(DateTime time) => Unsafe.BitCast<DateTime, long>(time);

    private static void In(string zone, Action work) => In(zone, () =>
    {
        work();
        return 0;
    });

    private static T In<T>(string zone, Func<T> work)
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "A process cannot choose its zone there.");
        string? before = Environment.GetEnvironmentVariable("TZ");
        try
        {
            Environment.SetEnvironmentVariable("TZ", zone);
            TimeZoneInfo.ClearCachedData();
            return work();
        }
        finally
        {
            Environment.SetEnvironmentVariable("TZ", before);
            TimeZoneInfo.ClearCachedData();
        }
    }

    private record struct Reading(DateTime At, int Value);

    private sealed record Times(DateTime One, DateTime? Maybe, List<DateTime> List, HashSet<DateTime> Set, Dictionary<DateTime, int> Keys, Reading[] Rows);
}
