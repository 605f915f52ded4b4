using System.Collections;
using System.Globalization;
using System.Linq.Expressions;
using System.Net;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json;
using Microsoft.Win32.SafeHandles;

namespace Binaron.Serializer.Tests.Scalars;

public class ValueTests
{
    public static TheoryData<WireFormat> Formats => Trip.Formats;

    [Theory, MemberData(nameof(Formats))]
    public async Task Framework_values_survive(WireFormat format)
    {
        await Trip.SurvivesBy(format, x => (x.OriginalString, x.IsAbsoluteUri), new Uri("HTTPS://Example.org:443/a b?c#d"), new Uri("/a", UriKind.Relative), null);
        await Trip.Survives(format, new Uri(Path.GetFullPath("a b.txt")));
        await Trip.Survives(format, new Version(1, 2), new Version(1, 2, 0, int.MaxValue), null);
        await Trip.Survives(format, default, new Rune('é'), new Rune(0x1F600));
        await Trip.Survives(format, IPAddress.Loopback, IPAddress.IPv6Any, IPAddress.Parse("fe80::1%3"), IPAddress.Broadcast.MapToIPv6(), null);
        await Trip.Survives(format, new IPEndPoint(IPAddress.Any, 0), new IPEndPoint(IPAddress.IPv6Loopback, 65535));
        await Trip.Survives(format, default, IPNetwork.Parse("192.0.2.0/24"));
        await Trip.SurvivesBy(format, x => x.ToString(), new StringBuilder(), new StringBuilder("a\ud800"));
        await Trip.Survives<Index>(format, 0, 5, ^0, ^int.MaxValue);
        await Trip.Survives(format, .., 1..^2, ^3..4);
        await Trip.Survives(format, nint.MinValue, nint.MaxValue);
        await Trip.Survives<nuint?>(format, nuint.MaxValue, null);
        await Trip.SurvivesBy(format, x => string.Concat(x.Cast<bool>()), new BitArray(0), new BitArray([true, false, true]), new BitArray(70, true));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Cultures_travel_by_name_unless_they_were_changed(WireFormat format)
    {
        CultureInfo last = CultureInfo.GetCultures(CultureTypes.AllCultures)[^1];
        await Trip.Survives(format, CultureInfo.InvariantCulture, last, (CultureInfo)last.Clone());

        var changed = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        changed.NumberFormat.NumberDecimalSeparator = "'";
        Refused(changed, format, "formats of this one were changed");
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Time_zones_travel_by_identifier_or_with_their_rules(WireFormat format)
    {
        var custom = TimeZoneInfo.CreateCustomTimeZone("Ship; time", TimeSpan.FromMinutes(-90), "Ship", "Ship");
        var impostor = TimeZoneInfo.CreateCustomTimeZone("UTC", TimeSpan.FromHours(1), "UTC", "UTC");
        await Trip.Survives(format, [TimeZoneInfo.Utc, TimeZoneInfo.Local, custom, impostor, .. TimeZoneInfo.GetSystemTimeZones().Take(3)]);
        Assert.Equal("UTC", Trip.As<string>(TimeZoneInfo.Utc, format));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Vectors_and_matrices_survive(WireFormat format)
    {
        await Trip.Survives(format, new Complex(1.5, double.NegativeInfinity), Complex.ImaginaryOne);
        await Trip.Survives(format, new Vector2(1, 2));
        await Trip.Survives<Vector3?>(format, new Vector3(1, 2, 0.1f), null);
        await Trip.Survives(format, new Vector4(1, 2, 3, 4));
        await Trip.Survives(format, new Quaternion(1, 2, 3, 4));
        await Trip.Survives(format, new Plane(1, 2, 3, 4));
        await Trip.Survives(format, new Matrix3x2(1, 2, 3, 4, 5, 6));
        await Trip.Survives(format, new Matrix4x4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16));
    }

    [Fact]
    public void Vector_members_have_the_bytes_of_objects_with_their_names()
    {
        Pose[] poses = [.. Enumerable.Range(0, 2000).Select(i => new Pose(new(i, 2), new(3, i, 5), i % 3 == 0 ? null : new(6, 7, i, 9), new(i, 11, 12, 13), DateTime.UnixEpoch.AddDays(i).ToLocalTime(), i))];
        var spelled = Array.ConvertAll(poses, pose => new
        {
            Flat = new { pose.Flat.X, pose.Flat.Y },
            At = new { pose.At.X, pose.At.Y, pose.At.Z },
            Tint = pose.Tint is { } tint ? new { tint.X, tint.Y, tint.Z, tint.W } : null,
            Turn = new { pose.Turn.X, pose.Turn.Y, pose.Turn.Z, pose.Turn.W },
            pose.Seen,
            pose.Id,
        });

        byte[] message = BinaronConvert.SerializeToBytes(poses);

        Assert.Equal(BinaronConvert.SerializeToBytes(spelled), message);
        Assert.Equal(poses, BinaronConvert.Deserialize<Pose[]>(message));
    }

    [Fact]
    public void Components_are_written_under_their_names()
    {
        Assert.Equal("""{"M11":1,"M12":2,"M21":3,"M22":4,"M31":5,"M32":6}""", BinaronConvert.ToJson(new Matrix3x2 { M11 = 1, M12 = 2, M21 = 3, M22 = 4, M31 = 5, M32 = 6 }));
        Assert.Equal("""{"real":1,"imaginary":2}""", BinaronConvert.ToJson(new Complex(1, 2), new SerializerOptions { JsonOptions = JsonSerializerOptions.Web }));
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task Components_are_read_like_members(WireFormat format)
    {
        byte[] bytes = Trip.Write(new { z = 3, Length = new[] { 9 }, Y = "wrong", X = 1.5 }, format);
        Assert.Equal("$.Y", Assert.Throws<BinaronException>(() => Trip.Read<Vector3>(bytes, format)).Path);
        Assert.Equal(new Vector3(1.5f, 0, 3), await Trip.Trickle<Vector3>(bytes, new() { Format = format, SkipMismatchedValues = true }));
        Assert.Equal(new Vector2(0, 2), Trip.As<Vector2>(new Dictionary<string, int> { ["Q"] = 1, ["Y"] = 2 }, format));
        Assert.Equal(Vector2.Zero, Trip.As<Vector2>(new Dictionary<int, int> { [1] = 1 }, format));
        Trip.Mismatch<Vector2>(1, format);
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_value_in_an_object_slot_is_written_in_its_form(WireFormat format) =>
        Assert.Equal(["127.0.0.1", "1.2"], Trip.As<object[]>(new object[] { IPAddress.Loopback, new Version(1, 2) }, format));

    [Theory, MemberData(nameof(Formats))]
    public void Text_that_is_no_such_value_is_a_mismatch(WireFormat format)
    {
        Assert.StartsWith("Expected Version but found the string '1.x'.", Trip.Mismatch<Version>("1.x", format).Message);
        Trip.Mismatch<Version>("1.99999999999", format);
        Trip.Mismatch<Version>(new { Major = 1 }, format);
        Trip.Mismatch<Uri>("https://[", format);
        Trip.Mismatch<Rune>(null, format);
        Assert.All(["", "ab", "\ud800"], text => Trip.Mismatch<Rune>(text, format));
        Assert.All(["1", "010.0.0.1", "host"], text => Trip.Mismatch<IPAddress>(text, format));
        Trip.Mismatch<IPEndPoint>("80", format);
        Trip.Mismatch<IPNetwork>("192.0.2.0/99", format);
        Trip.Mismatch<Index>("-1", format);
        Trip.Mismatch<Range>("1", format);
        Assert.All(["zz-madeup", "not a name"], text => Trip.Mismatch<CultureInfo>(text, format));
        Assert.All(["", "No/Where", "Europe", "Etc/../UTC", "a;b;"], text => Trip.Mismatch<TimeZoneInfo>(text, format));
    }

    [Theory, MemberData(nameof(Formats))]
    public void What_is_not_data_is_refused_with_the_way_out(WireFormat format)
    {
        Refused<Func<int>>(() => 1, format, "Func<Int32>");
        Refused<Expression<Func<int>>>(() => 1, format, "code");
        Refused(Stream.Null, format, "Stream");
        Refused<object>(new MemoryStream(), format, "MemoryStream");
        Refused(TextReader.Null, format, "use it up");
        Refused(typeof(int), format, "Type");
        Refused(typeof(int).Assembly, format, "Assembly");
        Refused(Task.FromResult(1), format, "await");
        Refused(new ValueTask<int>(1), format, "await");
        Refused(CancellationToken.None, format, "CancellationToken");
        Refused(default(GCHandle), format, "process");
        Refused(new SafeFileHandle(), format, "process");
        Refused<object>(Array.CreateInstance(typeof(int).MakePointerType(), 1), format, "pointer");
        Refused(new Link(), format, "derives from Uri");
    }

    [Theory, MemberData(nameof(Formats))]
    public async Task A_refused_type_may_be_null_but_is_never_read(WireFormat format)
    {
        await Trip.Survives(format, new Action[] { null });
        Assert.Equal("$.Value", Assert.Throws<BinaronException>(() => Trip.As<Box<Type>>(new { Value = "System.String" }, format)).Path);
    }

    private static void Refused<T>(T value, WireFormat format, string words)
    {
        BinaronException error = Assert.Throws<BinaronException>(() => Trip.Write(new Box<T> { Value = value }, format));
        Assert.Equal("$.Value", error.Path);
        Assert.Contains(words, error.Message);
        Assert.Contains("[IgnoreDataMember]", error.Message);
    }

    private sealed class Link() : Uri("https://example.org");

    private sealed record Pose(Vector2 Flat, Vector3 At, Vector4? Tint, Quaternion Turn, DateTime Seen, int Id);
}
