using System.IO.Pipelines;
using System.Threading.Channels;
using Binaron.Serializer.Tests.BadInput;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Streaming;

public class StreamingTests
{
    public static TheoryData<WireFormat> Formats => MutationTests.Formats;

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task Each_item_of_a_slow_producer_arrives_before_the_next_exists(WireFormat format)
    {
        var (pipe, channel) = (new Pipe(), Channel.CreateUnbounded<Point>());
        Task writing = BinaronConvert.SerializeAsync(channel.Reader.ReadAllAsync(), pipe.Writer, new SerializerOptions { Format = format });
        await using IAsyncEnumerator<Point> items = BinaronConvert.DeserializeAsyncEnumerable<Point>(pipe.Reader.AsStream(), new() { Format = format }).GetAsyncEnumerator();
        for (int i = 0; i < 5; i++)
        {
            await channel.Writer.WriteAsync(new Point(i, -i));
            Assert.True(await items.MoveNextAsync());
            Assert.Equal(new Point(i, -i), items.Current);
        }

        channel.Writer.Complete();
        await writing;
        await pipe.Writer.CompleteAsync();
        Assert.False(await items.MoveNextAsync());
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task Items_that_do_not_fit_are_errors_or_are_dropped(WireFormat format)
    {
        byte[] bytes = BinaronConvert.SerializeToBytes(new object[] { 1, new Point(), 3 }, new SerializerOptions { Format = format });
        IAsyncEnumerable<int> Read(bool skip) =>
            BinaronConvert.DeserializeAsyncEnumerable<int>(new ChunkedStream(bytes, 1) { Yields = true }, new() { Format = format, SkipMismatchedValues = skip });

        Assert.Equal([1, 3], await Read(true).ToListAsync());
        Assert.Equal("$[1]", (await Assert.ThrowsAsync<BinaronException>(async () => await Read(false).ToListAsync())).Path);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task Only_a_sequence_has_items(WireFormat format)
    {
        var stream = new MemoryStream(BinaronConvert.SerializeToBytes(new Point(), new SerializerOptions { Format = format }));
        var error = await Assert.ThrowsAsync<BinaronException>(async () => await BinaronConvert.DeserializeAsyncEnumerable<int>(stream, new() { Format = format }).ToListAsync());
        Assert.Contains("Expected a sequence but found an object", error.Message);
    }

    [Fact]
    public async Task The_elements_of_a_raw_array_are_items()
    {
        int[] numbers = [.. Enumerable.Range(0, 20_000)];
        var stream = new ChunkedStream(BinaronConvert.SerializeToBytes(numbers), 5000) { IsAsyncOnly = true, Yields = true };
        Assert.Equal(numbers, await BinaronConvert.DeserializeAsyncEnumerable<int>(stream).ToArrayAsync());
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_large_value_is_written_in_bounded_pieces(WireFormat format)
    {
        static Tree? Grow(int depth) => depth == 0 ? null : new Tree(Grow(depth - 1), Grow(depth - 1), "a leaf or a branch");

        var options = new SerializerOptions { Format = format };
        foreach (object value in new object[] { Grow(15)!, new double[100_000], Enumerable.Range(0, 200_000), Enumerable.Range(0, 50_000).ToDictionary(i => i, i => "value") })
        {
            var (asynchronous, synchronous) = (new ChunkedStream { IsAsyncOnly = true }, new ChunkedStream());
            await BinaronConvert.SerializeAsync(value, asynchronous, options);
            BinaronConvert.Serialize(value, synchronous, options);
            Assert.InRange(Math.Max(asynchronous.LargestWrite, synchronous.LargestWrite), 1, 140_000);
            Assert.True(synchronous.ToArray().AsSpan().SequenceEqual(asynchronous.ToArray()));
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task Cancellation_ends_a_call_that_waits(WireFormat format)
    {
        using var cancellation = new CancellationTokenSource();
        var (full, empty) = (new Pipe(), new Pipe());
        Task writing = BinaronConvert.SerializeAsync(Enumerable.Range(0, int.MaxValue), full.Writer, new SerializerOptions { Format = format }, cancellation.Token);
        Task reading = BinaronConvert.DeserializeAsync<int[]>(empty.Reader, new() { Format = format }, cancellation.Token).AsTask();
        await cancellation.CancelAsync();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => writing);
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => reading);
        Trip.Check(new Point(1, 2), format);
    }

    public record Tree(Tree? Left, Tree? Right, string Label);
}
