using static Binaron.Serializer.Tests.Storage.Samples;

namespace Binaron.Serializer.Tests.Storage;

public sealed class LogRecoveryTests : IDisposable
{
    private const int BatchLength = 4;

    private readonly TemporaryFile _file = new();

    public void Dispose() => _file.Dispose();

    [Theory]
    [InlineData(false, false)]
    [InlineData(false, true)]
    [InlineData(true, false)]
    [InlineData(true, true)]
    public void A_cut_at_any_byte_loses_only_the_torn_batch(bool isCompressed, bool isZeroFilled)
    {
        (byte[] whole, int[] ends) = Write(Sale.Range(0, 2 * BatchLength).Chunk(BatchLength), isCompressed);
        Assert.Equal(isCompressed, IsCompressed(whole));
        for (int length = 0; length <= whole.Length; length++)
        {
            // Zeros reach to the end of the torn batch, or beyond.
            int filled = length % 2 == 0 ? ends.First(end => end >= length) : whole.Length + 100_000;
            byte[] cut = _file.Bytes = [.. whole[..length], .. new byte[isZeroFilled ? filled - length : 0]];
            int batches = ends.Count(end => end <= length) - 1;
            Assert.Equal(Sale.Range(0, batches * BatchLength), BinaronLog.Read<Sale>(_file.Path));
            using (BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path))
            {
                Assert.Equal(cut.Length - ends[batches], log.DroppedBytes);
                log.Append(Sale.Number(batches * BatchLength));
            }

            Assert.Equal(Sale.Range(0, (batches * BatchLength) + 1), BinaronLog.Read<Sale>(_file.Path));
        }
    }

    [Fact]
    public async Task None_of_a_torn_batch_of_several_frames_is_read()
    {
        (byte[] whole, int[] ends) = Write([Sale.Range(0, 2), Sale.Range(2, 2000)]);
        for (int length = ends[1]; length < whole.Length; length += 4099)
        {
            _file.Bytes = whole[..length];
            Assert.Equal(Sale.Range(0, 2), await BinaronLog.ReadAsync<Sale>(_file.Path).ToListAsync(TestContext.Current.CancellationToken));
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void Any_flipped_bit_is_an_error_at_its_batch_and_nothing_is_cut_off(bool isCompressed)
    {
        (byte[] whole, int[] ends) = Write(Sale.Range(0, 2 * BatchLength).Chunk(BatchLength), isCompressed);
        for (int bit = 0; bit < 8 * whole.Length; bit++)
        {
            int batch = ends.Count(end => end <= bit / 8) - 1;
            IsDamagedAt(Flipped(whole, bit), ends[batch], batch * BatchLength);
        }
    }

    [Fact]
    public void A_sound_batch_after_a_torn_one_is_never_cut_off()
    {
        (byte[] whole, int[] ends) = Write([Sale.Range(0, 2), Sale.Range(2, 9), Sale.Range(11, 1)]);
        for (int length = ends[1] + 1; length < ends[2]; length++)
        {
            IsDamagedAt([.. whole[..length], .. whole[ends[2]..]], ends[1], 2);
        }

        IsDamagedAt([.. whole[..ends[1]], .. new byte[200_000], .. whole[ends[2]..]], ends[1], 2);
    }

    [Theory]
    [InlineData(0)]
    [InlineData(40_000)]
    public void A_batch_that_a_record_holds_as_data_does_not_stop_recovery(int padding)
    {
        byte[] inner = Checking.SerializeToBytes(Sale.Range(0, 1));
        (byte[] whole, _) = Write([(byte[][])[[.. new byte[padding], .. inner], inner]]);
        for (int length = padding + 1; length < whole.Length; length++)
        {
            _file.Bytes = whole[..length];
            Assert.Empty(BinaronLog.Read<byte[]>(_file.Path));
        }
    }

    [Fact]
    public void A_file_that_is_not_a_log_is_left_alone()
    {
        var snapshot = new { Sales = Sale.Range(0, 50) };
        byte[][] files =
        [
            "Id,Product\n1,nut\n"u8.ToArray(),
            [(byte)'\n'],
            Noise(200_000),
            BinaronConvert.SerializeToBytes(Sale.Range(0, 3)),
            BinaronConvert.SerializeToBytes(Sale.Range(0, 3), new SerializerOptions { Format = WireFormat.Binaron4 }),
            Checking.SerializeToBytes(snapshot),
            Checking.SerializeToBytes(snapshot)[..100],
            With(true, true).SerializeToBytes(snapshot),
        ];
        Assert.All(files, file => Assert.Contains("is not a log", IsDamagedAt(file, 0, 0).Message));
    }

    [Fact]
    public void A_reader_goes_on_when_a_new_writer_replaces_the_torn_tail_under_it()
    {
        (byte[] whole, _) = Write([Sale.Range(0, 2), Sale.Range(100, 50)]);
        _file.Bytes = whole[..^20];
        List<Sale> read = [];
        foreach (Sale sale in BinaronLog.Read<Sale>(_file.Path))
        {
            read.Add(sale);
            if (sale.Id == 0)
            {
                Write([Sale.Range(2, 100)]);
            }
        }

        Assert.Equal(Sale.Range(0, 102), read);
    }

    private BinaronException IsDamagedAt(byte[] bytes, long offset, int soundRecords)
    {
        _file.Bytes = bytes;
        List<Sale> read = [];
        Assert.Equal(offset, Assert.Throws<BinaronException>(() => read.AddRange(BinaronLog.Read<Sale>(_file.Path))).Offset);
        Assert.Equal(Sale.Range(0, soundRecords), read);
        BinaronException error = Assert.Throws<BinaronException>(() => BinaronLog.Open<Sale>(_file.Path));
        Assert.Equal(offset, error.Offset);
        Assert.Equal(bytes, _file.Bytes);
        return error;
    }

    /// <summary>Gives the file, and where each batch begins and the last one ends.</summary>
    private (byte[] Bytes, int[] Ends) Write<T>(IEnumerable<IEnumerable<T>> batches, bool isCompressed = false)
    {
        List<int> ends = [0];
        using (BinaronLog<T> log = BinaronLog.Open<T>(_file.Path, With(false, isCompressed)))
        {
            foreach (IEnumerable<T> batch in batches)
            {
                batch.ToList().ForEach(log.Append);
                log.Flush();
                ends.Add((int)new FileInfo(_file.Path).Length);
            }
        }

        return (_file.Bytes, [.. ends]);
    }
}
