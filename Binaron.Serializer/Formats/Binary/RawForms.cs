using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>A <see cref="decimal"/> as it lies in memory, which the runtime keeps compatible with OLE's DECIMAL.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly record struct DecimalBits(uint Flags, uint High, ulong Low);

/// <summary>Which bit patterns are values of the types that have illegal ones.</summary>
internal static class RawForms
{
    public const long LastTick = 3_155_378_975_999_999_999;
    public const int LastDay = 3_652_058;
    public const int LargestScale = 28;

    private const long TicksMask = (1L << 62) - 1;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsDateTime(long bits) => (bits & TicksMask) <= LastTick;

    public static bool AreDateTimes(ReadOnlySpan<long> all)
    {
        Vector<long> excess = default;
        ReadOnlySpan<Vector<long>> vectors = MemoryMarshal.Cast<long, Vector<long>>(all);
        foreach (Vector<long> bits in vectors)
        {
            excess |= new Vector<long>(LastTick) - (bits & new Vector<long>(TicksMask));
        }

        bool areLegal = Vector.GreaterThanOrEqualAll(excess, default);
        foreach (long bits in all[(vectors.Length * Vector<long>.Count)..])
        {
            areLegal &= IsDateTime(bits);
        }

        return areLegal;
    }

    public static bool AreDecimals(ReadOnlySpan<DecimalBits> all)
    {
        foreach (DecimalBits bits in all)
        {
            if ((bits.Flags & 0x7F00FFFF) != 0 || (byte)(bits.Flags >> 16) > LargestScale)
            {
                return false;
            }
        }

        return true;
    }
}
