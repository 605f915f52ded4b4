using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>The byte that begins a version 4 value.</summary>
internal enum Binaron4Tag : byte
{
    Null = 0x00,
    Object = 0x08,
    Dictionary = 0x09,
    List = 0x0A,
    Enumerable = 0x0B,
    String = 0x0C,
    CustomObject = 0x20,
    HList = 0x21,
    HEnumerable = 0x22,
    Char = 0x40,
    Byte,
    SByte,
    UInt16,
    Int16,
    UInt32,
    Int32,
    UInt64,
    Int64,
    Single,
    Double,
    Decimal,
    Boolean,
    DateTime,
    Guid,
}

internal static class Binaron4Tags
{
    /// <summary>Precedes each member, and each element of a sequence that has no count.</summary>
    public const byte More = 1;

    /// <summary>Follows the last member, or the last element of a sequence that has no count.</summary>
    public const byte End = 0;

    /// <summary>The length that stands for a null string.</summary>
    public const int NullLength = -1;

    /// <summary>The kinds of the tags from <see cref="Binaron4Tag.Char"/> on.</summary>
    private static ReadOnlySpan<ScalarKind> Kinds =>
    [
        ScalarKind.Char, ScalarKind.Byte, ScalarKind.SByte, ScalarKind.UInt16, ScalarKind.Int16, ScalarKind.UInt32, ScalarKind.Int32,
        ScalarKind.UInt64, ScalarKind.Int64, ScalarKind.Single, ScalarKind.Double, ScalarKind.Decimal, ScalarKind.Boolean,
        ScalarKind.DateTime, ScalarKind.Guid,
    ];

    /// <summary><see cref="ScalarKind.None"/> unless the tag is a scalar's.</summary>
    public static ScalarKind Kind(this Binaron4Tag tag) => tag switch
    {
        Binaron4Tag.String => ScalarKind.String,
        >= Binaron4Tag.Char and <= Binaron4Tag.Guid => Kinds[tag - Binaron4Tag.Char],
        _ => ScalarKind.None,
    };

    /// <summary><see cref="Binaron4Tag.Null"/> unless the kind has a tag.</summary>
    public static Binaron4Tag Tag(this ScalarKind kind) =>
        MemoryMarshal.AsBytes(Kinds).IndexOf((byte)kind) is >= 0 and int index ? Binaron4Tag.Char + (byte)index
        : kind == ScalarKind.String ? Binaron4Tag.String
        : Binaron4Tag.Null;

    /// <summary>Whether a payload with this tag is the value's memory, and every bit pattern is legal.</summary>
    public static bool IsRaw(this Binaron4Tag tag) => tag is (>= Binaron4Tag.Char and <= Binaron4Tag.Double) or Binaron4Tag.Guid;

    /// <summary>The tag of a value type or of an enum's underlying type, else <see cref="Binaron4Tag.Null"/>. It folds to a constant.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Binaron4Tag Of<T>() =>
        Is<T, int>() ? Binaron4Tag.Int32
        : Is<T, long>() ? Binaron4Tag.Int64
        : Is<T, byte>() ? Binaron4Tag.Byte
        : Is<T, sbyte>() ? Binaron4Tag.SByte
        : Is<T, short>() ? Binaron4Tag.Int16
        : Is<T, ushort>() ? Binaron4Tag.UInt16
        : Is<T, uint>() ? Binaron4Tag.UInt32
        : Is<T, ulong>() ? Binaron4Tag.UInt64
        : typeof(T) == typeof(char) ? Binaron4Tag.Char
        : typeof(T) == typeof(float) ? Binaron4Tag.Single
        : typeof(T) == typeof(double) ? Binaron4Tag.Double
        : typeof(T) == typeof(decimal) ? Binaron4Tag.Decimal
        : typeof(T) == typeof(bool) ? Binaron4Tag.Boolean
        : typeof(T) == typeof(DateTime) ? Binaron4Tag.DateTime
        : typeof(T) == typeof(Guid) ? Binaron4Tag.Guid
        : Binaron4Tag.Null;

    /// <summary>A member's marker and name.</summary>
    public static EncodedName EncodeName(string name)
    {
        byte[] bytes = new byte[1 + sizeof(int) + (name.Length * sizeof(char))];
        bytes[0] = More;
        MemoryMarshal.Write(bytes.AsSpan(1), name.Length);
        MemoryMarshal.AsBytes(name.AsSpan()).CopyTo(bytes.AsSpan(1 + sizeof(int)));
        return new(bytes);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Is<T, TInteger>() => typeof(T) == typeof(TInteger) || (typeof(T).IsEnum && typeof(T).GetEnumUnderlyingType() == typeof(TInteger));
}
