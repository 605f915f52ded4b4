using System.Numerics;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.BadInput;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Binary;

/// <summary>What is particular to version 5: frames, shapes, strings in their encodings, and the tables.</summary>
public class FormatTests
{
    private const WireFormat Binary = WireFormat.Binary;

    [Theory]
    [InlineData('a')]
    [InlineData('ÿ')]
    [InlineData('Ā')]
    [InlineData('\uFFFF')]
    [InlineData('\uD800')]
    public void A_character_survives_at_each_place_of_each_length(char odd)
    {
        List<string> texts = [];
        foreach (int length in Enumerable.Range(0, 70).Concat([255, 256, 300]))
        {
            string plain = string.Concat(Enumerable.Range(0, length).Select(i => (char)('!' + (i % 90))));
            texts.AddRange(Enumerable.Range(0, length).Select(at => plain.Remove(at, 1).Insert(at, odd.ToString())).Append(plain));
        }

        Assert.Equal(texts, BinaronConvert.Deserialize<List<string>>(BinaronConvert.SerializeToBytes(texts)));
    }

    [Theory]
    [InlineData("a", 7999)]
    [InlineData("a", 8001)]
    [InlineData("Да", 20_000)]
    [InlineData("ab😀", 30_000)]
    [InlineData("A long English text with one arrow → in each sentence. ", 3000)]
    public void Long_strings_cross_frames(string piece, int times) => Trip.Check(new[] { "before", string.Concat(Enumerable.Repeat(piece, times)), "after" }, Binary);

    [Fact]
    public void One_emoji_does_not_double_a_long_text() => Assert.InRange(BinaronConvert.SerializeToBytes(new string('e', 1000) + "😀").Length, 1004, 1012);

    [Fact]
    public void Integers_survive_at_each_width_and_keep_their_types()
    {
        long[] edges = [.. Enumerable.Range(0, 64).SelectMany(bit => new[] { 1L << bit, (1L << bit) - 1, -(1L << bit), -(1L << bit) - 1 })];
        Trip.Check(edges.Select(n => (n, (int)n, (uint)n, (ulong)n, (short)n)).ToArray(), Binary);
        Trip.Check(edges.SelectMany(n => new object[] { n, (int)n, (uint)n, (ulong)n, (decimal)n / 100, new BigInteger(n) }).ToArray(), Binary);
    }

    [Fact]
    public void Raw_arrays_cross_frames_and_fit_other_element_types()
    {
        Trip.Check(Enumerable.Range(0, 9000).Select(i => i / 7m).ToList(), Binary);
        int[] numbers = [.. Enumerable.Range(0, 20_000)];
        Assert.Equal(numbers.Select(n => (long)n), Trip.Convert<int[], long[]>(numbers, Binary));
        Assert.Equal(7, Trip.Convert<object, Point>(new { Skipped = numbers, Bytes = new byte[70_000], X = 7 }, Binary).X);
    }

    [Fact]
    public void A_frame_can_end_before_any_token()
    {
        var shared = new List<int> { 1 };
        var write = new SerializerOptions { PreserveReferences = true, SkipNullValues = true };
        for (int padding = 320; padding < 400; padding++)
        {
            var value = new Everything { Texts = { new('a', 8000), new('b', 8000), new('c', padding) }, Lines = [new(shared, null) { Id = 1 }], Shape = new Circle(1), Any = shared };
            var trimmed = new { value.Texts, value.Text, value.Lines, value.Shape, value.Any };
            var stream = new HaltingStream(BinaronConvert.SerializeToBytes(trimmed, write), 100_000);
            Deep.Equal(value, stream.Finish(BinaronConvert.DeserializeAsync<Everything>(stream, new() { PreserveReferences = true })));
        }
    }

    [Fact]
    public void Messages_follow_each_other_on_a_stream()
    {
        byte[] both = [.. BinaronConvert.SerializeToBytes(new string('x', 40_000)), .. BinaronConvert.SerializeToBytes(new Point(1, 2)), 0xFF];
        foreach (Stream stream in new Stream[] { new ChunkedStream(both, 1000), new MemoryStream(both, 0, both.Length, false, publiclyVisible: true) })
        {
            Assert.Equal(40_000, BinaronConvert.Deserialize<string>(stream)!.Length);
            Assert.Equal(new Point(1, 2), BinaronConvert.Deserialize<Point>(stream));
            Assert.Equal(0xFF, stream.ReadByte());
        }
    }

