using System.Text;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Binaron4.Version4;

namespace Binaron.Serializer.Tests.Binaron4;

public class BadInputTests
{
    [Theory]
    [InlineData("0A 01000000 4F", "0x4F is not a tag", 5)]
    [InlineData("08 02", "found 0x02", 1)]
    [InlineData("0B 07", "found 0x07", 1)]
    [InlineData("0A FFFFFFFF", "count is negative", 1)]
    [InlineData("0C FEFFFFFF", "length is negative", 1)]
    [InlineData("0C FFFFFF7F", "MaxValueSize", 1)]
    [InlineData("08 01 FFFFFFFF 00 00", "member's name", 1)]
    [InlineData("21 00000000 08", "tag of a scalar", 5)]
    [InlineData("20 08 00 00", "identifier", 1)]
    [InlineData("4C 02", "valid Boolean", 1)]
    [InlineData("21 01000000 4C 02", "valid Boolean", 6)]
    [InlineData("4D 004037F47528CA2B", "valid DateTime", 1)]
    [InlineData("4D FFFFFFFFFFFFFFFF", "valid DateTime", 1)]
    [InlineData("4B 0000000000000630 0100000000000000", "valid Decimal", 1)]
    [InlineData("4B 0000000001004030 0100000000000000", "valid Decimal", 1)]
    [InlineData("4B 000000000000007C 0000000000000000", "valid Decimal", 1)]
    [InlineData("22 0C 01 00 00", "null string", 5)]
    public async Task Damage_is_named_and_located(string hex, string what, int offset)
    {
        foreach (BinaronException error in await FailEveryWay<object>(Bytes(hex)))
        {
            Assert.Contains(what, error.Message);
            Assert.Equal(offset, error.Offset);
        }

        Assert.All(await FailEveryWay<Sample.Nothing>(Bytes(Object(("Unknown", hex)))), error => Assert.NotNull(error.Offset));
    }

    [Fact]
    public async Task Typed_reads_check_the_bits_too()
    {
        await FailEveryWay<bool[]>(Bytes("21 01000000 4C 02"));
        await FailEveryWay<DateTime>(Bytes("4D FFFFFFFFFFFFFFFF"));
        await FailEveryWay<decimal>(Bytes("4B 000000000000007C 0000000000000000"));
        Assert.All(await FailEveryWay<Sample>(Bytes("09 01000000 08 00 00")), error => Assert.Contains("member's name", error.Message));
    }

    [Fact]
    public async Task Every_truncation_is_an_error()
    {
        byte[] message = Sample.Message();
        for (int length = 1; length < message.Length; length++)
        {
            Assert.All(await FailEveryWay<Sample>(message[..length], Sample.Reading), error => Assert.Contains("ends before", error.Message));
            Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(message.AsSpan(0, length)));
            Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Sample.Nothing>(message.AsSpan(0, length)));
        }
    }

    [Fact]
    public void Surplus_bytes_in_memory_are_an_error() => Assert.Contains("2 surplus bytes", Assert.Throws<BinaronException>(() => Read<int>("41 01 00 00")).Message);

    [Theory]
    [InlineData("\"text\"")]
    [InlineData("\"\"")]
    [InlineData(" {\"a\":1}")]
    [InlineData("   [1]")]
    [InlineData("\n{\"Name\":\"a name that makes this text longer than the sample that is looked at\"}")]
    [InlineData("\t[1]")]
    public async Task JSON_that_starts_like_version_4_is_recognised(string json) =>
        Assert.All(await FailEveryWay<Sample>(Encoding.UTF8.GetBytes(json)), error => Assert.Contains("JSON", error.Message));

    [Fact]
    public async Task Each_limit_names_itself()
    {
        byte[] message = Sample.Message();
        Assert.All(await FailEveryWay<object>(message, new() { MaxMessageSize = message.Length - 1 }), error => Assert.Contains("MaxMessageSize", error.Message));
        Assert.NotNull(BinaronConvert.Deserialize(message, new DeserializerOptions { MaxMessageSize = message.Length }));
        Assert.All(await FailEveryWay<string>(Write("abc"), new() { MaxValueSize = 5 }), error => Assert.Contains("MaxValueSize", error.Message));
        Assert.All(await FailEveryWay<Sample>(message, new() { MaxDepth = 1 }), error => Assert.Contains("MaxDepth", error.Message));

        byte[] deep = Bytes(string.Concat(Enumerable.Repeat("0B 01", 100_000)));
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(deep)).Message);
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Sample.Nothing>([.. Bytes("08 01 00000000"), .. deep])).Message);
    }

    [Fact]
    public void A_cycle_is_an_error()
    {
        List<object> list = [];
        Dictionary<int, object> map = [];
        list.Add(list);
        map[0] = map;
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => Write(list)).Message);
        Assert.Contains("MaxDepth", Assert.Throws<BinaronException>(() => Write(map)).Message);
    }

    [Theory]
    [InlineData("0A FFFFFF07", 1)]
    [InlineData("09 FFFFFF07", 1)]
    [InlineData("21 FFFFFF07 48", 1)]
    [InlineData("0C FFFFFF07", 1)]
    [InlineData("0A 00800000", 400)]
    public void A_declared_length_allocates_nothing(string header, int levels)
    {
        byte[] message = [.. Bytes(string.Concat(Enumerable.Repeat(header, levels))), .. new byte[40_000]];
        long before = GC.GetAllocatedBytesForCurrentThread();
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(message));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<long[]>(message));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(new ChunkedStream(message, 1000)));
        Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, 0, 8_000_000);
    }

    [Fact]
    public void Mutations_end_in_a_value_or_an_error()
    {
        byte[] message = Sample.Message();
        var random = new Random(41);
        int refused = 0;
        for (int i = 0; i < 2000; i++)
        {
            byte[] mutant = [.. message];
            mutant[random.Next(mutant.Length)] = random.Next(2) == 0 ? (byte)random.Next(256) : message[random.Next(message.Length)];
            Exception?[] errors =
            [
                Record.Exception(() => BinaronConvert.Deserialize<Sample>(mutant, Sample.Reading)),
                Record.Exception(() => BinaronConvert.Deserialize(new ChunkedStream(mutant, 7))),
            ];
            Assert.All(errors, error => Assert.True(error is null or BinaronException, $"Mutation {i}: {error}"));
            refused += errors[0] is null ? 0 : 1;
        }

        Assert.InRange(refused, 100, 1900);
    }

    private static async Task<BinaronException[]> FailEveryWay<T>(byte[] message, DeserializerOptions? options = null) =>
    [
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<T>(message, options)),
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<T>(new BufferedStream(new MemoryStream(message)), options ?? new())),
        await Assert.ThrowsAsync<BinaronException>(async () => await BinaronConvert.DeserializeAsync<T>(new ChunkedStream(message, 1) { Yields = message.Length < 100 }, options)),
    ];
}
