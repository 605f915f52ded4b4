using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Models whose state is easy to drop without a word.</summary>
public class SilentLossTests
{
    [Theory, BothFormats]
    public void ASubclassWithMembersIsRefusedWhateverCollectionItIsDeclaredAs(WireFormat format)
    {
        Refused<List<int>>(new Page { 1 }, "Total", format);
        Refused<IReadOnlyList<int>>(new Page { 1 }, "Total", format);
        Refused<IEnumerable>(new Page { 1 }, "Total", format);
        Refused<IEnumerable<int>>(new Backlog(), "Total", format);
        Refused<Dictionary<string, int>>(new Tally(), "Total", format);
        Refused<IDictionary<string, int>>(new Tally(), "Total", format);
    }

    [Theory, BothFormats]
    public void ARuntimeTypeThatAddsNoDataIsWrittenAsItsItems(WireFormat format)
    {
        int[] numbers = [1, 2];
        Assert.Equal(numbers, Trip.Convert<List<int>, int[]>(new Numbers { 1, 2 }, format));
        Assert.Equal(numbers, Trip.Convert<IEnumerable<int>, int[]>(numbers.GroupBy(_ => "key").Single(), format));
        Assert.Equal(numbers, Trip.Convert<Array, int[]>(numbers, format));
    }

    [Theory, BothFormats]
    public void AnArrayThatIsNoFlatListOfValuesIsRefusedWhereOneIsDeclared(WireFormat format)
    {
        Refused(Array.CreateInstance(typeof(int).MakePointerType(), 1), "pointer", format);
        Refused<Array>(new int[2, 2], "dimensions", format);
        Refused<IList>(Array.CreateInstance(typeof(int), [1], [5]), "dimensions", format);
    }

    [Fact]
    public void ANameThatTheIdentifierHasTooIsRefusedInJson()
    {
        Assert.Contains("'Kind'", Trip.WriteFails<Pet>(new Cat(), WireFormat.Json).Message);
        Assert.Contains("'Kind'", Trip.WriteFails<Pet>(new Dog { Rest = new() { ["Kind"] = 1 } }, WireFormat.Json).Message);
        var map = new TypeMap<Tagged>().Add<Tagged>("tagged");
        Assert.Contains("'$type'", Trip.WriteFails(new Tagged(), WireFormat.Json, new() { CustomObjectIdentifierProviders = { map } }).Message);

        Trip.Check<Pet>(new Cat { Kind = "tabby" }, WireFormat.Binary);
        Trip.Check(new Tagged { Tag = "mine" });
    }

