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
    /// <summary>False if a character is above U+00FF; the target then holds rubbish.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool TryNarrow(ref char text, ref byte target, nint length)
    {
        ref byte source = ref Unsafe.As<char, byte>(ref text);
        if ((nuint)(length - 8) <= 24)
        {
            (nint second, nint third, nint last) = Quarters(length);
            var a = Raw.Load<Vector128<ushort>>(ref source);
            var b = Raw.Load<Vector128<ushort>>(ref source, 2 * second);
            var c = Raw.Load<Vector128<ushort>>(ref source, 2 * third);
            var d = Raw.Load<Vector128<ushort>>(ref source, 2 * last);
            Raw.Store(ref target, 0, Pack(a, a).AsUInt64().ToScalar());
            Raw.Store(ref target, second, Pack(b, b).AsUInt64().ToScalar());
            Raw.Store(ref target, third, Pack(c, c).AsUInt64().ToScalar());
            Raw.Store(ref target, last, Pack(d, d).AsUInt64().ToScalar());
            return Fits(a | b | c | d);
        }

        if (length > 32)
        {
            return TryNarrowLong(ref source, ref target, length);
        }

        if (length >= 4)
        {
            Vector128<ushort> ends = Vector128.Create(Raw.Load<ulong>(ref source), Raw.Load<ulong>(ref source, (2 * length) - 8)).AsUInt16();
            Vector128<uint> both = Pack(ends, ends).AsUInt32();
            Raw.Store(ref target, 0, both.ToScalar());
            Raw.Store(ref target, length - 4, both.GetElement(1));
            return Fits(ends);
        }

        if (length == 0)
        {
            return true;
        }

        (uint first, uint middle, uint end) = (text, Unsafe.Add(ref text, length >> 1), Unsafe.Add(ref text, length - 1));
        target = (byte)first;
        Raw.At(ref target, length >> 1) = (byte)middle;
        Raw.At(ref target, length - 1) = (byte)end;
        return (first | middle | end) <= byte.MaxValue;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Widen(ref byte source, ref char text, nint length)
    {
        ref byte target = ref Unsafe.As<char, byte>(ref text);
        if ((nuint)(length - 8) <= 24)
        {
            (nint second, nint third, nint last) = Quarters(length);
            Raw.Store(ref target, 0, Widen8(Raw.Load<ulong>(ref source)));
            Raw.Store(ref target, 2 * second, Widen8(Raw.Load<ulong>(ref source, second)));
            Raw.Store(ref target, 2 * third, Widen8(Raw.Load<ulong>(ref source, third)));
            Raw.Store(ref target, 2 * last, Widen8(Raw.Load<ulong>(ref source, last)));
        }
        else if (length > 32)
        {
            nint last = length - 16;
            for (nint i = 0; i < last; i += 16)
            {
                Widen16(ref source, ref target, i);
            }

            Widen16(ref source, ref target, last);
        }
        else if (length >= 4)
        {
            Raw.Store(ref target, 0, Widen8(Raw.Load<uint>(ref source)).ToScalar());
            Raw.Store(ref target, (2 * length) - 8, Widen8(Raw.Load<uint>(ref source, length - 4)).ToScalar());
        }
        else if (length > 0)
        {
            text = (char)source;
            Unsafe.Add(ref text, length >> 1) = (char)Raw.At(ref source, length >> 1);
            Unsafe.Add(ref text, length - 1) = (char)Raw.At(ref source, length - 1);
        }
    }

    /// <summary>Where the later three of four steps of eight start, so that they cover 8 to 32 characters without a branch on the length.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static (nint Second, nint Third, nint Last) Quarters(nint length)
    {
        nint last = length - 8;
        nint second = ((last + 1) * 11) >> 5;
        return (second, last - second, last);
    }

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
    private static void Widen16(ref byte source, ref byte target, nint index)
    {
        var bytes = Raw.Load<Vector128<byte>>(ref source, index);
        Raw.Store(ref target, 2 * index, Avx2.IsSupported
            ? Avx2.ConvertToVector256Int16(bytes).AsUInt16()
            : Vector256.Create(Vector128.WidenLower(bytes), Vector128.WidenUpper(bytes)));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ulong> Widen8(ulong bytes) => Vector128.WidenLower(Vector128.CreateScalarUnsafe(bytes).AsByte()).AsUInt64();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Pack(Vector128<ushort> low, Vector128<ushort> high) =>
        Sse2.IsSupported ? Sse2.PackUnsignedSaturate(low.AsInt16(), high.AsInt16()) : Vector128.Narrow(low, high);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Fits(Vector128<ushort> characters) => (characters & Vector128.Create((ushort)0xFF00)) == Vector128<ushort>.Zero;
}
