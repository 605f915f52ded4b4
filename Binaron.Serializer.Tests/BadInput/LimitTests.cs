using System.Numerics;
using System.Text.Json;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>Each limit, in each format that it applies to, through every entry point: typed, untyped and skipping.</summary>
public class LimitTests
{
    public static TheoryData<WireFormat> Formats => MutationTests.Formats;

    [Theory]
    [MemberData(nameof(Formats))]
    public void MaxDepth_counts_on_every_path(WireFormat format)
    {
        byte[] bytes = BinaronConvert.SerializeToBytes(Chain(40), new SerializerOptions { Format = format });
        Trip.Read<Link>(bytes, format, new() { MaxDepth = 40 });
        Refuses<Link>(bytes, format, () => new() { MaxDepth = 39 }, "MaxDepth (39)");
        Assert.Contains("MaxDepth (39)", Trip.ReadFails<JsonElement>(bytes, format, new() { MaxDepth = 39 }).Message);
        Assert.Contains("MaxDepth (3)", Trip.WriteFails(Chain(4), format, new() { MaxDepth = 3 }).Message);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_cycle_is_an_error_with_a_path(WireFormat format)
    {
        var link = new Link();
        link.Next = link;
        BinaronException error = Trip.WriteFails(link, format);
        Assert.Contains("PreserveReferences", error.Message);
        Assert.StartsWith("$.Next.Next", error.Path);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_raised_depth_limit_ends_at_the_stack_and_not_in_a_crash(WireFormat format)
    {
        var write = new SerializerOptions { Format = format, MaxDepth = int.MaxValue };
        var read = new DeserializerOptions { Format = format, MaxDepth = int.MaxValue };
        byte[] bytes = OnStack(64 << 20, () => BinaronConvert.SerializeToBytes(Chain(20_000), write));
        Action[] calls =
        [
            () => BinaronConvert.SerializeToBytes(Chain(20_000), write),
            () => BinaronConvert.Deserialize<Link>(bytes, read),
            () => BinaronConvert.Deserialize<Nothing>(bytes, read),
            () => BinaronConvert.Deserialize(bytes, read),
        ];
        Assert.All(calls, call => Assert.Contains("stack", Assert.IsType<BinaronException>(OnStack(256 << 10, () => Record.Exception(call))).Message));
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void MaxValueSize_bounds_one_string(WireFormat format)
    {
        foreach (int length in new[] { 50, 300, 30_000 })
        {
            byte[] bytes = BinaronConvert.SerializeToBytes(new { Text = new string('x', length) }, new SerializerOptions { Format = format });
            Trip.Read<Everything>(bytes, format, new() { MaxValueSize = 3 * length });
            Assert.Contains("MaxValueSize (40 bytes)", Trip.ReadFails<Everything>(bytes, format, new() { MaxValueSize = 40 }).Message);
            Assert.Contains("MaxValueSize (40 bytes)", Trip.ReadFails<object>(bytes, format, new() { MaxValueSize = 40 }).Message);
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void MaxMessageSize_bounds_the_whole(WireFormat format)
    {
        byte[] bytes = BinaronConvert.SerializeToBytes(new { Bytes = new byte[40_000] }, new SerializerOptions { Format = format });
        Trip.Read<Nothing>(bytes, format, new() { MaxMessageSize = bytes.Length });
        Refuses<Everything>(bytes, format, () => new() { MaxMessageSize = bytes.Length - 1 }, "MaxMessageSize");
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void MaxDigits_bounds_a_number(WireFormat format)
    {
        byte[] bytes = BinaronConvert.SerializeToBytes(new { Big = BigInteger.Pow(10, 99) }, new SerializerOptions { Format = format });
        Assert.Equal(BigInteger.Pow(10, 99), Trip.Read<Everything>(bytes, format, new() { MaxDigits = 100 }).Big);
        Refuses<Everything>(bytes, format, () => new() { MaxDigits = 90 }, "MaxDigits (90)");
    }

    [Fact]
    public void MaxShapes_bounds_the_table()
    {
        byte[] bytes = BinaronConvert.SerializeToBytes(new { Lines = new[] { new Line(null, null) { Id = 1 } } });
        Trip.Read<Everything>(bytes, WireFormat.Binary, new() { MaxShapes = 2 });
        Refuses<Everything>(bytes, WireFormat.Binary, () => new() { MaxShapes = 1 }, "MaxShapes (1)");
    }

    [Fact]
    public void A_limit_must_be_positive()
    {
        Assert.Throws<ArgumentOutOfRangeException>(() => new SerializerOptions { MaxDepth = 0 });
        Assert.Throws<ArgumentOutOfRangeException>(() => new DeserializerOptions { MaxMessageSize = -1 });
    }

    private static void Refuses<T>(byte[] bytes, WireFormat format, Func<DeserializerOptions> options, string expected)
    {
        Assert.Contains(expected, Trip.ReadFails<T>(bytes, format, options()).Message);
        Assert.Contains(expected, Trip.ReadFails<object>(bytes, format, options()).Message);
        Assert.Contains(expected, Trip.ReadFails<Nothing>(bytes, format, options()).Message);
    }

    private static Link Chain(int length) => Enumerable.Range(1, length - 1).Aggregate(new Link(), (next, _) => new Link { Next = next });

    private static T OnStack<T>(int size, Func<T> work)
    {
        T result = default!;
        var thread = new Thread(() => result = work(), size);
        thread.Start();
        thread.Join();
        return result;
    }

    public class Link
    {
        public Link? Next { get; set; }
    }
}
