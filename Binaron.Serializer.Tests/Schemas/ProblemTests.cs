using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Corpus.State;

namespace Binaron.Serializer.Tests.Schemas;

public class ProblemTests
{
    [Fact]
    public void Plain_models_have_none()
    {
        Assert.Empty(BinaronSchema.Of<FileTests.Order>().Problems);
        Assert.All(Enumerable.Range(0, 30), seed => Assert.Empty(BinaronSchema.Of(new RandomModels((uint)seed).NewModel(3)).Problems));
    }

    [Fact]
    public void Every_state_sample_that_throws_has_one() => Assert.All(Samples(isKept: false), sample => Assert.NotEmpty(BinaronSchema.Of(sample).Problems));

    [Fact]
    public void State_that_is_not_data_is_none()
    {
        Type[] harmless = [.. Samples(isKept: true).Except(Samples(isKept: false))];
        Assert.NotEmpty(harmless);
        Assert.Equal("", string.Join('\n', harmless.SelectMany(type => BinaronSchema.Of(type).Problems)));
    }

    [Fact]
    public void The_corpus_has_none_but_a_property_that_another_hides() => Assert.Equal(
        ["hidden and covariant members"],
        Case.All.Where(item => BinaronSchema.Of(item.Type, FileTests.SerializerOf(item)).Problems.Count > 0).Select(item => item.Name));

    [Fact]
    public void A_doubt_names_its_path_type_field_and_way_out()
    {
        SchemaProblem problem = Assert.Single(BinaronSchema.Of<Holder<List<Money?>>>().Problems);
        Assert.Equal(("$.Value[*].Amount", typeof(Money)), (problem.Path, problem.Type));
        Assert.All(new[] { problem.Path, "Money", "_cents", "[JsonInclude]", "Surrogate" }, part => Assert.Contains(part, problem.ToString()));
    }

    [Theory]
    [InlineData(typeof(Dictionary<Money, int>), "$[*].Key.Amount")]
    [InlineData(typeof(Dictionary<string, Money[,]>), "$[*][*].Amount")]
    [InlineData(typeof((int, Money)), "$.Item2.Amount")]
    [InlineData(typeof(Listed), "$(Priced).Price.Amount")]
    [InlineData(typeof(Either), "$(Money).Amount")]
    [InlineData(typeof(Holder<IUnlisted>), "$.Value")]
    [InlineData(typeof(Unnamed), "$")]
    [InlineData(typeof(Callbacks), "$.First $.Second $.Computed")]
    [InlineData(typeof(Endless<Stream>), "$.Value")]
    public void It_is_found_wherever_it_is(Type type, string paths) =>
        Assert.Equal(paths, string.Join(' ', BinaronSchema.Of(type).Problems.Select(problem => problem.Path).Where(path => !path.Contains("Next", StringComparison.Ordinal))));

    [Fact]
    public void Type_maps_and_surrogates_are_followed()
    {
        var map = new TypeMap<IUnlisted>().Add<Priced>("priced");
        var mapped = new BinaronSerializer { CustomObjectIdentifierProviders = [map], CustomObjectFactories = [map] };
        Assert.Equal("$(Priced).Price.Amount", Assert.Single(BinaronSchema.Of<IUnlisted>(mapped).Problems).Path);
        Assert.Empty(BinaronSchema.Of<IUnlisted>(mapped with { Surrogates = [Surrogate.Fields(typeof(Money))] }).Problems);
        var converted = new BinaronSerializer { Surrogates = [Surrogate.Create<Callbacks, Money>(_ => new(), _ => new())] };
        Assert.Equal("$.Amount", Assert.Single(BinaronSchema.Of<Callbacks>(converted).Problems).Path);
    }

    [Fact]
    public void Endless_types_end()
    {
        var circular = new BinaronSerializer { Surrogates = [Surrogate.Create<Money, Money[]>(money => [money], all => all[0])] };
        Assert.All(new[] { BinaronSchema.Of<Endless<int>>(), BinaronSchema.Of<Tree>(), BinaronSchema.Of<Money>(circular) }, schema =>
        {
            Assert.Empty(schema.Problems);
            Assert.Empty(schema.BreakingChangesSince(BinaronSchema.Parse(schema.ToJson())));
        });
    }

    [Fact]
    public void Depth_hides_nothing() => Assert.Single(BinaronSchema.Of(Enumerable.Range(0, 80).Aggregate(typeof(Money), (type, _) => typeof(Holder<>).MakeGenericType(type))).Problems);

    private static IEnumerable<Type> Samples(bool isKept) => Sample.All.Where(named => named.Sample.Expected == Outcome.Same == isKept).Select(named => named.Sample.GetType().GenericTypeArguments[0]).Distinct();

    public interface IUnlisted;

    public sealed record Holder<T>(T Value);

    public sealed class Money
    {
        private long _cents;

        public decimal Amount => _cents / 100m;

        public void Add(long cents) => _cents += cents;
    }

    [JsonDerivedType(typeof(Priced), "priced")]
    public abstract record Listed;

    public sealed record Priced(Money Price) : Listed, IUnlisted;

    [JsonDerivedType(typeof(Nameless))]
    public record Unnamed;

    public sealed record Nameless(int Extra) : Unnamed;

    [System.Runtime.CompilerServices.Union]
    public readonly struct Either
    {
        public Either(Money value) => Value = value;

        public Either(int value) => Value = value;

        public object? Value { get; }
    }

    public sealed class Callbacks
    {
        public Action? First { get; set; }

        public Action? Second { get; set; }

        public Type Computed => GetType();
    }

    public sealed class Endless<T>
    {
        public T? Value { get; set; }

        public Endless<List<T>>? Next { get; set; }

        public Endless<KeyValuePair<T, T>>? NextPair { get; set; }
    }

    public sealed class Tree : List<Tree>;
}
