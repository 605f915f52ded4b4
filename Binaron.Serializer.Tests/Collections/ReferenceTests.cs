using System.Collections.Immutable;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public class ReferenceTests
{
    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_shared_collection_stays_shared(WireFormat format)
    {
        Shared(new[] { 1, 2 });
        Shared(new List<string> { "a" });
        Shared(new HashSet<int> { 1 });
        Shared(ImmutableList.Create(1));
        Shared(new[,] { { 1 } });
        Shared(new Dictionary<string, int> { ["a"] = 1 });
        Shared(new Dictionary<Item, int> { [new(1, "a")] = 1 });
        Shared(new CustomCollectionTests.Adder { 1 });

        void Shared<T>(T collection)
            where T : class
        {
            List<T> copy = Preserve<List<T>>([collection, collection], format);
            Assert.Same(copy[0], copy[1]);
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Cycles_through_mutable_collections_survive(WireFormat format)
    {
        var node = new Node { List = [], Set = [], Map = [], Queue = [] };
        node.List.Add(node);
        node.Set.Add(node);
        node.Map["self"] = node;
        node.Queue.Enqueue(node);

        List<Node> list = Preserve(node.List, format);
        Assert.Same(list, list[0].List);
        HashSet<Node> set = Preserve(node.Set, format);
        Assert.Same(set, set.Single().Set);
        Dictionary<string, Node> map = Preserve(node.Map, format);
        Assert.Same(map, map["self"].Map);
        Queue<Node> queue = Preserve(node.Queue, format);
        Assert.Same(queue, queue.Peek().Queue);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void One_empty_array_can_stand_for_many_types(WireFormat format)
    {
        int[] empty = [];
        byte[] bytes = [1];
        Preserve<(IEnumerable<int>, int[], byte[], byte[])>((empty, empty, bytes, bytes), format);
    }

    [Fact]
    public void A_cycle_through_an_array_needs_its_length()
    {
        object[] array = ["a", null];
        array[1] = array;
        SerializerOptions write = new() { PreserveReferences = true };
        object[] copy = BinaronConvert.Deserialize<object[]>(BinaronConvert.SerializeToBytes(array, write), new() { PreserveReferences = true });
        Assert.Same(copy, copy[1]);
        Assert.Contains("cycle", Trip.ReadFails<object[]>(Trip.Write(array, WireFormat.Json, write), WireFormat.Json, new() { PreserveReferences = true }).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_cycle_is_otherwise_an_error_with_its_path(WireFormat format)
    {
        List<object> list = [0];
        list.Add(new Dictionary<string, object> { ["back"] = list });
        BinaronException error = Trip.WriteFails(list, format, new() { MaxDepth = 4 });
        Assert.Equal("$[1].back[1].back", error.Path);
        Assert.Contains("PreserveReferences", error.Message);
        Assert.Equal("$[0][0]", Trip.ReadFails<int[][][]>(Trip.Write<int[][][]>([[[1]]], format), format, new() { MaxDepth = 2 }).Path);
    }

    private static T Preserve<T>(T value, WireFormat format) => Trip.Check(value, format, new() { PreserveReferences = true }, new() { PreserveReferences = true });

    private sealed class Node
    {
        public List<Node> List { get; set; }

        public HashSet<Node> Set { get; set; }

        public Dictionary<string, Node> Map { get; set; }

        public Queue<Node> Queue { get; set; }
    }
}
