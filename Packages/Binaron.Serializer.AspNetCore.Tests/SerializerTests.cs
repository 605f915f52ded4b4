using System.Buffers;
using System.IO.Pipelines;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.AspNetCore.Tests;

/// <summary>What any integration needs of the core.</summary>
public sealed class SerializerTests
{
    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void The_rule_set_and_the_JSON_options_give_the_whole_contract(WireFormat format)
    {
        var plain = new BinaronSerializer { Format = format, RuleSet = RuleSet.SystemTextJson, JsonOptions = new(JsonSerializerDefaults.Web) { MaxDepth = 3 } };
        BinaronSerializer preserving = plain with { JsonOptions = new() { ReferenceHandler = ReferenceHandler.Preserve } };
        var cycle = new Chain();
        cycle.Next = cycle;

        Chain read = preserving.Deserialize<Chain>(preserving.SerializeToBytes(cycle))!;

        Assert.Same(read, read.Next);
        Assert.Equal("MaxDepth", Assert.Throws<BinaronException>(() => plain.SerializeToBytes(new Chain { Next = new() { Next = new() { Next = new() } } })).Limit);
        Assert.DoesNotContain(Account.Secret, System.Text.Encoding.Latin1.GetString(plain.SerializeToBytes<Person>(new Employee())));
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2000)]
    public async Task A_sequence_of_segments_is_read_as_a_type_or_without_one(int count)
    {
        var pipe = new Pipe(new(pauseWriterThreshold: 0));
        Order[] orders = [.. Enumerable.Range(0, count).Select(Order.Sample)];
        await BinaronConvert.SerializeAsync(orders, pipe.Writer);
        ReadOnlySequence<byte> message = (await pipe.Reader.ReadAsync()).Buffer;
        Type type = orders.GetType();

        Assert.Equal(count == 1, message.IsSingleSegment);
        Assert.Equal(BinaronConvert.ToJson(orders), BinaronConvert.ToJson(Assert.IsType<Order[]>(BinaronConvert.Deserialize(message, type))));
        Assert.Equal(BinaronConvert.ToJson(orders), BinaronConvert.ToJson(BinaronConvert.Deserialize(message)));
    }
}
