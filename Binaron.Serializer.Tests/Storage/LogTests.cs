using System.Collections;
using System.IO.Compression;
using System.Numerics;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using static Binaron.Serializer.Tests.Storage.Samples;

namespace Binaron.Serializer.Tests.Storage;

public sealed class LogTests : IDisposable
{
    private readonly TemporaryFile _file = new();

    private interface IShape;

    public void Dispose() => _file.Dispose();

    [Theory]
    [InlineData(false, false)]
    [InlineData(true, false)]
    [InlineData(false, true)]
    public async Task Records_come_back_in_order_across_writers(bool isCompressed, bool sharesStrings)
    {
        CancellationToken cancellation = TestContext.Current.CancellationToken;
        BinaronSerializer serializer = With(false, isCompressed) with { ShareStrings = sharesStrings };
        Write(Sale.Range(0, 9000), serializer);
        await using (BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path, serializer))
        {
            Assert.Equal(0, log.DroppedBytes);
            Sale.Range(9000, 10).ForEach(log.Append);
            await log.FlushAsync(cancellation);
            log.Append(Sale.Number(9010));
        }

        List<Sale> expected = Sale.Range(0, 9011);
        Assert.Equal(expected, BinaronLog.Read<Sale>(_file.Path));
        Assert.Equal(expected, await BinaronLog.ReadAsync<Sale>(_file.Path, null, cancellation).ToListAsync(cancellation));
        Assert.Equal(["records.log"], _file.Folder.GetFiles().Select(file => file.Name));

