using System.Buffers;
using System.IO.Compression;
using System.IO.Pipelines;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Storage;

public sealed record Sale(int Id, string Product, decimal Price, DateTime At)
{
    public static Sale Number(int id) => new(id, $"product {id % 17}", 49.48m + id, DateTime.UnixEpoch.AddSeconds(id));

    public static List<Sale> Range(int start, int count) => [.. Enumerable.Range(start, count).Select(Number)];
}

internal static class Samples
{
    public static readonly BinaronSerializer Checking = new() { Checksum = true };

    public static BinaronSerializer With(bool hasChecksum, bool isCompressed) =>
        new() { Checksum = hasChecksum, Compression = isCompressed ? CompressionLevel.Optimal : null };

    public static SerializerOptions Options(bool hasChecksum, bool isCompressed) =>
        new() { Checksum = hasChecksum, Compression = isCompressed ? CompressionLevel.Optimal : null };

    public static byte[] Noise(int length)
    {
        byte[] bytes = new byte[length];
        new Random(length).NextBytes(bytes);
        return bytes;
    }

    public static byte[] Flipped(byte[] bytes, int bit)
    {
        byte[] copy = [.. bytes];
        copy[bit / 8] ^= (byte)(1 << (bit % 8));
        return copy;
    }

    public static bool IsCompressed(byte[] message) => message is [0xB4 or 0xBA, var flags, ..] && (flags & Wrapping.Compressed) != 0;

    /// <summary>Each kind of stream that is read in a way of its own.</summary>
    public static IEnumerable<Stream> Streams(byte[] bytes) =>
    [
        new MemoryStream(bytes, 0, bytes.Length, writable: false, publiclyVisible: true),
        new MemoryStream(bytes),
        new ChunkedStream(bytes, 7) { Yields = bytes.Length < 2000 },
        PipeReader.Create(new ReadOnlySequence<byte>(bytes)).AsStream(),
    ];
}

/// <summary>A path in a folder of its own, which is removed afterwards.</summary>
internal sealed class TemporaryFile : IDisposable
{
    public DirectoryInfo Folder { get; } = Directory.CreateTempSubdirectory("binaron-");

    public string Path => System.IO.Path.Combine(Folder.FullName, "records.log");

    public byte[] Bytes { get => File.ReadAllBytes(Path); set => File.WriteAllBytes(Path, value); }

    public void Dispose() => Folder.Delete(recursive: true);
}
