using System.Runtime.Serialization;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>A member's initial object is read into in the same way before and after its owner's arguments.</summary>
public class EarlyMemberTests
{
    [Theory]
    [BothFormats]
    public void The_initial_object_gets_what_the_message_holds_and_its_callbacks(WireFormat format)
    {
        object home = new { Street = "High", Pin = 4, Floor = 2, Geo = new { X = 3 }, Tags = new[] { 1 } };
        foreach (object message in (object[])[new { Home = home, Id = 1 }, new { Id = 1, Home = home }, new { Home = home }])
        {
            foreach (Order order in Messages.As<Order[]>(new[] { message, message, message }, format))
            {
                Assert.Same(order.Made, order.Home);
                Assert.Equal(("High", "Oslo", false, "<High>", 4), (order.Home.Street, order.Home.City, order.Home.CitySpecified, order.Home.Calls, order.Home.Secret));
                Assert.Equal((3, "own"), (order.Home.Geo.X, order.Home.Geo.Y));
                Assert.Equal([1], order.Home.Tags);
                Assert.Equal(["Floor"], order.Home.More!.Keys);
            }
        }
    }

    [Theory]
    [BothFormats]
    public void Another_type_or_a_null_replaces_it(WireFormat format)
    {
        Drawing copy = Trip.Convert<object, Drawing>(new Sent(new MixedLeaf("leaf") { A = 2 }, 1), format);
        Assert.Equal(("leaf", 2), (Assert.IsType<MixedLeaf>(copy.Node).B, copy.Node.A));

        copy = Trip.Convert<object, Drawing>(new { Node = new Dictionary<string, object> { ["$type"] = "leaf", ["A"] = 2 }, Id = 1 }, format);
        Assert.Equal(2, Assert.IsType<MixedLeaf>(copy.Node).A);

        Assert.Null(Messages.As<Order>(new { Home = (object?)null, Id = 1 }, format).Home);
    }

    [Theory]
    [BothFormats]
    public void It_is_constructed_if_the_owner_made_none(WireFormat format)
    {
        Sometimes copy = Messages.As<Sometimes>(new { Home = new { Street = "High" }, Makes = false }, format);
        Assert.Equal("<High>", copy.Home!.Calls);
    }

    [Theory]
    [BothFormats]
    public void A_fault_in_it_has_its_path(WireFormat format)
    {
        Assert.Equal("$.Home.Geo.X", Messages.Fails<Order>(new { Home = new { Geo = new { X = "no" } }, Id = 1 }, format).Path);
        Assert.Contains("Address", Messages.Fails<Order>(new { Home = 5, Id = 1 }, format).Message);
    }

    private sealed class Address
    {
        [JsonIgnore]
        public string Calls = "";

        [JsonIgnore]
        public int Secret;

        [JsonIgnore]
        public bool CitySpecified { get; set; }

        public string? Street { get; set; }

        public string? City { get; set; }

        public int Pin { set => Secret = value; }

        public MixedPart Geo { get; } = new() { Y = "own" };

        public List<int> Tags { get; } = [9];

        [JsonExtensionData]
        public Dictionary<string, object>? More { get; set; }

        [OnDeserializing]
        private void Begin(StreamingContext context) => Calls += $"<{Street}";

        [OnDeserialized]
        private void Finish(StreamingContext context) => Calls += $"{Street}>";
    }

    private sealed class Order
    {
        [JsonIgnore]
        public readonly Address Made;

        public Order(int id) => (Id, Made) = (id, Home);

        public Address Home { get; } = new() { City = "Oslo" };

        public int Id { get; }
    }

    private sealed class Sometimes(bool makes)
    {
        public Address? Home { get; } = makes ? new() : null;

        public bool Makes => makes;
    }

    private sealed record Sent(MixedNode Node, int Id);

    private sealed class Drawing(int id)
    {
        public MixedNode Node { get; } = new MixedBranch(null, null);

        public int Id => id;
    }
}
