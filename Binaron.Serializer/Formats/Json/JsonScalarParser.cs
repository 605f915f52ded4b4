using System.Buffers.Text;
using System.Numerics;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// Reads scalars in the forms that the writer gives them. Each method returns the token's length, or 0 to leave it
/// to best fit. Invariant: no byte at or after <c>available</c> is read.
/// </summary>
internal static class JsonScalarParser
{
    private const ulong Zeros = 0x3030303030303030;

    /// <summary>It folds to one case.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static nint Read<T>(ref byte text, nint available, out T value)
    {
        value = default!;
        return Type.GetTypeCode(typeof(T)) switch
        {
            TypeCode.Boolean => ReadBoolean(ref text, available, out Unsafe.As<T, bool>(ref value)),
            TypeCode.SByte => ReadSigned(ref text, available, out Unsafe.As<T, sbyte>(ref value)),
            TypeCode.Int16 => ReadSigned(ref text, available, out Unsafe.As<T, short>(ref value)),
            TypeCode.Int32 => ReadSigned(ref text, available, out Unsafe.As<T, int>(ref value)),
            TypeCode.Int64 => ReadSigned(ref text, available, out Unsafe.As<T, long>(ref value)),
            TypeCode.Byte => ReadUnsigned(ref text, available, out Unsafe.As<T, byte>(ref value)),
            TypeCode.UInt16 => ReadUnsigned(ref text, available, out Unsafe.As<T, ushort>(ref value)),
            TypeCode.UInt32 => ReadUnsigned(ref text, available, out Unsafe.As<T, uint>(ref value)),
            TypeCode.UInt64 => ReadUnsigned(ref text, available, out Unsafe.As<T, ulong>(ref value)),
            TypeCode.Single => Delimited(ref text, available, NumberParser.Read(ref text, available, out Unsafe.As<T, float>(ref value))),
            TypeCode.Double => Delimited(ref text, available, NumberParser.Read(ref text, available, out Unsafe.As<T, double>(ref value))),
            TypeCode.Decimal => Delimited(ref text, available, NumberParser.Read(ref text, available, out Unsafe.As<T, decimal>(ref value))),
            TypeCode.DateTime => ReadDateTime(ref text, available, ref Unsafe.As<T, DateTime>(ref value)),
            _ when typeof(T) == typeof(DateTimeOffset) => ReadDateTimeOffset(ref text, available, ref Unsafe.As<T, DateTimeOffset>(ref value)),
            _ when typeof(T) == typeof(Guid) => ReadGuid(ref text, available, ref Unsafe.As<T, Guid>(ref value)),
            _ => 0,
        };
    }

