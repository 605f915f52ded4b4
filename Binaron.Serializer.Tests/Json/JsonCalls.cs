using System.Text;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Json;

/// <summary>Reads one text from memory, and byte by byte from a blocking and from a pausing stream, and requires one outcome.</summary>
internal static class JsonCalls
{
    public static DeserializerOptions Reading(Action<DeserializerOptions> configure = null)
    {
        var options = new DeserializerOptions { Format = WireFormat.Json };
        configure?.Invoke(options);
        return options;
    }

    public static T Read<T>(string json, DeserializerOptions options = null) => Read<T>(Encoding.UTF8.GetBytes(json), options);

    public static T Read<T>(byte[] json, DeserializerOptions options = null)
    {
        T[] values = [.. Ways<T>(json, options).Select(read => read())];
        var exact = new SerializerOptions { PreserveReferences = true };
        Assert.All(values, value => Assert.Equal(BinaronConvert.ToJson(values[0], exact), BinaronConvert.ToJson(value, exact)));
        return values[^1];
    }

    public static BinaronException Refuse<T>(string json, DeserializerOptions options = null) => Refuse<T>(Encoding.UTF8.GetBytes(json), options);

    /// <summary>Gives the error from memory.</summary>
    public static BinaronException Refuse<T>(byte[] json, DeserializerOptions options = null) => RefuseEveryWay<T>(json, options)[0];

    public static BinaronException[] RefuseEveryWay<T>(byte[] json, DeserializerOptions options = null) =>
        [.. Ways<T>(json, options).Select(read => Assert.Throws<BinaronException>(() => read()))];

    public static void RefuseSaying<T>(string phrase, string json, DeserializerOptions options = null) => RefuseSaying<T>(phrase, Encoding.UTF8.GetBytes(json), options);

    public static void RefuseSaying<T>(string phrase, byte[] json, DeserializerOptions options = null) =>
        Assert.All(RefuseEveryWay<T>(json, options), error => Assert.Contains(phrase, error.Message, StringComparison.Ordinal));

    public static Func<T>[] Ways<T>(byte[] json, DeserializerOptions options = null)
    {
        options ??= Reading();
        return
        [
            () => BinaronConvert.Deserialize<T>(json, options),
            () => BinaronConvert.Deserialize<T>(new ChunkedStream(json, 1), options),
            () => Task.Run(() => BinaronConvert.DeserializeAsync<T>(new ChunkedStream(json, 1) { IsAsyncOnly = true, Yields = true }, options).AsTask()).GetAwaiter().GetResult(),
        ];
    }

    /// <summary>Runs of characters from every class that the vectorised code tells apart.</summary>
    public static string Text(Random random, int length, bool allowsLoneSurrogates)
    {
        (int First, int Last)[] classes =
        [
            (0x20, 0x7F), ('a', 'z'), ('a', 'z'), (0, 0x2F), (0x80, 0x7FF), (0x410, 0x44F), (0x410, 0x44F), (0x7FE, 0x801), (0x800, 0xD7FF),
            (0x2027, 0x202A), (0xD7FE, 0xD7FF), (0xE000, 0xFFFF), (0x10000, 0x10FFFF), allowsLoneSurrogates ? (0xD800, 0xDFFF) : (' ', ' '),
        ];
        var text = new StringBuilder();
        while (text.Length < length)
        {
            (int first, int last) = classes[random.Next(classes.Length)];
            for (int run = random.Next(1, random.Next(2) == 0 ? 3 : 40); run > 0 && text.Length < length; run--)
            {
                int c = random.Next(first, last + 1);
                text.Append(c > 0xFFFF ? char.ConvertFromUtf32(c) : ((char)c).ToString());
            }
        }

        return text.ToString();
    }
}

public sealed class Holder<T>
{
    public T Value { get; set; }
}
