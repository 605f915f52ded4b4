using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.DependencyInjection;
using Binaron.Serializer.Tests.Support;
using Microsoft.Extensions.DependencyInjection;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public sealed class ActivatorTests : IDisposable
{
    private readonly Clock _clock = new("main");
    private readonly ServiceProvider _services;

    public ActivatorTests() => _services = new ServiceCollection()
        .AddSingleton(_clock)
        .AddKeyedSingleton("spare", new Clock("spare"))
        .AddTransient<Registered>()
        .AddTransient<IAnimal, Dog>()
        .BuildServiceProvider();

    private DeserializerOptions Options => new() { ObjectActivator = new ServiceProviderActivator(_services) };

    public void Dispose() => _services.Dispose();

    [Theory, BothFormats]
    public void TheActivatorIsAskedForClassesOnly(WireFormat format)
    {
        var activator = new Recorder();
        byte[] bytes = Trip.Write(new Box<Dictionary<string, (Point, Person)>> { Value = new() { ["k"] = (new(1, 2), new("Ada", 36)) } }, format);
        Box<Dictionary<string, (Point, Person)>> read = BinaronConvert.Deserialize<Box<Dictionary<string, (Point, Person)>>>(bytes, new() { Format = format, ObjectActivator = activator });
        Assert.Equal([read.GetType(), typeof(Person)], activator.Asked);
        Assert.Equal(36, read.Value["k"].Item2.Age);
    }

    [Theory, BothFormats]
    public void AnActivatorsObjectOfTheWrongTypeIsAnError(WireFormat format) =>
        Assert.Contains(nameof(Plain), Assert.Throws<InvalidOperationException>(() => As<Plain>(new { }, format, new() { ObjectActivator = new Recorder { Result = "text" } })).Message);

    [Theory, BothFormats]
    public void ARegisteredClassComesFromTheContainerAndKeepsItsServices(WireFormat format)
    {
        Registered read = As<Registered>(new { Clock = new { Zone = "forged" }, Count = 2, Id = 3, Tags = new[] { "t" } }, format, Options);
        Assert.Same(_clock, read.Clock);
        Assert.Equal(("main", 2, 3, "t"), (_clock.Zone, read.Count, read.Id, read.Tags.Single()));
    }

    [Theory, BothFormats]
    public void ARegisteredInterfaceIsReadAsItsImplementation(WireFormat format) =>
        Deep.Equal<IAnimal>(new Dog { Name = "Rex", Friend = new Dog() }, As<IAnimal>(new { Name = "Rex", Friend = new { } }, format, Options));

    [Theory, BothFormats]
    public void AConstructorMixesDataWithServices(WireFormat format)
    {
        Invoice read = As<Invoice>(new { Total = 9.5m, Customer = "Ada", Lines = new[] { 1 } }, format, Options);
        Assert.Equal(("Ada", 9.5m, 1), (read.Customer, read.Total, read.Lines.Single()));
        Assert.Equal("main spare main 0", read.Services());
        Assert.Same(_clock, read.Ignored);
    }

    [Theory, BothFormats]
    public void AnAbsentSequenceIsNotTakenFromTheContainer(WireFormat format) => Assert.Null(As<Invoice>(new { }, format, Options).Lines);

    [Theory, BothFormats]
    public void AMessageCannotReplaceOrChangeAService(WireFormat format)
    {
        Invoice read = As<Invoice>(new { clock = new { Zone = "forged" } }, format, Options);
        Assert.Equal("main spare main 0", read.Services());
    }

    [Theory, BothFormats]
    public void AMissingServiceIsAnError(WireFormat format)
    {
        using ServiceProvider empty = new ServiceCollection().BuildServiceProvider();
        Assert.Contains("clock", Fails<Invoice>(new { }, format, new() { ObjectActivator = new ServiceProviderActivator(empty) }).Message);
    }

    [Theory, BothFormats]
    public void AFactoryComesBeforeTheActivator(WireFormat format)
    {
        DeserializerOptions options = Options;
        options.CustomObjectFactories.Add(GraphCases.Animals);
        Trip.Check<IAnimal>(new Cat("Tom", 9), format, new() { CustomObjectIdentifierProviders = [GraphCases.Animals] }, options);
    }

    private sealed class Recorder : IObjectActivator
    {
        public List<Type> Asked { get; } = [];

        public object? Result { get; init; }

        public object? Create(Type type)
        {
            Asked.Add(type);
            return Result;
        }
    }

    private sealed class Clock(string zone)
    {
        public string Zone { get; set; } = zone;
    }

    private sealed class Registered(Clock clock)
    {
        public Clock Clock { get; } = clock;

        public int Count { get; set; }

        public int Id { get; }

        public List<string> Tags { get; } = ["initial"];
    }

    private sealed class Invoice(
        Clock clock, string customer, [FromKeyedServices("spare")] Clock spare, decimal total, IEnumerable<int>? lines, IEnumerable<Clock> all, IEnumerable<Recorder> none, Clock ignored)
    {
        public string Customer { get; } = customer;

        public decimal Total { get; } = total;

        public IEnumerable<int>? Lines { get; } = lines;

        [JsonIgnore]
        public Clock Ignored { get; } = ignored;

        public string Services() => $"{clock.Zone} {spare.Zone} {all.Single().Zone} {none.Count()}";
    }
}
