using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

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

    /// <summary>The memory of fixed-width scalars. <typeparamref name="T"/> holds no references.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Span<byte> Bytes<T>(ReadOnlySpan<T> items) =>
        MemoryMarshal.CreateSpan(ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(items)), checked(items.Length * Unsafe.SizeOf<T>()));

    /// <summary>Reinterprets a value whose type the caller has just compared with <typeparamref name="TTo"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static TTo Cast<TFrom, TTo>(TFrom value) => Unsafe.BitCast<TFrom, TTo>(value);
}
