using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Binaron4.Version4;

namespace Binaron.Serializer.Tests.Binaron4;

public class StreamTests
{
    [Theory]
    [InlineData(1)]
    [InlineData(3)]
    [InlineData(4096)]
    public async Task Any_chunk_size_gives_the_same_value_and_takes_no_byte_past_the_message(int chunkSize)
    {
        byte[] message = Sample.Message();
        var stream = new ChunkedStream([.. message, .. message, .. message, .. message, 0xFF], chunkSize) { Yields = true };
        Deep.Equal(Sample.Create(), BinaronConvert.Deserialize<Sample>(stream, Sample.Reading));
        Deep.Equal(Sample.Create(), await BinaronConvert.DeserializeAsync<Sample>(stream, Sample.Reading));
        Assert.Equal(Untyped.Render(BinaronConvert.Deserialize(message)), Untyped.Render(await BinaronConvert.DeserializeAsync<object>(stream)));
        Assert.NotNull(await BinaronConvert.DeserializeAsync<Sample.Nothing>(stream));
        Assert.Equal(4 * message.Length, stream.BytesRead);
    }

    [Fact]
    public async Task A_seekable_stream_is_put_back_to_the_end_of_the_message()
    {
        byte[] message = Sample.Message();
        using var stream = new BufferedStream(new MemoryStream([.. message, .. message, .. Write(7)]));
        Deep.Equal(Sample.Create(), BinaronConvert.Deserialize<Sample>(stream, Sample.Reading));
        Assert.Equal(message.Length, stream.Position);
        Deep.Equal(Sample.Create(), await BinaronConvert.DeserializeAsync<Sample>(stream, Sample.Reading));
        Assert.Equal(7, BinaronConvert.Deserialize<int>(stream));
    }

    [Fact]
    public async Task A_large_message_is_written_in_pieces_and_alike_everywhere()
    {
        var value = new Large([.. Enumerable.Range(0, 100_000)], [.. Enumerable.Range(0, 20_000).Select(i => i % 9 == 0 ? null : $"n{i}")], new string('x', 20_000));
        byte[] expected = Write(value);
        ChunkedStream synchronous = new(), asynchronous = new() { IsAsyncOnly = true, Yields = true };
        BinaronConvert.Serialize(value, synchronous, Options);
        await BinaronConvert.SerializeAsync(value, asynchronous, Options);

        Assert.Equal(expected, synchronous.ToArray());
        Assert.Equal(expected, asynchronous.ToArray());
        Assert.InRange(Math.Max(synchronous.LargestWrite, asynchronous.LargestWrite), 1, expected.Length / 4);
        Large read = (await BinaronConvert.DeserializeAsync<Large>(new ChunkedStream(expected, 1000)))!;
        Assert.Equal(expected, Write(read));
    }

    [Fact]
    public async Task An_asynchronous_sequence_travels_item_by_item()
    {
        var stream = new ChunkedStream();
        await BinaronConvert.SerializeAsync(Produce(), stream, Options);
        Assert.Equal([1, 2], await BinaronConvert.DeserializeAsyncEnumerable<int>(new ChunkedStream(stream.ToArray(), 1) { Yields = true }).ToListAsync());

        static async IAsyncEnumerable<int> Produce()
        {
            yield return 1;
            await Task.Yield();
            yield return 2;
        }
    }

    public record Large(int[] Numbers, List<string?> Names, string Text);
}
