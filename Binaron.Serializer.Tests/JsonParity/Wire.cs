using System.Text.Json;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonParity;

/// <summary>Writes and reads with one set of JSON options, in one format.</summary>
internal sealed class Wire
{
    public Wire(WireFormat format, JsonSerializerOptions options = null) =>
        (Writing, Reading) = (new() { Format = format, JsonOptions = options }, new() { Format = format, JsonOptions = options });

    public SerializerOptions Writing { get; }

    public DeserializerOptions Reading { get; }

    /// <summary>The rules of a web endpoint.</summary>
    public static Wire Endpoint(WireFormat format, JsonSerializerOptions options)
    {
        var wire = new Wire(format, options);
        wire.Writing.RuleSet = wire.Reading.RuleSet = RuleSet.SystemTextJson;
        return wire;
    }

    public byte[] Write<T>(T value) => BinaronConvert.SerializeToBytes(value, Writing);

    public T Read<T>(byte[] message) => BinaronConvert.Deserialize<T>(message, Reading);

    /// <summary>A round trip that also stops and resumes at every byte.</summary>
    public async Task<T> Copy<T>(T value)
    {
        var output = new ChunkedStream { IsAsyncOnly = true };
        await BinaronConvert.SerializeAsync(value, output, Writing);
        byte[] message = Write(value);
        Assert.Equal(message, output.ToArray());
        T whole = Read<T>(message);
        T resumed = await BinaronConvert.DeserializeAsync<T>(new ChunkedStream(message, 1 + (message.Length / 500)) { IsAsyncOnly = true, Yields = true }, Reading);
        Assert.Equal(Write(whole), Write(resumed));
        return resumed;
    }
}
