using static Binaron.Serializer.Tests.Binaron4.Version4;

namespace Binaron.Serializer.Tests.Binaron4;

public class RecoveryTests
{
    private static readonly DateTimeOffset Moment = new DateTimeOffset(2021, 2, 3, 4, 5, 6, TimeSpan.FromMinutes(-210)).AddTicks(1234567);

    public static TheoryData<object> Values => [TimeSpan.FromTicks(-1234567890123), new DateOnly(2021, 2, 3), new TimeOnly(123456789012), Moment, new Version(1, 2, 3, 70000)];

    [Theory]
    [MemberData(nameof(Values))]
    public void Every_public_property_is_written(object value)
    {
        var written = (IDictionary<string, object?>)BinaronConvert.Deserialize(Write(value))!;
        var properties = value.GetType().GetProperties().Where(property => !property.GetMethod!.IsStatic).OrderBy(property => property.PropertyType == typeof(TimeSpan));
        Assert.Equal(properties.Select(property => property.Name), written.Keys);
        Assert.All(properties, property => Assert.Equal(Write(property.GetValue(value)), Write(written[property.Name])));
    }

    [Fact]
    public void They_round_trip_wherever_they_are()
    {
        var sent = new Times(TimeSpan.MinValue, TimeOnly.MaxValue, [Moment, DateTimeOffset.MaxValue], new() { [DateOnly.MaxValue] = 1 }, [new(1, 2), new(1, 2, 3), new(1, 2, 3, 4), null]);
        Times read = BinaronConvert.Deserialize<Times>(Write(sent))!;
        Assert.Equal((sent.Span, sent.Time), (read.Span, read.Time));
        Assert.Equal(sent.Moments.Select(moment => (moment.Ticks, moment.Offset)), read.Moments.Select(moment => (moment.Ticks, moment.Offset)));
        Assert.Equal(sent.Days, read.Days);
        Assert.Equal(sent.Versions, read.Versions);
    }

    [Fact]
    public void The_properties_of_an_older_runtime_are_enough()
    {
        Assert.Equal(new TimeSpan(5), Read<TimeSpan>(Object(("Days", Int32(0)), ("Ticks", Int64(5)))));
        DateTimeOffset read = Read<DateTimeOffset>(Object(("UtcTicks", Int64(Moment.UtcTicks)), ("Offset", Object()), ("Ticks", Int64(Moment.Ticks))));
        Assert.True(Moment.EqualsExact(read));
    }

    [Fact]
    public void Text_still_fits()
    {
        Assert.Equal(new Version(3, 1), Read<Version>("0C" + Text("3.1")));
        Assert.Equal(TimeSpan.FromHours(1), Read<TimeSpan>("0C" + Text("01:00:00")));
    }

    [Fact]
    public void An_object_that_does_not_determine_the_value_is_a_mismatch()
    {
        Assert.Contains("without the integer Ticks", Assert.Throws<BinaronException>(() => Read<TimeSpan>(Object(("Ticks", "00")))).Message);
        Assert.Contains("out of its range", Assert.Throws<BinaronException>(() => Read<TimeOnly>(Object(("Ticks", Int64(-1))))).Message);
        Assert.Contains("out of its range", Assert.Throws<BinaronException>(() => Read<DateOnly>(Object(("DayNumber", Int64(1L << 32))))).Message);
        string list = $"0A 02000000 {Object()} {Object(("Ticks", Int64(5)))}";
        Assert.Equal([new TimeSpan(5)], Read<TimeSpan[]>(list, new() { SkipMismatchedValues = true }));
    }

    public record Times(TimeSpan Span, TimeOnly? Time, DateTimeOffset[] Moments, Dictionary<DateOnly, int> Days, List<Version?> Versions);
}