        List<List<Sale>?> batches = [.. Checking.DeserializeMessages<List<Sale>>(new MemoryStream(_file.Bytes))];
        Assert.Equal(expected, batches.SelectMany(batch => batch!));
        Assert.All(batches, batch => Assert.InRange((serializer with { Compression = null }).SerializeToBytes(batch).Length, 1, 66_000));
        Assert.Equal(isCompressed, IsCompressed(_file.Bytes));
    }

    [Fact]
    public void A_record_that_compresses_too_well_to_be_read_is_stored_as_it_is()
    {
        var serializer = new BinaronSerializer { Compression = CompressionLevel.Optimal, ExpansionAllowance = 1 << 20 };

        Write([new byte[500_000]], serializer);
        Assert.True(IsCompressed(_file.Bytes));
        File.Delete(_file.Path);
        RoundTrip<byte[]>([[1], new byte[5_000_000], [2]], serializer);
    }

    [Fact]
    public void A_record_that_its_serializer_would_not_read_is_refused()
    {
        var keyed = JsonElement.Parse($"{{\"{new string('k', 2000)}\":1}}");
        var bounded = new BinaronSerializer { MaxValueSize = 1000, MaxShapes = 2, Compression = CompressionLevel.Fastest };

        Refuses(BigInteger.Pow(10, 9000), BigInteger.Pow(10, 11_000));
        Refuses<List<JsonElement>>([], [.. Enumerable.Repeat(keyed, 15_000)]);
        Refuses(new string('a', 900), new string('a', 1100), bounded);
        Refuses<object>(1, new { A = new { B = new { C = 1 } } }, bounded);
        Refuses(new Till(), new Till().Add(250));

        void Refuses<T>(T good, T bad, BinaronSerializer? serializer = null)
        {
            using (BinaronLog<T> log = BinaronLog.Open<T>(_file.Path, serializer))
            {
                log.Append(good);
                Assert.Contains("could not be read back", Assert.Throws<BinaronException>(() => log.Append(bad)).Message);
                log.Append(good);
            }

            Assert.Equivalent(new[] { good, good }, BinaronLog.Read<T>(_file.Path, serializer).ToArray(), strict: true);
            File.Delete(_file.Path);
        }
    }

    [Fact]
    public void Any_value_can_be_a_record()
    {
        RoundTrip(Enumerable.Range(0, 40_000).Select(i => i % 9));
        RoundTrip(["a", null, new string('x', 400_000), ""]);
        RoundTrip([Noise(10), Noise(2_000_000), Noise(11)], With(false, true));
        RoundTrip([new byte[3_000_000], Noise(11)], With(false, true));
        RoundTrip<Animal>([new Cat(9), new Cat(1)]);
        RoundTrip(Array.Empty<Sale>());
    }

    [Fact]
    public void A_record_is_taken_as_it_is_when_appended_also_with_references()
    {
        var serializer = new BinaronSerializer { PreserveReferences = true };
        var node = new Node();
        node.Next = node;
        using (BinaronLog<Node> log = BinaronLog.Open<Node>(_file.Path, serializer))
        {
            for (node.Value = 0; node.Value < 3; node.Value++)
            {
                log.Append(node);
            }
        }

        List<Node> read = [.. BinaronLog.Read<Node>(_file.Path, serializer)];
        Assert.Equal([0, 1, 2], read.Select(item => item.Value));
        Assert.All(read, item => Assert.Same(item, item.Next));
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void A_failed_append_leaves_nothing_of_its_record(bool isCompressed)
    {
        using (BinaronLog<object> log = BinaronLog.Open<object>(_file.Path, With(false, isCompressed) with { ShareStrings = true }))
        {
            for (int i = 0; i < 4; i++)
            {
                // Each failure comes after shapes and strings that the next record needs, and some after whole frames.
                object[] start = [Sale.Number(i), Noise(40_000 * i)];
                Assert.Equal("$[2]", Assert.Throws<BinaronException>(() => log.Append(start.Append(new Action(log.Flush)).ToArray())).Path);
                log.Append(Sale.Number(2 * i));
                Assert.Throws<InvalidOperationException>(() => log.Append(start.Concat(Calling(log.Flush))));
                log.Append(Sale.Number((2 * i) + 1));
            }
        }

        Assert.Equal(Sale.Range(0, 8), BinaronLog.Read<Sale>(_file.Path));

        static IEnumerable<object> Calling(Action action)
        {
            action();
            yield break;
        }
    }

    [Fact]
    public void MaxMessageSize_bounds_a_record_on_both_sides()
    {
        var small = new BinaronSerializer { MaxMessageSize = 100 };
        using (BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path, small))
        {
            Sale.Range(0, 5000).ForEach(log.Append);
            Assert.Equal("MaxMessageSize", Assert.Throws<BinaronException>(() => log.Append(Sale.Number(0) with { Product = new('x', 100) })).Limit);
        }

        Assert.Equal(Sale.Range(0, 5000), BinaronLog.Read<Sale>(_file.Path, small));
        Write([Sale.Number(0) with { Product = new('x', 100_000) }]);
        Assert.Equal("MaxMessageSize", Assert.Throws<BinaronException>(() => BinaronLog.Read<Sale>(_file.Path, small).Count()).Limit);
    }

    [Fact]
    public void A_type_that_could_never_be_read_back_is_refused_before_the_file_is_made()
    {
        Refuses<IShape>("$");
        Refuses<Action>("$");
        Refuses<Unbuildable>("$");
        Refuses<List<Unmatched>>("$[*]");
        Refuses<Holder<IShape>>("$.Item");
        Refuses<Holder<Dictionary<string, (int, IShape[])?>>>("$.Item[*].Item2[*]");
        Refuses<Holder<Unbuildable[,]>>("$.Item[*]");
        Assert.Throws<ArgumentException>(() => BinaronLog.Open<Sale>(_file.Path, new() { Format = WireFormat.Json }));
        Assert.Empty(_file.Folder.GetFiles());

        void Refuses<T>(string path)
        {
            BinaronException error = Assert.Throws<BinaronException>(() => BinaronLog.Open<T>(_file.Path));
            Assert.Equal((BinaronErrorKind.Unsupported, path), (error.Kind, error.Path));
        }
    }

    [Fact]
    public void A_type_that_can_be_read_back_is_not_refused()
    {
        TypeMap<IShape> map = new TypeMap<IShape>().Add<Square>("square");
        RoundTrip([new Holder<IShape>(new Square(2))], new() { CustomObjectIdentifierProviders = [map], CustomObjectFactories = [map] });
        RoundTrip([new Holder<IShape>(new Square(2))], new() { Surrogates = [Surrogate.Create<IShape, int>(shape => ((Square)shape).Side, side => new Square(side))] });
        RoundTrip([new Holder<Stream>(null)]);
        RoundTrip([new Growing<int>(null)]);
        Write([new Ignoring()]);
        Assert.Single(BinaronLog.Read<Ignoring>(_file.Path));
    }

    [Fact]
    public void A_second_writer_is_refused_under_any_name_until_the_first_has_closed()
    {
        using (BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path))
        {
            log.Append(Sale.Number(0));
            log.Flush();
            Assert.Single(BinaronLog.Read<Sale>(_file.Path));
            Assert.Throws<IOException>(() => BinaronLog.Open<Sale>(_file.Path));
            if (!OperatingSystem.IsWindows())
            {
                string link = File.CreateSymbolicLink(_file.Path + ".link", _file.Path).FullName;
                Assert.Contains("only one writer", Assert.Throws<IOException>(() => BinaronLog.Open<Sale>(link)).Message);
            }

            log.Append(Sale.Number(1));
        }

        Write([Sale.Number(2)]);
        Assert.Equal(Sale.Range(0, 3), BinaronLog.Read<Sale>(_file.Path));
    }

    [Fact]
    public void A_writer_never_overwrites_what_another_program_appended()
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "There no other program can open the file for writing.");
        BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path);
        log.Append(Sale.Number(0));
        File.AppendAllBytes(_file.Path, Checking.SerializeToBytes(Sale.Range(5, 1)));
        Assert.Throws<IOException>(log.Dispose);
        log.Dispose();
        Assert.Throws<ObjectDisposedException>(() => log.Append(Sale.Number(1)));
        Write([Sale.Number(6)]);
        Assert.Equal(Sale.Range(5, 2), BinaronLog.Read<Sale>(_file.Path));
    }

    [Fact]
    public async Task Threads_append_while_a_reader_reads()
    {
        using BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path, new() { Compression = CompressionLevel.Fastest });
        Task writing = Task.WhenAll(Enumerable.Range(0, 3).Select(thread => Task.Run(() =>
        {
            foreach (Sale[] sales in Sale.Range(thread * 10_000, 10_000).Chunk(2500))
            {
                Array.ForEach(sales, log.Append);
                log.Flush();
            }
        })));
        List<Sale> earlier = [];
        for (bool isDone = false; !isDone;)
        {
            isDone = writing.IsCompleted;
            List<Sale> read = [.. BinaronLog.Read<Sale>(_file.Path)];
            Assert.True(read.Take(earlier.Count).SequenceEqual(earlier));
            earlier = read;
        }

        await writing;
        Assert.Equal(Sale.Range(0, 30_000), earlier.OrderBy(sale => sale.Id / 10_000));
    }

    [Fact]
    public void A_record_that_does_not_fit_is_an_error_after_those_before_it()
    {
        Write<object>([1, 2]);
        long second = _file.Bytes.Length;
        Write<object>([3, "four", 5]);
        List<int> read = [];
        BinaronException error = Assert.Throws<BinaronException>(() => read.AddRange(BinaronLog.Read<int>(_file.Path)));
        Assert.Equal((BinaronErrorKind.Mismatch, second, "$[1]"), (error.Kind, error.Offset, error.Path));
        Assert.Equal([1, 2, 3], read);
        Assert.Equal([1, 2, 3, 5], BinaronLog.Read<int>(_file.Path, new() { SkipMismatchedValues = true }));
    }

    [Fact]
    public void A_batch_too_long_to_hold_streams_and_its_cut_is_an_error()
    {
        int[] numbers = [.. Enumerable.Range(0, 100_000)];
        _file.Bytes = Checking.SerializeToBytes(numbers);
        Assert.Equal(numbers, BinaronLog.Read<int>(_file.Path));
        _file.Bytes = _file.Bytes[..^1];
        Assert.Equal(BinaronErrorKind.Truncated, Assert.Throws<BinaronException>(() => BinaronLog.Read<int>(_file.Path).Count()).Kind);
    }

    private void Write<T>(IEnumerable<T> records, BinaronSerializer? serializer = null)
    {
        using BinaronLog<T> log = BinaronLog.Open<T>(_file.Path, serializer);
        foreach (T record in records)
        {
            log.Append(record);
        }
    }

    private void RoundTrip<T>(IEnumerable<T> records, BinaronSerializer? serializer = null)
    {
        Write(records, serializer);
        Assert.Equal(records, BinaronLog.Read<T>(_file.Path, serializer), (T first, T second) => Equals(first, second) || (first is byte[] one && second is byte[] other && one.AsSpan().SequenceEqual(other)));
        File.Delete(_file.Path);
    }

    private sealed class Till
    {
        private long _cents;

        public decimal Amount => _cents / 100m;

        public Till Add(long cents)
        {
            _cents += cents;
            return this;
        }
    }

    private sealed record Square(int Side) : IShape;

    private sealed record Holder<T>(T? Item);

    private sealed record Growing<T>(Growing<List<T>>? Next);

    [JsonDerivedType(typeof(Cat), "cat")]
    private abstract record Animal;

    private sealed record Cat(int Lives) : Animal;

    private sealed class Node
    {
        public int Value { get; set; }

        public Node? Next { get; set; }
    }

    private sealed class Unmatched(string text)
    {
        public int Length { get; set; } = text.Length;
    }

    private sealed class Ignoring
    {
        public int Value { get; set; }

        [IgnoreDataMember]
        public IShape? Shape { get; set; }
    }

    private sealed class Unbuildable(int first, int second) : IEnumerable<int>
    {
        public IEnumerator<int> GetEnumerator() => Enumerable.Range(first, second).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