    [Fact]
    public void Objects_have_plain_names_once_the_shapes_have_run_out()
    {
        object[] value = [.. Enumerable.Range(0, 4200).Select(i => new Dictionary<string, object> { [$"k{i}"] = i, ["X"] = i }), new Point(-1, 0)];
        byte[] bytes = BinaronConvert.SerializeToBytes(value);
        Assert.Equal(Enumerable.Range(0, 4200).Append(-1), BinaronConvert.Deserialize<Point[]>(bytes)!.Select(point => point.X));
        Assert.Equal(4199, BinaronConvert.Deserialize<Dictionary<string, int>[]>(bytes)![4199]["k4199"]);
    }

    [Fact]
    public void A_shape_is_cited_in_two_bytes_after_the_sixteenth()
    {
        object[] others = [.. Enumerable.Range(0, 300).Select(i => new Dictionary<string, object> { [$"k{i}"] = i })];
        Line[] lines = [new([1], "a") { Id = 1 }, new(null, "b") { Id = 2 }];
        Deep.Equal(lines, Trip.Convert<object, Everything>(new { Skipped = others, Again = others, Lines = lines }, Binary).Lines!.Value.ToArray());
    }

    [Fact]
    public void Names_too_long_for_a_shape_are_written_plainly()
    {
        var value = new Dictionary<string, object> { [new string('n', 9000)] = 1, ["X"] = 2 };
        Trip.Check(value, Binary);
        Assert.Equal(2, Trip.Convert<object, Point>(value, Binary).X);
    }

    [Fact]
    public void Shared_strings_include_skipped_ones_and_come_back_as_one_instance()
    {
        var value = new { Skipped = "repeated", Texts = new[] { "repeated", "ab", "ab", new string('é', 300), "Привет", "Привет", "repeated" } };
        Everything read = Trip.Convert<object, Everything>(value, Binary, new SerializerOptions { ShareStrings = true });
        Assert.Equal(value.Texts, read.Texts);
        Assert.Same(read.Texts[0], read.Texts[^1]);
    }

    [Fact]
    public void The_string_table_is_bounded()
    {
        string[] texts = [.. Enumerable.Range(0, 66_000).Select(i => $"s{i:00}")];
        byte[] bytes = BinaronConvert.SerializeToBytes<string[]>([.. texts, texts[65_535], texts[65_536]], new SerializerOptions { ShareStrings = true });
        string[] read = BinaronConvert.Deserialize<string[]>(bytes)!;
        Assert.Same(read[65_535], read[^2]);
        Assert.Equal(texts[65_536], read[^1]);
        Assert.NotSame(read[65_536], read[^1]);
    }

    [Fact]
    public void Any_scalar_is_an_identifier()
    {
        foreach (object identifier in new object[] { "Круг", 300, 5L, 1.5m, Guid.Empty, true, BigInteger.Pow(7, 40), DateTimeOffset.UnixEpoch })
        {
            var map = new Identifying(identifier);
            var write = new SerializerOptions { CustomObjectIdentifierProviders = { map } };
            Assert.Equal(new Circle(2), Trip.Convert<Circle, Shape>(new Circle(2), Binary, write, new DeserializerOptions { CustomObjectFactories = { map } }));
        }
    }

    [Fact]
    public void An_identifier_that_is_too_long_or_no_scalar_is_refused()
    {
        Assert.Contains("longer than 2000", Trip.WriteFails(new Circle(1), Binary, new() { CustomObjectIdentifierProviders = { new Identifying(new string('i', 2001)) } }).Message);
        Assert.Contains("another scalar", Trip.WriteFails(new Circle(1), Binary, new() { CustomObjectIdentifierProviders = { new Identifying(new Point()) } }).Message);
    }

    private sealed class Identifying(object identifier) : ICustomObjectIdentifierProvider, ICustomObjectFactory
    {
        public Type BaseType => typeof(Shape);

        public object GetIdentifier(Type objectType) => identifier;

        public Type? GetObjectType(object read) => identifier.Equals(read) ? typeof(Circle) : null;

        public object? Create(object read) => null;
    }
}
