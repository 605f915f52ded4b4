using System.Collections.Immutable;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Specification;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Binary;

public class PackedRowTests
{
    private const byte Rows = 0xF4;

    private static SerializerOptions Packing => new() { PackStructs = true };

    [Theory]
    [InlineData(1)]
    [InlineData(7)]
    [InlineData(3000)]
    public void Structs_come_back_and_mean_what_their_objects_do(int count)
    {
        var random = new Random(count);
        Check(() => new Vector3(random.NextSingle(), -1, float.NaN), 12);
        Check(() => new Complex(random.NextDouble(), 2), 16);
        Check(() => Matrix4x4.CreateRotationX(random.NextSingle()), 64);
        Check(() => new Plane(Vector3.UnitY, random.NextSingle()), 16);
        Check(() => new Padded { Flag = (byte)random.Next(), Wide = random.NextInt64(), Narrow = -2, Real = random.NextDouble(), Last = 1 }, 20);
        Check(() => new Tiny((byte)random.Next()), 1);
        Check(() => new Frozen(random.Next(), DayOfWeek.Friday, 3, 4, 5), 20);
        Check(() => (random.Next(), random.NextDouble()), 12);
        Check(() => KeyValuePair.Create((short)random.Next(), Guid.AllBitsSet), 18);
        Check(
            () => new Checked(
                random.Next(2) == 0,
                -12.50m,
                new DateTime(random.NextInt64(DateTime.MaxValue.Ticks), DateTimeKind.Utc),
                DateOnly.MaxValue,
                TimeOnly.MaxValue,
                new DateTimeOffset(2024, 1, 1, 0, 0, 0, TimeSpan.FromMinutes(random.Next(-840, 841)))),
            47);

        void Check<T>(Func<T> make, int width)
        {
            T[] items = [.. Enumerable.Range(0, count).Select(_ => make())];
            byte[] message = Trip.Write(items, WireFormat.Binary, Packing);
            Assert.Equal(Rows, message[3]);
            Assert.InRange(message.Length - (count * width), 0, 110);
            Assert.Equal(items, count > 100 ? BinaronConvert.Deserialize<T[]>(new ChunkedStream(message, 999)) : Trip.Read<T[]>(message, WireFormat.Binary));
            if (count > 100)
            {
                return;
            }

            Deep.Equal(items, BinaronConvert.Deserialize<T[]>(message));
            string objects = Notation.Describe(BinaronConvert.Deserialize(BinaronConvert.SerializeToBytes(items)));
            Assert.Equal(objects, Notation.Describe(BinaronConvert.Deserialize(message)));
            Assert.Equal(objects, Notation.Describe(Notation.Build(new ReferenceReader(message).Read())));
        }
    }

    [Fact]
    public async Task Every_counted_collection_is_packed_and_any_reader_sees_objects()
    {
        Padded[] items = [.. Enumerable.Range(0, 4000).Select(i => new Padded { Wide = i, Narrow = 2 })];
        byte[] rows = BinaronConvert.SerializeToBytes(items, Packing);
        Assert.All<IEnumerable<Padded>>(
            [items.ToList(), items.ToImmutableArray(), items.ToImmutableList(), new Queue<Padded>(items), items.AsReadOnly()],
            collection => Assert.Equal(rows, BinaronConvert.SerializeToBytes(collection, Packing)));
        Assert.Equal(items, Trip.Read<Queue<Padded>>(rows, WireFormat.Binary));
        Assert.Equal(items, await BinaronConvert.DeserializeAsyncEnumerable<Padded>(new ChunkedStream(rows, 500) { IsAsyncOnly = true, Yields = true }).ToArrayAsync());
        Assert.Equal(items, BinaronConvert.Deserialize<Padded?[]>(rows)!.Cast<Padded>());

        byte[] message = Trip.Write(new { Items = items, After = 5 }, WireFormat.Binary, Packing);
        Assert.Equal(5, Trip.Read<Skipping>(message, WireFormat.Binary).After);
        Assert.Equal(new Later(3999, 2, "new"), Trip.Read<Versioned>(message, WireFormat.Binary).Items[^1]);
        Assert.Equal(BinaronConvert.ToJson(items), BinaronConvert.Deserialize<JsonElement>(rows).GetRawText());
        Assert.Equal(3999, BinaronConvert.Deserialize<List<Dictionary<string, double>>>(rows)![^1]["Wide"]);
        Assert.Equal("$[256].Wide", Trip.ReadFails<Narrowed[]>(rows, WireFormat.Binary).Path);
    }

