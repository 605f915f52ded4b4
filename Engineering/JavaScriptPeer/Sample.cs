using System.Text.Json.Serialization;
using Benchmarks.Workloads;

namespace JavaScriptPeer;

/// <summary>Seeded values of every kind that has a form of its own, over the whole of its range.</summary>
internal sealed record Sample(
    Numbers Numbers,
    Times Times,
    Guid Id,
    char Letter,
    bool? Flag,
    DayOfWeek Day,
    List<string?> Texts,
    byte[] Bytes,
    List<Pet> Pets,
    Point[] Points,
    Lists Lists,
    Maps Maps)
{
    private static readonly string[] Alphabets = [Values.Latin, Values.Accented, Values.Japanese, "\u0080\u009F\uFEFF\"\\\0<", Values.Latin + Values.Latin + "€"];

    public static List<Sample> Many(int seed, int count)
    {
        var v = new Values(seed);
        return v.List(count, _ => new Sample(
            new((sbyte)Bits(v), (byte)Bits(v), (short)Bits(v), (ushort)Bits(v), (int)Bits(v), (uint)Bits(v), Bits(v), (ulong)Bits(v), Wide(v), (UInt128)Wide(v), Half(v), Single(v), Double(v), Decimal(v)),
            new(Time(v), new DateTimeOffset(Time(v).Ticks, TimeSpan.FromMinutes(v.OneIn(4) ? 0 : v.Number(-840, 840))), DateOnly.FromDateTime(Time(v)), TimeOnly.FromDateTime(Time(v)), new(Bits(v))),
            v.Guid(),
            (char)v.Number(0, 0xD7FF),
            v.OneIn(3) ? null : v.OneIn(2),
            (DayOfWeek)v.Number(0, 6),
            Some(v, () => v.OneIn(8) ? null : v.Text(0, v.OneIn(100) ? 20_000 : 90, Alphabets[v.Random.Next(Alphabets.Length)])),
            v.Bytes(v.Number(0, v.OneIn(50) ? 70_000 : 20)),
            Some<Pet>(v, () => v.OneIn(2) ? new Cat(v.Code(3), v.Number(1, 9)) : new Dog(v.Code(3))),
            [.. Some(v, () => new Point(Single(v), (int)Bits(v), v.Time()))],
            new(Some(v, () => Bits(v)), Some(v, () => Half(v)), Some(v, () => Single(v)), Some(v, () => Double(v)), Some(v, () => Decimal(v)), Some(v, () => Time(v)), Some(v, v.Guid), Some(v, () => v.OneIn(2))),
            new(Map(v, () => v.Code(4)), Map(v, () => Bits(v)), Map(v, v.Guid), Map(v, () => Decimal(v)), Map(v, v.Time), Map(v, () => v.OneIn(2)), Map(v, () => v.Number(-999, 999) / 8.0))));
    }

    private static List<T> Some<T>(Values v, Func<T> create) => v.List(v.Number(0, v.OneIn(10) ? 20 : 4), _ => create());

    private static Dictionary<T, int> Map<T>(Values v, Func<T> create)
        where T : notnull => Some(v, create).Distinct().ToDictionary(key => key, _ => v.Number(0, 99));

    private static long Bits(Values v) => v.Random.NextInt64(long.MinValue, long.MaxValue) >> v.Number(0, 63);

    private static Int128 Wide(Values v) => (Int128)Bits(v) * Bits(v);

    private static Half Half(Values v) => BitConverter.UInt16BitsToHalf((ushort)(v.Number(0, 0x7BFF) | (v.Number(0, 1) << 15)));

    private static float Single(Values v) => v.OneIn(2) ? v.Number(-99_999, 99_999) / 100f : BitConverter.Int32BitsToSingle(v.Number(0, 0x7F7FFFFF));

    /// <summary>Leaves out the doubles that JSON spells like a long integer, which a reader of JSON cannot tell from one.</summary>
    private static double Double(Values v) =>
        BitConverter.Int64BitsToDouble(v.Random.NextInt64(0x7FF0000000000000)) is (< 9e15 or > 1e17) and double any && v.OneIn(2) ? any : v.Random.NextDouble();

    private static decimal Decimal(Values v) => v.OneIn(2) ? v.Money(999) : new((int)Bits(v), (int)Bits(v), v.OneIn(2) ? 0 : (int)Bits(v), v.OneIn(2), (byte)v.Number(0, 28));

    private static DateTime Time(Values v)
    {
        long ticks = v.Random.NextInt64(TimeSpan.TicksPerDay * 2, DateTime.MaxValue.Ticks - TimeSpan.TicksPerDay);
        return new(ticks - (ticks % (long)Math.Pow(10, v.Number(0, 8))), (DateTimeKind)v.Number(0, 2));
    }
}

internal sealed record Numbers(sbyte I8, byte U8, short I16, ushort U16, int I32, uint U32, long I64, ulong U64, Int128 I128, UInt128 U128, Half F16, float F32, double F64, decimal Exact);

internal sealed record Times(DateTime Clock, DateTimeOffset Zoned, DateOnly Date, TimeOnly Time, TimeSpan Span);

internal sealed record Lists(List<long> I64, List<Half> F16, List<float> F32, List<double> F64, List<decimal> Exact, List<DateTime> Clocks, List<Guid> Ids, List<bool> Flags);

internal sealed record Maps(
    Dictionary<string, int> ByText,
    Dictionary<long, int> ByInteger,
    Dictionary<Guid, int> ById,
    Dictionary<decimal, int> ByDecimal,
    Dictionary<DateTime, int> ByTime,
    Dictionary<bool, int> ByFlag,
    Dictionary<double, int> ByDouble);

internal readonly record struct Point(float X, int Y, DateTime Seen);

[JsonDerivedType(typeof(Cat), "cat")]
[JsonDerivedType(typeof(Dog), 2)]
internal abstract record Pet(string Name);

internal sealed record Cat(string Name, int Lives) : Pet(Name);

internal sealed record Dog(string Name) : Pet(Name);

/// <summary>Members whose binary form must follow their JSON, because no reader could tell.</summary>
internal sealed class Mended
{
    public Dictionary<DayOfWeek, int> ByDay { get; } = new() { [DayOfWeek.Monday] = 1 };

    [JsonNumberHandling(JsonNumberHandling.WriteAsString)]
    public long Quoted { get; } = 5;

    public List<byte> Numbers { get; } = [1, 2];
}

internal sealed class Person(string name)
{
    public string Name => name;

    public List<Person> Friends { get; } = [];

    public static Person Couple()
    {
        Person ann = new("Ann"), bob = new("Bob");
        ann.Friends.AddRange([bob, bob]);
        bob.Friends.Add(ann);
        return ann;
    }
}