    /// <summary>A number counts only if it is seen to end.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint Delimited(ref byte text, nint available, nint length) =>
        length < available && Raw.At(ref text, length) is var next && (next == ',' || (next | 0x20) == '}' || next <= ' ') ? length : 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadBoolean(ref byte text, nint available, out bool value)
    {
        const uint True = 0x65757274;
        const uint Alse = 0x65736C61;
        value = available >= 4 && Raw.Load<uint>(ref text) == True;
        return value ? 4 : available >= 5 && text == 'f' && Raw.Load<uint>(ref text, 1) == Alse ? 5 : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadSigned<T>(ref byte text, nint available, out T value)
        where T : IBinaryInteger<T>
    {
        nint length = NumberParser.Read(ref text, available, out long wide);
        value = T.CreateTruncating(wide);
        return long.CreateTruncating(value) == wide ? Delimited(ref text, available, length) : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadUnsigned<T>(ref byte text, nint available, out T value)
        where T : IBinaryInteger<T>
    {
        nint length = NumberParser.Read(ref text, available, out ulong wide);
        value = T.CreateTruncating(wide);
        return ulong.CreateTruncating(value) == wide ? Delimited(ref text, available, length) : 0;
    }

    private static nint ReadGuid(ref byte text, nint available, ref Guid value) =>
        available >= 38 && text == '"' && Raw.At(ref text, 37) == '"'
        && Utf8Parser.TryParse(Raw.Span(ref Raw.At(ref text, 1), 36), out value, out int length, 'D') && length == 36 ? 38 : 0;

    private static nint ReadDateTime(ref byte text, nint available, ref DateTime value)
    {
        nint length = ReadClock(ref text, available, out long ticks);
        if (length == 0)
        {
            return 0;
        }

        bool isUtc = Raw.At(ref text, length) == 'Z';
        length += isUtc ? 1 : 0;
        value = new DateTime(ticks, isUtc ? DateTimeKind.Utc : DateTimeKind.Unspecified);
        return Raw.At(ref text, length) == '"' ? length + 1 : 0;
    }

    private static nint ReadDateTimeOffset(ref byte text, nint available, ref DateTimeOffset value)
    {
        nint length = ReadClock(ref text, available, out long ticks);
        if (length == 0)
        {
            return 0;
        }

        byte sign = Raw.At(ref text, length);
        if (sign == 'Z')
        {
            value = new DateTimeOffset(ticks, TimeSpan.Zero);
            return Raw.At(ref text, length + 1) == '"' ? length + 2 : 0;
        }

        if (sign is not ((byte)'+' or (byte)'-') || available - length < 7)
        {
            return 0;
        }

        // The load starts a byte early so that it ends at the quote; what is left of it is hh:mm".
        ulong zone = (Raw.Load<ulong>(ref text, length - 1) >> 16) ^ 0x2230303A3030;
        ulong pairs = Pairs(zone);
        long minutes = (60 * (byte)pairs) + (byte)(pairs >> 24);
        var offset = new TimeSpan((sign == '-' ? -minutes : minutes) * TimeSpan.TicksPerMinute);
        if (!Matches(zone, 0x7F76767F7676) || (byte)(pairs >> 24) > 59 || minutes > 14 * 60 || (ulong)(ticks - offset.Ticks) > (ulong)DateTime.MaxValue.Ticks)
        {
            return 0;
        }

        value = new DateTimeOffset(ticks, offset);
        return length + 7;
    }

    /// <summary>Reads <c>"yyyy-MM-ddTHH:mm:ss.FFFFFFF</c>, if its zone and closing quote could follow: one byte, or two after a <c>Z</c>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadClock(ref byte text, nint available, out long ticks)
    {
        ticks = 0;
        if (available < 21)
        {
            return 0;
        }

        // Against "0000-00, then -00T, then 00:00:00.
        ulong date = Raw.Load<ulong>(ref text) ^ 0x30302D3030303022;
        ulong middle = Raw.Load<uint>(ref text, 8) ^ 0x5430302D;
        ulong time = Raw.Load<ulong>(ref text, 12) ^ 0x30303A30303A3030;
        if (!(Matches(date, 0x76767F767676767F) & Matches(middle, 0x7F76767F) & Matches(time, 0x76767F76767F7676)))
        {
            return 0;
        }

        (date, time) = (Pairs(date), Pairs(time));
        (int year, int month, int day) = ((100 * (byte)(date >> 8)) + (byte)(date >> 24), (byte)(date >> 48), (byte)(Pairs(middle) >> 8));
        (int hour, int minute, int second) = ((byte)time, (byte)(time >> 24), (byte)(time >> 48));
        if (year == 0 || (uint)(month - 1) > 11 || day == 0 || (day > 28 && day > DateTime.DaysInMonth(year, month)) || hour > 23 || minute > 59 || second > 59)
        {
            return 0;
        }

        ticks = new DateTime(year, month, day).Ticks + (((hour * 3600) + (minute * 60) + second) * TimeSpan.TicksPerSecond);
        if (Raw.At(ref text, 20) != '.')
        {
            return HasEnd(ref text, available, 20) ? 20 : 0;
        }

        // Near the end of the input, the load starts early so that it ends there.
        nint early = Math.Max(28 - available, 0);
        ulong fraction = Raw.Load<ulong>(ref text, 20 - early) >> (8 * (int)early);

        // The point becomes a leading zero, and whatever follows the digits becomes trailing ones.
        ulong digits = (fraction ^ Zeros) & ~0xFFUL;
        int count = NumberParser.CountDigits(digits);
        ticks += NumberParser.Join(digits & (ulong.MaxValue >> (64 - (8 * count))));
        return count > 1 && HasEnd(ref text, available, 20 + count) ? 20 + count : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool HasEnd(ref byte text, nint available, nint length) => available > length + 1 || (available > length && Raw.At(ref text, length) == '"');

    /// <summary>Whether each byte is at most 9 where <paramref name="limits"/> has 0x76, and is 0 where it has 0x7F.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Matches(ulong bytes, ulong limits) => (((bytes + limits) | bytes) & 0x8080808080808080) == 0;

    /// <summary>In each byte, the number that its digit and the next one make.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Pairs(ulong digits) => (digits * 10) + (digits >> 8);
}
