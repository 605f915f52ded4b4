using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Unions, spelled as the C# 15 compiler emits them. Engineering/Dotnet11 runs the real ones, and closed hierarchies.</summary>
public class UnionTests
{
    private static readonly Pet[] Pets =
    [
        new(new Cat(1)), new(5), new("five"), new((DayOfWeek?)DayOfWeek.Friday), new([1]), new(new List<string> { "a" }), new(new Dot(2)),
        new(new Dictionary<string, Pet> { ["k"] = new(new Ring<int>(1)) }), default,
    ];

    [Theory, BothFormats]
    public void Each_case_comes_back_as_itself(WireFormat format)
    {
        Assert.Equal(Pets.Select(pet => pet.Value?.GetType()), Trip.Check(Pets, format).Select(pet => pet.Value?.GetType()));
        Trip.Check(Enumerable.Repeat(Pets, 300).ToList(), format);
        Assert.Equal(7, Trip.Check(Provided.IUnionMembers.Create(7), format).Held);
    }

    [Theory, BothFormats]
    public void A_type_member_names_the_case_wherever_it_stands(WireFormat format)
    {
        Dictionary<string, object>[] sent =
        [
            new() { ["$type"] = "Cat", ["X"] = 1 }, new() { ["X"] = 1, ["$type"] = "Cat" },
            new() { ["$type"] = "Int32", ["$value"] = 5 }, new() { ["$value"] = 5, ["$type"] = "Int32" },
        ];
        object[] cases = [new Cat(1), new Cat(1), 5, 5];
        byte[] message = Trip.Write(Enumerable.Repeat(sent, 2000).ToList(), format);
        Assert.All(Trip.Read<List<Pet[]>>(message, format), pets => Assert.Equal(cases, pets.Select(pet => pet.Value)));

        byte[] kitten = Trip.Write(new Dictionary<string, object> { ["$type"] = "k", ["X"] = 1 }, format);
        Assert.Equal(new Kitten(1), Trip.Read<Pet>(kitten, format, new() { CustomObjectFactories = [new TypeMap<Cat>().Add<Kitten>("k")] }).Value);
        Assert.Contains("a case of", Trip.ReadFails<Pet>(kitten, format).Message);
    }

    [Fact]
    public void A_union_is_written_as_the_golden_messages_are()
    {
        Assert.Equal("B50A80F143436174EA02415801", Convert.ToHexString(Trip.Write(new Pet(new Cat(1)), WireFormat.Binary)));
        Assert.Equal("B51180F145496E743332EA07462476616C756505", Convert.ToHexString(Trip.Write(new Pet(5), WireFormat.Binary)));
        Assert.Equal("B51A80F1455368617065EA07462476616C7565F143446F74EA02415801", Convert.ToHexString(Trip.Write(new Pet(new Dot(1)), WireFormat.Binary)));
        Assert.Equal("""{"$type":"List<Int32>","$value":[1]}""", Trip.WriteJson(new Pet([1])).Replace("\\u003C", "<").Replace("\\u003E", ">"));
    }

    [Theory, BothFormats]
    public void References_and_a_maps_identifiers_pass_through_a_union(WireFormat format)
    {
        var cat = new Cat(1);
        Pet[] shared = Trip.Check<Pet[]>([new(cat), new(cat)], format, new() { PreserveReferences = true }, new() { PreserveReferences = true });
        Assert.Same(shared[0].Value, shared[1].Value);

        var map = new TypeMap<Cat>().Add<Cat>("c").Add<Kitten>("k");
        Assert.IsType<Kitten>(Trip.Check(new Pet(new Kitten(1)), format, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] }).Value);
        Assert.Contains("read back as its case Cat", Trip.WriteFails(new Pet(new Kitten(1)), format).Message);
    }

    [Theory]
    [InlineData("5", 5)]
    [InlineData("\"5\"", "5")]
    [InlineData("""{"Value":5}""", 5)]
    [InlineData("""{"Value":null}""", null)]
    [InlineData("""{"more":[1],"$value":5,"$type":"System.Int32"}""", 5)]
    public void A_value_is_read_where_only_one_case_can_hold_it(string json, object? expected) => Assert.Equal(expected, Trip.ReadJson<Small>(json)?.Value);

    [Theory]
    [InlineData("true")]
    [InlineData("[1]")]
    [InlineData("5")]
    [InlineData("""{"X":1}""")]
    [InlineData("""{"Value":{"X":1}}""")]
    [InlineData("""{"$type":"Kitten"}""")]
    [InlineData("""{"$type":"Int32"}""")]
    [InlineData("""{"$type":"Int32","$value":"x"}""")]
    public void A_sender_cannot_put_anything_else_into_it(string json) =>
        Assert.Equal(BinaronErrorKind.Mismatch, Trip.ReadFails<Pet>(Encoding.UTF8.GetBytes(json), WireFormat.Json).Kind);

    [Union]
    private readonly struct Pet
    {
        public Pet(Cat value) => Value = value;

        public Pet(int value) => Value = value;

        public Pet(string value) => Value = value;

        public Pet(DayOfWeek? value) => Value = value;

        public Pet(List<int> value) => Value = value;

        public Pet(List<string> value) => Value = value;

        public Pet(Shape value) => Value = value;

        public Pet(Round<int> value) => Value = value;

        public Pet(Dictionary<string, Pet> value) => Value = value;

        public object Value { get; }
    }

    [Union]
    private sealed class Small
    {
        public Small(int value) => Value = value;

        public Small(string value) => Value = value;

        public Small(Cat value) => Value = value;

        public object Value { get; }
    }

    [Union]
    private sealed class Provided(object held) : Provided.IUnionMembers
    {
        public interface IUnionMembers
        {
            object Value { get; }

            static Provided Create(int value) => new((object)value);
        }

        public object Held => held;

        object IUnionMembers.Value => held;
    }

    private record Cat(int X);

    private sealed record Kitten(int X) : Cat(X);

    [JsonDerivedType(typeof(Dot), "Dot")]
    private abstract record Shape;

    private sealed record Dot(int X) : Shape;

    [JsonDerivedType(typeof(Ring<>), "Ring"), JsonDerivedType(typeof(Word), "Word")]
    private abstract record Round<T>;

    private sealed record Ring<T>(T Size) : Round<T>;

    private sealed record Word : Round<string>;
}
