using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Reads the scalars of bounded size. Each method returns the token's size, or 0 if it is of another type, is cut
/// off or holds illegal bits. Invariants: <c>available</c> bytes, at least one, can be read at the source, and so can the
/// two before it, because a frame's header stays in the window with its frame.
/// </summary>
internal static class ScalarTokenReader
{
    /// <summary>Folds to one case for each type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read<T>(ref byte source, nint available, out T value)
    {
        Unsafe.SkipInit(out value);
        return typeof(T) == typeof(int) || (typeof(T).IsEnum && typeof(T).GetEnumUnderlyingType() == typeof(int))
                ? ReadInt32(ref source, available, out Unsafe.As<T, int>(ref value))
            : typeof(T) == typeof(long) ? ReadInt64(ref source, available, out Unsafe.As<T, long>(ref value))
            : typeof(T) == typeof(uint) ? ReadUInt32(ref source, available, out Unsafe.As<T, uint>(ref value))
            : typeof(T) == typeof(ulong) ? ReadUnsigned(ref source, available, Tag.UInt64, 8, out Unsafe.As<T, ulong>(ref value))
            : typeof(T) == typeof(bool) ? ReadBoolean(ref source, out Unsafe.As<T, bool>(ref value))
            : typeof(T) == typeof(decimal) ? ReadDecimal(ref source, available, out Unsafe.As<T, decimal>(ref value))
            : typeof(T) == typeof(DateTimeOffset) ? ReadDateTimeOffset(ref source, available, out Unsafe.As<T, DateTimeOffset>(ref value))
            : ReadFixed(ref source, available, out value);
    }

    /// <summary>Reads whichever scalar of bounded size the input begins with.</summary>
    public static int Read(ReadOnlySpan<byte> input, out Scalar value)
    {
        switch ((int)input[0])
        {
            case < Tag.SmallInt64 or (>= Tag.Int32 and < Tag.UInt32):
                return Read<int>(input, ScalarKind.Int32, out value);
            case < Tag.ShortString or (>= Tag.Int64 and < Tag.UInt64):
                return Read<long>(input, ScalarKind.Int64, out value);
            case >= Tag.UInt32 and < Tag.Int64:
                return Read<uint>(input, ScalarKind.UInt32, out value);
            case >= Tag.UInt64 and < Tag.Null:
                return Read<ulong>(input, ScalarKind.UInt64, out value);
            case Tag.False or Tag.True:
                return Read<bool>(input, ScalarKind.Boolean, out value);
            case >= Tag.Decimal and < Tag.LocalDateTime:
                return Read<decimal>(input, ScalarKind.Decimal, out value);
            case Tag.LocalDateTime:
                value = TryReadLocalTime(input, out DateTime clock, out int minutes) ? LocalTime.Here(clock, minutes) : default;
                return value.Kind == ScalarKind.None ? 0 : 1 + RawForms.WidthWithOffset;
            case Tag.UtcDateTimeOffset or Tag.DateTimeOffset:
                return Read<DateTimeOffset>(input, ScalarKind.DateTimeOffset, out value);
            case >= Tag.Fixed and < Tag.UtcDateTimeOffset:
                ScalarKind kind = Tag.FixedKinds[input[0] - Tag.Fixed];
                return input.Length > kind.Width() && ReadRaw(kind, input.Slice(1, kind.Width()), out value) ? 1 + kind.Width() : Nothing(out value);
            default:
                return Nothing(out value);
        }
    }

    /// <summary>Gives the sender's clock and offset, if the input begins with a legal local time.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool TryReadLocalTime(ReadOnlySpan<byte> input, out DateTime clock, out int minutes)
    {
        if (input is not [Tag.LocalDateTime, ..] || input.Length <= RawForms.WidthWithOffset)
        {
            (clock, minutes) = (default, 0);
            return false;
        }

        long bits = MemoryMarshal.Read<long>(input[1..]);
        (clock, minutes) = (Raw.Cast<long, DateTime>(bits), MemoryMarshal.Read<short>(input[(1 + sizeof(long))..]));
        return RawForms.IsDateTime(bits) && LocalTime.IsLocal(clock) && RawForms.IsOffset(minutes);
    }

    public static bool ReadRaw(ScalarKind kind, ReadOnlySpan<byte> element, out Scalar value)
    {
        value = Scalar.FromRaw(kind, element);
        return AreLegal(kind, element);
    }

    /// <summary>Whether every one of these raw elements is a value of its type.</summary>
    public static bool AreLegal(ScalarKind kind, ReadOnlySpan<byte> elements) => kind switch
    {
        ScalarKind.Boolean => !elements.ContainsAnyExceptInRange((byte)0, (byte)1),
        ScalarKind.DateOnly => !MemoryMarshal.Cast<byte, int>(elements).ContainsAnyExceptInRange(0, RawForms.LastDay),
        ScalarKind.TimeOnly => !MemoryMarshal.Cast<byte, long>(elements).ContainsAnyExceptInRange(0, TimeSpan.TicksPerDay - 1),
        ScalarKind.DateTime => RawForms.AreDateTimes(MemoryMarshal.Cast<byte, long>(elements)),
        ScalarKind.Decimal => RawForms.AreDecimals(MemoryMarshal.Cast<byte, DecimalBits>(elements)),
        _ => true,
    };

