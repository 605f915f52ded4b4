using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public class PolymorphismTests
{
    private static SerializerOptions Writing => new() { CustomObjectIdentifierProviders = [GraphCases.Animals] };

    private static DeserializerOptions Reading => new() { CustomObjectFactories = [GraphCases.Animals] };

    [Theory, BothFormats]
    public void ASettingChoosesTheMembersOfADerivedObjectThatHasNoIdentifier(WireFormat format)
    {
        List<Person> people = [new Employee("Ada", 36, null) { Skills = ["notes"] }];
        BinaronException refusal = Assert.Throws<BinaronException>(() => Trip.Write(people, format));
        Assert.Equal((BinaronErrorKind.Unsupported, "$[0]"), (refusal.Kind, refusal.Path));
        Assert.Contains("DerivedObjects", refusal.Message);
        Assert.Throws<BinaronException>(() => Trip.Write(people[0], format));

        Assert.Equal(["notes"], Trip.Convert<List<Person>, List<Employee>>(people, format, new() { DerivedObjects = DerivedObjectHandling.RuntimeType })[0].Skills);
        Assert.Equal(Trip.Write<List<Person>>([new("Ada", 36)], format), Trip.Write(people, format, new() { DerivedObjects = DerivedObjectHandling.DeclaredType }));
    }

    [Theory, BothFormats]
    public void AProviderIdentifiesAnObjectHoweverItWasDeclared(WireFormat format)
    {
        Cat cat = new("Tom", 9);
        Assert.Equal(cat, Trip.Convert<Cat, IAnimal>(cat, format, Writing, Reading));
        Assert.Equal(cat, Trip.Convert<object, IAnimal>(cat, format, Writing, Reading));
        Assert.Equal([new Fish("Wanda")], Trip.Convert<Fish[], IAnimal[]>([new("Wanda")], format, Writing, Reading));
        Assert.Equal(cat, Trip.Convert<Cat, Cat>(cat, format, Writing, Reading));
    }

    [Theory, BothFormats]
    public void AConcreteTargetWithNoFactoryIgnoresTheIdentifier(WireFormat format) =>
        Assert.Equal(new Cat("Tom", 9), Trip.Convert<IAnimal, Cat>(new Cat("Tom", 9), format, Writing));

    [Theory, BothFormats]
    public void AnAbstractTargetNeedsAUsableIdentifier(WireFormat format)
    {
        Assert.Contains(nameof(IAnimal), Fails<IAnimal>(new Dog(), format, Reading).Message);
        byte[] unknown = Trip.Write<IAnimal[]>([new Dog()], format, new() { CustomObjectIdentifierProviders = [new TypeMap<IAnimal>().Add<Dog>(7777)] });
        Assert.Contains("7777", Trip.ReadFails<IAnimal[]>(unknown, format).Message);
        BinaronException error = Trip.ReadFails<IAnimal[]>(unknown, format, Reading);
        Assert.Contains("7777", error.Message);
        Assert.Equal("$[0]", error.Path);
    }

    [Theory, BothFormats]
    public void AnIdentifierOfAnotherBranchIsAnError(WireFormat format) =>
        Assert.Contains(nameof(Cat), Trip.ReadFails<Dog>(Trip.Write(new Cat("Tom", 9), format, Writing), format, Reading).Message);

    [Theory, BothFormats]
    public void ATypeThatIsNotInTheMapIsRefused(WireFormat format) =>
        Assert.Contains(nameof(Puppy), Trip.WriteFails<IAnimal>(new Puppy(), format, Writing).Message);

    [Theory, BothFormats]
    public void AConcreteBaseNeedsNoIdentifier(WireFormat format)
    {
        TypeMap<Person> map = new TypeMap<Person>().Add<Employee>("employee");
        Trip.Check<Person[]>([new("Ada", 36), new Employee("Grace", 45, null)], format, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] });
    }

    [Theory, BothFormats]
    public void AMapOfObjectKeepsModelsInObjectSlots(WireFormat format)
    {
        TypeMap<object> map = new TypeMap<object>().Add<Person>("person").Add<Point>("point");
        Trip.Check<List<object>>([new Person("Ada", 36), new Point(1, 2), "text"], format, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] });
    }

    [Theory, BothFormats]
    public void AnyScalarCanBeTheIdentifier(WireFormat format)
    {
        foreach (object identifier in new object[] { "dog", 1, 2L, (byte)3, Colour.Blue, Guid.AllBitsSet, true, 'd', 1.5, 2.5m, DateTime.UnixEpoch })
        {
            TypeMap<IAnimal> map = new TypeMap<IAnimal>().Add<Dog>(identifier);
            Trip.Check<IAnimal>(new Dog { Name = "Rex" }, format, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] });
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public void HandWrittenProvidersAndFactoriesWork(WireFormat format) =>
        Trip.Check<IAnimal[]>(
            [new Dog { Name = "Rex", Friend = new Puppy { Weeks = 3 } }],
            format,
            new() { CustomObjectIdentifierProviders = [new Provider()] },
            new() { CustomObjectFactories = [new Factory()] });

    [Theory, BothFormats]
    public void ATypeCanBeReadByAFormerIdentifier(WireFormat format)
    {
        TypeMap<IAnimal> map = new TypeMap<IAnimal>().Add<Cat>(20).Add<Cat>(2);
        Assert.IsType<Cat>(Trip.Convert<IAnimal, IAnimal>(new Cat("Tom", 9), format, Writing, new() { CustomObjectFactories = [map] }));
        Assert.Equal(20, ((ICustomObjectIdentifierProvider)map).GetIdentifier(typeof(Cat)));
    }

    [Fact]
    public void AMapChecksWhatIsAdded()
    {
        TypeMap<IAnimal> map = new TypeMap<IAnimal>().Add<Dog>("dog");
        Assert.Throws<ArgumentException>("identifier", () => map.Add<Cat>("dog"));
        Assert.Throws<ArgumentException>("identifier", () => map.Add<Cat>(1));
        Assert.Throws<ArgumentException>("type", () => map.Add<IAnimal>("any"));
        Assert.Throws<ArgumentException>("type", () => map.Add(typeof(string), "text"));
    }

    [Fact]
    public void JsonWritesTheIdentifierFirstAndAcceptsItAnywhere()
    {
        Assert.Equal("""{"$type":"circle","Radius":2}""", Trip.WriteJson<Figure>(new Circle(2)));
        Assert.Equal("""{"Radius":2}""", Trip.WriteJson(new Circle(2)));
        Deep.Equal<Figure>(new Group([new Circle(2)]), Trip.ReadJson<Figure>("""{"Parts":[{"Radius":2,"$type":"circle"}],"$type":"group"}"""));
        Assert.Equal(new Cat("Tom", 9), Trip.ReadJson<IAnimal>("""{"Name":"Tom","$type":2,"Lives":9}""", Reading));
    }

    [Fact]
    public void ATypeNameInDataLoadsNothing()
    {
        string json = $$"""{"$type":"{{typeof(Employee).AssemblyQualifiedName}}","Name":"n"}""";
        Assert.IsType<Person>(Trip.ReadJson<Person>(json));
        Assert.IsAssignableFrom<IDictionary<string, object>>(Trip.ReadJson<object>(json));
    }

    [Theory, BothFormats]
    public void AnUndeclaredDerivedTypeIsRefused(WireFormat format) => Assert.Contains(nameof(Blob), Trip.WriteFails<Figure>(new Blob(), format).Message);

    [Theory, BothFormats]
    public void JsonPolymorphicSettingsApply(WireFormat format)
    {
        Trip.Check<Event[]>([new Event(1), new Click(2, 3)], format);
        Assert.Equal(new Click(2, 3), Trip.Convert<Event, Event>(new DoubleClick(2, 3), format));
        byte[] unknown = Trip.Write(new Click(2, 3), format, new() { CustomObjectIdentifierProviders = [new TypeMap<Event>().Add<Click>(99)] });
        Assert.Equal(new Event(2), Trip.Read<Event>(unknown, format));
    }

    [Fact]
    public void TheIdentifierCanHaveAnotherName() => Assert.Equal("""{"kind":1,"X":3,"Id":2}""", Trip.WriteJson<Event>(new Click(2, 3)));

    [Theory, BothFormats]
    public void AnIdentifierIsNotExtensionData(WireFormat format) => Assert.Null(Trip.Check<Event>(new Extended(1), format) is Extended read ? read.Rest : []);

    [Theory, BothFormats]
    public void AMemberNamedLikeTheIdentifierRoundTrips(WireFormat format) => Trip.Check<Event[]>([new Kinded(1)], format);

    private class Puppy : Dog
    {
        public int Weeks { get; set; }
    }

    private sealed class Provider : CustomObjectIdentifierProvider<IAnimal>
    {
        public override object GetIdentifier(Type objectType) => objectType == typeof(Dog) ? 1 : 2;
    }

    private sealed class Factory : CustomObjectFactory<IAnimal>
    {
        public override object Create(object identifier) => (int)identifier == 1 ? new Dog() : new Puppy();
    }

    private record Blob : Figure;

    [JsonPolymorphic(
        TypeDiscriminatorPropertyName = "kind",
        IgnoreUnrecognizedTypeDiscriminators = true,
        UnknownDerivedTypeHandling = JsonUnknownDerivedTypeHandling.FallBackToNearestAncestor)]
    [JsonDerivedType(typeof(Click), 1)]
    [JsonDerivedType(typeof(Extended), "extended")]
    [JsonDerivedType(typeof(Kinded), "kinded")]
    private record Event(int Id);

    private record Click(int Id, int X) : Event(Id);

    private record DoubleClick(int Id, int X) : Click(Id, X);

    private record Extended(int Id) : Event(Id)
    {
        [JsonExtensionData]
        public Dictionary<string, object>? Rest { get; set; }
    }

    private record Kinded(int Id) : Event(Id)
    {
        public int Kind { get; init; } = 5;
    }
}
