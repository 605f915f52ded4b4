using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public class ReferenceTests
{
    private static SerializerOptions Writing => new() { PreserveReferences = true };

    private static DeserializerOptions Reading => new() { PreserveReferences = true };

    [Theory, BothFormats]
    public void ACycleIsAnErrorByDefault(WireFormat format)
    {
        BinaronException error = Trip.WriteFails(GraphCases.Family(), format);
        Assert.StartsWith("$.Children[0].Parent.Children[0]", error.Path);
        Assert.Contains(nameof(SerializerOptions.PreserveReferences), error.Message);
    }

    [Theory, BothFormats]
    public void ASharedObjectIsCopiedByDefault(WireFormat format)
    {
        var shared = new Plain();
        Plain[] read = Trip.Check(new[] { shared, shared }, format);
        Assert.NotSame(read[0], read[1]);
    }

    [Theory, BothFormats]
    public void CyclesAndSharedObjectsCanBeKept(WireFormat format)
    {
        Node root = Trip.Check(GraphCases.Family(), format, Writing, Reading);
        Assert.Same(root.Children[0], root.Children[1]);
        Assert.Same(root, root.Children[2]);
        Assert.Same(root, root.Children[0].Parent);
    }

    [Theory, BothFormats]
    public void RecordsAndCollectionsAreSharedByIdentity(WireFormat format)
    {
        Person person = new("Ada", 36);
        List<int> list = [1];
        var read = Trip.Check((person, person, person with { }, list, list, new Box<List<int>> { Value = list }), format, Writing, Reading);
        Assert.Same(read.Item1, read.Item2);
        Assert.NotSame(read.Item1, read.Item3);
        Assert.Same(read.Item4, read.Item5);
        Assert.Same(read.Item4, read.Item6.Value);
    }

    [Theory, BothFormats]
    public void AGetOnlyCollectionCanBeShared(WireFormat format)
    {
        var box = new Box<int> { More = { 1 } };
        (Box<int> owner, List<int> later) = Trip.Check((box, box.More), format, Writing, Reading);
        Assert.Same(owner.More, later);
        (List<int> earlier, owner) = Trip.Check((box.More, box), format, Writing, Reading);
        Assert.Same(earlier, owner.More);
    }

    [Theory, BothFormats]
    public void APolymorphicCycleIsKept(WireFormat format)
    {
        var dog = new Dog();
        dog.Friend = dog;
        (SerializerOptions write, DeserializerOptions read) = (Writing, Reading);
        write.CustomObjectIdentifierProviders.Add(GraphCases.Animals);
        read.CustomObjectFactories.Add(GraphCases.Animals);
        var copy = (Dog)Trip.Check<IAnimal>(dog, format, write, read);
        Assert.Same(copy, copy.Friend);
    }

    [Theory, BothFormats]
    public void ACycleThroughASetterOfARecordIsKept(WireFormat format)
    {
        var team = new Team("core");
        team.Members.Add(new Member("Ada") { Team = team });
        Team read = Trip.Check(team, format, Writing, Reading);
        Assert.Same(read, read.Members[0].Team);
    }

    [Theory, BothFormats]
    public void ACycleThroughAConstructorParameterIsAnError(WireFormat format)
    {
        var knot = new Knot([]);
        knot.Others.Add(knot);
        Assert.Equal("$.Others[0]", Trip.ReadFails<Knot>(Trip.Write(knot, format, Writing), format, Reading).Path);
    }

    [Theory, BothFormats]
    public void AReferenceToASkippedObjectIsAnError(WireFormat format)
    {
        var shared = new Plain();
        Assert.Equal("$.Next", Trip.ReadFails<Plain>(Trip.Write(new { Gone = shared, Next = shared }, format, Writing), format, Reading).Path);
    }

    [Fact]
    public void JsonUsesIdAndRef()
    {
        var plain = new Plain();
        plain.Next = plain;
        Assert.Equal("""{"$id":"1","Id":0,"Name":null,"Next":{"$ref":"1"},"Score":0}""", Trip.WriteJson(plain, Writing));
    }

    [Fact]
    public void ABinaryReferenceNeedsTheReadersConsent() =>
        Assert.Contains(nameof(DeserializerOptions.PreserveReferences), Trip.ReadFails<Node>(Trip.Write(GraphCases.Family(), WireFormat.Binary, Writing), WireFormat.Binary).Message);

    [Fact]
    public void RepeatedStringsCanBeShared()
    {
        Person[] people = [.. Enumerable.Range(0, 50).Select(age => new Person(new string('n', 20), age))];
        byte[] shared = Trip.Write(people, WireFormat.Binary, new() { ShareStrings = true });
        Assert.True(shared.Length < Trip.Write(people, WireFormat.Binary).Length / 3);
        Person[] read = Trip.Read<Person[]>(shared, WireFormat.Binary);
        Assert.Equal(people, read);
        Assert.Same(read[0].Name, read[49].Name);
    }

    [Theory, BothFormats]
    public void DepthIsLimitedBothWays(WireFormat format)
    {
        Plain chain = new() { Next = new() { Next = new() } };
        Trip.Check(chain, format, new() { MaxDepth = 3 }, new() { MaxDepth = 3 });
        Assert.Equal("$.Next.Next", Trip.WriteFails(chain, format, new() { MaxDepth = 2 }).Path);
        Assert.Equal("$.Next.Next", Fails<Plain>(chain, format, new() { MaxDepth = 2 }).Path);
    }

    private class Team(string name)
    {
        public string Name { get; } = name;

        public List<Member> Members { get; } = [];
    }

    private class Member(string name)
    {
        public string Name { get; } = name;

        public Team? Team { get; init; }
    }

    private class Knot(List<Knot> others)
    {
        public List<Knot> Others { get; } = others;
    }
}
