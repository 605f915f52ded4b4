using System.Text.Json.Nodes;
using Binaron.Serializer.Tests.Storage;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Specification;

[Collection(nameof(Golden))]
public class GoldenStorageTests
{
    public static TheoryData<string> Streams => [.. Golden.Streams.Keys];

    public static TheoryData<string> Logs => [.. Golden.Logs.Keys];

    [Theory]
    [MemberData(nameof(Streams))]
    public void The_product_reads_the_stream(string name)
    {
        JsonNode entry = Golden.Streams[name];
        BinaronException? error = Check(entry["values"]!, BinaronConvert.DeserializeMessages<object>(new ChunkedStream(entry.Message(), 1)));
        Assert.Equal(entry["torn"] is null ? null : BinaronErrorKind.Truncated, error?.Kind);
    }

    [Theory]
    [MemberData(nameof(Logs))]
    public void The_product_reads_the_log(string name)
    {
        JsonNode entry = Golden.Logs[name];
        using var file = new TemporaryFile { Bytes = entry.Message() };
        Assert.Equal((long?)entry["damagedAt"], Check(entry["records"]!, BinaronLog.Read<object>(file.Path))?.Offset);
    }

    [Fact]
    public void The_product_writes_the_golden_log_and_goes_on_with_it()
    {
        byte[] golden = File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "Specification", "points.binaron"));
        using var file = new TemporaryFile();
        using (BinaronLog<Point> log = BinaronLog.Open<Point>(file.Path))
        {
            log.Append(new(1, "a"));
            log.Append(new(2, "b"));
        }

        Assert.Equal(golden[..file.Bytes.Length], file.Bytes);
        file.Bytes = golden;
        using (BinaronLog<Point> log = BinaronLog.Open<Point>(file.Path))
        {
            log.Append(new(41, "c"));
        }

        Assert.Equal([new(1, "a"), new(2, "b"), .. Enumerable.Range(3, 39).Select(x => new Point(x, "c"))], BinaronLog.Read<Point>(file.Path));
    }

    private static BinaronException? Check(JsonNode expected, IEnumerable<object?> values)
    {
        List<object?> read = [];
        Exception? error = Record.Exception(() => read.AddRange(values));
        Assert.Equal(expected.AsArray().Select(value => Notation.Describe(Notation.Build(value!))), read.Select(value => Notation.Describe(value)));
        return (BinaronException?)error;
    }

    private sealed record Point(int X, string Y);
}
