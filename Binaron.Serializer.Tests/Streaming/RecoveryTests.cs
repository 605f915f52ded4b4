using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.Serialization;
using Binaron.Serializer.Tests.BadInput;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Streaming;

/// <summary>Whatever one call runs into, the next finds the pools and caches sound.</summary>
public class RecoveryTests
{
    public static TheoryData<WireFormat> Formats => MutationTests.Formats;

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_stream_that_throws_passes_its_exception_on(WireFormat format)
    {
        Line[] value = [.. Enumerable.Range(0, 9000).Select(i => new Line([i], "name") { Id = i })];
        var (write, read) = (new SerializerOptions { Format = format }, new DeserializerOptions { Format = format });
        byte[] bytes = BinaronConvert.SerializeToBytes(value, write);
        Assert.Throws<IOException>(() => BinaronConvert.Serialize(value, new FailingStream([]), write));
        await Assert.ThrowsAsync<IOException>(() => BinaronConvert.SerializeAsync(value, new FailingStream([]), write));
        Assert.Throws<IOException>(() => BinaronConvert.Deserialize<Line[]>(new FailingStream(bytes[..40_000]), read));
        await Assert.ThrowsAsync<IOException>(async () => await BinaronConvert.DeserializeAsync<Line[]>(new FailingStream(bytes[..40_000]), read));
        Assert.Equal(bytes, BinaronConvert.SerializeToBytes(value, write));
        Trip.Check(value[..3], format);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Exceptions_from_members_pass_through(WireFormat format)
    {
        Assert.Throws<DivideByZeroException>(() => BinaronConvert.SerializeToBytes(new[] { new Touchy() }, new SerializerOptions { Format = format }));
        byte[] bytes = BinaronConvert.SerializeToBytes(new[] { new { Value = 1 } }, new SerializerOptions { Format = format });
        Assert.Throws<DivideByZeroException>(() => BinaronConvert.Deserialize<Touchy[]>(bytes, new() { Format = format }));
        Trip.Check(new[] { new Point(1, 2) }, format);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_member_may_call_the_serializer_again(WireFormat format) =>
        Trip.Check(new[] { new Envelope { Inner = new Line([1], "a") { Id = 1 } }, new Envelope { Inner = new Line(null, "b") { Id = 2 } } }, format);

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_buffer_goes_back_to_the_shared_pool_without_the_message(WireFormat format)
    {
        // The pool gives a thread the array that it returned last, so the serializer gets these.
        List<byte[]> arrays = [.. Enumerable.Range(17, 5).Select(bits => new byte[1 << bits])];
        arrays.ForEach(array => ArrayPool<byte>.Shared.Return(array));
        byte[] secret = [.. Enumerable.Repeat((byte)'Z', 16)];
        string[] value = [.. Enumerable.Repeat(new string('Z', 100) + new string('\u5A5A', 100), 2000)];
        byte[] bytes = BinaronConvert.SerializeToBytes(value, new SerializerOptions { Format = format });
        Assert.True(bytes.AsSpan().IndexOf(secret) >= 0);
        BinaronConvert.Deserialize<string[]>(new ChunkedStream(bytes, 100_000), new() { Format = format });
        Assert.All(arrays, array => Assert.Equal(-1, array.AsSpan().IndexOf(secret)));
    }

    [Fact]
    public void Arguments_are_checked()
    {
        Assert.Equal("stream", Assert.Throws<ArgumentNullException>(() => BinaronConvert.Serialize(1, (Stream)null!)).ParamName);
        Assert.Throws<ArgumentException>(() => BinaronConvert.SerializeToBytes("text", typeof(int)));
        Assert.Throws<ArgumentException>(() => BinaronConvert.SerializeToBytes(null, typeof(int)));
        Assert.Throws<ArgumentException>(() => BinaronConvert.Deserialize([], typeof(List<>)));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public async Task A_type_may_be_given_as_an_argument(WireFormat format)
    {
        var (write, read, type) = (new SerializerOptions { Format = format }, new DeserializerOptions { Format = format }, typeof(Shape));
        byte[] bytes = BinaronConvert.SerializeToBytes(new Circle(1), type, write);
        var (stream, buffer) = (new MemoryStream(), new ArrayBufferWriter<byte>());
        BinaronConvert.Serialize(new Circle(1), type, stream, write);
        await BinaronConvert.SerializeAsync(new Circle(1), type, stream, write);
        await BinaronConvert.SerializeAsync(new Circle(1), type, PipeWriter.Create(stream), write);
        BinaronConvert.Serialize(new Circle(1), type, buffer, write);
        Assert.Equal([.. bytes, .. bytes, .. bytes, .. bytes], [.. stream.ToArray(), .. buffer.WrittenSpan]);
        Assert.Equal(new Circle(1), BinaronConvert.Deserialize(bytes, type, read));
        Assert.Equal(new Circle(1), BinaronConvert.Deserialize(new MemoryStream(bytes), type, read));
        Assert.Equal(new Circle(1), await BinaronConvert.DeserializeAsync(PipeReader.Create(new MemoryStream(bytes)), type, read));
    }

    public class Touchy
    {
        public int Value { get => throw new DivideByZeroException(); set => throw new DivideByZeroException(); }
    }

    public class Envelope
    {
        [IgnoreDataMember]
        public Line? Inner { get; set; }

        public byte[] Packed { get => BinaronConvert.SerializeToBytes(Inner); set => Inner = BinaronConvert.Deserialize<Line>(value); }
    }

    /// <summary>Gives its bytes and then fails. It takes none.</summary>
    private sealed class FailingStream(byte[] bytes) : MemoryStream(bytes)
    {
        public override int Read(byte[] buffer, int offset, int count) => Position < Length ? base.Read(buffer, offset, count) : throw new IOException();

        public override void Write(byte[] buffer, int offset, int count) => throw new IOException();
    }
}
