using System.IO.Compression;
using System.Numerics;

namespace Binaron.Serializer.Tests.Support;

/// <summary>Puts any bytes into frames with checksums, or compresses them, so that damage can get past both.</summary>
public static class Wrapping
{
    public const int Compressed = 4;

    /// <summary>A message with one frame for each payload.</summary>
    public static byte[] Message(bool hasChecksums, int flags, params byte[][] payloads)
    {
        List<byte> message = [hasChecksums ? (byte)0xBA : (byte)0xB4, (byte)flags];
        uint sum = message.Aggregate(uint.MaxValue, BitOperations.Crc32C);
        for (int i = 0; i < payloads.Length; i++)
        {
            int head = payloads[i].Length | (i == payloads.Length - 1 ? 0x8000 : 0);
            byte[] start = [(byte)head, (byte)(head >> 8), (byte)~(head ^ (head >> 8))];
            sum = start.Concat(payloads[i]).Aggregate(sum, BitOperations.Crc32C);
            message.AddRange(hasChecksums ? [.. start, .. BitConverter.GetBytes(~sum)] : start[..2]);
            message.AddRange(payloads[i]);
        }

        return [.. message];
    }

    public static byte[] Deflate(ReadOnlySpan<byte> bytes)
    {
        using var packed = new MemoryStream();
        using (var deflater = new DeflateStream(packed, CompressionLevel.Optimal))
        {
            deflater.Write(bytes);
        }

        return packed.ToArray();
    }
}