    [Fact]
    public void Neither_padding_nor_a_hidden_field_is_written_and_both_are_read_as_zeros()
    {
        var dirty = new Hiding[200];
        MemoryMarshal.AsBytes(dirty.AsSpan()).Fill(0xAB);
        for (int i = 0; i < dirty.Length; i++)
        {
            (dirty[i].First, dirty[i].Last) = (1, 2);
        }

        byte[] message = BinaronConvert.SerializeToBytes(dirty, Packing);
        Assert.Equal(Rows, message[3]);
        Assert.DoesNotContain((byte)0xAB, message);
        Assert.Equal(-1, MemoryMarshal.AsBytes(BinaronConvert.Deserialize<Hiding[]>(message).AsSpan()).IndexOfAnyExcept<byte>(0, 1, 2));
    }

    [Theory]
    [InlineData(0, 2)]
    [InlineData(3, 29)]
    [InlineData(24, 0x3F)]
    [InlineData(28, 0x7F)]
    [InlineData(36, 0x7F)]
    [InlineData(44, 0x7F)]
    [InlineData(46, 0x04)]
    public void Illegal_bits_are_refused(int place, byte bits)
    {
        byte[] message = BinaronConvert.SerializeToBytes(new Checked[40], Packing);
        message[^(47 - place)] = bits;
        Assert.Contains("0xF4", Trip.ReadFails<Checked[]>(message, WireFormat.Binary).Message);
        Assert.Contains("0xF4", Trip.ReadFails<object>(message, WireFormat.Binary).Message);
    }

    [Fact]
    public void No_user_code_is_passed_over()
    {
        byte[] message = BinaronConvert.SerializeToBytes(new Tiny[] { new(200) }, Packing);
        Assert.Equal(100, BinaronConvert.Deserialize<ClampingConstructor[]>(message)![0].Value);
        Assert.Equal(100, BinaronConvert.Deserialize<ClampingSetter[]>(message)![0].Value);
        Assert.Equal(100, BinaronConvert.Deserialize<ClampingCallback[]>(message)![0].Value);
        Assert.Equal(7, BinaronConvert.Deserialize<Initializing[]>(message)![0].Extra);

        var zone = TimeZoneInfo.CreateCustomTimeZone("east", TimeSpan.FromHours(2), null, null);
        byte[] dates = BinaronConvert.SerializeToBytes(new[] { new Checked { At = DateTime.UnixEpoch } }, Packing);
        Assert.Equal(2, BinaronConvert.Deserialize<Checked[]>(dates, new() { TimeZoneInfo = zone })![0].At.Hour);
    }

    [Fact]
    public void What_rows_cannot_hold_is_written_as_without_the_setting()
    {
        Check(Array.Empty<Vector3>());
        Check(new Computing[] { new(1) });
        Check(new Converted[] { new(DayOfWeek.Monday) });
        Check(new Overlapping[] { new() { Whole = 1 } });
        Check(new (int?, int)[] { (1, 2) });
        Check(new (string, int)[] { ("a", 2) });
        Check(new Vector3?[] { Vector3.One });
        Check(new[] { ValueTuple.Create(ValueTuple.Create(ValueTuple.Create(ValueTuple.Create(Vector2.One)))) });
        Check(new[] { new Checked { At = DateTime.Now } });
        Check(new[] { Vector3.One }.Where(_ => true));
        Check(new[] { Vector3.One }, new() { Surrogates = [Surrogate.Create<float, double>(value => value, value => (float)value)] });
        Check(new[] { Vector3.One }, new() { Format = WireFormat.Json });
        Check(new[] { Vector3.One }, new() { Format = WireFormat.Binaron4 });

        static void Check<T>(T value, BinaronSerializer? serializer = null) =>
            Assert.Equal((serializer ??= new()).SerializeToBytes(value), (serializer with { PackStructs = true }).SerializeToBytes(value));
    }

