using System.Collections.Immutable;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Tests.Schemas;

public class ChangeTests
{
    private static readonly BinaronSerializer Names = new() { JsonOptions = new() { Converters = { new JsonStringEnumConverter() } } };

    public enum Colour { Red, Green, Blue }

    public enum Extended : long { Red, Green, Blue, Black }

    public enum Inserted { Red, Black, Green, Blue }

    public enum Respelled { Red, Lime, Blue }

    public enum Kept { Red, [JsonStringEnumMemberName("Green")] Lime, Blue }

    public enum Shortened { Red, Green }

    [Flags]
    public enum Two { None, A, B, All }

    [Flags]
    public enum Three { None, A, B, C = 4, All = 7 }

    [Theory]
    [InlineData(typeof(Person), typeof(Reordered))]
    [InlineData(typeof(Person), typeof(WithFormerName))]
    [InlineData(typeof(Person), typeof(Reduced))]
    [InlineData(typeof(Person), typeof(DemandsAge))]
    [InlineData(typeof(Person), typeof(Dictionary<string, string>))]
    [InlineData(typeof(Person), typeof(JsonElement))]
    [InlineData(typeof(PersonStruct), typeof(Person))]
    [InlineData(typeof(List<int>), typeof(ImmutableArray<long?>))]
    [InlineData(typeof(byte[]), typeof(List<byte>))]
    [InlineData(typeof(int[,]), typeof(int[][]))]
    [InlineData(typeof(Dictionary<int, int>), typeof(List<KeyValuePair<long, int>>))]
    [InlineData(typeof(Colour), typeof(Extended))]
    [InlineData(typeof(Colour), typeof(Respelled))]
    [InlineData(typeof(Colour), typeof(byte))]
    [InlineData(typeof(Two), typeof(Three))]
    [InlineData(typeof(Dictionary<Colour, int>), typeof(Dictionary<Kept, int>))]
    [InlineData(typeof(IPet), typeof(IMorePets))]
    [InlineData(typeof(Uri), typeof(string))]
    public void These_break_nothing(Type earlier, Type today) => Assert.Empty(Changes(earlier, today));

    [Fact]
    public void Requiring_a_checksum_breaks()
    {
        (BinaronSchema plain, BinaronSchema summed) = (BinaronSchema.Of<Person>(), BinaronSchema.Of<Person>(new() { Checksum = true }));
        Assert.Contains("Checksum", Assert.Single(summed.BreakingChangesSince(plain)).Message);
        Assert.Empty(plain.BreakingChangesSince(summed));
    }

    [Fact]
    public void A_guarded_getter_may_be_missing_and_a_checked_one_is_not_restored()
    {
        Assert.Contains("x-may-be-omitted", BinaronSchema.Of<Corpus.State.DomainSamples.Reply>().ToJson());
        Assert.Contains("readOnly", BinaronSchema.Of<ProblemTests.Money>().ToJson());
    }

    [Theory]
    [InlineData(typeof(Person), typeof(Renamed), ".Name", "FormerName(\"Name\")")]
    [InlineData(typeof(Person), typeof(Shouted), ".Name", "NAME", true)]
    [InlineData(typeof(int), typeof(string), "", "String", true)]
    [InlineData(typeof(string), typeof(Uri), "", "Uri")]
    [InlineData(typeof(Uri), typeof(Version), "", "Version")]
    [InlineData(typeof(Person), typeof(Closed), ".Age", "unknown members")]
    [InlineData(typeof(Person), typeof(Computed), ".Age", "no longer read")]
    [InlineData(typeof(Reduced), typeof(DemandsAge), ".Age", "required")]
    [InlineData(typeof(Sparse), typeof(DemandsAge), ".Age", "required")]
    [InlineData(typeof(Person), typeof(PersonStruct), "", "null")]
    [InlineData(typeof(Dictionary<string, int>), typeof(Person), "", "dictionary")]
    [InlineData(typeof(List<long>), typeof(int[]), "[*]", "Int64")]
    [InlineData(typeof(int?), typeof(int), "", "null")]
    [InlineData(typeof(int), typeof(int[]), "", "sequence")]
    [InlineData(typeof(object), typeof(int), "", "any value")]
    [InlineData(typeof(byte[]), typeof(int[]), "", "bytes")]
    [InlineData(typeof(Colour), typeof(Shortened), "", "Blue")]
    [InlineData(typeof(Colour), typeof(string), "", "number")]
    [InlineData(typeof(Dictionary<Colour, int>), typeof(Dictionary<Respelled, int>), "[*].Key", "Green")]
    [InlineData(typeof(IMorePets), typeof(IPet), "(Fish)", "\"fish\"")]
    [InlineData(typeof(IPet), typeof(IOtherPets), "(Cat)", "\"cat\"")]
    [InlineData(typeof(IPet), typeof(IYoungPets), "(Cat).Age", "Byte")]
    [InlineData(typeof(IPet), typeof(IKinds), "", "kind")]
    [InlineData(typeof(Person), typeof(IPet), "", "identifier")]
    [InlineData(typeof(Person), typeof(IDisposable), "", "constructed")]
    [InlineData(typeof(string), typeof(Action), "", "refused")]
    [InlineData(typeof(string), typeof(Coded), "", "Coder")]
    public void These_break(Type earlier, Type today, string path, string mention, bool isStrict = false)
    {
        BinaronSerializer? serializer = isStrict ? new() { RuleSet = RuleSet.SystemTextJson } : null;
        BreakingChange change = Assert.Single(Changes(earlier, today, serializer, serializer));
        Assert.Equal("$.Value[*].Value" + path, change.Path);
        Assert.StartsWith(change.Path, change.ToString());
        Assert.Contains(mention, change.Message);
    }

