using System.Dynamic;
using System.IO.Compression;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Aot;

/// <summary>The checks that are not round trips of one value.</summary>
internal static class Behaviours
{
    private enum Stray
    {
        One,
    }

    public static void Streams()
    {
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            Point[] points = [new(1, 2), new(3, 4)];
            using var stream = new MemoryStream();
            BinaronConvert.SerializeAsync(points.ToAsyncEnumerable(), stream, new SerializerOptions { Format = format }).GetAwaiter().GetResult();
            stream.Position = 0;
            Deep.Equal(points, [.. BinaronConvert.DeserializeAsyncEnumerable<Point>(stream, new DeserializerOptions { Format = format }).ToBlockingEnumerable()]);
        }
    }

    public static void KeepsComparersAndRows()
    {
        Dictionary<string, int> map = new(StringComparer.OrdinalIgnoreCase) { ["a"] = 1 };
        var compared = new Compared(map, new(map), new(map.Keys.ToHashSet(map.Comparer)), new(map, StringComparer.OrdinalIgnoreCase)) { Falling = { 1, 2 } };
        Compared read = Trip.Convert<Compared, Compared>(compared, WireFormat.Binary);
        Deep.Equal(true, read.Map.ContainsKey("A") && read.Wrapped.ContainsKey("A") && read.Set.Contains("A") && read.Table.ContainsKey("A") && read.Falling.Min == 2);
        Deep.Equal([new("a", 1)], Trip.Convert<Dictionary<string, int>, List<KeyValuePair<string, int>>>(map, WireFormat.Binary));
        Deep.Equal(0xF4, (int)BinaronConvert.SerializeToBytes(new Particle[1], new() { PackStructs = true })[3]);
    }

    public static void DescribesSchemas()
    {
        foreach (Case item in Case.All)
        {
            var schema = BinaronSchema.Of(item.Type, item.WriteOptions().ToSerializer());
            Deep.Equal(0, schema.BreakingChangesSince(BinaronSchema.Parse(schema.ToJson())).Count);
        }

        Deep.Equal(0, BinaronSchema.Of<Person>().Problems.Count);
        Deep.Equal(true, BinaronSchema.Of<Point>().BreakingChangesSince(BinaronSchema.Of<Person>()).Any(change => change.Path == "$.Name"));
    }

    public static void Stores()
    {
        Point[] points = [.. Enumerable.Range(0, 20_000).Select(i => new Point(i, i % 7))];
        Trip.Check(new Person(new string('a', 40_000), 36), WireFormat.Binary, new() { Checksum = true, Compression = CompressionLevel.Fastest });
        string path = Path.GetTempFileName();
        try
        {
            using (BinaronLog<Point> log = BinaronLog.Open<Point>(path, new() { Compression = CompressionLevel.Optimal }))
            {
                Array.ForEach(points, log.Append);
            }

            File.AppendAllBytes(path, new byte[3]);
            Deep.Equal(points, [.. BinaronLog.Read<Point>(path)]);
            Deep.Equal(points, [.. BinaronLog.ReadAsync<Point>(path).ToBlockingEnumerable()]);
            using BinaronLog<Point> again = BinaronLog.Open<Point>(path);
            Deep.Equal(3L, again.DroppedBytes);
        }
        finally
        {
            File.Delete(path);
        }
    }

    public static void ReadsUntyped()
    {
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            IDictionary<string, object?> person = Trip.Convert<Person, ExpandoObject>(new("Ada", 36), format);
            Deep.Equal("Ada", person["Name"]);

            Dictionary<string, object> many = Enumerable.Range(0, 300).ToDictionary(i => $"m{i}", object (i) => $"v{i}");
            byte[] message = BinaronConvert.SerializeToBytes(many, new SerializerOptions { Format = WireFormat.Json });
            object wide = BinaronConvert.Deserialize(message, new DeserializerOptions { Format = WireFormat.Json })!;
            Deep.Equal(many, Trip.Convert<object, Dictionary<string, object>>(wide, format));
        }
    }

    public static void NamesTheMissingAttribute()
    {
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            Refused("Unlisted", "$", Trip.WriteFails(new Unlisted(), format));
            Refused("Unlisted", "$[1]", Trip.WriteFails<object[]>([1, new Unlisted()], format));
            Refused("Unlisted", "$", Trip.ReadFails<Unlisted>(Trip.Write(new Plain(), format), format));
            Refused("UnlistedDog", "$.Friend", Trip.WriteFails(new Dog { Friend = new UnlistedDog() }, format));
            Refused("UnlistedList", "$", Trip.WriteFails(new UnlistedList(), format));
            Refused("UnlistedStruct", null, Trip.WriteFails(new UnlistedStruct(1), format));
            Refused("Stray", null, Trip.WriteFails<object>(Stray.One, format));
            Refused("List<Stray>", null, Trip.WriteFails(new List<Stray> { Stray.One }, format));
        }
    }

    private static void Refused(string type, string? path, BinaronException error)
    {
        if (!error.Message.Contains($"[assembly: BinaronSerializable(typeof({type}))]", StringComparison.Ordinal) || (path is not null && error.Path != path))
        {
            throw new CheckException($"{type} at {path} gave: {error.Message}");
        }
    }

    private record struct UnlistedStruct(int Value);

    private sealed class Unlisted
    {
        public int Value { get; set; }
    }

    private sealed class UnlistedDog : Dog;

    private sealed class UnlistedList : List<string>;
}
