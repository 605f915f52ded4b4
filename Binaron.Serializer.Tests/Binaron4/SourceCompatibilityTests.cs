#nullable disable

using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>This file uses all of 4.1's public API and nothing newer. That it compiles is half of the test.</summary>
public class SourceCompatibilityTests
{
    public interface IPart
    {
        int Weight { get; set; }
    }

    [Fact]
    public void A_program_for_4_1_runs_unchanged()
    {
        var writing = new SerializerOptions
        {
            SkipNullValues = true,
            CustomObjectIdentifierProviders = new List<ICustomObjectIdentifierProvider> { new PartIdentifiers() },
        };
        var reading = new DeserializerOptions
        {
            CustomObjectFactories = new List<ICustomObjectFactory> { new PartFactory() },
            ObjectActivator = new PlainActivator(),
            CultureInfo = System.Globalization.CultureInfo.InvariantCulture,
            TimeZoneInfo = TimeZoneInfo.Utc,
        };
        var machine = new Machine { Name = "press", Part = new Bolt { Weight = 2 } };
        var bolt = new Bolt { Weight = 3 };

        using var stream = new MemoryStream();
        BinaronConvert.Serialize(obj: machine, stream: stream, options: writing);
        BinaronConvert.Serialize((object)machine, stream, writing);
        BinaronConvert.Serialize<Bolt>(bolt, stream);
        BinaronConvert.Serialize((object)bolt, stream);
        BinaronConvert.Serialize(bolt, stream, new SerializerOptions { CustomObjectIdentifierProviders = null });
        BinaronConvert.Serialize(null, stream);
        stream.Position = 0;

        Assert.Equal(2, BinaronConvert.Deserialize<Machine>(stream: stream, options: reading).Part.Weight);
        var filled = new Machine();
        BinaronConvert.Populate(filled, stream, reading);
        Assert.Equal("press", filled.Name);
        dynamic untyped = BinaronConvert.Deserialize(stream);
        Assert.Equal(3, (int)untyped.Weight);
        Assert.Equal(3, BinaronConvert.Deserialize<Bolt>(stream).Weight);
        var spare = new Bolt();
        BinaronConvert.Populate(obj: spare, stream: stream);
        Assert.Equal(3, spare.Weight);
        Assert.Null(BinaronConvert.Deserialize<Bolt>(stream, new DeserializerOptions { CustomObjectFactories = null }));
    }

    [Fact]
    public void Its_methods_convert_to_delegates_and_its_interfaces_need_no_new_members()
    {
        Action<object, Stream> write = BinaronConvert.Serialize;
        Func<Stream, IPart> read = stream => BinaronConvert.Deserialize<IPart>(stream, new DeserializerOptions { CustomObjectFactories = { new Both() } });
        Func<Stream, object> readUntyped = BinaronConvert.Deserialize;

        using var stream = new MemoryStream();
        write(5, stream);
        BinaronConvert.Serialize<IPart>(new Bolt(), stream, new SerializerOptions { CustomObjectIdentifierProviders = { new Both() } });
        stream.Position = 0;
        Assert.Equal(5, readUntyped(stream));
        Assert.IsType<Bolt>(read(stream));
    }

    public class Bolt : IPart
    {
        public int Weight { get; set; }
    }

    public class Machine
    {
        public string Name { get; set; }

        public IPart Part { get; set; }
    }

    private class PartIdentifiers : CustomObjectIdentifierProvider<IPart>
    {
        public override object GetIdentifier(Type objectType) => objectType.Name;
    }

    private class PartFactory : CustomObjectFactory<IPart>
    {
        public override object Create(object identifier) => identifier as string == nameof(Bolt) ? new Bolt() : null;
    }

    private class Both : ICustomObjectIdentifierProvider, ICustomObjectFactory
    {
        public Type BaseType => typeof(IPart);

        public object GetIdentifier(Type objectType) => 1;

        public object Create(object identifier) => (int)identifier == 1 ? new Bolt() : null;
    }

    private class PlainActivator : IObjectActivator
    {
        public object Create(Type type) => Activator.CreateInstance(type);
    }
}
