using Binaron.Serializer.DependencyInjection;
using Binaron.Serializer.Tests.Support;
using Microsoft.Extensions.DependencyInjection;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Which objects that are already there may be read into: services, initial values and what is populated.</summary>
public sealed class ExistingObjectTests
{
    [Theory]
    [InlineData(ServiceLifetime.Singleton, WireFormat.Binary)]
    [InlineData(ServiceLifetime.Singleton, WireFormat.Json)]
    [InlineData(ServiceLifetime.Scoped, WireFormat.Binary)]
    [InlineData(ServiceLifetime.Scoped, WireFormat.Json)]
    public void A_shared_service_is_never_changed(ServiceLifetime lifetime, WireFormat format)
    {
        IServiceCollection services = new ServiceCollection().AddTransient<Job>();
        services.Add(new ServiceDescriptor(typeof(Limits), _ => new Limits { Most = 5 }, lifetime));
        using ServiceProvider provider = services.BuildServiceProvider();
        using IServiceScope scope = provider.CreateScope();
        Limits shared = scope.ServiceProvider.GetRequiredService<Limits>();
        var options = new DeserializerOptions { ObjectActivator = new ServiceProviderActivator(scope.ServiceProvider) };

        Limits root = Messages.As<Limits>(new { Most = 99 }, format, options);
        Job job = Messages.As<Job>(new { Limits = new { Most = 99 }, Wanted = new { Most = 98 } }, format, options);

        Assert.Equal((5, 99, 98), (shared.Most, root.Most, job.Wanted.Most));
        Assert.Same(shared, job.Limits);
    }

    [Theory, BothFormats]
    public void An_initial_object_of_a_derived_type_is_kept(WireFormat format)
    {
        var value = new Holder();
        value.Own.Most = 3;
        ((WideLimits)value.Own).Least = 1;
        Assert.Equal(1, Assert.IsType<WideLimits>(Trip.Check(value, format).Own).Least);
    }

    [Theory, BothFormats]
    public void A_shared_initial_value_is_replaced(WireFormat format)
    {
        Holder read = Messages.As<Holder>(new { Shared = new { Most = 9 }, Roles = new[] { "admin" } }, format);
        Assert.Equal((9, "admin"), (read.Shared.Most, read.Roles.Single()));
        Assert.Equal((0, 0), (new Holder().Shared.Most, new Holder().Roles.Count));
    }

    [Theory, BothFormats]
    public void An_own_list_is_filled_in_place_of_what_it_began_with(WireFormat format)
    {
        List<Lists> read = Trip.Check<List<Lists>>([.. Enumerable.Range(0, 40).Select(count => new Lists(count))], format);
        Assert.All(read, lists => Assert.True(lists.KeepsItsList()));
    }

    [Theory, BothFormats]
    public void Populate_merges_into_nested_objects(WireFormat format)
    {
        var inner = new WideLimits { Most = 1, Least = 2 };
        var target = new Profile { Limits = inner, Place = new(1, 2), Name = "kept" };
        byte[] patch = Trip.Write(new { Limits = new { Most = 7 }, Place = new { X = 3, Y = 4 }, Fallback = new { Most = 8 } }, format);

        BinaronConvert.Populate(target, new MemoryStream(patch), new DeserializerOptions { Format = format });

        Assert.Same(inner, target.Limits);
        Assert.Equal((7, 2, new Spot(3, 4), "kept"), (inner.Most, inner.Least, target.Place, target.Name));
        Assert.Equal((8, 0), (target.Fallback.Most, new Profile().Fallback.Most));
    }

    public class Limits
    {
        public int Most { get; set; }
    }

    public sealed class WideLimits : Limits
    {
        public int Least { get; set; }
    }

    public sealed class Job(Limits limits)
    {
        public Limits Limits { get; } = limits;

        public Limits Wanted { get; set; }
    }

    public sealed class Holder
    {
        private static readonly Limits Usual = new();
        private static readonly List<string> None = [];

        public Limits Own { get; } = new WideLimits();

        public Limits Shared { get; } = Usual;

        public List<string> Roles { get; } = None;
    }

    public sealed class Lists
    {
        [NonSerialized]
        private readonly List<string> _first;

        public Lists() => _first = Words;

        internal Lists(int count)
            : this()
        {
            Words.AddRange(Enumerable.Repeat("word", count));
            Numbers.AddRange(Enumerable.Range(1_000_000, count));
            Begun.AddRange(Enumerable.Range(0, count));
        }

        public List<string> Words { get; } = [];

        public List<int> Numbers { get; } = [];

        public List<int> Begun { get; } = [-1];

        internal bool KeepsItsList() => ReferenceEquals(_first, Words);
    }

    public sealed record Spot(int X, int Y);

    public sealed class Profile
    {
        private static readonly Limits Usual = new();

        public string Name { get; set; }

        public WideLimits Limits { get; set; }

        public Spot Place { get; set; }

        public Limits Fallback { get; set; } = Usual;
    }
}
