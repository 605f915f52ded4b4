using System.Collections;
using System.Globalization;
using System.Net;
using System.Numerics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Binaron.Serializer.Tests.Corpus;

[Flags]
public enum Access : ulong
{
    None = 0,
    Read = 1,
    Write = 2,
    Top = 1UL << 63,
}

public class Scalars
{
    public bool Bool;
    public byte Byte;
    public sbyte SByte;
    public short Short;
    public ushort UShort;
    public int Int;
    public uint UInt;
    public long Long;
    public ulong ULong;
    public Int128 Huge;
    public UInt128 UHuge;
    public BigInteger Big;
    public Half Half;
    public float Float;
    public double Double;
    public decimal Decimal;
    public char Char;
    public string? String;
    public DateTime DateTime;
    public DateTimeOffset Offset;
    public TimeSpan Span;
    public DateOnly Date;
    public TimeOnly Time;
    public Guid Guid;
    public byte[]? Bytes;
    public Colour Enum;
    public Access Flags;
    public int? NullableInt;
    public Colour? NullableEnum;
    public DateTimeOffset? NullableOffset;
}

public class FrameworkValues
{
    public Uri? Absolute { get; set; }

    public Uri? Relative { get; set; }

    public Version? Version { get; set; }

    public Rune Rune { get; set; }

    public Complex Complex { get; set; }

    public IPAddress? Address { get; set; }

    public CultureInfo? Culture { get; set; }

    public Memory<int> Memory { get; set; }

    public ReadOnlyMemory<byte> ReadOnlyMemory { get; set; }

    public ArraySegment<string> Segment { get; set; }

    public BitArray? Bits { get; set; }

    public Vector3 Vector { get; set; }

    public Quaternion Quaternion { get; set; }

    public Matrix4x4 Matrix { get; set; }

    public Plane Plane { get; set; }
}

public record Documents(JsonElement Element, JsonNode? Node, JsonObject? Object);

internal static class ValueCases
{
    private const string Json = """{"a":[1,2.5,"x",null,true],"b":{"c":"2024-01-01T00:00:00Z"}}""";

    public static Case[] All =>
    [
        new Case<Scalars>("default scalars", new()) { Formats = Case.Current },
        new Case<Scalars>("largest scalars", Largest) { Formats = Case.Current },
        new Case<Scalars>("smallest scalars", Smallest) { Formats = Case.Current },
        new Case<double[]>("special doubles", [double.NaN, double.PositiveInfinity, double.NegativeInfinity, -0.0, double.Epsilon, 0.1]),
        new Case<DateTime[]>("kinds of date", [.. new[] { DateTimeKind.Utc, DateTimeKind.Local, DateTimeKind.Unspecified }.Select(kind => new DateTime(638_400_000_000_000_001, kind))]) { Formats = Case.Current },
        new Case<string?[]>("strings", ["", null, "é", "日本語", "😀", "\uD800", "\0\"\\\n</script>\u2028", new('x', 300)]),
        new Case<Colour[]>("unknown enum numbers", [(Colour)99, (Colour)(-1)]),
        new Case<object?[]>("scalars in object slots", [.. Boxed(Largest)]) { Formats = [WireFormat.Binary] },
        new Case<Dictionary<string, object?>>("JSON's own types in object slots", new() { ["date"] = "2024-01-01T00:00:00Z", ["long"] = 1L, ["whole"] = 3.0, ["flag"] = true, ["null"] = null }),
        new Case<(int, string)>("value tuple", (1, "a")),
        new Case<ValueTuple>("empty tuple", default),
        new Case<(int, int, int, int, int, int, int, string, Point, int, int, int, int, int, long, Colour)>("long value tuple", (1, 2, 3, 4, 5, 6, 7, "8", new(9, 9), 10, 11, 12, 13, 14, 15, Colour.Blue)),
        new Case<Tuple<int, string>>("tuple", new(1, "a")),
        new Case<Tuple<int, int, int, int, int, int, int, Tuple<string, int>>>("long tuple", new(1, 2, 3, 4, 5, 6, 7, new("8", 9))),
        new Case<KeyValuePair<string, Point>>("pair", new("k", new(1, 2))),
        new Case<System.Drawing.Rectangle>("framework struct with exposed state", new(1, 2, 3, 4)),
        new Case<FrameworkValues>("default framework values", new()),
        new Case<FrameworkValues>("framework values", new()
        {
            Absolute = new("https://example.com/a%20b?c=d#e"),
            Relative = new("../x", UriKind.Relative),
            Version = new(1, 2, 3),
            Rune = new(0x1F600),
            Complex = new(1.5, -2),
            Address = IPAddress.Parse("2001:db8::1"),
            Culture = CultureInfo.InvariantCulture,
            Memory = new[] { 1, 2, 3 }.AsMemory(1),
            ReadOnlyMemory = new byte[] { 1, 2, 3 },
            Segment = new(["a", "b", "c"], 1, 1),
            Bits = new([true, false, true]),
            Vector = new(1, 2, 3),
            Quaternion = new(1, 2, 3, 4),
            Matrix = Matrix4x4.CreateTranslation(1, 2, 3),
            Plane = new(1, 2, 3, 4),
        }),
        new Case<Documents>("JSON documents", new(JsonElement.Parse(Json), JsonNode.Parse("[1,{}]"), JsonNode.Parse(Json)!.AsObject())),
    ];

    private static Scalars Largest => new()
    {
        Bool = true,
        Byte = byte.MaxValue,
        SByte = sbyte.MaxValue,
        Short = short.MaxValue,
        UShort = ushort.MaxValue,
        Int = int.MaxValue,
        UInt = uint.MaxValue,
        Long = long.MaxValue,
        ULong = ulong.MaxValue,
        Huge = Int128.MaxValue,
        UHuge = UInt128.MaxValue,
        Big = BigInteger.Pow(7, 99),
        Half = Half.MaxValue,
        Float = float.MaxValue,
        Double = double.MaxValue,
        Decimal = decimal.MaxValue,
        Char = char.MaxValue,
        String = "text",
        DateTime = DateTime.MaxValue,
        Offset = new(2024, 1, 2, 3, 4, 5, TimeSpan.FromHours(14)),
        Span = TimeSpan.MaxValue,
        Date = DateOnly.MaxValue,
        Time = TimeOnly.MaxValue,
        Guid = Guid.AllBitsSet,
        Bytes = [0, 255],
        Enum = Colour.Blue,
        Flags = Access.Top | Access.Read,
        NullableInt = 0,
        NullableEnum = Colour.Red,
        NullableOffset = DateTimeOffset.MaxValue,
    };

    private static Scalars Smallest => new()
    {
        SByte = sbyte.MinValue,
        Short = short.MinValue,
        Int = int.MinValue,
        Long = long.MinValue,
        Huge = Int128.MinValue,
        Big = -BigInteger.Pow(7, 99),
        Half = Half.Epsilon,
        Float = float.Epsilon,
        Double = double.MinValue,
        Decimal = -0.0000000000000000000000000010m,
        String = "",
        Offset = new(2024, 1, 2, 3, 4, 5, TimeSpan.FromMinutes(-570)),
        Span = TimeSpan.MinValue,
        Bytes = [],
    };

    private static object?[] Boxed(Scalars s) =>
    [
        s.Bool, s.Byte, s.SByte, s.Short, s.UShort, s.Int, s.UInt, s.Long, s.ULong, s.Huge, s.UHuge, s.Big, s.Half, s.Float,
        s.Double, s.Decimal, s.Char, s.String, s.DateTime, s.Offset, s.Span, s.Date, s.Time, s.Guid, s.Bytes, null,
    ];
}
