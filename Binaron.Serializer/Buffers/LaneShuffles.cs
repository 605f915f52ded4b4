using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Closes the gaps between the lanes of a vector, as transcoding between UTF-8 and UTF-16 needs. The tables are built when
/// the first text outside ASCII is met. Invariant: every mask is below 256.
/// </summary>
internal static class LaneShuffles
{
    private static readonly byte[] LowBytesAndChosenHigh = Build(static (mask, source) => source % 2 == 0 || Has(mask, source / 2));
    private static readonly byte[] ChosenLanes = Build(static (mask, source) => Has(mask, source / 2));
    private static readonly byte[] ChosenOfThree = Build(static (mask, source) => source % 4 == 0 || Has(mask, (source / 4) + (4 * ((source % 4) - 1))));

    /// <summary>Keeps the low byte of every lane, and the high byte of the lanes in <paramref name="mask"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector128<byte> KeepHighBytes(Vector128<ushort> lanes, uint mask) => Shuffle(lanes.AsByte(), LowBytesAndChosenHigh, mask);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector128<ushort> KeepLanes(Vector128<ushort> lanes, uint mask) => Shuffle(lanes.AsByte(), ChosenLanes, mask).AsUInt16();

    /// <summary>Keeps the first byte of every lane, and the second and the third byte of the lanes in those two masks of four bits.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Vector128<byte> KeepBytes(Vector128<uint> lanes, uint seconds, uint thirds) => Shuffle(lanes.AsByte(), ChosenOfThree, seconds | (thirds << 4));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Shuffle(Vector128<byte> bytes, byte[] table, uint mask) =>
        Vector128.ShuffleNative(bytes, Vector128.LoadUnsafe(ref MemoryMarshal.GetArrayDataReference(table), mask * 16));

    private static bool Has(int mask, int bit) => ((mask >> bit) & 1) != 0;

    private static byte[] Build(Func<int, int, bool> keeps)
    {
        byte[] table = new byte[256 * 16];
        for (int mask = 0; mask < 256; mask++)
        {
            int next = mask * 16;
            for (int source = 0; source < 16; source++)
            {
                if (keeps(mask, source))
                {
                    table[next++] = (byte)source;
                }
            }
        }

        return table;
    }
}
