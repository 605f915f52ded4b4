using System.IO.Compression;
using System.IO.Pipelines;
using System.Threading.Channels;
using Binaron.Serializer.Tests.Specification;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Storage.Samples;

namespace Binaron.Serializer.Tests.Storage;

public class CompressionTests
{
    private static readonly BinaronSerializer Compressing = With(false, true);

    [Theory]
    [InlineData(CompressionLevel.Fastest)]
    [InlineData(CompressionLevel.Optimal)]
    [InlineData(CompressionLevel.SmallestSize)]
    public void Each_level_shrinks_a_message(CompressionLevel level)
    {
        List<Sale> sales = Sale.Range(0, 2000);
        byte[] message = new BinaronSerializer { Compression = level }.SerializeToBytes(sales);
        Assert.InRange(message.Length, 1, BinaronConvert.SerializeToBytes(sales).Length * 0.7);
        Assert.Equal(sales, BinaronConvert.Deserialize<List<Sale>>(message));
        Assert.Equal(2000, new ReferenceReader(message).Read()[1]!.AsArray().Count);
    }

    [Fact]
    public void An_unknown_level_is_refused() => Assert.Throws<ArgumentOutOfRangeException>(() => new BinaronSerializer { Compression = (CompressionLevel)9 });

    [Theory]
    [InlineData(3, false)]
    [InlineData(500, true)]
    [InlineData(100_000, false)]
    [InlineData(1_500_000, true)]
    public void A_message_that_would_grow_is_left_as_it_is(int length, bool hasChecksum) =>
        Assert.Equal(With(hasChecksum, false).SerializeToBytes(Noise(length)), Trip.Write(Noise(length), WireFormat.Binary, Options(hasChecksum, true)));

    [Fact]
    public async Task A_long_message_is_written_and_read_in_pieces()
    {
        IEnumerable<Sale> sales = Enumerable.Range(0, 120_000).Select(Sale.Number);
        var output = new ChunkedStream { IsAsyncOnly = true };
        int writtenEarly = 0;
        await With(true, true).SerializeAsync(sales.Select(sale => Watch(sale)), output, TestContext.Current.CancellationToken);
        byte[] message = output.ToArray();
        Assert.InRange(writtenEarly, message.Length / 2, message.Length);
        Assert.Equal(message, With(true, true).SerializeToBytes(sales));

        var input = new ChunkedStream(message, 5000);
        int count = 0;
        await foreach (Sale sale in BinaronConvert.DeserializeAsyncEnumerable<Sale>(input, null, TestContext.Current.CancellationToken))
        {
            Assert.True(sale == Sale.Number(count) && (count++ > 0 || input.BytesRead < 40_000));
        }

        Assert.Equal(120_000, count);

        Sale Watch(Sale sale)
        {
            writtenEarly = sale.Id == 110_000 ? output.ToArray().Length : writtenEarly;
            return sale;
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task An_item_arrives_while_the_writer_waits_for_the_next(bool hasChecksum)
    {
        CancellationToken cancellation = TestContext.Current.CancellationToken;
        var (items, pipe) = (Channel.CreateUnbounded<Sale>(), new Pipe());
        Task writing = With(hasChecksum, true).SerializeAsync(items.Reader.ReadAllAsync(cancellation), pipe.Writer, cancellation);
        await using IAsyncEnumerator<Sale?> read = BinaronConvert.DeserializeAsyncEnumerable<Sale>(pipe.Reader.AsStream(), null, cancellation).GetAsyncEnumerator(cancellation);
        foreach (Sale sale in Sale.Range(0, 20))
        {
            items.Writer.TryWrite(sale);
            Assert.True(await read.MoveNextAsync().AsTask().WaitAsync(TimeSpan.FromMinutes(1), cancellation));
            Assert.Equal(sale, read.Current);
        }

        items.Writer.Complete();
        await writing;
        Assert.False(await read.MoveNextAsync());
    }

    [Fact]
    public void MaxMessageSize_counts_expanded_bytes_and_bounds_the_outer_frames()
    {
        byte[] message = Compressing.SerializeToBytes(new byte[100_000]);
        Assert.InRange(message.Length, 1, 1000);
        Assert.Equal("MaxMessageSize", Trip.ReadFails<byte[]>(message, WireFormat.Binary, new() { MaxMessageSize = 100_000 }).Limit);
        Assert.Equal(100_000, Trip.Read<byte[]>(message, WireFormat.Binary, new() { MaxMessageSize = 100_100 }).Length);

        byte[] padded = Wrapping.Message(false, Wrapping.Compressed, [.. Enumerable.Repeat<byte[]>([], 100), Wrapping.Deflate([1, 0x80, 7])]);
        Assert.Equal(7, Trip.Read<int>(padded, WireFormat.Binary));
        Assert.Equal("MaxMessageSize", Trip.ReadFails<int>(padded, WireFormat.Binary, new() { MaxMessageSize = 100 }).Limit);
    }

    [Fact]
    public void A_bomb_is_refused_by_default_long_before_its_end()
    {
        // A mebibyte of zeros in frames, flushed so that its compressed form can be repeated.
        using var packed = new MemoryStream();
        using var deflater = new DeflateStream(packed, CompressionLevel.SmallestSize);
        deflater.Write(Enumerable.Repeat<byte[]>([0xFE, 0x3F, .. new byte[0x3FFE]], 64).SelectMany(frame => frame).ToArray());
        deflater.Flush();

        // A stored block with the frame that begins an array of two billion bytes.
        byte[] start = Convert.FromHexString("000900F6FF" + "0700" + "EEE480A8D6B907");
        byte[] bomb = Wrapping.Message(false, Wrapping.Compressed, [start, .. Enumerable.Repeat(packed.ToArray(), 2000)]);

        var input = new ChunkedStream(bomb, 4096);
        BinaronException error = Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<byte[]>(input));
        Assert.Equal((BinaronErrorKind.Limit, "MaxExpansion"), (error.Kind, error.Limit));
        Assert.InRange(input.BytesRead, 1, bomb.Length / 10);
    }

    [Fact]
    public void A_failed_call_leaves_nothing_for_the_next()
    {
        object[] refused = [Sale.Range(0, 60_000), new Action(() => { })];
        Assert.Throws<BinaronException>(() => Compressing.SerializeToBytes(refused));
        byte[] message = Compressing.SerializeToBytes(Sale.Range(0, 2000));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<List<Guid>>(message));
        Assert.Equal(Sale.Range(0, 2000), BinaronConvert.Deserialize<List<Sale>>(message));
    }
}
