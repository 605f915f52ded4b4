using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.BadInput;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Streaming;

/// <summary>Objects take shortcuts that depend on what was read before. Whichever is taken, and wherever the input pauses, the values are the same.</summary>
public class LaneTests
{
    [Theory]
    [MemberData(nameof(MutationTests.Formats), MemberType = typeof(MutationTests))]
    public void Any_subset_and_order_of_members_reads_the_same_at_every_pause(WireFormat format)
    {
        var random = new Random(3);
        (string Name, object? Value)[] members = [("A", 1), ("B", "two"), ("Other", 9), ("C", new[] { "3" }), ("Nested", new { X = new[] { "x" } }), ("D", 4.5), ("E", new { X = 5, Y = 6 })];
        for (int round = 0; round < 60; round++)
        {
            (string Name, object? Value)[] sent = [.. members.Where(_ => random.Next(4) > 0)];
            if (round % 4 == 0)
            {
                random.Shuffle(sent);
            }

            Dictionary<string, object?> one = sent.ToDictionary();
            Mixed expected = new(one.ContainsKey("A") ? 1 : 0, one.ContainsKey("B") ? "two" : "default")
            {
                C = one.ContainsKey("C") ? ["3"] : null,
                D = one.ContainsKey("D") ? 4.5 : -1,
                E = one.ContainsKey("E") ? new Point(5, 6) : default,
            };
            byte[] bytes = BinaronConvert.SerializeToBytes(new[] { one, one, one }, new SerializerOptions { Format = format });
            Check(bytes, format, expected);
            Check(bytes, format, new Positional(expected.A, expected.B, expected.C, expected.D, expected.E));
            Check(bytes, format, new Settable { A = expected.A, B = expected.B, C = expected.C, D = expected.D, E = expected.E });
        }
    }

    [Fact]
    public void A_frame_may_end_inside_an_object_of_any_kind()
    {
        var options = new SerializerOptions { JsonOptions = new JsonSerializerOptions { DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull } };
        for (int length = 1; length < 40; length++)
        {
            Positional[] sent = [.. Enumerable.Range(0, 900).Select(i => new Positional(i, i % 3 == 0 ? null : new string('b', length), i % 2 == 0 ? null : ["c"], i, new Point(i, 1)))];
            byte[] bytes = BinaronConvert.SerializeToBytes(sent, options);
            Assert.Equal(sent.Select(item => (item.A, item.B ?? "default", item.C?[0], item.E)), Read<Positional>(bytes).Select(item => (item.A, item.B!, item.C?[0], item.E)));
            Assert.Equal(sent.Select(item => (item.A, item.B ?? "default", item.C?[0], item.E)), Read<Mixed>(bytes).Select(item => (item.A, item.B!, item.C?[0], item.E)));
            Assert.Equal(sent.Select(item => (item.D, item.E)), Read<Fewer>(bytes).Select(item => (item.D, item.E)));
        }

        static T[] Read<T>(byte[] bytes)
        {
            var stream = new HaltingStream(bytes, 100_000);
            return stream.Finish(BinaronConvert.DeserializeAsync<T[]>(stream))!;
        }
    }

    [Fact]
    public void An_argument_cannot_come_again_after_the_constructor_has_run()
    {
        Assert.Equal(2, Trip.ReadJson<Mixed>("""{"A":1,"B":"b","A":2}""").A);
        BinaronException error = Trip.ReadFails<Mixed>("""{"A":1,"B":"b","D":1,"A":2}"""u8.ToArray(), WireFormat.Json);
        Assert.Equal("$.A", error.Path);
        Assert.Contains("repeated", error.Message);
    }

    private static void Check<T>(byte[] bytes, WireFormat format, T expected)
    {
        var options = new DeserializerOptions { Format = format };
        Deep.Equal([expected, expected, expected], BinaronConvert.Deserialize<T[]>(bytes, options));
        foreach (int chunk in new[] { 1, 13, 47, 90 })
        {
            var stream = new HaltingStream(bytes, chunk);
            Deep.Equal([expected, expected, expected], stream.Finish(BinaronConvert.DeserializeAsync<T[]>(stream, options)));
        }
    }

    public record Positional(int A, string? B = "default", string[]? C = null, double D = -1, Point E = default);

    public record Mixed(int A, string? B = "default")
    {
        public string[]? C { get; set; }

        public double D { get; set; } = -1;

        public Point E { get; set; }
    }

    public class Settable
    {
        public int A { get; set; }

        public string? B { get; set; } = "default";

        public string[]? C { get; set; }

        public double D { get; set; } = -1;

        public Point E { get; set; }
    }

    public class Fewer
    {
        public Point E { get; set; }

        public double D { get; set; }
    }
}
