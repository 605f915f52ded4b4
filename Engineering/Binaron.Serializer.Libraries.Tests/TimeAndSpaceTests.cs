using System.Text.Json;
using NetTopologySuite.Geometries;
using NetTopologySuite.IO;
using NodaTime;
using NodaTime.Serialization.SystemTextJson;
using static Binaron.Serializer.Libraries.Tests.Check;

namespace Binaron.Serializer.Libraries.Tests;

public class TimeAndSpaceTests
{
    private static readonly Instant Moment = Instant.FromUtc(2024, 2, 29, 9, 30).PlusNanoseconds(7);

    [Fact]
    public void Noda()
    {
        var recipe = new BinaronSerializer { JsonOptions = new JsonSerializerOptions().ConfigureForNodaTime(DateTimeZoneProviders.Tzdb) };
        ZonedDateTime zoned = Moment.InZone(DateTimeZoneProviders.Tzdb["Asia/Tokyo"]);
        Needs(Moment, recipe);
        Needs(zoned, recipe);
        Needs(zoned.Zone, recipe);
        Needs(zoned.Date, recipe);
        Carries(zoned.TimeOfDay);
        Carries(zoned.TimeOfDay, recipe);
        Needs(zoned.LocalDateTime, recipe);
        Needs(zoned.ToOffsetDateTime(), recipe);
        Carries(zoned.Offset);
        Carries(zoned.Offset, recipe);
        Needs(Duration.FromMinutes(90), recipe);
        Needs(Period.FromMonths(2) + Period.FromDays(3), recipe);
        Needs(new Interval(Moment, null), recipe);
        Carries(new AnnualDate(2, 29));
        Carries(new AnnualDate(2, 29), recipe);
        Needs(new YearMonth(2024, 2), recipe);
    }

    [Fact]
    public void NetTopologySuite()
    {
        BinaronSerializer recipe = With(Surrogate.Create<Geometry, byte[]>(
            shape => new WKBWriter(ByteOrder.LittleEndian, handleSRID: true, emitZ: true, emitM: true).Write(shape),
            bytes => new WKBReader().Read(bytes)));
        Needs(new Point(13.4, 52.5) { SRID = 4326 }, recipe, show: Show);
        Needs(new Point(1, 2, 3), recipe, "CoordinateZ", Show);
        Needs(new WKTReader().Read("POLYGON ((0 0, 4 0, 4 4, 0 0))"), recipe, show: Show);
        Needs((LineString)new WKTReader().Read("LINESTRING (0 0, 4 0)"), recipe, show: Show);
        Needs((MultiPoint)new WKTReader().Read("MULTIPOINT ((0 0), (4 0))"), recipe, show: Show);
        Needs(new Coordinate(1, 2), FieldsOf(typeof(Coordinate)));
        Needs(new Envelope(1, 2, 3, 4), FieldsOf(typeof(Envelope)));

        static object Show(Geometry shape) => $"{shape.SRID} {shape} {shape.Coordinate.Z}";
    }
}
