using System.Reflection;
using Binaron.Serializer.Tests.Support;
using CsCheck;

namespace Binaron.Serializer.Tests.Corpus;

public class PropertyTests
{
    private static readonly Gen<Person> People = Gen.Select(Gen.String, Gen.Int, (name, age) => new Person(name, age));

    [Fact]
    public void RandomRecordsRoundTrip() => ForAll(
        Gen.Select(Gen.Int, Gen.Long, Gen.String, Gen.Double, Gen.Guid, Gen.Decimal, People, Gen.DateTime, (a, b, c, d, f, g, l, q) =>
            new Wide(a, b, c, d, a > 0, f, g, (Colour)a, b > 0 ? a : null, (byte)a, (char)b, l, [a, l.Age], (short)b, (float)d, l.Name, q)),
        value => Trip.Check(value));

    [Fact]
    public void RandomTreesOfDerivedTypesRoundTrip() => ForAll(
        Gen.Recursive<Figure>((depth, figures) =>
            depth == 4 ? Gen.Double.Select(radius => (Figure)new Circle(radius)) : figures.List[0, 3].Select(parts => (Figure)new Group(parts))),
        value => Trip.Check(value));

    [Fact]
    public void RandomGraphsKeepTheirEdges() => ForAll(Gen.Int[0, 7].Array[0, 4].Array[8], edges =>
    {
        Node[] nodes = [.. edges.Select(_ => new Node())];
        foreach ((Node node, int[] targets) in nodes.Zip(edges))
        {
            node.Children.AddRange(targets.Select(target => nodes[target]));
        }

        foreach (WireFormat format in Trip.Formats)
        {
            Node[] read = Trip.Check(nodes, format, new() { PreserveReferences = true }, new() { PreserveReferences = true });
            Assert.Equal(edges, read.Select(node => node.Children.Select(child => Array.IndexOf(read, child)).ToArray()));
        }
    });

    [Fact]
    public void RandomTypesRoundTrip() => ForAll(
        Gen.UInt.Uniform,
        seed =>
        {
            var models = new RandomModels(seed);
            Type type = models.NewModel(2);
            Call(nameof(CheckEveryWay), type, models.NewValue(type));
            Call(nameof(CheckEveryWay), type, models.NewValue(type));
        },
        6);

    [Theory]
    [InlineData(1u, 70)]
    [InlineData(4u, 140)]
    public void VeryWideTypesRoundTrip(uint seed, int members)
    {
        var models = new RandomModels(seed);
        Type type = models.NewModel(0, members);
        Call(nameof(CheckEveryWay), type, models.NewValue(type));
    }

    [Fact]
    public void ThreadsCanMeetANewTypeTogether() => ForAll(
        Gen.UInt.Uniform,
        seed =>
        {
            var models = new RandomModels(seed);
            Type type = models.NewModel(2, 5);
            Call(nameof(CheckTogether), type, models.NewValue(type));
        },
        3);

    /// <summary>CsCheck's own seed fixes only the first sample, so each sample is given one.</summary>
    private static void ForAll<T>(Gen<T> values, Action<T> check, uint samples = 30)
    {
        for (uint sample = 0; sample < samples; sample++)
        {
            values.Sample(check, seed: new PCG(1, sample * 0x9E3779B97F4A7C15).ToString(), iter: 1, threads: 1);
        }
    }

    private static void Call(string check, Type type, object? value) =>
        typeof(PropertyTests).GetMethod(check, BindingFlags.Static | BindingFlags.NonPublic)!.MakeGenericMethod(type).Invoke(null, BindingFlags.DoNotWrapExceptions, null, [value], null);

    private static void CheckEveryWay<T>(T value)
    {
        Trip.Check(value);
        Trip.Check(value, new() { SkipNullValues = true, ShareStrings = true, PreserveReferences = true }, new() { PreserveReferences = true });
    }

    private static void CheckTogether<T>(T value)
    {
        const int Threads = 6;
        using var start = new Barrier(Threads);
        Task<T?>[] copies = [.. Enumerable.Range(0, Threads).Select(i => Task.Factory.StartNew(() => Copy(Trip.Formats[i % 2]), TaskCreationOptions.LongRunning))];
        Assert.All(copies, copy => Deep.Equal(value, copy.Result));

        T? Copy(WireFormat format)
        {
            start.SignalAndWait();
            return BinaronConvert.Deserialize<T>(BinaronConvert.SerializeToBytes(value, new() { Format = format }), new() { Format = format });
        }
    }
}
