using Binaron.Serializer.Tests.Specification;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Storage.Samples;

namespace Binaron.Serializer.Tests.Storage;

public class ChecksumTests
{
    public static TheoryData<bool, bool> Wrappings => new() { { true, false }, { false, true }, { true, true } };

    [Theory]
    [MemberData(nameof(Wrappings))]
    public void Any_reader_reads_it_through_every_entry_point(bool hasChecksum, bool isCompressed)
    {
        foreach (int count in (int[])[0, 1, 20, 3000])
        {
            Trip.Check(Sale.Range(0, count), WireFormat.Binary, Options(hasChecksum, isCompressed));
        }

        var value = new { Bytes = Noise(100_000), Text = new string('é', 70_000) + "→", Shared = Enumerable.Repeat("the same", 9000).ToArray() };
        SerializerOptions options = Options(hasChecksum, isCompressed);
        options.ShareStrings = options.PreserveReferences = true;
        Trip.Check(value, WireFormat.Binary, options, new() { PreserveReferences = true });
        Assert.True(new ReferenceReader(Trip.Write(value, WireFormat.Binary, options)).FrameCount > 3);
    }

    [Fact]
    public void The_checksum_is_right_at_every_length()
    {
        foreach (int length in Enumerable.Range(0, 40).Concat(Enumerable.Range(1520, 40)).Concat([3071, 3072, 4700, 32_000, 90_000]))
        {
            byte[] message = Checking.SerializeToBytes(Noise(length));
            Assert.Null(Record.Exception(() => new ReferenceFrames(message)));
            Assert.True(Checking.Deserialize<byte[]>(message).AsSpan().SequenceEqual(Noise(length)));
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task Every_flipped_bit_and_every_cut_is_an_error_for_a_reader_with_no_option(bool isCompressed)
    {
        using var waited = new MemoryStream();
        await With(true, isCompressed).SerializeAsync(Slowly(Sale.Range(0, 3)), waited, TestContext.Current.CancellationToken);
        foreach (byte[] message in (byte[][])[With(true, isCompressed).SerializeToBytes(Sale.Range(0, 4)), waited.ToArray(), Checking.SerializeToBytes<object>(null)])
        {
            for (int bit = 0; bit < 8 * message.Length; bit++)
            {
                // What follows on a stream must not complete a damaged message.
                byte[] damaged = Flipped(message, bit);
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(damaged));
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(new ChunkedStream([.. damaged, .. new byte[40_000]], 4096)));
            }

            for (int length = 0; length < message.Length; length++)
            {
                Assert.Equal(BinaronErrorKind.Truncated, Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(message.AsSpan(0, length))).Kind);
            }
        }
    }

    [Fact]
    public async Task No_item_of_a_damaged_frame_is_handed_out()
    {
        List<Sale> sales = Sale.Range(0, 3000);
        byte[] damaged = Flipped(Checking.SerializeToBytes(sales), 8 * 20_000);
        List<Sale> read = [];
        BinaronException error = await Assert.ThrowsAsync<BinaronException>(async () =>
        {
            await foreach (Sale sale in BinaronConvert.DeserializeAsyncEnumerable<Sale>(new MemoryStream(damaged)))
            {
                read.Add(sale);
            }
        });
        Assert.Contains("checksum is wrong", error.Message);
        Assert.InRange(error.Offset!.Value, 16_384, 16_500);
        Assert.InRange(Checking.SerializeToBytes(read).Length, 16_000, 16_400);
        Assert.Equal(sales.Take(read.Count), read);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Binaron4)]
    public async Task A_serializer_that_writes_a_checksum_requires_one(WireFormat format)
    {
        byte[] message = BinaronConvert.SerializeToBytes(Sale.Number(1), new SerializerOptions { Format = format });
        Assert.Contains("has no checksum", Assert.Throws<BinaronException>(() => Checking.Deserialize<Sale>(message)).Message);
        Assert.Throws<BinaronException>(() => Checking.Deserialize(message, Sale.Number(1).GetType()));
        Assert.Throws<BinaronException>(() => Checking.Deserialize<Sale>(new MemoryStream(message)));
        Assert.Throws<BinaronException>(() => Checking.Populate(new Dictionary<string, object>(), new MemoryStream(message)));
        await Assert.ThrowsAsync<BinaronException>(async () => await Checking.DeserializeAsync<Sale>(new MemoryStream(message)));
        Assert.Throws<BinaronException>(() => Checking.Deserialize<List<Sale>>(With(false, true).SerializeToBytes(Sale.Range(0, 50))));
        Assert.Equal(Sale.Number(1), Checking.Deserialize<Sale>(Checking.SerializeToBytes(Sale.Number(1))));
    }

    [Theory]
    [InlineData(WireFormat.Json, true, "Checksum")]
    [InlineData(WireFormat.Json, false, "Compression")]
    [InlineData(WireFormat.Binaron4, true, "Checksum")]
    [InlineData(WireFormat.Binaron4, false, "Compression")]
    public void Another_format_refuses_the_settings(WireFormat format, bool hasChecksum, string setting)
    {
        BinaronException error = Trip.WriteFails(1, format, Options(hasChecksum, !hasChecksum));
        Assert.Equal(BinaronErrorKind.Unsupported, error.Kind);
        Assert.StartsWith(setting, error.Message);
        Assert.Throws<BinaronException>(() => With(hasChecksum, !hasChecksum).ToJson(1));
    }

    [Fact]
    public void Json_cannot_meet_a_required_checksum()
    {
        Assert.Equal(BinaronErrorKind.Unsupported, Assert.Throws<BinaronException>(() => Checking.FromJson<int>("1")).Kind);
        Assert.Equal(1, With(false, true).FromJson<int>("1"));
    }

    private static async IAsyncEnumerable<T> Slowly<T>(IEnumerable<T> items)
    {
        foreach (T item in items)
        {
            await Task.Delay(5);
            yield return item;
        }
    }
}
