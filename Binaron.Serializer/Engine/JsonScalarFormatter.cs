using System.Buffers;
using System.Buffers.Text;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>
/// Writes the scalars of bounded length in System.Text.Json's forms, quotes included.
/// Invariant: the target has <see cref="NumberFormatter.Room"/> bytes and a few more, any of which may be overwritten.
/// </summary>
internal static class JsonScalarFormatter
{
    private const ulong Zeros = 0x3030303030303030;

    /// <summary>Returns the length, or 0 for a number that is not finite and for any other type. It folds to one case.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Write<T>(ref byte target, T value) => Type.GetTypeCode(typeof(T)) switch
    {
        TypeCode.Boolean => Write(ref target, Raw.Cast<T, bool>(value)),
        TypeCode.SByte => NumberFormatter.Write(ref target, Raw.Cast<T, sbyte>(value)),
        TypeCode.Int16 => NumberFormatter.Write(ref target, Raw.Cast<T, short>(value)),
        TypeCode.Int32 => NumberFormatter.Write(ref target, Raw.Cast<T, int>(value)),
        TypeCode.Int64 => NumberFormatter.Write(ref target, Raw.Cast<T, long>(value)),
        TypeCode.Byte => NumberFormatter.Write(ref target, (ulong)Raw.Cast<T, byte>(value)),
        TypeCode.UInt16 => NumberFormatter.Write(ref target, (ulong)Raw.Cast<T, ushort>(value)),
        TypeCode.UInt32 => NumberFormatter.Write(ref target, (ulong)Raw.Cast<T, uint>(value)),
        TypeCode.UInt64 => NumberFormatter.Write(ref target, Raw.Cast<T, ulong>(value)),
        TypeCode.Single => float.IsFinite(Raw.Cast<T, float>(value)) ? FloatFormatter.Write(ref target, Raw.Cast<T, float>(value)) : 0,
        TypeCode.Double => double.IsFinite(Raw.Cast<T, double>(value)) ? NumberFormatter.Write(ref target, Raw.Cast<T, double>(value)) : 0,
        TypeCode.Decimal => NumberFormatter.Write(ref target, Raw.Cast<T, decimal>(value)),
        TypeCode.DateTime => WriteDateTime(ref target, Raw.Cast<T, DateTime>(value)),
        _ when typeof(T) == typeof(DateTimeOffset) => WriteDateTimeOffset(ref target, Raw.Cast<T, DateTimeOffset>(value)),
        _ when typeof(T) == typeof(Guid) => WriteGuid(ref target, Raw.Cast<T, Guid>(value)),
        _ when typeof(T) == typeof(TimeSpan) => WriteQuoted(ref target, Raw.Cast<T, TimeSpan>(value), "c"),
        _ when typeof(T) == typeof(TimeOnly) => WriteQuoted(ref target, Raw.Cast<T, TimeOnly>(value).ToTimeSpan(), "c"),
        _ when typeof(T) == typeof(DateOnly) => WriteQuoted(ref target, Raw.Cast<T, DateOnly>(value), "O"),
        _ => 0,
    };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Write(ref byte target, bool value)
    {
        const ulong True = 0x65757274;
        const ulong False = 0x65736C6166;
        Raw.Store(ref target, 0, value ? True : False);
        return value ? 4 : 5;
    }

    /// <summary>As <see cref="Write{T}"/>, for any kind but text and the numbers of unbounded length.</summary>
    public static int WriteScalar(ref byte target, scoped in Scalar value) => value.Kind switch
    {
        ScalarKind.Boolean => Write<bool>(ref target, value.As<bool>()),
        ScalarKind.SByte => Write(ref target, value.As<sbyte>()),
        ScalarKind.Byte => Write(ref target, value.As<byte>()),
        ScalarKind.Int16 => Write(ref target, value.As<short>()),
        ScalarKind.UInt16 => Write(ref target, value.As<ushort>()),
        ScalarKind.Int32 => Write(ref target, value.As<int>()),
        ScalarKind.UInt32 => Write(ref target, value.As<uint>()),
        ScalarKind.Int64 => Write(ref target, value.As<long>()),
        ScalarKind.UInt64 => Write(ref target, value.As<ulong>()),
        ScalarKind.Int128 => NumberFormatter.WriteAny(ref target, value.As<Int128>()),
        ScalarKind.UInt128 => NumberFormatter.WriteAny(ref target, value.As<UInt128>()),
        ScalarKind.Half => Half.IsFinite(value.As<Half>()) ? NumberFormatter.WriteAny(ref target, value.As<Half>()) : 0,
        ScalarKind.Single => Write(ref target, value.As<float>()),
        ScalarKind.Double => Write(ref target, value.As<double>()),
        ScalarKind.Decimal => Write(ref target, value.As<decimal>()),
        ScalarKind.DateTime when LocalTime.AsSent(value) is { } sent => Write(ref target, sent),
        ScalarKind.DateTime => Write(ref target, value.As<DateTime>()),
        ScalarKind.TimeSpan => Write(ref target, value.As<TimeSpan>()),
        ScalarKind.DateOnly => Write(ref target, value.As<DateOnly>()),
        ScalarKind.TimeOnly => Write(ref target, value.As<TimeOnly>()),
        ScalarKind.Guid => Write(ref target, value.As<Guid>()),
        _ => Write(ref target, value.As<DateTimeOffset>()),
    };

