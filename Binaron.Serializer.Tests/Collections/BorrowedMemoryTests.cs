using System.Buffers;
using System.Collections;
using System.Collections.ObjectModel;
using Binaron.Serializer.Tests.Corpus;

namespace Binaron.Serializer.Tests.Collections;

public class BorrowedMemoryTests
{
    private enum Secret : long
    {
        Foreign = 777_777,
    }

    [Fact]
    public void A_collection_that_another_thread_changes_never_shows_what_a_pooled_array_held()
    {
        Secret[] own = [.. Enumerable.Range(1, 10).Select(i => (Secret)i)];
        HashSet<Secret> set = [.. own];
        Queue<Secret> queue = new(own);
        Stack<Secret> stack = new(own);
        LinkedList<Secret> linked = new(own);
        using var stop = new CancellationTokenSource();
        var changer = new Thread(() =>
        {
            while (!stop.IsCancellationRequested)
            {
                _ = set.Remove(own[^1]) && set.Add(own[^1]);
                queue.Enqueue(queue.Dequeue());
                stack.Push(stack.Pop());
                linked.RemoveLast();
                linked.AddLast(own[^1]);
            }
        });

        changer.Start();
        List<string> written = [];
        for (int round = 0; round < 3000; round++)
        {
            foreach (IEnumerable<Secret> racing in (IEnumerable<Secret>[])[set, queue, stack, linked])
            {
                Soil();
                _ = Record.Exception(() => written.Add(BinaronConvert.ToJson(racing)));
            }
        }

        stop.Cancel();
        changer.Join();
        Assert.DoesNotContain(written, json => json.Contains("777"));
    }

    [Fact]
    public void A_list_that_claims_more_than_it_gives_is_an_error()
    {
        Soil();
        Assert.Contains("changed", Assert.Throws<BinaronException>(() => BinaronConvert.ToJson(new ReadOnlyCollection<Secret>(new Boasting { (Secret)1 }))).Message);
    }

    [Theory, BothFormats]
    public void Items_do_not_stay_in_the_shared_pool(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format };
        var queue = new Queue<Secret>(Enumerable.Repeat((Secret)42, 1000));
        Assert.Equal(queue, serializer.Deserialize<Queue<Secret>>(serializer.SerializeToBytes(queue)));
        for (int length = 16; length <= 1024; length *= 2)
        {
            Assert.DoesNotContain((Secret)42, ArrayPool<Secret>.Shared.Rent(length));
        }
    }

    [Theory]
    [InlineData(15)]
    [InlineData(30_000)]
    public void A_claimed_count_of_large_structs_allocates_nothing_ahead_of_their_bytes(int count)
    {
        byte[] message = BinaronConvert.SerializeToBytes(Enumerable.Repeat<object>(true, count).ToArray());
        long Allocated()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            Assert.Equal("$[0]", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Quad<Quad<Quad<Quad<decimal>>>>[]>(message)).Path);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        Allocated();
        Assert.InRange(Allocated(), 0, 30_000);
    }

    [Theory, BothFormats]
    public void Large_structs_still_arrive(WireFormat format) =>
        Support.Trip.Check(Enumerable.Range(0, 40).Select(i => new Quad<Quad<Quad<long>>> { D = new() { A = new() { B = i } } }).ToList(), format);

    private static void Soil()
    {
        Secret[] rented = ArrayPool<Secret>.Shared.Rent(16);
        Array.Fill(rented, Secret.Foreign);
        ArrayPool<Secret>.Shared.Return(rented);
    }

    private record struct Quad<T>(T A, T B, T C, T D);

    private sealed class Boasting : List<Secret>, ICollection<Secret>, ICollection
    {
        int ICollection<Secret>.Count => 10;

        int ICollection.Count => 10;
    }
}
