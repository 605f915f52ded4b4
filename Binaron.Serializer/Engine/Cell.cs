using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>
/// Holds one value of any type, without boxing it if it is a small struct that has no references. A box is accepted for
/// any type, and an empty cell gives <c>default</c>. Invariant: the bits are read as the type that was stored in them.
/// </summary>
internal struct Cell
{
    private const int Capacity = 24;

    private object? _reference;
    private Bits _bits;

    public static Cell Boxed(object? value) => new() { _reference = value };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly T Get<T>() =>
        !typeof(T).IsValueType || _reference is not null ? (T)_reference!
        : RuntimeHelpers.IsReferenceOrContainsReferences<T>() || Unsafe.SizeOf<T>() > Capacity ? default!
        : Raw.Load<T>(ref Unsafe.AsRef(in _bits[0]));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Set<T>(T value)
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>() || Unsafe.SizeOf<T>() > Capacity)
        {
            _reference = value;
        }
        else
        {
            _reference = null;
            Raw.Store(ref _bits[0], 0, value);
        }
    }

    /// <summary>The value as an object, for reflection, which takes null for <c>default</c>.</summary>
    public object? Box(Type type) =>
        _reference ?? (type.IsValueType && RuntimeHelpers.SizeOf(type.TypeHandle) <= Capacity ? RuntimeHelpers.Box(ref _bits[0], type.TypeHandle) : null);

    [InlineArray(Capacity)]
    private struct Bits
    {
        private byte _first;
    }
}
