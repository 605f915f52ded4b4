using System.Numerics;

namespace Binaron.Serializer.Engine;

/// <summary>The scalars that the formats carry. Version 5 writes the fixed-width ones' numbers in raw array headers.</summary>
internal enum ScalarKind : byte
{
    None,
    Boolean,
    Char,
    SByte,
    Byte,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Int128,
    UInt128,
    Half,
    Single,
    Double,
    Decimal,
    DateTime,
    TimeSpan,
    DateOnly,
    TimeOnly,
    Guid,
    DateTimeOffset,
    BigInteger,
    String,

    /// <summary>A number kept as its JSON text.</summary>
    Number,
}

internal static class ScalarKinds
{
    private static readonly Type?[] Types =
    [
        null, typeof(bool), typeof(char), typeof(sbyte), typeof(byte), typeof(short), typeof(ushort), typeof(int), typeof(uint),
        typeof(long), typeof(ulong), typeof(Int128), typeof(UInt128), typeof(Half), typeof(float), typeof(double), typeof(decimal),
        typeof(DateTime), typeof(TimeSpan), typeof(DateOnly), typeof(TimeOnly), typeof(Guid), typeof(DateTimeOffset),
        typeof(BigInteger), typeof(string), null,
    ];

    private static ReadOnlySpan<byte> Widths => [0, 1, 2, 1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 2, 4, 8, 16, 8, 8, 4, 8, 16, 0, 0, 0, 0];

    /// <summary>The kind of a scalar type or of an enum's underlying type; otherwise <see cref="ScalarKind.None"/>.</summary>
    public static ScalarKind Of(Type type) =>
        (ScalarKind)Math.Max(0, Array.IndexOf<object?>(Types, type.IsEnum ? type.GetEnumUnderlyingType() : type));

    /// <summary>The bytes of one element of a raw array, which is its memory; 0 if the kind has no raw form.</summary>
    public static int Width(this ScalarKind kind) => Widths[(int)kind];
}
