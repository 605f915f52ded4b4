using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>The length check and the checksum that follow a frame's length. A <c>frame</c> here begins with that length.</summary>
internal static class Checksums
{
    /// <summary>The bytes that they add to a frame's header.</summary>
    public const int Length = 5;

    /// <summary>The bytes of a frame before its checksum.</summary>
    public const int SumAt = Framing.HeaderLength + 1;

    public const int PayloadAt = Framing.HeaderLength + Length;

    /// <summary>The running sum after a message's header.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint Start(int flags) => BitOperations.Crc32C(Crc32C.Start, (ushort)(Framing.Checked | (flags << 8)));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool HasSoundLength(ReadOnlySpan<byte> frame) => frame[2] == LengthCheck(frame);

    /// <summary>Completes a whole frame that has its length and payload, and returns the running sum after it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint Seal(Span<byte> frame, uint sum)
    {
        frame[2] = LengthCheck(frame);
        sum = Append(sum, frame);
        BinaryPrimitives.WriteUInt32LittleEndian(frame[SumAt..], ~sum);
        return sum;
    }

    /// <summary>Tests a whole frame, and moves the running sum past it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Holds(ReadOnlySpan<byte> frame, ref uint sum)
    {
        sum = Append(sum, frame);
        return BinaryPrimitives.ReadUInt32LittleEndian(frame[SumAt..]) == ~sum;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static byte LengthCheck(ReadOnlySpan<byte> frame) => (byte)~(frame[0] ^ frame[1]);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static uint Append(uint sum, ReadOnlySpan<byte> frame) =>
        Crc32C.Append(BitOperations.Crc32C(BitOperations.Crc32C(sum, BinaryPrimitives.ReadUInt16LittleEndian(frame)), frame[2]), frame[PayloadAt..]);
}
