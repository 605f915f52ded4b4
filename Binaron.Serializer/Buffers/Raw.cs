using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Unchecked, unaligned, little-endian access. Invariant: the caller has established, through a cursor's
/// <c>Reserve</c> or <c>Has</c>, that every byte touched lies inside its buffer.
/// </summary>
internal static class Raw
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Load<T>(ref byte source, nint offset = 0) => Unsafe.ReadUnaligned<T>(ref Unsafe.Add(ref source, offset));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Store<T>(ref byte target, nint offset, T value) => Unsafe.WriteUnaligned(ref Unsafe.Add(ref target, offset), value);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref byte At(ref byte start, nint offset) => ref Unsafe.Add(ref start, offset);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Span<byte> Span(ref byte start, int length) => MemoryMarshal.CreateSpan(ref start, length);

    /// <summary>Copies a few bytes without the call that the base library would make. The two places do not overlap.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CopyShort(ReadOnlySpan<byte> bytes, ref byte target)
    {
        ref byte source = ref MemoryMarshal.GetReference(bytes);
        nint last = bytes.Length - 16;
        if (last < 0)
        {
            bytes.CopyTo(Span(ref target, bytes.Length));
            return;
        }

        for (nint i = 0; i < last; i += 16)
        {
            Store(ref target, i, Load<Vector128<byte>>(ref source, i));
        }

        Store(ref target, last, Load<Vector128<byte>>(ref source, last));
    }

    /// <summary>Compares a few bytes in the same way.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool StartsWithShort(ReadOnlySpan<byte> bytes, ReadOnlySpan<byte> start)
    {
        ref byte left = ref MemoryMarshal.GetReference(bytes);
        ref byte right = ref MemoryMarshal.GetReference(start);
        nint last = start.Length - 16;
        if (last < 0 || bytes.Length < start.Length)
        {
            return bytes.StartsWith(start);
        }

        Vector128<byte> differences = Load<Vector128<byte>>(ref left, last) ^ Load<Vector128<byte>>(ref right, last);
        for (nint i = 0; i < last; i += 16)
        {
            differences |= Load<Vector128<byte>>(ref left, i) ^ Load<Vector128<byte>>(ref right, i);
        }

        return differences == Vector128<byte>.Zero;
    }

    /// <summary>The memory of fixed-width scalars. <typeparamref name="T"/> holds no references.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Span<byte> Bytes<T>(ReadOnlySpan<T> items) =>
        MemoryMarshal.CreateSpan(ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(items)), checked(items.Length * Unsafe.SizeOf<T>()));

    /// <summary>Reinterprets a value whose type the caller has just compared with <typeparamref name="TTo"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static TTo Cast<TFrom, TTo>(TFrom value) => Unsafe.BitCast<TFrom, TTo>(value);
}