    private static int Nothing(out Scalar value)
    {
        value = default;
        return 0;
    }

    private static int Read<T>(ReadOnlySpan<byte> input, ScalarKind kind, out Scalar scalar)
    {
        int size = (int)Read(ref MemoryMarshal.GetReference(input), input.Length, out T value);
        scalar = Scalar.From(kind, value);
        return size;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadFixed<T>(ref byte source, nint available, out T value)
    {
        int tag = Tag.FixedOf<T>();
        if (tag == 0 || source != tag || available <= Unsafe.SizeOf<T>())
        {
            value = default!;
            return 0;
        }

        value = Raw.Load<T>(ref source, 1);
        bool isLegal = typeof(T) == typeof(DateTime) ? RawForms.IsDateTime(Raw.Load<long>(ref source, 1))
            : typeof(T) == typeof(DateOnly) ? Raw.Load<uint>(ref source, 1) <= RawForms.LastDay
            : typeof(T) != typeof(TimeOnly) || Raw.Load<ulong>(ref source, 1) < TimeSpan.TicksPerDay;
        return isLegal ? 1 + Unsafe.SizeOf<T>() : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadBoolean(ref byte source, out bool value)
    {
        value = source == Tag.True;
        return (uint)(source - Tag.False) < 2 ? 1 : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadInt32(ref byte source, nint available, out int value)
    {
        nint tag = source;
        value = (int)tag;
        if (tag < Tag.SmallInt32Count)
        {
            return 1;
        }

        nint size = tag - (Tag.Int32 - 2);
        if ((nuint)(tag - Tag.Int32) >= 4 || available < size)
        {
            return 0;
        }

        value = Last<int>(ref source, size) >> Unused(tag);
        return size;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadInt64(ref byte source, nint available, out long value)
    {
        nint tag = source;
        nint size = tag - (Tag.Int64 - 2);
        if ((nuint)(tag - Tag.Int64) >= 8 || available < size)
        {
            value = tag - Tag.SmallInt64;
            return (ulong)value < Tag.SmallInt64Count ? 1 : 0;
        }

        value = size < 6 ? Last<int>(ref source, size) >> Unused(tag) : Last<long>(ref source, size) >> Unused(tag);
        return size;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadUInt32(ref byte source, nint available, out uint value)
    {
        nint size = ReadUnsigned(ref source, available, Tag.UInt32, 4, out ulong wide);
        value = (uint)wide;
        return size;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadUnsigned(ref byte source, nint available, int firstTag, uint width, out ulong value)
    {
        nint tag = source;
        nint size = tag - (firstTag - 2);
        if ((nuint)(tag - firstTag) >= width || available < size)
        {
            value = 0;
            return 0;
        }

        value = size < 6 ? Last<uint>(ref source, size) >> Unused(tag) : Last<ulong>(ref source, size) >> Unused(tag);
        return size;
    }

    /// <summary>A load that ends where the token does.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T Last<T>(ref byte source, nint size) => Raw.Load<T>(ref source, size - Unsafe.SizeOf<T>());

    /// <summary>The shift that drops what came before an integer. The tag's low bits count its bytes, and a shift uses no more of them than it needs.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Unused(nint tag) => ~(int)tag << 3;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadDecimal(ref byte source, nint available, out decimal value)
    {
        int words = source - Tag.Decimal;
        uint head = available > 1 ? Raw.At(ref source, 1) : 0u;
        int spare = (int)(~head >> 5) & 3;
        int size = (4 * words) + 6 - spare;
        if ((uint)words >= 3 || available < size || (head & 31) > RawForms.LargestScale)
        {
            value = default;
            return 0;
        }

        uint top = Raw.Load<uint>(ref source, size - 4) >> (8 * spare);
        ulong low = words == 0 ? top : words == 1 ? Raw.Load<uint>(ref source, 2) | ((ulong)top << 32) : Raw.Load<ulong>(ref source, 2);
        value = Raw.Cast<DecimalBits, decimal>(new(((head & 31) << 16) | ((head & 0x80) << 24), words == 2 ? top : 0, low));
        return size;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadDateTimeOffset(ref byte source, nint available, out DateTimeOffset value)
    {
        int hasOffset = source - Tag.UtcDateTimeOffset;
        int size = 9 + (2 * hasOffset);
        if ((uint)hasOffset < 2 && available >= size)
        {
            int minutes = Raw.Load<short>(ref source, size - 2) & -hasOffset;
            long utc = Raw.Load<long>(ref source, 1);
            if (RawForms.IsDateTimeOffset(utc, minutes))
            {
                value = RawForms.ToDateTimeOffset(utc, minutes);
                return size;
            }
        }

        value = default;
        return 0;
    }
}
