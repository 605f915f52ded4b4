using System.Text;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Storage.Samples;

namespace Binaron.Serializer.Tests.Storage;

public class MessageStreamTests
{
    private static readonly List<Sale> Sales = Sale.Range(0, 5);

    private static readonly byte[][] Messages =
    [
        With(true, true).SerializeToBytes(Sales),
        With(false, true).SerializeToBytes(Sales),
        new BinaronSerializer { Format = WireFormat.Binaron4 }.SerializeToBytes(Sales.Take(1).ToList()),
        With(true, false).SerializeToBytes(Sales),
        With(false, false).SerializeToBytes(Sales),
    ];

    private static readonly byte[] Joined = [.. Messages.SelectMany(message => message)];

    [Fact]
    public async Task Every_read_leaves_the_stream_just_past_its_message()
    {
        CancellationToken cancellation = TestContext.Current.CancellationToken;
        foreach (byte[] message in Messages.Where(message => message[0] > 0x80))
        {
            foreach (Stream stream in Streams([.. message, .. message, .. message, .. message, 0xAB]))
            {
                List<Sale> populated = [];
                BinaronConvert.Populate(populated, stream);
                Assert.Equal(Sales, populated);
                Assert.Equal(Sales, BinaronConvert.Deserialize<List<Sale>>(stream));
                Assert.Equal(Sales, await BinaronConvert.DeserializeAsync<List<Sale>>(stream, null, cancellation));
                Assert.Equal(Sales, await BinaronConvert.DeserializeAsyncEnumerable<Sale>(stream, null, cancellation).ToListAsync(cancellation));
                Assert.Equal((0xAB, -1), (stream.ReadByte(), stream.ReadByte()));
            }
        }
    }

    [Fact]
    public async Task A_clean_end_is_told_from_a_torn_one_at_every_byte()
    {
        int[] ends = [.. Enumerable.Range(0, Messages.Length + 1).Select(count => Messages.Take(count).Sum(message => message.Length))];
        for (int length = 0; length <= Joined.Length; length++)
        {
            (int, BinaronErrorKind?) expected = (ends.Count(end => end <= length) - 1, ends.Contains(length) ? null : BinaronErrorKind.Truncated);
            foreach (Stream stream in Streams(Joined[..length]))
            {
                Assert.Equal(expected, await CountAsync(BinaronConvert.DeserializeMessages<List<Sale>>(stream).ToAsyncEnumerable()));
            }

            var waiting = new ChunkedStream(Joined[..length], 100) { IsAsyncOnly = true, Yields = true };
            Assert.Equal(expected, await CountAsync(BinaronConvert.DeserializeMessagesAsync<List<Sale>>(waiting, null, TestContext.Current.CancellationToken)));
        }
    }

    [Theory]
    [InlineData("", 0, false)]
    [InlineData("[1]\n[2]\n", 2, false)]
    [InlineData("[1]\n[2", 1, true)]
    public async Task In_json_the_messages_are_lines(string text, int count, bool isTorn)
    {
        var json = new BinaronSerializer { Format = WireFormat.Json };
        (int, BinaronErrorKind?) expected = (count, isTorn ? BinaronErrorKind.Truncated : null);
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        Assert.Equal(expected, await CountAsync(json.DeserializeMessages<int[]>(new ChunkedStream(bytes, 2)).ToAsyncEnumerable()));
        Assert.Equal(expected, await CountAsync(json.DeserializeMessagesAsync<int[]>(new ChunkedStream(bytes, 2), TestContext.Current.CancellationToken)));
    }

    [Fact]
    public void Input_in_memory_is_never_read_as_its_first_message_alone()
    {
        foreach (byte[] message in Messages)
        {
            byte[] two = [.. message, .. message];
            Assert.Contains("DeserializeMessages", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<List<Sale>>(two)).Message);
            Assert.Contains("DeserializeMessages", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<List<Sale>>(Segments.Of(two, 9))).Message);
        }
    }

    private static async Task<(int, BinaronErrorKind?)> CountAsync<T>(IAsyncEnumerable<T> messages)
    {
        int count = 0;
        try
        {
            await foreach (T message in messages)
            {
                count += message is null ? 0 : 1;
            }

            return (count, null);
        }
        catch (BinaronException error)
        {
            return (count, error.Kind);
        }
    }
}
