using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>A <see cref="decimal"/> as it lies in memory, which the runtime keeps compatible with OLE's DECIMAL.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly record struct DecimalBits(uint Flags, uint High, ulong Low);

/// <summary>A <see cref="DateTimeOffset"/> as it lies in memory, if <see cref="AreSo"/>: the runtime does not promise it.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly struct DateTimeOffsetBits(int minutes, long utcTicks)
{
    public const int TicksOffset = 8;

    public static readonly bool AreSo = Unsafe.SizeOf<DateTimeOffset>() == Unsafe.SizeOf<DateTimeOffsetBits>()
        && Unsafe.BitCast<DateTimeOffset, DateTimeOffsetBits>(new DateTimeOffset(7, TimeSpan.FromMinutes(-90))) is { _minutes: -90, _utcTicks: 7 + (90 * TimeSpan.TicksPerMinute) };

    private readonly int _minutes = minutes;
    private readonly long _utcTicks = utcTicks;
}

/// <summary>Which bit patterns are values of the types that have illegal ones.</summary>
internal static class RawForms
{
    public const long LastTick = 3_155_378_975_999_999_999;
    public const int LastDay = 3_652_058;
    public const int LargestScale = 28;

    /// <summary>The bytes of a <see cref="DateTimeOffset"/> in a row, and of a local time in its token: ticks, then minutes.</summary>
    public const int WidthWithOffset = 10;

    private const int LargestOffset = 14 * 60;
    private const long TicksMask = (1L << 62) - 1;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsDateTime(long bits) => (bits & TicksMask) <= LastTick;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsOffset(int minutes) => (uint)(minutes + LargestOffset) <= 2 * LargestOffset;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsDateTimeOffset(long utcTicks, int minutes) =>
        (ulong)utcTicks <= LastTick && (ulong)(utcTicks + (minutes * TimeSpan.TicksPerMinute)) <= LastTick && IsOffset(minutes);

    /// <summary>Makes a value from parts that are known to be legal, without the constructor's checks if that can be done.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static DateTimeOffset ToDateTimeOffset(long utcTicks, int minutes) =>
        DateTimeOffsetBits.AreSo
            ? Unsafe.BitCast<DateTimeOffsetBits, DateTimeOffset>(new(minutes, utcTicks))
            : new DateTimeOffset(utcTicks + (minutes * TimeSpan.TicksPerMinute), TimeSpan.FromMinutes(minutes));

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

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsDecimal(uint flags) => (flags & 0x7F00FFFF) == 0 && (byte)(flags >> 16) <= LargestScale;

    public static bool AreDecimals(ReadOnlySpan<DecimalBits> all)
    {
        foreach (DecimalBits bits in all)
        {
            if (!IsDecimal(bits.Flags))
            {
                return false;
            }
        }

        return true;
    }
}
