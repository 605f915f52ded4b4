using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// Casts without the type checks that cost a lookup each in code shared between reference types.
/// Invariant: the caller has established the types involved when its codec was built, or has just compared them.
/// </summary>
internal static class Storage
{
    /// <summary>A reference as another type that its object is known to have.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static TTo As<TFrom, TTo>(TFrom reference) => Unsafe.As<TFrom, TTo>(ref reference);

    /// <summary>An array whose element type is exactly <typeparamref name="T"/>, as one made by <c>new T[]</c> is.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Span<T> Of<T>(T[]? array) => array is null ? default : MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(array), array.Length);

    /// <summary>The elements, row by row, of an array of any rank that can be assigned to an array of <typeparamref name="T"/>.</summary>
    public static Span<T> Flat<T>(Array array) =>
        MemoryMarshal.CreateSpan(ref Unsafe.As<byte, T>(ref MemoryMarshal.GetArrayDataReference(array)), array.Length);
}
