using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>
/// The plug-in is a second copy of this assembly, in a collectible context. These tests run alone: busy threads can delay
/// unloading for seconds, and the first <c>Assert.Equivalent</c> keeps every assembly that is loaded at that moment.
/// </summary>
[Collection(typeof(UnloadingTests))]
[CollectionDefinition(DisableParallelization = true)]
public class UnloadingTests
{
    [Theory]
    [InlineData(nameof(Models))]
    [InlineData(nameof(Derived))]
    [InlineData(nameof(Converted))]
    [InlineData(nameof(Failed))]
    public void APlugInUnloadsAfterItsTypesWereSerialized(string use)
    {
        WeakReference context = Use(use);
        for (int i = 0; i < 20 && context.IsAlive; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        Assert.False(context.IsAlive);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Use(string use)
    {
        var context = new AssemblyLoadContext(use, isCollectible: true);
        Type copy = context.LoadFromAssemblyPath(typeof(UnloadingTests).Assembly.Location).GetType(typeof(UnloadingTests).FullName!)!;
        Assert.True(copy.IsCollectible);
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            copy.GetMethod(use, BindingFlags.Static | BindingFlags.NonPublic)!.CreateDelegate<Action<WireFormat>>()(format);
        }

        context.Unload();
        return new WeakReference(context);
    }

    private static void Models(WireFormat format)
    {
        Assert.Equal("notes", Copy(new Employee("Ada", 36, new("Boss", 1)) { Skills = ["notes"] }, format).Skills[0]);
        Assert.Equal(new Point(1, 2), Copy(new Dictionary<Colour, List<Point>> { [Colour.Blue] = [new(1, 2)] }, format)[Colour.Blue][0]);
        Assert.Equal(4, Copy<IEnumerable<Plain>>(new[] { new Plain { Id = 4 } }.Where(_ => true), format).Single().Id);
    }

    /// <summary>The codecs of these declared types live for ever, and meet the plug-in's types at run time.</summary>
    private static void Derived(WireFormat format)
    {
        Assert.NotNull(Copy<object>(new Plain(), format));
        Assert.Equal(3, Copy<List<object>>([new Point(), Colour.Red, new List<Plain> { new() }], format).Count);
        TypeMap<EventArgs> map = new TypeMap<EventArgs>().Add<Arguments>("mine");
        Assert.IsType<Arguments>(Copy<EventArgs>(new Arguments { Value = 1 }, format, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] }));
    }

    private static void Converted(WireFormat format)
    {
        Assert.NotNull(Copy(new Box<Celsius> { Value = new(1) }, format, new() { Surrogates = [Celsius.Surrogate] }, new() { Surrogates = [Celsius.Surrogate] }).Value);
        var naming = new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.CamelCase };
        Assert.Equal(1, Copy(new Plain { Id = 1 }, format, new() { JsonOptions = naming }, new() { JsonOptions = naming }).Id);
    }

    private static void Failed(WireFormat format)
    {
        Assert.Throws<BinaronException>(() => Copy(GraphCases.Family(), format));
        byte[] bytes = BinaronConvert.SerializeToBytes(new[] { new Plain(), new Plain() }, new() { Format = format });
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Plain[]>(new MemoryStream(bytes[..^3]), new() { Format = format }));
    }

    private static T Copy<T>(T value, WireFormat format, SerializerOptions? write = null, DeserializerOptions? read = null)
    {
        (write, read) = (write ?? new(), read ?? new());
        write.Format = read.Format = format;
        return BinaronConvert.Deserialize<T>(BinaronConvert.SerializeToBytes(value, write), read)!;
    }

    private sealed class Arguments : EventArgs
    {
        public int Value { get; set; }
    }
}