    [Theory, BothFormats]
    public void AnArgumentThatOnlyAPrivateFieldKeepsIsMissed(WireFormat format)
    {
        Assert.Contains("parameter key", Trip.WriteFails(new Account("k"), format).Message);
        Assert.Contains("parameter value", Trip.WriteFails(new Handle(4), format).Message);
        Assert.Contains("parameter amount", Trip.WriteFails(new Price(4, "EUR"), format).Message);
        Assert.Contains("parameter text", Trip.WriteFails(new Code(4), format).Message);

        Assert.Contains("'key'", Fails<Account>(new { Name = "name" }, format).Message);
        Assert.Contains("'value'", Fails<Handle>(new { }, format).Message);
        Assert.Contains("'amount'", Fails<Price>(new { Currency = "EUR" }, format).Message);
        Assert.Contains("several public constructors", Fails<Code>(new { }, format).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public void AConverterCarriesATypeWhoseMembersCannot(WireFormat format)
    {
        var json = new JsonSerializerOptions { Converters = { new HandleConverter() } };
        Assert.Equal("4", Trip.Convert<Token, Token>(Token.Of(4), format).ToString());
        Assert.Equal("5", Trip.Convert<Handle, Handle>(new(5), format, new() { JsonOptions = json }, new() { JsonOptions = json }).ToString());
        Assert.Equal("6", Trip.Convert<Window, Window>(new() { Handle = new(6) }, format).Handle.ToString());
    }

    [Theory, BothFormats]
    public void PopulatingLeavesARequiredMemberThatIsAbsentAlone(WireFormat format)
    {
        var person = new Person { Name = "Ada" };
        byte[] patch = Trip.Write(new { Name = (string?)null, Age = 36 }, format, new() { SkipNullValues = true });
        BinaronConvert.Populate(person, new MemoryStream(patch), new DeserializerOptions { Format = format });
        Assert.Equal(("Ada", 36), (person.Name, person.Age));
    }

    [Theory, BothFormats]
    public void ExtensionDataThatCannotBeAddedToIsAnError(WireFormat format)
    {
        Assert.Contains("Rest", Fails<Uncreatable>(new { Unknown = 1 }, format).Message);
        Assert.Contains("Rest", Fails<Frozen>(new { Unknown = 1 }, format).Message);
    }

    [Theory, BothFormats]
    public void ReferencesSurviveAnyOrderOfDeclaration(WireFormat format)
    {
        var team = new Team(7);
        team.Players.Add(new Player { Team = team });
        team.Starters = team.Players;

        byte[] message = Trip.Write(team, format, new() { PreserveReferences = true });
        Team copy = Trip.Read<Team>(message, format, new() { PreserveReferences = true });
        Assert.Equal(7, copy.Id);
        Assert.Same(copy, copy.Captain.Team);
        Assert.Same(copy.Players, copy.Starters);
    }

    private static void Refused<T>(T value, string reason, WireFormat format)
    {
        BinaronException error = Trip.WriteFails(new Slot<T>(value), format);
        Assert.Equal("$.Value", error.Path);
        Assert.Contains(reason, error.Message);
    }

    private sealed record Slot<T>(T Value);

    private sealed class Numbers : List<int>;

    private sealed class Page : List<int>
    {
        public int Total { get; set; }
    }

    private sealed class Backlog : ConcurrentQueue<int>
    {
        public int Total { get; set; }
    }

    private sealed class Tally : Dictionary<string, int>
    {
        public int Total { get; set; }
    }

    [JsonPolymorphic(TypeDiscriminatorPropertyName = "Kind")]
    [JsonDerivedType(typeof(Cat), "cat")]
    [JsonDerivedType(typeof(Dog), "dog")]
    private abstract class Pet;

    private sealed class Cat : Pet
    {
        public string? Kind { get; set; }
    }

    private sealed class Dog : Pet
    {
        [JsonExtensionData]
        public Dictionary<string, object>? Rest { get; set; }
    }

    private sealed class Tagged
    {
        [JsonPropertyName("$type")]
        public string? Tag { get; set; }
    }

    private sealed class Account(string key)
    {
        public string Name { get; } = "name";

        public override string ToString() => key;
    }

    private readonly struct Handle(int value)
    {
        public int Unwrap() => value;

        public override string ToString() => $"{value}";
    }

    private readonly struct Price(decimal amount, string currency)
    {
        public string Currency { get; } = currency;

        public override string ToString() => $"{amount}";
    }

    private readonly struct Code(string text)
    {
        public Code(int number)
            : this($"{number}")
        {
        }

        public override string ToString() => text;
    }

    [JsonConverter(typeof(Converter))]
    private struct Token
    {
        private int _value;

        public static Token Of(int value) => new() { _value = value };

        public override readonly string ToString() => $"{_value}";

        private sealed class Converter : JsonConverter<Token>
        {
            public override Token Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => Of(reader.GetInt32());

            public override void Write(Utf8JsonWriter writer, Token value, JsonSerializerOptions options) => writer.WriteNumberValue(value._value);
        }
    }

    private sealed class HandleConverter : JsonConverter<Handle>
    {
        public override Handle Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new(reader.GetInt32());

        public override void Write(Utf8JsonWriter writer, Handle value, JsonSerializerOptions options) => writer.WriteNumberValue(value.Unwrap());
    }

    private sealed class Window
    {
        [JsonConverter(typeof(HandleConverter))]
        public Handle? Handle { get; set; }
    }

    private sealed class Person
    {
        public required string Name { get; set; }

        public int Age { get; set; }
    }

    private sealed class Uncreatable
    {
        [JsonExtensionData]
        public ImmutableDictionary<string, object>? Rest { get; set; }
    }

    private sealed class Frozen
    {
        [JsonExtensionData]
        public IDictionary<string, object> Rest { get; set; } = ImmutableDictionary<string, object>.Empty;
    }

    private abstract class Entity(int id)
    {
        public int Id { get; } = id;
    }

    private sealed class Team(int id) : Entity(id)
    {
        public Player Captain => Players[0];

        public List<Player> Players { get; } = [];

        public List<Player>? Starters { get; set; }
    }

    private sealed class Player
    {
        public Team? Team { get; set; }
    }
}
