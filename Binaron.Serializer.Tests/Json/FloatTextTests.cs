using System.Globalization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Json;

/// <summary>Floats and doubles have the framework's text.</summary>
public class FloatTextTests
{
    /// <summary>The framework gives these a digit too few, so that they read back as the next lower double.</summary>
    private static readonly double[] Misprinted = [Math.ScaleB(1, -25), Math.ScaleB(1, -958)];

    [Fact]
    public void At_every_power_of_two()
    {
        CheckDoubles(from exponent in Enumerable.Range(0, 2048) from step in Enumerable.Range(-2, 5) select BitConverter.Int64BitsToDouble(((long)exponent << 52) + step));
        CheckFloats(from exponent in Enumerable.Range(0, 256) from step in Enumerable.Range(-2, 5) select BitConverter.Int32BitsToSingle((exponent << 23) + step));
    }

    [Fact]
    public void At_and_beside_short_decimals_of_every_size()
    {
        double[] shorts = [.. from exponent in Enumerable.Range(-325, 635) from digits in Enumerable.Range(0, 30) select double.Parse($"{digits}e{exponent}", CultureInfo.InvariantCulture)];
        CheckDoubles(shorts.SelectMany(value => (double[])[value, -value, Math.BitIncrement(value), Math.BitDecrement(value)]));
        CheckFloats(shorts.SelectMany(value => (float[])[(float)value, -(float)value, MathF.BitIncrement((float)value)]));
    }

    [Fact]
    public void For_seeded_values()
    {
        var random = new Random(20);
        CheckDoubles(Enumerable.Range(0, 150_000).SelectMany(_ => (double[])
        [
            BitConverter.Int64BitsToDouble(random.NextInt64()), random.NextDouble(), random.NextSingle(),
            -Math.ScaleB(random.NextInt64(1L << 53) >> random.Next(50), random.Next(-40, 30)),
        ]));
        CheckFloats(Enumerable.Range(0, 150_000).SelectMany(_ => (float[])[BitConverter.Int32BitsToSingle(random.Next()), -random.NextSingle()]));
    }

    [Fact]
    public void The_two_doubles_that_the_framework_misprints_read_back()
    {
        Assert.Equal("[2.9802322387695312E-08,4.1045368012983762E-289]", BinaronConvert.ToJson(Misprinted));
        Assert.Equal(Misprinted, Trip.Check(Misprinted));
    }

    private static void CheckDoubles(IEnumerable<double> values) => Check<double>([.. values.Where(value => double.IsFinite(value) && !Misprinted.Contains(Math.Abs(value)))]);

    private static void CheckFloats(IEnumerable<float> values) => Check<float>([.. values.Where(float.IsFinite)]);

    private static void Check<T>(T[] values)
        where T : IFormattable =>
        Assert.Equal(values.Select(value => value.ToString(null, CultureInfo.InvariantCulture)), BinaronConvert.ToJson(values)[1..^1].Split(','));
}
