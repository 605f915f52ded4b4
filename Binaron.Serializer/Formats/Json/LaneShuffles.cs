using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// Closes the gaps in eight 16-bit lanes, as transcoding between UTF-8 and UTF-16 needs. The tables are built when
/// the first text outside ASCII is met. Invariant: every mask is below 256.
/// </summary>
internal static class LaneShuffles
{
    private static readonly byte[] LowBytesAndChosenHigh = Build(keepsLowBytes: true);
    private static readonly byte[] ChosenLanes = Build(keepsLowBytes: false);

    /// <summary>Keeps the low byte of every lane, and the high byte of the lanes in <paramref name="mask"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector128<byte> KeepHighBytes(Vector128<ushort> lanes, uint mask) => Shuffle(lanes, LowBytesAndChosenHigh, mask);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector128<ushort> KeepLanes(Vector128<ushort> lanes, uint mask) => Shuffle(lanes, ChosenLanes, mask).AsUInt16();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Shuffle(Vector128<ushort> lanes, byte[] table, uint mask) =>
        Vector128.ShuffleNative(lanes.AsByte(), Vector128.LoadUnsafe(ref MemoryMarshal.GetArrayDataReference(table), mask * 16));

    private static byte[] Build(bool keepsLowBytes)
    {
        byte[] table = new byte[256 * 16];
        for (int mask = 0; mask < 256; mask++)
        {
            int next = mask * 16;
            for (int source = 0; source < 16; source++)
            {
                if (((mask >> (source / 2)) & 1) != 0 || (keepsLowBytes && source % 2 == 0))
                {
                    table[next++] = (byte)source;
                }
            }
        }

        return table;
    }
}
