using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public class VersioningTests
{
    private static DeserializerOptions Lenient => new() { SkipMismatchedValues = true };

    [Theory, BothFormats]
    public void MembersCanBeAddedAndRemoved(WireFormat format)
    {
        Assert.Equal(new Grown(1, null, "a"), As<Grown>(new First(1, "a"), format));
        Assert.Equal(new First(1, "a"), As<First>(new Grown(1, [new(2, "b")], "a") { Level = 9 }, format));
    }

    [Theory, BothFormats]
    public void AShapeInsideASkippedMemberIsStillKnown(WireFormat format) =>
        Assert.Equal(new First(2, "b"), As<Box<First>>(new { Gone = new First(1, "a"), Value = new First(2, "b") }, format).Value);

    [Theory, BothFormats]
    public void MembersCanBeRenamed(WireFormat format)
    {
        Assert.Equal(new Renamed(1) { Title = "a" }, As<Renamed>(new First(1, "a"), format));
        Assert.Equal(new Renamed(1), As<Renamed>(new { Oldest = 1 }, format));
        Assert.Equal(new RenamedStruct(1), As<RenamedStruct>(new First(1, "a"), format));
        Assert.Equal(new Renamed(1), Populate(new Renamed(0), new { Id = 1 }, format));
        Assert.Equal("Key Title", NamesOf(new Renamed(1), format));
        Assert.Equal(new First(0, null), As<First>(new Renamed(1) { Title = "a" }, format));
    }

    [Theory, BothFormats]
    public void MembersCanBeReordered(WireFormat format) => BothWays(new First(1, "a"), new Reordered("a", 1), format);

    [Theory, BothFormats]
    public void ANumberCanBeWidened(WireFormat format)
    {
        BothWays(new First(int.MinValue, "a"), new Typed<long>(int.MinValue, "a"), format);
        BothWays(new First(3, "a"), new Typed<decimal>(3, "a"), format);
        BothWays(new First(2, "a"), new Typed<Colour>(Colour.Blue, "a"), format);
        Assert.Equal("$.Id", Fails<First>(new Typed<long>(long.MaxValue, "a"), format).Path);
    }

    [Theory, BothFormats]
    public void AMemberCanBecomeNullable(WireFormat format)
    {
        BothWays(new First(1, "a"), new Typed<int?>(1, "a"), format);
        Assert.Equal("$.Id", Fails<First>(new Typed<int?>(null, "a"), format).Path);
    }

    [Theory, BothFormats]
    public void AClassCanBecomeAStruct(WireFormat format)
    {
        BothWays(new First(1, "a"), new AsStruct(1, "a"), format);
        Assert.Equal("$[0]", Fails<AsStruct[]>(new First?[] { null }, format).Path);
    }

    [Theory, BothFormats]
    public void AStructOfIntegersCanGrow(WireFormat format)
    {
        Assert.Equal([new(1, 0, 2)], As<Point3[]>(new Point[] { new(1, 2) }, format));
        Assert.Equal([new(1, 2)], As<Point[]>(new Point3[] { new(1, 9, 2) }, format));
    }

    [Theory, BothFormats]
    public void AnObjectCanBecomeADictionary(WireFormat format) => BothWays(new Point(1, 2), new Dictionary<string, long> { ["X"] = 1, ["Y"] = 2 }, format);

    [Theory, BothFormats]
    public void OneListCanHoldSeveralVersions(WireFormat format)
    {
        object[] message = [new First(1, "a"), new Reordered("b", 2), new Grown(3, [], "c"), new First(4, "d"), new Reordered("e", 5)];
        Assert.Equal([new(1, "a"), new(2, "b"), new(3, "c"), new(4, "d"), new(5, "e")], As<First[]>(message, format));
    }

    [Theory, BothFormats]
    public void AMismatchSaysWhereWhatWasFoundAndWhatWasExpected(WireFormat format)
    {
        BinaronException error = Fails<Box<List<Person>>>(new { Value = new[] { new { Age = "old" } } }, format);
        Assert.Equal("$.Value[0].Age", error.Path);
        Assert.Contains("Int32", error.Message);
        Assert.Contains("old", error.Message);
        Assert.True(error.Offset > 0);
    }

    [Theory, BothFormats]
    public void AMismatchCanBeSkipped(WireFormat format)
    {
        var message = new { Retries = new { Deep = new[] { 1 } }, IsOn = (bool?)null, Text = new[] { 1 }, Items = new object[] { 5, "x", new { }, 6 }, Quiet = 1 };
        Deep.Equal(new NonZero { Items = [5, 6], Quiet = 1 }, As<NonZero>(message, format, Lenient));
        Assert.Equal(new Defaults(Text: "t"), As<Defaults>(new { Number = "x", Text = "t", Colour = "Mauve" }, format, Lenient));
        Assert.Equal([new(1, 0)], As<List<Point>>(new object[] { 7, new { X = 1, Y = "y" } }, format, Lenient));
        Assert.Equal([1, 2], As<GetOnlyCollections>(new { List = "none" }, format, Lenient).List);
    }

    [Theory, BothFormats]
    public void ASkippedValueDoesNotSatisfyARequiredMember(WireFormat format) =>
        Assert.Contains("Count", Fails<Demanding>(new { Name = "n", Count = "many" }, format, Lenient).Message);

    [Theory, BothFormats]
    public void AnUnknownEnumNameIsAnError(WireFormat format) => Assert.Equal("$.Colour", Fails<Defaults>(new { Colour = "Mauve" }, format).Path);

    [Theory, BothFormats]
    public void ASkippedNullReadsAsAbsent(WireFormat format)
    {
        NonZero read = Trip.Convert<NonZero, NonZero>(new() { Text = null, Retries = 0 }, format, new() { SkipNullValues = true });
        Assert.Equal(("text", 0), (read.Text, read.Retries));
    }

    [Theory, BothFormats]
    public void UnknownMembersSurviveAnOlderService(WireFormat format)
    {
        Check<Bag<Dictionary<string, object?>>>(bag => bag with { Id = 2 });
        Check<Bag<IDictionary<string, object>>>(bag => bag with { Id = 2 });
        Check<Bag<Dictionary<string, JsonElement>>>(bag => bag with { Id = 2 });
        Check<Bag<JsonObject>>(bag => bag with { Id = 2 });
        Check<NetBag>(bag => bag with { Id = 2 });

        void Check<TOld>(Func<TOld, TOld> edit)
        {
            var document = new Grown(1, [new(7, "nested"), new(8, null)], null) { Level = 9 };
            Deep.Equal(document with { Id = 2 }, As<Grown>(edit(As<TOld>(document, format)), format));
        }
    }

    [Theory, BothFormats]
    public void ABagHoldsOnlyUnknownMembers(WireFormat format)
    {
        Assert.Null(As<Open>(new { known = 1 }, format).Rest);
        Assert.Equal(["Rest", "Other"], As<Open>(new { Known = 1, Rest = 2, Other = 3 }, format).Rest.Keys);
        Assert.Equal(["Other"], As<Guarded>(new { Secret = 1, Twice = 2, Other = 3 }, format).Rest.Keys.Except(["Secret"]));
        Assert.Equal(0, As<Guarded>(new { Secret = 1 }, format).Secret);
        Assert.Equal("Known", NamesOf(new Open(), format));
    }

    [Theory, BothFormats]
    public void ABagCannotShadowAMember(WireFormat format) => Assert.Contains("'Known'", Trip.WriteFails(new Open { Rest = new() { ["Known"] = 5 } }, format).Message);

    private static void BothWays<TOld, TNew>(TOld old, TNew current, WireFormat format)
    {
        Deep.Equal(current, Trip.Convert<TOld, TNew>(old, format));
        Deep.Equal(old, Trip.Convert<TNew, TOld>(current, format));
    }

    private record First(int Id, string? Name);

    private record Grown(int Id, List<First>? Parts, string? Name)
    {
        public int Level { get; init; } = 4;
    }

    private record Renamed([FormerName("Id"), FormerName("Oldest")] int Key)
    {
        [FormerName("Name")]
        public string? Title { get; init; }
    }

    private record struct RenamedStruct([FormerName("Id")] int Key);

    private record Reordered(string Name, int Id);

    private record Typed<T>(T Id, string Name);

    private record struct AsStruct(int Id, string Name);

    private record struct Point3(int X, int Z, int Y);

    private record Bag<T>(int Id)
    {
        [JsonExtensionData]
        public T? Rest { get; set; }
    }

    private record NetBag(int Id)
    {
        [Newtonsoft.Json.JsonExtensionData]
        private readonly Dictionary<string, object> _rest = [];
    }

    private class Guarded
    {
        [JsonIgnore]
        public int Secret { get; set; }

        public int Twice => 2 * Secret;

        [JsonExtensionData]
        public Dictionary<string, object> Rest { get; } = [];
    }
}