    [Fact]
    public void An_enum_is_judged_by_how_it_travels()
    {
        Assert.Equal(2, Changes(typeof(Colour), typeof(Inserted)).Count);
        Assert.Empty(Changes(typeof(Colour), typeof(Inserted), Names, Names));
        Assert.Contains("Green", Assert.Single(Changes(typeof(Colour), typeof(Respelled), Names, Names)).Message);
        Assert.Empty(Changes(typeof(Colour), typeof(Kept), Names, Names));
        Assert.Empty(Changes(typeof(Colour), typeof(Colour), null, Names));
        Assert.Empty(Changes(typeof(Colour), typeof(Colour), Names, null));
        Assert.Single(Changes(typeof(Colour), typeof(Colour), null, new() { JsonOptions = new() { Converters = { new JsonStringEnumConverter(null, allowIntegerValues: false) } } }));
    }

    [Fact]
    public void A_type_map_may_keep_a_former_identifier()
    {
        BinaronSerializer earlier = With(new TypeMap<IDisposable>().Add<Handle>("old"));
        Assert.Single(Changes(typeof(IDisposable), typeof(IDisposable), earlier, With(new TypeMap<IDisposable>().Add<Handle>("new"))));
        Assert.Empty(Changes(typeof(IDisposable), typeof(IDisposable), earlier, With(new TypeMap<IDisposable>().Add<Handle>("new").Add<Handle>("old"))));

        static BinaronSerializer With(TypeMap<IDisposable> map) => new() { CustomObjectIdentifierProviders = [map], CustomObjectFactories = [map] };
    }

    [Fact]
    public void Dropping_references_breaks() => Assert.Equal("$", Assert.Single(Changes(typeof(Person), typeof(Person), new() { PreserveReferences = true })).Path);

    private static IReadOnlyList<BreakingChange> Changes(Type earlier, Type today, BinaronSerializer? before = null, BinaronSerializer? now = null) =>
        BinaronSchema.Of(Nest(today), now).BreakingChangesSince(BinaronSchema.Parse(BinaronSchema.Of(Nest(earlier), before).ToJson()));

    private static Type Nest(Type type) => typeof(Box<>).MakeGenericType(typeof(Box<>).MakeGenericType(type).MakeArrayType());

    public sealed record Box<T>(T Value);

    public sealed record Person(string Name, int Age);

    public record struct PersonStruct(string Name, int Age);

    public sealed record Reordered(long? Age, string NAME, bool Added = true);

    public sealed record Shouted(string NAME, int Age);

    public sealed record Renamed(string FullName, int Age);

    public sealed record WithFormerName([FormerName("Name")] string FullName, int Age);

    public sealed record Reduced(string Name);

    [JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
    public sealed record Closed(string Name);

    public sealed record Computed(string Name)
    {
        public int Age => Name.Length;
    }

    public sealed record DemandsAge(string Name, [property: JsonRequired] int Age);

    public sealed record Sparse(string Name, [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)] int Age);

    [JsonDerivedType(typeof(Cat), "cat")]
    public interface IPet;

    [JsonDerivedType(typeof(Cat), "cat")]
    [JsonDerivedType(typeof(Fish), "fish")]
    public interface IMorePets;

    [JsonDerivedType(typeof(Cat), "feline")]
    public interface IOtherPets;

    [JsonDerivedType(typeof(Kitten), "cat")]
    public interface IYoungPets;

    [JsonPolymorphic(TypeDiscriminatorPropertyName = "kind")]
    [JsonDerivedType(typeof(Cat), "cat")]
    public interface IKinds;

    public sealed record Cat(int Age) : IPet, IMorePets, IOtherPets, IKinds;

    public sealed record Kitten(byte Age) : IYoungPets;

    public sealed record Fish : IMorePets;

    public sealed class Handle : IDisposable
    {
        public void Dispose()
        {
        }
    }

    [JsonConverter(typeof(Coder))]
    public sealed class Coded;

    public sealed class Coder : JsonConverter<Coded>
    {
        public override Coded Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new();

        public override void Write(Utf8JsonWriter writer, Coded value, JsonSerializerOptions options) => writer.WriteNumberValue(0);
    }
}
