using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>The first byte of each token of version 5. <c>BinaryObjectNotation.md</c> specifies them.</summary>
internal static class Tag
{
    /// <summary>The tags from zero are that <see cref="int"/>.</summary>
    public const int SmallInt32Count = 48;
    public const int SmallInt64 = 0x30;
    public const int SmallInt64Count = 16;
    public const int ShortString = 0x40;
    public const int ShortStringCount = 64;
    public const int NearShape = 0x80;
    public const int NearShapeCount = 16;
    public const int FarShape = 0x90;
    public const int ShortSequence = 0xA0;
    public const int ShortSequenceCount = 16;

    // Each of these four is followed by one byte, and each later tag of its range by one more.
    public const int Int32 = 0xB0;
    public const int UInt32 = 0xB4;
    public const int Int64 = 0xB8;
    public const int UInt64 = 0xC0;

    public const int Null = 0xC8;
    public const int Absent = 0xC9;
    public const int False = 0xCA;
    public const int True = 0xCB;

    /// <summary>The first of three, with a magnitude of up to 4, 8 or 12 bytes.</summary>
    public const int Decimal = 0xCC;
    public const int LocalDateTime = 0xCF;

    /// <summary>The first of the tags in <see cref="FixedKinds"/>.</summary>
    public const int Fixed = 0xD0;
    public const int UtcDateTimeOffset = 0xDF;
    public const int DateTimeOffset = 0xE0;

    public const int Latin1Byte = 0xE1;
    public const int Latin1Word = 0xE2;
    public const int Utf16Byte = 0xE3;
    public const int Utf16Word = 0xE4;
    public const int Utf8 = 0xE5;
    public const int StringReference = 0xE6;
    public const int LongString = 0xE7;
    public const int BigInteger = 0xE8;
    public const int Number = 0xE9;

    public const int Shape = 0xEA;
    public const int NamedObject = 0xEB;
    public const int Sequence = 0xEC;
    public const int OpenSequence = 0xED;
    public const int RawArray = 0xEE;
    public const int Map = 0xEF;
    public const int End = 0xF0;
    public const int Identifier = 0xF1;
    public const int Shared = 0xF2;
    public const int Reference = 0xF3;
    public const int Rows = 0xF4;
    public const int Comparer = 0xF5;

    /// <summary>A raw array's second byte holds the kind in its low five bits and, below this, the count in the rest.</summary>
    public const int RawCountFollows = 7;

    private static readonly TokenKind[] Kinds = ListKinds();

    /// <summary>The scalars that are their tag and then their raw form.</summary>
    public static ReadOnlySpan<ScalarKind> FixedKinds =>
    [
        ScalarKind.SByte, ScalarKind.Byte, ScalarKind.Int16, ScalarKind.UInt16, ScalarKind.Int128, ScalarKind.UInt128, ScalarKind.Half,
        ScalarKind.Single, ScalarKind.Double, ScalarKind.Char, ScalarKind.DateTime, ScalarKind.TimeSpan, ScalarKind.DateOnly,
        ScalarKind.TimeOnly, ScalarKind.Guid,
    ];

    /// <summary>The tag of a common type among <see cref="FixedKinds"/>, or of an enum over one; otherwise 0. It folds to a constant.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int FixedOf<T>() =>
        typeof(T).IsEnum ? FixedOfEnum<T>()
        : typeof(T) == typeof(sbyte) ? Fixed
        : typeof(T) == typeof(byte) ? Fixed + 1
        : typeof(T) == typeof(short) ? Fixed + 2
        : typeof(T) == typeof(ushort) ? Fixed + 3
        : typeof(T) == typeof(float) ? Fixed + 7
        : typeof(T) == typeof(double) ? Fixed + 8
        : typeof(T) == typeof(char) ? Fixed + 9
        : typeof(T) == typeof(DateTime) ? Fixed + 10
        : typeof(T) == typeof(TimeSpan) ? Fixed + 11
        : typeof(T) == typeof(DateOnly) ? Fixed + 12
        : typeof(T) == typeof(TimeOnly) ? Fixed + 13
        : typeof(T) == typeof(Guid) ? Fixed + 14
        : 0;

    public static int FixedOf(ScalarKind kind) => Fixed + MemoryMarshal.AsBytes(FixedKinds).IndexOf((byte)kind);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsString(int tag) => (uint)(tag - ShortString) < ShortStringCount || tag is >= Latin1Byte and <= Utf8;

    /// <summary>What a tag begins; <see cref="TokenKind.Stop"/> if it cannot be the first byte of a value's own token.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static TokenKind KindOf(int tag) => Kinds[(byte)tag];

    /// <summary>The size of a null, a Boolean or an integer of up to 64 bits, any bytes of which are legal; 0 for other tags.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int PlainSizeOf(int tag) => tag switch
    {
        < ShortString or Null or False or True => 1,
        >= Int32 and < Int64 => 2 + (tag & 3),
        >= Int64 and < Null => 2 + (tag & 7),
        _ => 0,
    };

    private static TokenKind[] ListKinds()
    {
        var kinds = new TokenKind[256];
        for (int tag = 0; tag < kinds.Length; tag++)
        {
            kinds[tag] = tag switch
            {
                < NearShape => TokenKind.Scalar,
                < ShortSequence or Shape or NamedObject => TokenKind.Object,
                < Int32 or Sequence or OpenSequence or RawArray or Rows => TokenKind.Sequence,
                Null => TokenKind.Null,
                Absent => TokenKind.Stop,
                <= Number => TokenKind.Scalar,
                Map => TokenKind.Map,
                Reference => TokenKind.Reference,
                _ => TokenKind.Stop,
            };
        }

        return kinds;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int FixedOfEnum<T>() =>
        typeof(T).GetEnumUnderlyingType() == typeof(byte) ? Fixed + 1 : typeof(T).GetEnumUnderlyingType() == typeof(short) ? Fixed + 2 : 0;
}
