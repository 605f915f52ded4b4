using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.BadInput;

public class MutationTests
{
    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json, WireFormat.Binaron4];

    [Theory]
    [MemberData(nameof(Formats))]
    public void Damaged_messages_end_in_a_value_or_a_BinaronException(WireFormat format)
    {
        List<byte[]> seeds = Seeds.For(format);
        var mutator = new Mutator(format, seed: 5);
        int values = 0;
        for (int i = 0; i < 1000; i++)
        {
            byte[] input = mutator.Next(seeds);
            Exception? finding = Record.Exception(() => values += Oracle.Check(input, format));
            Assert.True(finding is null, $"{Convert.ToHexString(input)}: {finding}");
        }

        // Some damage has to leave a readable message, or the mutations prove little.
        Assert.InRange(values, 50, 3500);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Every_truncation_is_an_error(WireFormat format)
    {
        var options = new DeserializerOptions { Format = format, PreserveReferences = true, SkipMismatchedValues = true };
        foreach (byte[] seed in Seeds.For(format))
        {
            for (int length = 0; length < seed.Length; length++)
            {
                byte[] cut = seed[..length];
                var stream = new HaltingStream(cut, 64);
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Everything>(cut, options));
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Nothing>(new ChunkedStream(cut, 5), options));
                Assert.Throws<BinaronException>(() => stream.Finish(BinaronConvert.DeserializeAsync<object>(stream, options)));
            }
        }
    }
}
