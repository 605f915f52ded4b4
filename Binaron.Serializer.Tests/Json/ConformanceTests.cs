using System.Text.Json;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

public class ConformanceTests
{
    private static readonly DeserializerOptions LookingAhead = Reading(options =>
    {
        options.PreserveReferences = true;
        options.CustomObjectFactories.Add(new HolderFactory());
    });

    [Fact]
    public void ValidTextsGiveTheValuesThatTheFrameworkFinds() => Assert.All(Files("y_"), path =>
    {
        byte[] json = File.ReadAllBytes(path);
        using var document = JsonDocument.Parse(json);
        AssertSame(document.RootElement, Read<object>(json));
        Assert.Equal(7, Read<Holder<int>>(Skipped(json)).Value);
        Assert.Equal(7, Read<Holder<int>>(Skipped(json), LookingAhead).Value);
        Assert.Equal(document.RootElement.ValueKind, Read<JsonElement>(json).ValueKind);
    });

    [Fact]
    public void InvalidTextsAreRefused() => Assert.All(Files("n_"), path =>
    {
        byte[] json = File.ReadAllBytes(path);
        Assert.Contains(", line ", Refuse<object>(json).Message, StringComparison.Ordinal);
        Refuse<Holder<int>>(Skipped(json));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(new ChunkedStream(json, 1), Reading()));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Holder<int>>(new ChunkedStream(Skipped(json), 1), LookingAhead));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<double[]>(json, Reading()));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<int[]>(json, Reading()));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<string[]>(json, Reading()));
    });

    [Fact]
    public void DoubtfulTextsHaveOneOutcomeHoweverTheyArrive() => Assert.All(Files("i_"), path =>
    {
        byte[] json = File.ReadAllBytes(path);
        Assert.Single(Ways<object>(json).Select(Outcome).Distinct());
        Assert.Single(Ways<Holder<int>>(Skipped(json)).Select(Outcome).Distinct());
    });

    [Theory]
    [InlineData("twitter.json", 401_510, 0.60)]
    [InlineData("citm_catalog.json", 342_473, 0.42)]
    [InlineData("canada.json", 1_056_793, 1.00)]
    public void DocumentsGoThroughBinaryUnchanged(string name, int messagePackSize, double share)
    {
        byte[] json = SharedData.Read("json-documents", name);
        object value = BinaronConvert.Deserialize(json, Reading());
        byte[] binary = BinaronConvert.SerializeToBytes(value);
        string again = BinaronConvert.ToJson(BinaronConvert.Deserialize(binary));

        using var original = JsonDocument.Parse(json);
        AssertSame(original.RootElement, value);
        Assert.Equal(BinaronConvert.ToJson(value), again);
        Assert.Equal(again, BinaronConvert.ToJson(BinaronConvert.Deserialize(new ChunkedStream(json, 1021), Reading())));
        Assert.InRange(binary.Length, 1, messagePackSize * share);
    }

    [Fact]
    public void DamagedTextIsAcceptedOnlyIfTheFrameworkAcceptsIt()
    {
        byte[] sound = """{"Value":[{"Id":-120,"Name":"aб€😀\n\u00e9 and some more text","Price":10.25,"Ratio":1.5e-3,"Open":true,"Note":null},{"Open":false,"Other":[{},[]]}]}"""u8.ToArray();
        ReadOnlySpan<byte> marks = "{}[],:\"\\ 0-+.eEtn/\n"u8;
        var random = new Random(11);
        for (int round = 0; round < 4000; round++)
        {
            List<byte> damaged = [.. sound];
            int at = random.Next(damaged.Count);
            damaged.RemoveRange(at, random.Next(2));
            damaged.InsertRange(at, random.Next(3) switch { 0 => [], 1 => [marks[random.Next(marks.Length)]], _ => [(byte)random.Next(256)] });
            byte[] json = [.. damaged];
            bool isValid = System.Text.Unicode.Utf8.IsValid(json) && Record.Exception(() => JsonDocument.Parse(json).Dispose()) is null;
            DeserializerOptions options = Reading(settings => settings.SkipMismatchedValues = true);
            string outcome = Outcome(() => BinaronConvert.Deserialize<Holder<List<Line>>>(json, options));
            Assert.True(isValid == outcome is not null, System.Text.Encoding.UTF8.GetString(json));
            Assert.Equal(outcome, Outcome(() => BinaronConvert.Deserialize<Holder<List<Line>>>(new ChunkedStream(json, 1 + (round % 40)), options)));
        }
    }

    private static string[] Files(string prefix)
    {
        string[] files = Directory.GetFiles(SharedData.Find("json-conformance"), prefix + "*.json");
        Assert.NotEmpty(files);
        return files;
    }

    private static byte[] Skipped(byte[] json) => [.. "{\"Unknown\":"u8, .. json, .. ",\"Value\":7,\"$type\":1}"u8];

    private static string Outcome<T>(Func<T> read)
    {
        try
        {
            return BinaronConvert.ToJson(read());
        }
        catch (BinaronException)
        {
            return null;
        }
    }

    private static void AssertSame(JsonElement expected, object actual)
    {
        switch (expected.ValueKind)
        {
            case JsonValueKind.Object:
                var members = (IDictionary<string, object>)actual;
                Assert.Equal(expected.EnumerateObject().Select(member => member.Name).Distinct(), members.Keys);
                foreach ((string name, object member) in members)
                {
                    AssertSame(expected.GetProperty(name), member);
                }

                break;
            case JsonValueKind.Array:
                var items = (IList<object>)actual;
                Assert.Equal(expected.GetArrayLength(), items.Count);
                foreach ((JsonElement element, object item) in expected.EnumerateArray().Zip(items))
                {
                    AssertSame(element, item);
                }

                break;
            default:
                object scalar = actual switch
                {
                    long => expected.GetInt64(),
                    double => expected.GetDouble(),
                    decimal => expected.GetDecimal(),
                    bool => expected.GetBoolean(),
                    _ => expected.GetString(),
                };
                Assert.True(Equals(scalar, actual));
                break;
        }
    }

    private sealed class Line
    {
        public int Id { get; set; }

        public string Name { get; set; }

        public decimal Price { get; set; }

        public double Ratio { get; set; }

        public bool Open { get; set; }

        public string Note { get; set; }
    }

    private sealed class HolderFactory : CustomObjectFactory<Holder<int>>
    {
        public override object Create(object identifier) => new Holder<int>();
    }
}