    private static int WriteQuoted<T>(ref byte target, T value, string format)
        where T : IUtf8SpanFormattable
    {
        int length = NumberFormatter.WriteAny(ref Raw.At(ref target, 1), value, format);
        target = Raw.At(ref target, length + 1) = (byte)'"';
        return length + 2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteGuid(ref byte target, Guid value)
    {
        Utf8Formatter.TryFormat(value, Raw.Span(ref Raw.At(ref target, 1), 36), out _, default(StandardFormat));
        target = Raw.At(ref target, 37) = (byte)'"';
        return 38;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteDateTime(ref byte target, DateTime value)
    {
        int length = WriteClock(ref target, value);
        if (value.Kind == DateTimeKind.Local)
        {
            return length + WriteOffset(ref Raw.At(ref target, length), LocalTime.OffsetOf(value));
        }

        Raw.At(ref target, length) = (byte)'Z';
        length += value.Kind == DateTimeKind.Utc ? 1 : 0;
        Raw.At(ref target, length) = (byte)'"';
        return length + 1;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteDateTimeOffset(ref byte target, DateTimeOffset value)
    {
        int length = WriteClock(ref target, new DateTime(value.Ticks));
        return length + WriteOffset(ref Raw.At(ref target, length), value.TotalOffsetMinutes);
    }

    /// <summary>Writes <c>"yyyy-MM-ddTHH:mm:ss.FFFFFFF</c>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteClock(ref byte target, DateTime value)
    {
        (int year, int month, int day) = value;
        ulong allSeconds = (ulong)value.Ticks / TimeSpan.TicksPerSecond;
        uint fraction = (uint)((ulong)value.Ticks - (allSeconds * TimeSpan.TicksPerSecond));
        uint seconds = (uint)(allSeconds % 86_400);
        (uint minutes, uint hours, uint century) = (seconds / 60, seconds / 3600, (uint)year / 100);
        Raw.Store(ref target, 0, Vector128.Create("\"0000-00-00T00:0"u8));
        Raw.Store(ref target, 1, NumberFormatter.Pair(century));
        Raw.Store(ref target, 3, NumberFormatter.Pair((uint)year - (century * 100)));
        Raw.Store(ref target, 6, NumberFormatter.Pair((uint)month));
        Raw.Store(ref target, 9, NumberFormatter.Pair((uint)day));
        Raw.Store(ref target, 12, NumberFormatter.Pair(hours));
        Raw.Store(ref target, 15, NumberFormatter.Pair(minutes - (hours * 60)));
        Raw.At(ref target, 17) = (byte)':';
        Raw.Store(ref target, 18, NumberFormatter.Pair(seconds - (minutes * 60)));
        if (fraction == 0)
        {
            return 20;
        }

        // The first of eight digits is zero, and becomes the point.
        ulong digits = NumberFormatter.Spread(fraction);
        Raw.Store(ref target, 20, (digits | Zeros) - ('0' - '.'));
        return 28 - (BitOperations.LeadingZeroCount(digits) >> 3);
    }

    /// <summary>Writes <c>+hh:mm"</c>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int WriteOffset(ref byte target, int totalMinutes)
    {
        (uint hours, uint minutes) = Math.DivRem((uint)(totalMinutes < 0 ? -totalMinutes : totalMinutes), 60);
        ulong sign = totalMinutes < 0 ? '-' : '+';
        Raw.Store(ref target, 0, sign | ((ulong)NumberFormatter.Pair(hours) << 8) | (':' << 24) | ((ulong)NumberFormatter.Pair(minutes) << 32) | ((ulong)'"' << 48));
        return 7;
    }
}
