using System.Collections;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Tests.Support;
using Microsoft.EntityFrameworkCore;

namespace Binaron.Serializer.Tests.Collections;

public class ProducerTests
{
    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public async Task Items_are_written_while_they_are_produced(WireFormat format)
    {
        var stream = new ChunkedStream { IsAsyncOnly = true };
        int writtenAtEnd = 0;
        await BinaronConvert.SerializeAsync(new { Items = Produce() }, stream, new() { Format = format });
        Assert.True(writtenAtEnd > stream.ToArray().Length / 2);
        Assert.InRange(stream.LargestWrite, 1, 100_000);

        IEnumerable<string> Produce()
        {
            for (int i = 0; i < 40_000; i++)
            {
                yield return $"item {i}";
            }

            writtenAtEnd = stream.ToArray().Length;
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public async Task A_waiting_producer_has_its_items_flushed(WireFormat format)
    {
        var stream = new ChunkedStream { IsAsyncOnly = true };
        var gate = new TaskCompletionSource();
        Task writing = BinaronConvert.SerializeAsync(new Box<IAsyncEnumerable<string>> { Value = Produce() }, stream, new() { Format = format });
        Assert.True(stream.ToArray().AsSpan().IndexOf("first"u8) > 0);
        gate.SetResult();
        await writing;

        Assert.Equal(["first", "second"], Trip.Read<Box<string[]>>(stream.ToArray(), format).Value);
        Assert.Equal(["first", "second"], await BinaronConvert.Deserialize<Box<IAsyncEnumerable<string>>>(stream.ToArray(), new() { Format = format }).Value.ToListAsync());

        async IAsyncEnumerable<string> Produce()
        {
            yield return "first";
            await gate.Task;
            yield return "second";
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public async Task Producers_nest_and_outgrow_the_buffer(WireFormat format)
    {
        var stream = new ChunkedStream { IsAsyncOnly = true, Yields = true };
        var inner = new Producer<int>(Enumerable.Range(0, 30_000));
        await BinaronConvert.SerializeAsync<object>(new Producer<Producer<int>>([inner, null, inner]), stream, new() { Format = format });
        int[][] read = BinaronConvert.Deserialize<int[][]>(stream.ToArray(), new() { Format = format });
        Assert.Equal([[.. Enumerable.Range(0, 30_000)], null, [.. Enumerable.Range(0, 30_000)]], read);
        Assert.Equal(2, inner.Disposals);
    }

    [Fact]
    public async Task Iterators_and_queries_are_written_from_an_object_slot()
    {
        using var database = new Database();
        database.Add(new Row { Id = 1 });
        database.SaveChanges();
        Assert.Equal("""[[{"Id":1}],[1],[0,1]]""", BinaronConvert.ToJson(new object[] { database.Set<Row>(), database.Set<Row>().Select(row => row.Id), Count(2) }));

        var stream = new MemoryStream();
        await BinaronConvert.SerializeAsync<object>(CountAsync(2), stream);
        Assert.Equal([2], Trip.Read<int[]>(stream.ToArray(), WireFormat.Binary));

        static IEnumerable<int> Count(int count)
        {
            for (int i = 0; i < count; i++)
            {
                yield return i;
            }
        }

        static async IAsyncEnumerable<int> CountAsync(int count)
        {
            await Task.Yield();
            yield return count;
        }
    }

    [Fact]
    public void A_synchronous_call_needs_a_synchronous_enumerator()
    {
        Assert.Contains("SerializeAsync", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(new Producer<int>([1]))).Message);
        Assert.Equal("[1]", BinaronConvert.ToJson(new Query([1])));
    }

    [Fact]
    public async Task An_abandoned_producer_is_disposed_of()
    {
        var faulty = new Producer<object>([1, () => { }]);
        Assert.Equal("$[1]", (await Assert.ThrowsAsync<BinaronException>(() => BinaronConvert.SerializeAsync(faulty, new MemoryStream()))).Path);
        Assert.Equal(1, faulty.Disposals);

        var throwing = new Producer<int>(Enumerable.Range(0, 2).Select(i => 1 / (1 - i)));
        await Assert.ThrowsAsync<DivideByZeroException>(() => BinaronConvert.SerializeAsync(throwing, new MemoryStream()));
        Assert.Equal(1, throwing.Disposals);

        int disposals = 0;
        Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(Guarded(() => { })));
        Assert.Throws<DivideByZeroException>(() => BinaronConvert.SerializeToBytes(Guarded(new Meddler(() => throw new DivideByZeroException()))));
        Assert.Equal(2, disposals);

        IEnumerable<object> Guarded(object item)
        {
            try
            {
                yield return item;
            }
            finally
            {
                disposals++;
            }
        }
    }

    [Fact]
    public async Task The_producer_gets_the_cancellation_token()
    {
        using var source = new CancellationTokenSource();
        var ended = new TaskCompletionSource();
        Task writing = BinaronConvert.SerializeAsync(Produce(), new MemoryStream(), null, source.Token);
        await source.CancelAsync();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => writing);
        await ended.Task;

        async IAsyncEnumerable<int> Produce([EnumeratorCancellation] CancellationToken token = default)
        {
            try
            {
                yield return 1;
                await Task.Delay(Timeout.Infinite, token);
            }
            finally
            {
                ended.SetResult();
            }
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_count_that_changes_is_an_error(WireFormat format)
    {
        List<Meddler> list = [];
        list.Add(new(() => list.Add(null)));
        HashSet<Meddler> set = [];
        set.Add(new(set.Clear));
        Dictionary<int, Meddler> map = [];
        map[0] = new(() => map[1] = null);
        SortedList<int, Meddler> sorted = [];
        sorted[0] = new(sorted.Clear);

        Assert.All<object>([list, set, map, sorted, new Liar(1), new Liar(3)], collection =>
            Assert.Contains("changed", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(collection, new() { Format = format })).Message));
    }

    [Fact]
    public void A_concurrent_collection_is_written_as_a_snapshot()
    {
        ConcurrentQueue<Meddler> queue = [];
        queue.Enqueue(new(() => queue.Enqueue(null)));
        ConcurrentDictionary<int, Meddler> map = [];
        map[0] = new(() => map[1] = null);
        Assert.Equal("""[{"Value":0}]""", BinaronConvert.ToJson(queue));
        Assert.Equal("""{"0":{"Value":0}}""", BinaronConvert.ToJson(map));
    }

    private sealed class Row
    {
        public int Id { get; set; }
    }

    private sealed class Database : DbContext
    {
        protected override void OnConfiguring(DbContextOptionsBuilder optionsBuilder) => optionsBuilder.UseInMemoryDatabase(nameof(ProducerTests));

        protected override void OnModelCreating(ModelBuilder modelBuilder) => modelBuilder.Entity<Row>();
    }

    private sealed class Meddler(Action action)
    {
        public int Value
        {
            get
            {
                action();
                return 0;
            }
        }
    }

    private sealed class Liar(int count) : IReadOnlyCollection<int>
    {
        public int Count => count;

        public IEnumerator<int> GetEnumerator() => Enumerable.Range(0, 2).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    /// <summary>Never waits for an item, and always for its disposal.</summary>
    private class Producer<T>(IEnumerable<T> items) : IAsyncEnumerable<T>
    {
        internal int Disposals { get; private set; }

        protected IEnumerable<T> Items => items;

        public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default) => new Cursor(this, items.GetEnumerator());

        private sealed class Cursor(Producer<T> owner, IEnumerator<T> items) : IAsyncEnumerator<T>
        {
            public T Current => items.Current;

            public ValueTask<bool> MoveNextAsync() => new(items.MoveNext());

            public async ValueTask DisposeAsync()
            {
                await Task.Yield();
                owner.Disposals++;
            }
        }
    }

    private sealed class Query(int[] items) : Producer<int>(items), IEnumerable<int>
    {
        public IEnumerator<int> GetEnumerator() => Items.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
