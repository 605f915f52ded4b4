using System.IO.Pipelines;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>What is taken for a version 4 message.</summary>
public class AcceptanceTests
{
    [Fact]
    public void A_reader_can_accept_version_5_only()
    {
        BinaronException error = Trip.ReadFails<int[]>(Version4.Write<int[]>([1]), WireFormat.Binary, new() { AllowVersion4 = false });

        Assert.Equal(BinaronErrorKind.Unsupported, error.Kind);
        Assert.Contains("AllowVersion4", error.Message);
        Assert.Contains("AllowVersion4", Trip.ReadFails<string>([0], WireFormat.Binary, new() { AllowVersion4 = false }).Message);
        Assert.Equal([1], Trip.Check<int[]>([1], read: new() { AllowVersion4 = false }));
    }

    [Theory]
    [InlineData(WireFormat.Binary, 2)]
    [InlineData(WireFormat.Binary, 100_000)]
    [InlineData(WireFormat.Binaron4, 16)]
    public async Task A_run_of_zeros_is_an_error(WireFormat format, int length)
    {
        var serializer = new BinaronSerializer { Format = format };
        byte[] zeros = new byte[length];

        Assert.Contains("run of zeros", Assert.Throws<BinaronException>(() => serializer.Deserialize<object>(zeros)).Message);
        Assert.Contains("run of zeros", Assert.Throws<BinaronException>(() => serializer.Deserialize<string>(new MemoryStream(zeros))).Message);
        Assert.Contains("run of zeros", Assert.Throws<BinaronException>(() => serializer.Deserialize<string>(new MemoryStream(zeros, 0, length, false, publiclyVisible: true))).Message);
        Assert.Contains("run of zeros", (await Assert.ThrowsAsync<BinaronException>(async () => await serializer.DeserializeAsync<int?>(new MemoryStream(zeros)))).Message);
    }

    [Fact]
    public async Task A_run_of_zeros_is_an_error_where_the_input_cannot_be_put_back()
    {
        CancellationToken cancellation = TestContext.Current.CancellationToken;
        byte[] zeros = new byte[100];

        Assert.Contains("run of zeros", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<string>(new ChunkedStream(zeros, 7))).Message);
        await Assert.ThrowsAsync<BinaronException>(async () => await BinaronSerializer.Default.DeserializeAsync<string>(new ChunkedStream(zeros, 7) { Yields = true }, cancellation));
        await Assert.ThrowsAsync<BinaronException>(async () => await BinaronSerializer.Default.DeserializeAsync<string>(PipeReader.Create(new MemoryStream(zeros)), cancellation));
    }

    [Fact]
    public async Task A_null_in_a_pipe_is_not_waited_on_and_leaves_what_follows()
    {
        CancellationToken cancellation = TestContext.Current.CancellationToken;
        var pipe = new Pipe();

        await pipe.Writer.WriteAsync(new byte[] { 0 }, cancellation);
        Assert.Null(await BinaronSerializer.Default.DeserializeAsync<string>(pipe.Reader.AsStream(leaveOpen: true), cancellation));
        await pipe.Writer.WriteAsync(new byte[] { 0, 9 }, cancellation);
        Assert.Null(await BinaronSerializer.Default.DeserializeAsync<string>(pipe.Reader, cancellation));

        Assert.Equal(9, (await pipe.Reader.ReadAsync(cancellation)).Buffer.FirstSpan[0]);
    }

    [Fact]
    public void A_lone_zero_is_null_and_leaves_the_next_message_alone()
    {
        byte[] messages = [0, .. Version4.Write(7), 0];

        Assert.Null(Trip.Read<string>([0], WireFormat.Binary));
        foreach (Stream stream in (Stream[])[new MemoryStream(messages), new ChunkedStream(messages, 100)])
        {
            Assert.Equal([null, 7, null], Enumerable.Range(0, 3).Select(_ => BinaronConvert.Deserialize<int?>(stream)).ToArray());
        }
    }

    [Fact]
    public void Nulls_that_were_stored_in_a_row_are_read_when_version_4_is_asked_for()
    {
        var stream = new MemoryStream([0, 0, 0, .. Version4.Write(7)]);
        var serializer = new BinaronSerializer { Format = WireFormat.Binaron4 };

        Assert.Equal([null, null, null, 7], Enumerable.Range(0, 4).Select(_ => serializer.Deserialize<int?>(stream)).ToArray());
    }
}
