using System.Collections;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public class CustomCollectionTests
{
    [Fact]
    public void Subclasses_of_framework_collections()
    {
        Trip.Check(new Names { "a", "b" });
        Assert.Equal("x", Trip.Check(new Headers { ["Accept"] = "x" })["ACCEPT"]);
        Assert.Equal("b", Trip.Check(new ItemsById { new(1, "a"), new(2, "b") })[2].Name);
        Assert.Contains("repeated", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<ItemsById>("""[{"Id":1},{"Id":1}]""")).Message);
        Trip.Check(new History([1, 2, 3]));
        Trip.Check(new Frozen([1, 2]));
        Trip.Check(new FixedMap(new Dictionary<string, int> { ["a"] = 1 }));
        Trip.Check(new Legacy { new Item(1, "a") });
        Assert.Contains("cannot hold null", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Legacy>("[null]")).Message);
    }

    [Fact]
    public void Built_by_Add_by_constructor_or_by_builder()
    {
        Trip.Check(new Adder { 1, 2 });
        Trip.Check(new Persistent().Add(1).Add(2));
        Trip.Check(new Wrapper([1, 2]));
        Trip.Check<Built<string>>(["a", "b"]);
    }

    [Fact]
    public void Items_that_a_constructor_adds_are_not_doubled()
    {
        Trip.Check(new Seeded { 2 });
        Assert.Contains("no Clear", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Stubborn>("[1]")).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void What_cannot_be_built_can_still_be_written(WireFormat format)
    {
        byte[] message = Trip.Write(new Dictionary<int, int> { [4] = 0 }.Keys, format);
        Assert.Equal([4], Trip.Read<int[]>(message, format));
        Assert.Contains("written but not read", Trip.ReadFails<Dictionary<int, int>.KeyCollection>(message, format).Message);
        Assert.Contains("written but not read", Trip.ReadFails<Counter>(message, format).Message);
        Assert.Null(Trip.Check((Dictionary<int, int>.KeyCollection)null, format));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_member_that_would_be_lost_is_refused_by_name(WireFormat format)
    {
        BinaronException error = Trip.WriteFails(new Box<Page> { Value = [1] }, format);
        Assert.Contains("member Total would be lost", error.Message);
        Assert.Equal("$.Value", error.Path);
        Assert.Contains("Total", Trip.ReadFails<Page>(Trip.Write(new[] { 1 }, format), format).Message);
        Assert.Contains("Owner", Trip.WriteFails(new OwnedMap("me"), format).Message);
        Trip.Check(new Box<Page>(), format);
        Trip.Check(new Annotated { 1 }, format);
    }

    [Fact]
    public void An_enumerable_that_is_marked_as_an_object_travels_as_one()
    {
        var order = new Order { Id = 7, Lines = [1] };
        Assert.Equal("""{"Id":7,"Lines":[1]}""", Trip.WriteJson(order));
        Trip.Check(order);
    }

    [Fact]
    public void An_exception_from_Add_passes_through() =>
        Assert.Throws<ArgumentOutOfRangeException>(() => BinaronConvert.FromJson<Adder>("[-1]"));

    internal abstract class Enumerable<T> : IEnumerable<T>
    {
        public abstract IEnumerator<T> GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    internal class Adder : Enumerable<int>
    {
        public List<int> Items { get; } = [];

        public void Add(int item) => Items.Add(item >= 0 ? item : throw new ArgumentOutOfRangeException(nameof(item)));

        public override IEnumerator<int> GetEnumerator() => Items.GetEnumerator();
    }

    private sealed class Seeded : Adder
    {
        public Seeded() => Add(1);

        public void Clear() => Items.Clear();
    }

    private sealed class Stubborn : Adder
    {
        public Stubborn() => Add(1);
    }

    private sealed class Counter : Enumerable<int>
    {
        public override IEnumerator<int> GetEnumerator() => Enumerable.Range(0, 3).GetEnumerator();
    }

    private sealed class Persistent(IEnumerable<int> items) : Enumerable<int>
    {
        private readonly int[] _items = [.. items];

        public Persistent()
            : this([])
        {
        }

        public Persistent Add(int item) => new([.. _items, item]);

        public override IEnumerator<int> GetEnumerator() => _items.AsEnumerable().GetEnumerator();
    }

    private readonly struct Wrapper(int[] items) : IReadOnlyCollection<int>
    {
        public int Count { get; } = items.Length;

        public IEnumerator<int> GetEnumerator() => items.AsEnumerable().GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    [CollectionBuilder(typeof(Built), nameof(Built.Create))]
    internal sealed class Built<T>(T[] items, bool isBuilt) : Enumerable<T>
    {
        public override IEnumerator<T> GetEnumerator() => items.Where(_ => isBuilt).GetEnumerator();
    }

    internal static class Built
    {
        public static Built<T> Create<T>(ReadOnlySpan<T> items) => new(items.ToArray(), true);
    }

    private sealed class Names : List<string>;

    private sealed class Headers() : Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);

    private sealed class History(IEnumerable<int> items) : Stack<int>(items);

    private sealed class Frozen(IList<int> items) : ReadOnlyCollection<int>(items);

    private sealed class FixedMap(IDictionary<string, int> entries) : ReadOnlyDictionary<string, int>(entries);

    private sealed class ItemsById : KeyedCollection<int, Item>
    {
        protected override int GetKeyForItem(Item item) => item.Id;
    }

    private sealed class Legacy : CollectionBase
    {
        public void Add(Item item) => List.Add(item);
    }

    private sealed class Page : List<int>
    {
        public int Total { get; set; }
    }

    private sealed class OwnedMap(string owner) : Dictionary<string, int>
    {
        public string Owner { get; } = owner;
    }

    private sealed class Annotated : List<int>
    {
        [IgnoreDataMember]
        public int Cursor { get; set; }

        public int Sum => this.Sum();
    }

    [DataContract]
    private sealed class Order : IEnumerable<int>
    {
        [DataMember]
        public int Id { get; set; }

        [DataMember]
        public List<int> Lines { get; set; }

        public IEnumerator<int> GetEnumerator() => Lines.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
