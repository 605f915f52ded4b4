using System.Buffers;
using System.ComponentModel;
using System.Dynamic;
using System.IO.Compression;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>What a call leaves behind. These tests look at the whole heap and at the shared pools, so they run alone.</summary>
[Collection(typeof(LeakTests))]
[CollectionDefinition(DisableParallelization = true)]
public class LeakTests
{
    private const int Calls = 40_000;
    private const long SecretNumber = 0x5EC2E7_5EC2E7_11;

    /// <summary>Keeping only 50 bytes for each call would be too much.</summary>
    private const long MostKept = 50 * Calls;

    [Theory]
    [InlineData(WireFormat.Binary, false)]
    [InlineData(WireFormat.Binary, true)]
    [InlineData(WireFormat.Json, false)]
    [InlineData(WireFormat.Json, true)]
    [InlineData(WireFormat.Binaron4, false)]
    public void Untyped_reads_keep_nothing_of_names_that_are_ids(WireFormat format, bool preservesReferences)
    {
        var serializer = new BinaronSerializer { Format = format, PreserveReferences = preservesReferences };
        string prefix = Guid.NewGuid().ToString("N")[..6];

        long kept = Kept(i =>
        {
            byte[] message = serializer.SerializeToBytes(new Dictionary<string, object> { [prefix + i] = "a", ["kind"] = "b" });
            IDictionary<string, object?> read = Assert.IsType<ExpandoObject>(serializer.Deserialize<object>(message));
            Assert.Equal("a", read[prefix + i]);
        });

        Assert.InRange(kept, long.MinValue, MostKept);
    }

    [Fact]
    public void An_ExpandoObject_that_exists_keeps_nothing_either() =>
        Assert.InRange(Kept(i => Assert.Single(BinaronConvert.FromJson<Holder>($"{{\"Bag\":{{\"held{i}\":1}}}}")!.Bag)), long.MinValue, MostKept);

    [Fact]
    public void An_ExpandoObject_that_was_read_behaves_like_any_other()
    {
        dynamic read = BinaronConvert.FromJson<object>("""{"a":1,"b":2,"a":3}""")!;
        List<string?> changed = [];
        ((INotifyPropertyChanged)read).PropertyChanged += (_, change) => changed.Add(change.PropertyName);

        read.c = 4L;
        ((IDictionary<string, object?>)read).Remove("b");
        BinaronConvert.Populate((ExpandoObject)read, new MemoryStream(BinaronConvert.SerializeToBytes(new { d = 5L, a = 6L })));

        Assert.Equal("""{"a":6,"c":4,"d":5}""", BinaronConvert.ToJson((object)read));
        Assert.Equal(["c", "b", "d", "a"], changed);
        Assert.Equal(3, ((IDictionary<string, object?>)read).Count);
        Assert.Equal(5L, read.d);
    }

    [Theory]
    [MemberData(nameof(MutationTests.Formats), MemberType = typeof(MutationTests))]
    public void Nothing_of_a_message_stays_in_the_shared_pools(WireFormat format)
    {
        string secret = "secret of " + format;
        foreach (int size in (int[])[20, 700, 9000])
        {
            // Joining strings in another way would itself leave them in the pool.
            string text = new StringBuilder().Insert(0, secret, size).ToString();
            long[] numbers = [.. Enumerable.Range(0, size).Select(i => SecretNumber + ((long)i << 56))];
            Send<string>(text);
            Send<byte[]>(Convert.ToBase64String(Encoding.ASCII.GetBytes(text)));
            Send<JsonElement>(new { text });
            Send<JsonNode>(new { text });
            Send<object>(new { text });
            Send<long[]>(numbers.Select(number => number));
            Send<HashSet<long>>(numbers.ToHashSet());
            Send<Queue<long>>(new Queue<long>(numbers));
            Send<Dictionary<long, long>>(numbers.Distinct().ToDictionary(number => number));

            // A call that fails wipes too.
            byte[] cut = BinaronConvert.SerializeToBytes(new { text, numbers }, new SerializerOptions { Format = format })[..^3];
            Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(new ChunkedStream(cut, 5000), new DeserializerOptions { Format = format }));
        }

        Assert.False(Pooled(Encoding.ASCII.GetBytes(secret)));
        Assert.False(Pooled(Encoding.Unicode.GetBytes(secret)));
        Assert.False(Pooled(secret.ToCharArray()));
        Assert.False(Pooled([SecretNumber]));
        Assert.False(Pooled([KeyValuePair.Create(SecretNumber, SecretNumber)]));

        void Send<T>(object value)
        {
            var serializer = new BinaronSerializer { Format = format };
            byte[] message = serializer.SerializeToBytes(value);
            Assert.NotNull(serializer.Deserialize<T>(message));
            Assert.NotNull(serializer.Deserialize<T>(new ChunkedStream(message, 5000)));
        }
    }

    [Fact]
    public void Nothing_of_a_compressed_message_stays_there_either()
    {
        // The noise keeps the compressed bytes long, and the zeros make compressing pay.
        byte[] value = new byte[6000];
        new Random(1).NextBytes(value.AsSpan(0, 3000));
        var serializer = new BinaronSerializer { Compression = CompressionLevel.Optimal };

        byte[] message = serializer.SerializeToBytes(value);
        Assert.InRange(message.Length, 3000, 4000);
        Assert.False(Pooled(message[1000..1032]));

        Assert.Equal(value, serializer.Deserialize<byte[]>(message));
        Assert.False(Pooled(message[1000..1032]));
    }

    /// <summary>Whether an array that this thread can rent holds these items.</summary>
    private static bool Pooled<T>(T[] items)
        where T : unmanaged =>
        Enumerable.Range(4, 17).SelectMany(bits => Enumerable.Repeat(1 << bits, 3)).Any(length =>
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            T[] rented = ArrayPool<T>.Shared.Rent(length);

            // A new array is not cleared, and may show what the collector has freed.
            bool wasPooled = GC.GetAllocatedBytesForCurrentThread() == before;
            return wasPooled && MemoryMarshal.AsBytes(rented.AsSpan()).IndexOf(MemoryMarshal.AsBytes(items.AsSpan())) >= 0;
        });

    private static long Kept(Action<int> call)
    {
        call(-1);
        long before = Heap();
        for (int i = 0; i < Calls; i++)
        {
            call(i);
        }

        return Heap() - before;

        static long Heap()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return GC.GetTotalMemory(forceFullCollection: true);
        }
    }

    public class Holder
    {
        public ExpandoObject Bag { get; } = new();
    }
}
