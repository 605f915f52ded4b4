using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>Lengths and numbers in a token's header: seven bits to a byte, the lowest first, in at most nine bytes.</summary>
internal static class Count
{
    public const int LongestCount = 9;

    /// <summary>Writes at <paramref name="offset"/>, where nine bytes are free, and returns the offset that follows.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Write(ref byte target, int offset, long count)
    {
        for (; count >= 0x80; count >>= 7)
        {
            Raw.At(ref target, offset++) = (byte)(count | 0x80);
        }

        Raw.At(ref target, offset) = (byte)count;
        return offset + 1;
    }

    /// <summary>Reads at <paramref name="offset"/> and moves it on. Returns -1 if the count is cut off or too long.</summary>
    public static long Read(ReadOnlySpan<byte> input, ref int offset)
    {
        long count = 0;
        for (int shift = 0; shift < 7 * LongestCount && offset < input.Length; shift += 7)
        {
            byte next = input[offset++];
            count |= (long)(next & 0x7F) << shift;
            if (next < 0x80)
            {
                return count;
            }
        }

        return -1;
    }
}
