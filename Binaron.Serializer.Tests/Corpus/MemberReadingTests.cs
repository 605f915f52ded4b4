namespace Binaron.Serializer.Tests.Corpus;

public sealed class MemberReadingTests
{
    [Theory, BothFormats]
    public void With_references_an_initial_object_is_kept_though_it_comes_before_an_argument(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format, PreserveReferences = true };
        var home = new { City = "Oslo" };

        Person person = serializer.Deserialize<Person>(serializer.SerializeToBytes(new { Home = home, Id = 1, Work = home }))!;

        Assert.Equal(("Oslo", "NO"), (person.Home.City, person.Home.Country));
        Assert.Same(person.Home, person.Work);
    }

    [Theory, BothFormats]
    public void A_reference_before_the_constructor_has_run_still_finds_its_object(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format, PreserveReferences = true };
        var home = new { City = "Oslo" };

        Person person = serializer.Deserialize<Person>(serializer.SerializeToBytes(new { Home = home, Work = home, Id = 1 }))!;

        Assert.Equal("Oslo", person.Home.City);
        Assert.Same(person.Home, person.Work);
    }

    [Theory, BothFormats]
    public void A_missing_required_member_has_the_path_of_its_object(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format, SkipNullValues = true };
        byte[] message = serializer.SerializeToBytes(new[] { new Place { City = "a", Country = "b" }, new Place { Country = "b" } });

        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => serializer.Deserialize<Strict[]>(message)).Path);
        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => serializer.Deserialize<StrictRecord[]>(message)).Path);
    }

    [Theory, BothFormats]
    public void A_members_surrogate_may_give_the_same_type(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format };
        byte[] message = serializer.SerializeToBytes(new Hidden("ab", ["cd"]));

        Assert.Equal(["ba", "dc"], serializer.Deserialize<Shown>(message) is { } shown ? [shown.One, .. shown.Many] : Array.Empty<string>());
        Assert.Equal(["ab", "cd"], serializer.Deserialize<Hidden>(message) is { } hidden ? [hidden.One, .. hidden.Many] : Array.Empty<string>());
    }

    public sealed class Place
    {
        public string? City { get; set; }

        public string? Country { get; set; }
    }

    public sealed class Person(int id)
    {
        public Place Home { get; } = new() { Country = "NO" };

        public Place? Work { get; set; }

        public int Id { get; } = id;
    }

    public sealed class Strict
    {
        public required string City { get; set; }

        public string? Country { get; set; }
    }

    public sealed record StrictRecord([property: System.Text.Json.Serialization.JsonRequired] string City, string Country);

    public sealed record Hidden([property: Surrogate(typeof(Reversed))] string One, [property: Surrogate(typeof(Reversed))] List<string> Many);

    public sealed record Shown(string One, List<string> Many);

    public sealed class Reversed : Surrogate<string, string>
    {
        public override string ToSurrogate(string value) => string.Concat(value.Reverse());

        public override string FromSurrogate(string surrogate) => ToSurrogate(surrogate);
    }
}
