using System.Buffers;
using System.Runtime.InteropServices;
using System.Text;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

/// <summary>Puts inputs and outputs against pages that may not be touched. A stray access ends the process.</summary>
public sealed unsafe partial class GuardPageTests : IDisposable
{
    private static readonly int Page = Environment.SystemPageSize;
    private static readonly int Usable = 4 * Page;

    private readonly byte* _start;

    public GuardPageTests()
    {
        const int ReadWrite = 3;
        const int PrivateAnonymous = 0x22;
        Assert.SkipUnless(OperatingSystem.IsLinux(), "The guard pages are made with Linux's calls.");
        _start = Map(null, Usable + (2 * Page), 0, PrivateAnonymous, -1, 0) + Page;
        Assert.Equal(0, Protect(_start, Usable, ReadWrite));
    }

    public void Dispose() => Assert.Equal(0, Unmap(_start - Page, Usable + (2 * Page)));

    [Fact]
    public void NoByteBeyondTheInputIsRead()
    {
        var value = new Everything("plain text of some length, more than one vector", "Привет, 世界 😀 \"x\"\u0001", -1234567890123, 1.2345678901234e-30, 12345.678m, 0.1f, true, false, null,
            new Guid(1, 2, 3, new byte[8]), new DateTime(638_000_000_001_234_567, DateTimeKind.Utc), new DateTimeOffset(638_000_000_001_234_567, TimeSpan.FromHours(2)), [1, 22, 333]);
        foreach (bool isIndented in new[] { false, true })
        {
            byte[] json = Encoding.UTF8.GetBytes(BinaronConvert.ToJson(value, new() { JsonOptions = new() { WriteIndented = isIndented } }));
            for (int length = 0; length < json.Length; length++)
            {
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<Everything>(Place(json.AsSpan(0, length), atEnd: true), Reading()));
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(Place(json.AsSpan(0, length), atEnd: true), Reading()));
            }

            Assert.Equivalent(value, BinaronConvert.Deserialize<Everything>(Place(json, atEnd: true), Reading()));
        }
    }

    [Fact]
    public void StringsAreReadAtBothEdges()
    {
        var random = new Random(5);
        for (int round = 0; round < 3000; round++)
        {
            string text = round < 200 ? new string('x', round / 2) : Text(random, round % 50, allowsLoneSurrogates: false);
            byte[] json = Encoding.UTF8.GetBytes(BinaronConvert.ToJson(text));
            Assert.Equal(text, BinaronConvert.Deserialize<string>(Place(json, atEnd: round % 2 == 0), Reading()));
        }
    }

    [Fact]
    public void NoByteBeyondTheOutputIsWritten()
    {
        var random = new Random(6);
        object[] values = [.. Enumerable.Range(0, 6000).Select(n => (n % 7) switch
        {
            0 => new string('x', random.Next(300)),
            1 => Text(random, random.Next(300), allowsLoneSurrogates: true),
            2 => new Holder<decimal> { Value = decimal.MinValue / random.Next(1, 100) },
            3 => new byte[random.Next(300)],
            4 => new Holder<DateTimeOffset> { Value = DateTimeOffset.MaxValue },
            5 => new Dictionary<string, int> { [new string('k', random.Next(300))] = n, [Text(random, 9, allowsLoneSurrogates: true) + '.'] = n },
            _ => (object)new[] { -random.NextDouble() },
        })];
        foreach (bool isIndented in new[] { false, true })
        {
            var options = new SerializerOptions { Format = WireFormat.Json, JsonOptions = new() { WriteIndented = isIndented, IndentSize = 127 } };
            var output = new TightWriter(_start + Usable);
            BinaronConvert.Serialize(values, output, options);
            Assert.True(output.Written.ToArray().AsSpan().SequenceEqual(BinaronConvert.SerializeToBytes(values, options)));
        }
    }

    [LibraryImport("libc", EntryPoint = "mmap")]
    private static partial byte* Map(byte* address, nint length, int protection, int flags, int file, nint offset);

    [LibraryImport("libc", EntryPoint = "mprotect")]
    private static partial int Protect(byte* address, nint length, int protection);

    [LibraryImport("libc", EntryPoint = "munmap")]
    private static partial int Unmap(byte* address, nint length);

    private ReadOnlySpan<byte> Place(ReadOnlySpan<byte> bytes, bool atEnd)
    {
        var place = new Span<byte>(atEnd ? _start + Usable - bytes.Length : _start, bytes.Length);
        bytes.CopyTo(place);
        return place;
    }

    private sealed record Everything(
        string Plain, string Mixed, long Long, double Double, decimal Decimal, float Single, bool Yes, bool No, int? Nothing,
        Guid Guid, DateTime DateTime, DateTimeOffset AMemberWhoseNameIsLongerThanOneVector, int[] Numbers);

    /// <summary>Gives exactly the memory that is asked for, just before the guard page.</summary>
    private sealed class TightWriter(byte* end) : IBufferWriter<byte>
    {
        private int _size;

        public MemoryStream Written { get; } = new();

        public void Advance(int count) => Written.Write(new Span<byte>(end - _size, _size)[..count]);

        public Span<byte> GetSpan(int sizeHint) => new(end - (_size = sizeHint), sizeHint);

        public Memory<byte> GetMemory(int sizeHint) => throw new NotSupportedException();
    }
}
