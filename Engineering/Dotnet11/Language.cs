using Binaron.Serializer.CustomObject;

/// <summary>Unions and closed hierarchies.</summary>
static class Language
{
    public static readonly Pet[] Pets =
    [
        new Cat("Tom"), new Dog("Rex", 3), 5, "five", (DayOfWeek?)DayOfWeek.Friday, new[] { 1 }, new List<int> { 2 }, new List<string> { "a" }, new Square(2), default,
    ];

    public static string Show(object value) => value switch
    {
        null => "null",
        System.Runtime.CompilerServices.IUnion union => $"<{Show(union.Value)}>",
        System.Collections.IEnumerable items and not string => $"{value.GetType().Name}[{string.Join(", ", items.Cast<object>().Select(Show))}]",
        _ => $"{value.GetType().Name} {value}",
    };

    public static void Run()
    {
        Check.RoundTrips("cases", Pets, Show);
        Check.RoundTrips("many frames", Enumerable.Repeat(Pets, 1000).SelectMany(pets => pets).ToArray(), Show);
        Check.RoundTrips("members", new Owner(new Dog("a", 1), null, new() { ["k"] = 1.5 }), owner => Show(new object[] { owner.Pet, owner.Spare, owner.More["k"] }));
        Check.RoundTrips("nested", new Nested(new Nested[] { new Pet(1), new Nested[] { new Pet(new Cat("c")) } }), nested => Show(nested));
        Check.RoundTrips("written by hand", new[] { new ByHand(Guid.Empty), new ByHand(new Dog("d", 1)), null }, Show);
        Check.RoundTrips<Shape[]>("closed", [new Circle(1), new Square(2), null], Show);
        Check.RoundTrips<Tree<int>>("closed generic", new Fork<int>(new Leaf<int>(1), new Leaf<int>(2)), Show);
        Check.RoundTrips<Tree<string>>("closed generic with a case of its own", new Words("w"), Show);

        var cat = new Cat("shared");
        Check.RoundTrips<Pet[]>("references", [cat, cat], pets => ReferenceEquals(pets[0].Value, pets[1].Value), new() { PreserveReferences = true });

        var map = new TypeMap<Cat>().Add<Cat>("c").Add<Kitten>("k");
        Check.RoundTrips<Pet[]>("a map's identifiers", [cat, new Kitten("k", 2)], Show, new() { CustomObjectIdentifierProviders = [map], CustomObjectFactories = [map] });

        Check.Equal(
            "spelling",
            """[{"$type":"Cat","Name":"shared"},{"$type":"Int32","$value":5},{"$type":"Shape","$value":{"$type":"Square","Side":2}},null]""",
            () => BinaronConvert.ToJson<Pet[]>([cat, 5, new Square(2), default]));

        Old[] old = [5, "x", new Cat("c"), default];
        Check.Equal("release 5.0, binary", Show(old), () => Show(BinaronConvert.Deserialize<Old[]>(Convert.FromHexString("B51980A4EA064556616C75650580417880EA05444E616D65416380C8"))));
        Check.Equal("release 5.0, JSON", Show(old), () => Show(BinaronConvert.FromJson<Old[]>("""[{"Value":5},{"Value":"x"},{"Value":{"Name":"c"}},{"Value":null}]""")));

        Check.Refused("no case", "a case of Pet", () => BinaronConvert.FromJson<Pet>("""{"$type":"Process"}"""));
        Check.Refused("no name", "a case of Pet", () => BinaronConvert.FromJson<Pet>("""{"Name":"x"}"""));
        Check.Refused("foreign value", "a case of Old", () => BinaronConvert.FromJson<Old>("""{"Value":true}"""));
        Check.Refused("several fit", "does not say", () => BinaronConvert.FromJson<Pet>("[1]"));
        Check.Refused("wrong value", "Int32", () => BinaronConvert.FromJson<Pet>("""{"$type":"Int32","$value":"x"}"""));
        Check.Refused("no value", "$value", () => BinaronConvert.FromJson<Pet>("""{"$type":"Int32"}"""));
        Check.Refused("derived from a case", "Kitten", () => BinaronConvert.ToJson<Pet>(new Kitten("k", 1)));
        Check.Refused("derived from an open case", "Rounded", () => BinaronConvert.ToJson<Shape>(new Rounded(1, 1)));
        Check.Refused("two of one name", "[JsonDerivedType]", () => BinaronConvert.ToJson<Twice>(new Twice.Same()));
        Check.Refused("no derived type", "Cat", () => BinaronConvert.FromJson<Shape>("""{"$type":"Cat"}"""));
    }
}