    [Fact]
    public void Rows_count_towards_the_depth_and_can_be_shared()
    {
        Plane[] planes = [default];
        byte[] message = BinaronConvert.SerializeToBytes(planes, new() { PackStructs = true, MaxDepth = 3 });
        Assert.Equal(planes, BinaronConvert.Deserialize<Plane[]>(message, new() { MaxDepth = 3 }));
        Assert.Contains("MaxDepth", Trip.WriteFails(planes, WireFormat.Binary, new() { PackStructs = true, MaxDepth = 2 }).Message);
        Assert.Contains("MaxDepth", Trip.ReadFails<Plane[]>(message, WireFormat.Binary, new() { MaxDepth = 2 }).Message);

        Plane[][] twice = Trip.Check(new[] { planes, planes }, WireFormat.Binary, new() { PackStructs = true, PreserveReferences = true }, new() { PreserveReferences = true });
        Assert.Same(twice[0], twice[1]);
    }

    [Fact]
    public void Vectors_that_are_not_packed_have_the_bytes_of_any_object_with_their_members()
    {
        Vector3[] vectors = [.. Enumerable.Range(0, 5000).Select(i => new Vector3(i, 1, 2))];
        for (int shift = 0; shift < 16; shift++)
        {
            string text = new('x', shift);
            byte[] message = BinaronConvert.SerializeToBytes(new { Text = text, Items = vectors });
            Assert.Equal(BinaronConvert.SerializeToBytes(new { Text = text, Items = Array.ConvertAll(vectors, vector => new { vector.X, vector.Y, vector.Z }) }), message);
            Assert.Equal(vectors, BinaronConvert.Deserialize<Vectors>(message)!.Items);
        }

        object[] mixed = [Vector3.One, Vector3.One, new { X = 1, Y = 2.0, Z = 3f }, new { X = 1f, Y = (float?)null, Z = 3f }, Vector3.One];
        Assert.Equal([Vector3.One, Vector3.One, new(1, 2, 3), new(1, 0, 3), Vector3.One], Trip.Convert<object[], Vector3[]>(mixed, WireFormat.Binary, new() { SkipNullValues = true }));
        Trip.Check(vectors);
    }

    private struct Padded
    {
        public byte Flag;
        public long Wide;
        public short Narrow;
        public double Real;
        public sbyte Last;
    }

    private struct Hiding
    {
        public byte First;

        [JsonIgnore]
        public long Secret { get; set; }

        public int Last { get; set; }
    }

    private record struct Tiny(byte Value);

    private readonly record struct Checked(bool Flag, decimal Price, DateTime At, DateOnly Day, TimeOnly Time, DateTimeOffset Moment);

    private readonly struct Frozen
    {
        public Frozen(int a, DayOfWeek b, int c, int d, int e)
        {
            (A, B, C, D, E) = (a, b, c, d, e);
        }

        public int A { get; }

        public DayOfWeek B { get; }

        public int C { get; init; }

        public int D { get; }

        public int E { get; }
    }

    private record struct Narrowed(byte Wide);

    private readonly struct ClampingConstructor(byte value)
    {
        public byte Value { get; } = Math.Min(value, (byte)100);
    }

    private struct ClampingSetter
    {
        public byte Value { get; set => field = Math.Min(value, (byte)100); }
    }

    private struct ClampingCallback : IJsonOnDeserialized
    {
        public byte Value { get; set; }

        public void OnDeserialized() => Value = 100;
    }

    private struct Initializing()
    {
        public byte Value { get; set; }

        [IgnoreDataMember]
        public int Extra { get; set; } = 7;
    }

    private record struct Computing(int Value)
    {
        public readonly int Twice => 2 * Value;
    }

    private record struct Converted([property: JsonConverter(typeof(JsonStringEnumConverter))] DayOfWeek Day);

    [StructLayout(LayoutKind.Explicit)]
    private struct Overlapping
    {
        [FieldOffset(0)]
        public int Whole;

        [FieldOffset(0)]
        public byte Low;
    }

    private sealed record Skipping(int After);

    private sealed record Later(decimal Wide, int Narrow, string Added = "new");

    private sealed record Versioned(List<Later> Items);

    private sealed record Vectors(List<Vector3> Items);
}
