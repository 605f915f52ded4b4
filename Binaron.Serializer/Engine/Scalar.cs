using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>
/// Any scalar, unboxed: what formats and codecs exchange off the fast paths. Text may point into a reader's
/// buffers, so it is valid only until that reader's next call.
/// Invariant: a value in the bits takes at most 16 bytes, and is read as the type that <see cref="Kind"/> names.
/// </summary>
internal readonly ref struct Scalar
{
    private readonly UInt128 _bits;
    private readonly object? _reference;
    private readonly ReadOnlySpan<byte> _text;

    private Scalar(ScalarKind kind, UInt128 bits, object? reference, ReadOnlySpan<byte> text)
    {
        Kind = kind;
        _bits = bits;
        _reference = reference;
        _text = text;
    }

    public ScalarKind Kind { get; }

    /// <summary>The characters of a <see cref="ScalarKind.String"/>.</summary>
    public ReadOnlySpan<char> Chars => _reference is string text ? text : MemoryMarshal.Cast<byte, char>(_text);

    /// <summary>A <see cref="ScalarKind.String"/> as a string, allocated only if it is not one already.</summary>
    public string Text => _reference as string ?? new string(Chars);

    /// <summary>The ASCII text of a <see cref="ScalarKind.Number"/>, which follows JSON's grammar.</summary>
    public ReadOnlySpan<byte> Digits => _text;

    public BigInteger BigInteger => (BigInteger)_reference!;

    /// <summary>Wraps a value type of the given kind, or an enum over it. For <see cref="System.Numerics.BigInteger"/> this boxes.</summary>
    public static Scalar From<T>(ScalarKind kind, T value)
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
        {
            return new(kind, default, value, default);
        }

        // Loading all of the bits just after storing some of them would stall the processor.
        if (Unsafe.SizeOf<T>() is sizeof(uint) or sizeof(ulong))
        {
            return new(kind, Unsafe.SizeOf<T>() == sizeof(uint) ? Raw.Cast<T, uint>(value) : Raw.Cast<T, ulong>(value), null, default);
        }

        UInt128 bits = default;
        Raw.Store(ref Unsafe.As<UInt128, byte>(ref bits), 0, value);
        return new(kind, bits, null, default);
    }

    /// <summary>Wraps one element of a raw array.</summary>
    public static Scalar FromRaw(ScalarKind kind, ReadOnlySpan<byte> element)
    {
        UInt128 bits = default;
        element.CopyTo(MemoryMarshal.AsBytes(new Span<UInt128>(ref bits)));
        return new(kind, bits, null, default);
    }

    public static Scalar FromString(string value) => new(ScalarKind.String, default, value, default);

    public static Scalar FromChars(ReadOnlySpan<char> value) => new(ScalarKind.String, default, null, MemoryMarshal.AsBytes(value));

    public static Scalar FromDigits(ReadOnlySpan<byte> digits) => new(ScalarKind.Number, default, null, digits);

    /// <summary>Unboxes a scalar or an enum. Anything else gives <see cref="ScalarKind.None"/>.</summary>
    public static Scalar FromObject(object value)
    {
        ScalarKind kind = value is string ? ScalarKind.String : ScalarKinds.Of(value.GetType());
        return kind switch
        {
            ScalarKind.None => default,
            ScalarKind.String or ScalarKind.BigInteger => new(kind, default, value, default),
            ScalarKind.DateTimeOffset => From(kind, (DateTimeOffset)value),
            _ => FromRaw(kind, Raw.Span(ref Unsafe.As<StrongBox<byte>>(value).Value, kind.Width())),
        };
    }

    /// <summary>The value as the type that <see cref="Kind"/> names, or an enum over it.</summary>
    public T As<T>()
    {
        UInt128 bits = _bits;
        return RuntimeHelpers.IsReferenceOrContainsReferences<T>() ? (T)_reference! : Raw.Load<T>(ref Unsafe.As<UInt128, byte>(ref bits));
    }
}
