using System.Numerics;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>Writes the scalars of bounded size and returns their size. Invariant: 32 bytes are free at the target.</summary>
internal static class ScalarTokenWriter
{
    /// <summary>Whether a type is a common scalar or enum. It folds to a constant.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Takes<T>() =>
        typeof(T) == typeof(int) || typeof(T) == typeof(long) || typeof(T) == typeof(uint) || typeof(T) == typeof(ulong)
        || typeof(T) == typeof(bool) || typeof(T) == typeof(decimal) || typeof(T) == typeof(DateTimeOffset)
        || (typeof(T).IsEnum && typeof(T).GetEnumUnderlyingType() == typeof(int)) || Tag.FixedOf<T>() != 0;

    /// <summary>Folds to one case for each type that it <see cref="Takes"/>. A local time must not come this way.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nuint Write<T>(ref byte target, T value) =>
        typeof(T) == typeof(int) || (typeof(T).IsEnum && typeof(T).GetEnumUnderlyingType() == typeof(int)) ? Write(ref target, Unsafe.BitCast<T, int>(value))
        : typeof(T) == typeof(long) ? Write(ref target, Unsafe.BitCast<T, long>(value))
        : typeof(T) == typeof(uint) ? WriteUnsigned(ref target, Tag.UInt32, Unsafe.BitCast<T, uint>(value))
        : typeof(T) == typeof(ulong) ? WriteUnsigned(ref target, Tag.UInt64, Unsafe.BitCast<T, ulong>(value))
        : typeof(T) == typeof(bool) ? Write(ref target, Unsafe.BitCast<T, bool>(value))
        : typeof(T) == typeof(decimal) ? Write(ref target, Unsafe.BitCast<T, decimal>(value))
        : typeof(T) == typeof(DateTimeOffset) ? Write(ref target, Unsafe.BitCast<T, DateTimeOffset>(value))
        : WriteFixed(ref target, value);

    public static int Write(ref byte target, scoped in Scalar value)
    {
        switch (value.Kind)
        {
            case ScalarKind.Int32:
                return (int)Write(ref target, value.As<int>());
            case ScalarKind.Int64:
                return (int)Write(ref target, value.As<long>());
            case ScalarKind.UInt32 or ScalarKind.UInt64:
                return (int)WriteUnsigned(ref target, value.Kind == ScalarKind.UInt32 ? Tag.UInt32 : Tag.UInt64, value.As<ulong>());
            case ScalarKind.Boolean:
                return (int)Write(ref target, value.As<bool>());
            case ScalarKind.Decimal:
                return (int)Write(ref target, value.As<decimal>());
            case ScalarKind.DateTime when LocalTime.IsLocal(value.As<DateTime>()):
                return WriteLocalTime(ref target, value.As<DateTime>());
            case ScalarKind.DateTimeOffset:
                return (int)Write(ref target, value.As<DateTimeOffset>());
            default:
                target = (byte)Tag.FixedOf(value.Kind);
                Raw.Store(ref target, 1, value.As<UInt128>());
                return 1 + value.Kind.Width();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int WriteLocalTime(ref byte target, DateTime value)
    {
        target = Tag.LocalDateTime;
        Raw.Store(ref target, 1, value);
        Raw.Store(ref target, 1 + sizeof(long), (short)LocalTime.OffsetOf(value));
        return 1 + RawForms.WidthWithOffset;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint WriteFixed<T>(ref byte target, T value)
    {
        target = (byte)Tag.FixedOf<T>();
        Raw.Store(ref target, 1, value);
        return 1 + (nuint)Unsafe.SizeOf<T>();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint Write(ref byte target, bool value)
    {
        target = (byte)(Tag.False + (value ? 1 : 0));
        return 1;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint Write(ref byte target, int value)
    {
        if ((uint)value < Tag.SmallInt32Count)
        {
            target = (byte)value;
            return 1;
        }

        nuint more = ((uint)BitOperations.LeadingZeroCount((uint)(value ^ (value << 1))) >> 3) ^ 3;
        target = (byte)(Tag.Int32 + more);
        Raw.Store(ref target, 1, value);
        return more + 2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint Write(ref byte target, long value)
    {
        if ((ulong)value < Tag.SmallInt64Count)
        {
            target = (byte)(Tag.SmallInt64 + value);
            return 1;
        }

        nuint more = ((uint)BitOperations.LeadingZeroCount((ulong)(value ^ (value << 1))) >> 3) ^ 7;
        target = (byte)(Tag.Int64 + more);
        Raw.Store(ref target, 1, value);
        return more + 2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint WriteUnsigned(ref byte target, int tag, ulong value)
    {
        int more = BitOperations.Log2(value) >> 3;
        target = (byte)(tag + more);
        Raw.Store(ref target, 1, value);
        return (uint)more + 2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint Write(ref byte target, decimal value)
    {
        var bits = Raw.Cast<decimal, DecimalBits>(value);
        int more = bits.High != 0 ? 8 + (BitOperations.Log2(bits.High) >> 3) : BitOperations.Log2(bits.Low) >> 3;
        target = (byte)(Tag.Decimal + (more >> 2));
        Raw.At(ref target, 1) = (byte)((bits.Flags >> 16) | (bits.Flags >> 24) | (uint)((more & 3) << 5));
        Raw.Store(ref target, 2, bits.Low);
        Raw.Store(ref target, 10, bits.High);
        return (uint)more + 3;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nuint Write(ref byte target, DateTimeOffset value)
    {
        int minutes = value.TotalOffsetMinutes;
        int hasOffset = minutes != 0 ? 1 : 0;
        target = (byte)(Tag.UtcDateTimeOffset + hasOffset);
        Raw.Store(ref target, 1, value.UtcTicks);
        Raw.Store(ref target, 9, (short)minutes);
        return (uint)(9 + (2 * hasOffset));
    }
}
