using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Binaron.Serializer.JsonNet.Tests;

internal static class Wire
{
    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json];

    public static BinaronSerializer In(WireFormat format, JsonSerializerSettings settings = null) => new BinaronSerializer { Format = format }.WithJsonNet(settings);

    public static T Copy<T>(this BinaronSerializer serializer, T value) => serializer.As<T, T>(value);

    public static TTo As<TFrom, TTo>(this BinaronSerializer serializer, TFrom value) => serializer.Deserialize<TTo>(serializer.SerializeToBytes(value));

    /// <summary>Compares two texts as JSON, with no regard to the order of members or the spelling of numbers and strings.</summary>
    public static void AssertSame(string expected, string actual, string context = "") =>
        Assert.True(JToken.DeepEquals(Parse(expected), Parse(actual)), $"{context}\nJson.NET: {expected}\nHere:     {actual}");

    private static JToken Parse(string json)
    {
        JToken root = new JArray(JToken.ReadFrom(new JsonTextReader(new StringReader(json)) { DateParseHandling = DateParseHandling.None, FloatParseHandling = FloatParseHandling.Decimal }));
        foreach (JValue number in ((JContainer)root).Descendants().OfType<JValue>().Where(static value => value.Type == JTokenType.Integer))
        {
            number.Value = (decimal)number;
        }

        return root;
    }
}

internal sealed class Box<T>
{
    public T V { get; set; }
}
