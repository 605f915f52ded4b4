using System.Buffers;
using System.IO.Pipelines;

namespace Binaron.Serializer.Tests.Streaming;

public sealed class PipeMessageTests
{
    private static readonly BinaronSerializer Serializer = new();

    private static CancellationToken Token => TestContext.Current.CancellationToken;

    [Fact]
    public async Task Messages_that_arrive_together_are_read_one_by_one()
    {
        var pipe = new Pipe(new PipeOptions(pauseWriterThreshold: 0, minimumSegmentSize: 64));
        string[] sent = [.. Enumerable.Range(0, 30).Select(length => new string('x', length * length * length))];
        foreach (string text in sent)
        {
            await Serializer.SerializeAsync(text, pipe.Writer, Token);
        }

        foreach (string text in sent)
        {
            Assert.Equal(text, await Serializer.DeserializeAsync<string>(pipe.Reader, Token));
        }

        Assert.False(pipe.Reader.TryRead(out _));
    }

    [Fact]
    public async Task The_pipe_can_be_read_after_a_message_that_does_not_fit()
    {
        var pipe = new Pipe();
        pipe.Writer.Write([.. Serializer.SerializeToBytes("text"), .. Serializer.SerializeToBytes(7)]);
        await pipe.Writer.FlushAsync(Token);
        await Assert.ThrowsAsync<BinaronException>(async () => await Serializer.DeserializeAsync<int>(pipe.Reader, Token));
        Assert.Equal(7, await Serializer.DeserializeAsync<int>(pipe.Reader, Token));
    }

    [Fact]
    public async Task A_cancelled_read_takes_nothing()
    {
        var pipe = new Pipe();
        await Serializer.SerializeAsync(7, pipe.Writer, Token);
        pipe.Reader.CancelPendingRead();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(async () => await Serializer.DeserializeAsync<int>(pipe.Reader, Token));
        Assert.Equal(7, await Serializer.DeserializeAsync<int>(pipe.Reader, Token));
    }
}
