using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Narrows and widens text of one byte per character. Invariant: exactly <c>length</c> characters and
/// <c>length</c> bytes are touched. A tail is covered by a step that overlaps the one before it.
/// </summary>
internal static class Latin1
{
    /// <summary>Up to this length, text is copied without a loop and without wide registers, which cost something to leave.</summary>
    public const int ShortLength = 64;

    /// <summary>False if a character is above U+00FF; the target then holds rubbish.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool TryNarrow(ref char text, ref byte target, nint length) =>
        length <= ShortLength ? TryNarrowShort(ref text, ref target, length) : TryNarrowLong(ref Unsafe.As<char, byte>(ref text), ref target, length);

    /// <summary>As <see cref="TryNarrow"/>, for at most <see cref="ShortLength"/> characters.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool TryNarrowShort(ref char text, ref byte target, nint length)
    {
        ref byte source = ref Unsafe.As<char, byte>(ref text);
        nint last = length - 8;
        Vector128<ushort> seen;
        if ((nuint)last <= 24)
        {
            nint second = SecondOfFour(last);
            seen = Narrow8(ref source, ref target, 0) | Narrow8(ref source, ref target, second)
                | Narrow8(ref source, ref target, last - second) | Narrow8(ref source, ref target, last);
        }
        else if (last > 0)
        {
            seen = Narrow16(ref source, ref target, 0) | Narrow16(ref source, ref target, 16)
                | Narrow16(ref source, ref target, length - 32) | Narrow16(ref source, ref target, length - 16);
        }
        else if (length >= 4)
        {
            seen = Vector128.Create(Raw.Load<ulong>(ref source), Raw.Load<ulong>(ref source, (2 * length) - 8)).AsUInt16();
            Vector128<uint> both = Pack(seen, seen).AsUInt32();
            Raw.Store(ref target, 0, both.ToScalar());
            Raw.Store(ref target, length - 4, both.GetElement(1));
        }
        else if (length > 0)
        {
            (char first, char middle, char end) = (text, Unsafe.Add(ref text, length >> 1), Unsafe.Add(ref text, length - 1));
            target = (byte)first;
            Raw.At(ref target, length >> 1) = (byte)middle;
            Raw.At(ref target, length - 1) = (byte)end;
            seen = Vector128.CreateScalar((ushort)(first | middle | end));
        }
        else
        {
            seen = default;
        }

        return Fits(seen);
    }

    /// <summary>Nothing else has seen the string while it is filled.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static string ToText(ref byte source, nint length)
    {
        string text = new('\0', (int)length);
        Widen(ref source, ref Unsafe.AsRef(in text.GetPinnableReference()), length);
        return text;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Widen(ref byte source, ref char text, nint length)
    {
        ref byte target = ref Unsafe.As<char, byte>(ref text);
        nint last = length - 8;
        if ((nuint)last <= 24)
        {
            nint second = SecondOfFour(last);
            Widen8(ref source, ref target, 0);
            Widen8(ref source, ref target, second);
            Widen8(ref source, ref target, last - second);
            Widen8(ref source, ref target, last);
        }
        else if (last > 0)
        {
            for (nint i = 0; i < length - 16; i += 16)
            {
                Widen16(ref source, ref target, i);
            }

            Widen16(ref source, ref target, length - 16);
        }
        else if (length >= 4)
        {
            Raw.Store(ref target, 0, Spread(Raw.Load<uint>(ref source)).ToScalar());
            Raw.Store(ref target, (2 * length) - 8, Spread(Raw.Load<uint>(ref source, length - 4)).ToScalar());
        }
        else if (length > 0)
        {
            text = (char)source;
            Unsafe.Add(ref text, length >> 1) = (char)Raw.At(ref source, length >> 1);
            Unsafe.Add(ref text, length - 1) = (char)Raw.At(ref source, length - 1);
        }
    }

    /// <summary>
    /// Four steps of eight cover any length from 8 to 32, which spares a branch that cannot be predicted. They start at 0, here,
    /// as far before the last one, and at <paramref name="last"/>: this is a third of it, rounded so that no gap exceeds 8.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint SecondOfFour(nint last) => ((last * 11) + 11) >> 5;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool TryNarrowLong(ref byte source, ref byte target, nint length)
    {
        if (!Avx2.IsSupported)
        {
            nint last = length - 16;
            Vector128<ushort> seen = Narrow16(ref source, ref target, last);
            for (nint i = 0; i < last; i += 16)
            {
                seen |= Narrow16(ref source, ref target, i);
            }

            return Fits(seen);
        }

        nint tail = length - 32;
        Vector256<ushort> all = Narrow32(ref source, ref target, tail);
        for (nint i = 0; i < tail; i += 32)
        {
            all |= Narrow32(ref source, ref target, i);
        }

        return (all & Vector256.Create((ushort)0xFF00)) == Vector256<ushort>.Zero;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ushort> Narrow8(ref byte source, ref byte target, nint index)
    {
        var characters = Raw.Load<Vector128<ushort>>(ref source, 2 * index);
        Raw.Store(ref target, index, Pack(characters, characters).AsUInt64().ToScalar());
        return characters;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ushort> Narrow16(ref byte source, ref byte target, nint index)
    {
        var low = Raw.Load<Vector128<ushort>>(ref source, 2 * index);
        var high = Raw.Load<Vector128<ushort>>(ref source, (2 * index) + 16);
        Raw.Store(ref target, index, Pack(low, high));
        return low | high;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector256<ushort> Narrow32(ref byte source, ref byte target, nint index)
    {
        var low = Raw.Load<Vector256<short>>(ref source, 2 * index);
        var high = Raw.Load<Vector256<short>>(ref source, (2 * index) + 32);
        Raw.Store(ref target, index, Avx2.Permute4x64(Avx2.PackUnsignedSaturate(low, high).AsUInt64(), 0b11_01_10_00));
        return (low | high).AsUInt16();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Widen16(ref byte source, ref byte target, nint index)
    {
        var bytes = Raw.Load<Vector128<byte>>(ref source, index);
        Raw.Store(ref target, 2 * index, Avx2.IsSupported
            ? Avx2.ConvertToVector256Int16(bytes).AsUInt16()
            : Vector256.Create(Vector128.WidenLower(bytes), Vector128.WidenUpper(bytes)));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Widen8(ref byte source, ref byte target, nint index) => Raw.Store(ref target, 2 * index, Spread(Raw.Load<ulong>(ref source, index)));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ulong> Spread(ulong bytes) => Vector128.WidenLower(Vector128.CreateScalarUnsafe(bytes).AsByte()).AsUInt64();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Pack(Vector128<ushort> low, Vector128<ushort> high) =>
        Sse2.IsSupported ? Sse2.PackUnsignedSaturate(low.AsInt16(), high.AsInt16()) : Vector128.Narrow(low, high);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Fits(Vector128<ushort> characters) =>
        Sse41.IsSupported ? Sse41.TestZ(characters, Vector128.Create((ushort)0xFF00)) : (characters & Vector128.Create((ushort)0xFF00)) == Vector128<ushort>.Zero;
}
