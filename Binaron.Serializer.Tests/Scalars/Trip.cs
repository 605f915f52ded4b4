using System.Text;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Scalars;

/// <summary>Writes a value as one type and reads it as another.</summary>
internal static class Trip
{
    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json];

    public static byte[] Write<T>(T value, WireFormat format) => BinaronConvert.SerializeToBytes(value, new SerializerOptions { Format = format });

    public static T Read<T>(byte[] bytes, WireFormat format) => BinaronConvert.Deserialize<T>(bytes, new DeserializerOptions { Format = format });

    public static T As<T>(object value, WireFormat format = WireFormat.Binary) => Read<T>(Write(value, format), format);

    /// <summary>Reads asynchronously, with a wait before every byte.</summary>
    public static async Task<T> Trickle<T>(byte[] bytes, DeserializerOptions options) =>
        await BinaronConvert.DeserializeAsync<T>(new ChunkedStream(bytes, 1) { Yields = true }, options);

    /// <summary>Checks each value as the root, a member and an element, read at once and a byte at a time.</summary>
    public static async Task SurvivesBy<T>(WireFormat format, Func<T, object> identity, params T[] values)
    {
        object Of(T value) => value is null ? null : identity(value);
        foreach (T value in values)
        {
            Assert.Equal(Of(value), Of(Read<T>(Write(value, format), format)));
        }

        byte[] members = Write(values.Select(value => new Box<T> { Value = value }).ToList(), format);
        Assert.Equal(values.Select(Of), Read<List<Box<T>>>(members, format).Select(box => Of(box.Value)));
        Assert.Equal(values.Select(Of), (await Trickle<List<Box<T>>>(members, new() { Format = format })).Select(box => Of(box.Value)));
        Assert.Equal(values.Select(Of), Read<T[]>(Write(values, format), format).Select(Of));
    }

    public static Task Survives<T>(WireFormat format, params T[] values) => SurvivesBy(format, value => (object)value, values);

    /// <summary>Checks that a member does not fit, with its path, and that it can be skipped.</summary>
    public static BinaronException Mismatch<T>(object value, WireFormat format = WireFormat.Binary) => Mismatch<T>(Write(new { Value = value, After = 7 }, format), format);

    public static BinaronException JsonMismatch<T>(string json) => Mismatch<T>(Encoding.UTF8.GetBytes($$"""{"Value":{{json}},"After":7}"""), WireFormat.Json);

    private static BinaronException Mismatch<T>(byte[] bytes, WireFormat format)
    {
        BinaronException error = Assert.Throws<BinaronException>(() => Read<Box<T>>(bytes, format));
        Assert.Equal("$.Value", error.Path);

        Box<T> skipped = BinaronConvert.Deserialize<Box<T>>(bytes, new DeserializerOptions { Format = format, SkipMismatchedValues = true });
        Assert.Equal((default(T), 7), (skipped.Value, skipped.After));
        return error;
    }
}

internal sealed class Box<T>
{
    public T Value { get; set; }

    public int After { get; set; }
}
