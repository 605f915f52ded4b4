using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Streaming;

/// <summary>Stops the reader at every token of objects whose members are absent, unknown, reordered or of the wrong type.</summary>
public class ResumptionTests
{
    private const int Headers = 3;

    [Fact]
    public void Every_way_to_construct_gives_one_result_wherever_it_stops()
    {
        var random = new Random(1);
        for (int i = 0; i < 40; i++)
        {
            (object? a, object? b, object? c, object? d) = (Any(5), Any("b"), Any(new { X = Any(1) }), Any(new[] { 1, Any(2) }));
            object sent = random.Next(4) switch
            {
                0 => new { D = d, Z = Any(3), b, C = c, A = a },
                1 => new { A = a, B = b, Z = Any(3), C = c, D = d },
                _ => new { A = a, B = b, C = c, D = d },
            };
            bool skipsNulls = random.Next(2) == 0;
            byte[] binary = BinaronConvert.SerializeToBytes(new[] { sent, sent }, new() { SkipNullValues = skipsNulls });
            byte[] json = BinaronConvert.SerializeToBytes(new[] { sent, sent }, new() { SkipNullValues = skipsNulls, Format = WireFormat.Json });
            byte[] cut = Reframe(binary, [.. Enumerable.Range(1, binary.Length - Headers - 1).Where(at => IsBetweenTokens(binary, at))]);
            Assert.True(cut.Length > binary.Length);

            Agree<Settable>(binary, cut, json);
            Agree<Plain>(binary, cut, json);
            Agree<Positional>(binary, cut, json);
            Agree<Mixed>(binary, cut, json);
            Agree<LateArgument>(binary, cut, json);
        }

        object? Any(object fitting) => random.Next(8) switch
        {
            0 or 1 => null,
            2 => new[] { new { Misfit = 1 } },
            _ => fitting,
        };
    }

    private static void Agree<T>(byte[] binary, byte[] cut, byte[] json)
    {
        T[]? expected = BinaronConvert.Deserialize<T[]>(binary, new DeserializerOptions { SkipMismatchedValues = true });
        foreach ((byte[] message, WireFormat format) in ((byte[], WireFormat)[])[(cut, WireFormat.Binary), (json, WireFormat.Json)])
        {
            var options = new DeserializerOptions { Format = format, SkipMismatchedValues = true };
            var stream = new HaltingStream(message, 1);
            Assert.Null(Deep.Difference(expected, BinaronConvert.Deserialize<T[]>(message, options)));
            Assert.Null(Deep.Difference(expected, stream.Finish(BinaronConvert.DeserializeAsync<T[]>(stream, options))));
        }
    }

    private static bool IsBetweenTokens(byte[] message, int at)
    {
        try
        {
            return BinaronConvert.Deserialize(Reframe(message, [at])) is not null;
        }
        catch (BinaronException)
        {
            return false;
        }
    }

    /// <summary>Cuts the only frame of a message at these offsets.</summary>
    private static byte[] Reframe(byte[] message, int[] cuts)
    {
        byte[] tokens = message[Headers..];
        List<byte> output = [message[0]];
        int start = 0;
        foreach (int end in cuts.Append(tokens.Length))
        {
            int header = (end - start) | (end == tokens.Length ? 0x8000 : 0);
            output.AddRange([(byte)header, (byte)(header >> 8), .. tokens[start..end]]);
            start = end;
        }

        return [.. output];
    }

    private sealed record Inner(int X = -1);

    private sealed class Settable
    {
        public int A { get; set; } = -1;

        public string? B { get; set; } = "initial";

        public Inner? C { get; set; } = new();

        public List<int>? D { get; set; } = [9];
    }

    private record struct Plain(int A, string? B, Inner? C, List<int>? D);

    private sealed record Positional(int A = -1, string? B = "initial", Inner? C = null, List<int>? D = null);

    private sealed record Mixed(int A, string? B = "initial")
    {
        public Inner? C { get; init; } = new();

        public List<int>? D { get; set; } = [9];
    }

    private sealed class LateArgument(List<int>? d = null)
    {
        public int A { get; set; } = -1;

        public string? B { get; } = "initial";

        public Inner? C { get; } = new();

        public List<int>? D => d;
    }
}
