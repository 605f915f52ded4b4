namespace Binaron.Serializer.Tests.Corpus;

internal static class ConstructionCases
{
    private static readonly Guid Id = new("0f8fad5b-d9cb-469f-a165-70867728950e");
    private static readonly DateTime When = new(2024, 2, 29, 12, 30, 1, DateTimeKind.Utc);

    public static Case[] All =>
    [
        new Case<Plain>("properties and fields", new() { Id = 1, Name = "one", Score = 0.5, Next = new() { Id = 2 } }),
        new Case<Plain?>("null root", null),
        new Case<Empty>("no members", new()),
        new Case<Person>("positional record", new("Ada", 36)),
        new Case<Employee>("derived record", new("Grace", 45, new("Howard", 51)) { Skills = ["COBOL"] }),
        new Case<Defaults>("default parameter values", new(0, null!, null, 0, When, 0)),
        new Case<Wide>("wide record", new(1, 2, "c", 4.5, true, Id, 7.00m, Colour.Green, null, 10, 'k', new("L", 12), [13], 14, 15.5f, "p", When)),
        new Case<Point>("record struct", new(1, -1)),
        new Case<Point?[]>("nullable structs", [new(1, 2), null]),
        new Case<Money>("readonly record struct", new(9.90m, "EUR")),
        new Case<Interval>("readonly struct", new(3, 8)),
        new Case<TwoWays>("struct with two constructors", new("four")),
        new Case<StartsAtFive>("struct with a parameterless constructor", new() { Value = 0, Text = "t" }),
        new Case<ByConstructor>("constructor-only class", new("n", [1, 2], When) { Extra = true }),
        new Case<OddParameter>("parameter named unlike its member", new("Ada Lovelace")),
        new Case<Marked>("marked private constructor", new("three")),
        new Case<Factored>("private constructor and setters", Factored.Create(Id, "made")),
        new Case<Demanding>("required members", new() { Name = null, Count = 0 }) { WriteOptions = static () => new() { SkipNullValues = true } },
        new Case<Waived>("SetsRequiredMembers", new() { Name = "some" }),
        new Case<Product>("inherited setters and overrides", Labelled(new(5, 2))),
        new Case<FieldKeyword>("field keyword", new() { Trimmed = " a ", Lazy = { 1, 2 } }),
        new Case<GetOnlyCollections>("get-only collections", Filled(new() { List = { 3 }, Set = { "s" }, Field = { "f" } })),
        new Case<GetOnlyValues>("get-only auto-properties", new(4)),
        new Case<GetOnlyValues>("get-only nulls", new()),
        new Case<Aggregate>("getters over private fields", new Aggregate().Add("a").Add("bcd")),
        new Case<Converting>("getters that convert a field implicitly", new Converting().Changed()),
        new Case<Hiding>("hidden and covariant members", new(new("Ada", 36, null)) { Value = 3 }),
        new Case<Box<Box<Point>>>("generic types", new() { Value = new() { Value = new(1, 2), More = { new(3, 4) } } }),
        new Case<Internal>("non-public types", new() { Inner = new() { Value = 1 } }),
        new Case<Included>("included and renamed members", new Included { Inner = "i", Renamed = 2 }.With(42)) { Formats = Case.Current },
        new Case<CaseTwins>("names that differ in case", new() { value = 1, Value = 2 }),
        new Case<NonZero>("zeros over initializers", new() { Retries = 0, IsOn = false, Text = null, Items = null, Quiet = 0 }),
        new Case<NonZero>("empty values over initializers", new() { Text = "", Items = [] }),
    ];

    private static Product Labelled(Product product)
    {
        ((Entity)product).Label = "label";
        return product;
    }

    private static GetOnlyCollections Filled(GetOnlyCollections model)
    {
        model.List.Remove(1);
        model.Map.Clear();
        model.Map["key"] = 2;
        model.Stack.Push(1);
        model.Stack.Push(2);
        return model;
    }
}
