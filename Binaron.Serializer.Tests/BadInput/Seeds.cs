using System.IO.Compression;
using System.Numerics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>Sound messages to damage.</summary>
public static class Seeds
{
    public static List<byte[]> For(WireFormat format)
    {
        bool isVersion4 = format == WireFormat.Binaron4;
        Everything scalars = new()
        {
            Int = -70_000,
            Long = 1L << 40,
            Unsigned = ulong.MaxValue,
            Double = 1.5e300,
            Decimal = -12.50m,
            Bool = true,
            Char = 'é',
            Text = "naïve \"Да\" 😀\n",
            Guid = new Guid(1, 2, 3, [4, 5, 6, 7, 8, 9, 10, 11]),
            Date = new DateTime(2024, 2, 29, 1, 2, 3, DateTimeKind.Utc),
            Moment = new DateTimeOffset(2024, 1, 1, 0, 0, 0, TimeSpan.FromHours(-5)),
            Span = TimeSpan.FromDays(1.5),
            Enum = DayOfWeek.Friday,
            Version = new Version(1, 2),
        };
        List<object?> values =
        [
            new { Bytes = new byte[] { 1, 2, 3 }, Dates = new[] { DateTime.UnixEpoch }, Decimals = new[] { 1.5m }, Flags = new[] { true, false }, Texts = new[] { "abc", null, "abc" } },
            new { Set = new[] { 1L, 2L }, Sorted = new Dictionary<string, int> { ["a"] = 1 }, Stack = new short[] { 1 }, Pair = (1, "x"), Grid = new[] { new[] { 1, 2 }, [3, 4] } },
            new { Map = new Dictionary<Guid, Point> { [Guid.Empty] = new(1, 2) }, Keyed = new Dictionary<Point, string> { [new(1, 2)] = "p" }, Uri = "https://example.com/a" },
            new { Lines = new Line[] { new([1], "a") { Id = 1 }, new(null, null) { Id = 2 } }, Shape = (Shape)new Group([new Circle(1), null]), Next = new { Int = 1 } },
            new { Bag = new { Known = "Monday", Other = new object[] { 1, "two", 3.5 } }, Any = Enumerable.Range(0, 3).Select(i => new { i }), Node = new { a = new[] { 1.5 } } },
            new { Text = new string('x', 60) + "→", Any = new Dictionary<object, object?> { [1] = null, ["k"] = 2f } },
            new object?[] { 1, null, "text", new { Int = 2 } },
        ];
        if (!isVersion4)
        {
            (scalars.Huge, scalars.Big, scalars.Half) = (Int128.MinValue, BigInteger.Pow(10, 30), (Half)1.5);
            values.Add(new { Node = JsonNode.Parse("""{"n":1.00000000000000000000000000000001e-400,"l":[1,"x",null]}""") });
        }

        values.Add(isVersion4 ? new { scalars.Int, scalars.Long, scalars.Decimal, scalars.Text, scalars.Guid, scalars.Date, scalars.Moment, scalars.Span, scalars.Version } : scalars);
        List<byte[]> seeds = values.ConvertAll(value => BinaronConvert.SerializeToBytes(value, new SerializerOptions { Format = format }));
        if (!isVersion4)
        {
            var cycle = new Everything { Text = "same", Texts = { "same" }, Set = [1] };
            (cycle.Next, cycle.Any) = (cycle, cycle.Set);
            var options = new SerializerOptions { Format = format, PreserveReferences = true, ShareStrings = true, SkipNullValues = true };
            options.JsonOptions = new JsonSerializerOptions { WriteIndented = true, DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingDefault };
            seeds.Add(BinaronConvert.SerializeToBytes(cycle, options));
        }

        if (format == WireFormat.Json)
        {
            seeds.Add("""{/* c */"Shape":{"Radius":"1","$type":"circle"},"int":1.0,"Text":"\ud83d\ude00\u00e9","Date":"2024-01-01 10:00:00+01:00",}"""u8.ToArray());
            seeds.Add([.. Encoding.Unicode.GetPreamble(), .. Encoding.Unicode.GetBytes("""{"Text":"é😀"}""")]);
        }

        if (format == WireFormat.Binary)
        {
            // Several frames, with a string in parts and a raw array across them.
            seeds.Add(Convert.FromHexString("B5" + "0500A2E7034161" + "0700426263EE450100" + "02800200"));

            // Packed rows that are copied and that are read as objects, vectors, comparers and local times.
            Row[] rows = [new(true, new(1, 2), 1.5m, DateTimeOffset.UnixEpoch, default), default];
            seeds.Add(new BinaronSerializer { PackStructs = true }.SerializeToBytes(new { Rows = rows, Any = rows[..1], Vectors = new[] { Vector3.One }, Node = new[] { Vector2.One } }));
            seeds.Add(BinaronConvert.SerializeToBytes(new
            {
                Vectors = new[] { Vector3.One, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ },
                Words = new HashSet<string>(StringComparer.OrdinalIgnoreCase) { "a", "b" },
                Sorted = new SortedDictionary<string, int>(StringComparer.InvariantCulture) { ["a"] = 1 },
                Pairs = new Dictionary<string, int> { ["a"] = 1 },
                Dates = new[] { DateTime.UnixEpoch.ToLocalTime() },
                Moment = DateTime.UnixEpoch.ToLocalTime(),
            }));

            object repetitive = new { Texts = Enumerable.Repeat("again", 20), Any = new { Texts = Enumerable.Repeat("again", 20) } };
            seeds.Add(new BinaronSerializer { Checksum = true }.SerializeToBytes(values[3]));
            seeds.Add(new BinaronSerializer { Compression = CompressionLevel.Optimal }.SerializeToBytes(repetitive));
            seeds.Add(new BinaronSerializer { Checksum = true, Compression = CompressionLevel.Fastest }.SerializeToBytes(repetitive));

            // Short items that cite a long name or string, untyped, as text and as extension data.
            foreach (string member in (string[])[nameof(Everything.Any), nameof(Everything.Node), nameof(Everything.Bags)])
            {
                seeds.Add(Tokens.Message([Tokens.Shape(member), .. Tokens.Sequence([.. Tokens.Shape(new string('n', 1500)), 0], [0x81, 0], 3)]));
            }

            seeds.Add(Tokens.Message([Tokens.Shape(nameof(Everything.Texts)), .. Tokens.Sequence(Tokens.Text(new('s', 256)), [0xE6, 0], 3)], flags: 2));
        }

        return seeds;
    }
}
