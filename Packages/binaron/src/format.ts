/** The tags of version 5. A range is named by its first tag. */
export const enum Tag {
    SmallInt64 = 0x30,
    ShortString = 0x40,
    Shape = 0x80,
    HighShape = 0x90,
    ShortSequence = 0xa0,
    Int32 = 0xb0,
    UInt32 = 0xb4,
    Int64 = 0xb8,
    UInt64 = 0xc0,
    Null = 0xc8,
    Absent = 0xc9,
    False = 0xca,
    True = 0xcb,
    Decimal = 0xcc,
    LocalTime = 0xcf,
    SByte = 0xd0,
    Half = 0xd6,
    Double = 0xd8,
    DateTime = 0xda,
    UtcTime = 0xdf,
    OffsetTime = 0xe0,
    Latin1 = 0xe1,
    LongLatin1 = 0xe2,
    Utf16 = 0xe3,
    LongUtf16 = 0xe4,
    Utf8 = 0xe5,
    SharedString = 0xe6,
    StringParts = 0xe7,
    BigInteger = 0xe8,
    Number = 0xe9,
    NewShape = 0xea,
    Named = 0xeb,
    Sequence = 0xec,
    OpenSequence = 0xed,
    RawArray = 0xee,
    Map = 0xef,
    End = 0xf0,
    Identifier = 0xf1,
    Shared = 0xf2,
    Reference = 0xf3,
    Rows = 0xf4,
    Comparer = 0xf5,
}

/** The raw forms. `OffsetTime` is only a column of packed rows, and the two after it are only tokens. */
export const enum Kind {
    Boolean = 1,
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
    OffsetTime,
    UtcTime,
    LocalTime,
}

export const enum Header {
    Flags = 0xb4,
    Plain = 0xb5,
    Checksums = 0xba,
}

export const enum Flag {
    References = 1,
    SharedStrings = 2,
    Deflate = 4,
}

/** The typed array for each kind that has one, at the kind's number. */
export const typedArrays = [
    null, null, null, Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, BigInt64Array, BigUint64Array,
    null, null, null, Float32Array, Float64Array,
];

export const isStringToken = (tag: number): boolean => tag >> 6 === 1 || (tag >= Tag.Latin1 && tag <= Tag.Utf8);

export const hasShape = (tag: number): boolean => tag >> 5 === 4 || tag === Tag.NewShape;

/** Null and absent pass too. */
export const isScalar = (tag: number): boolean => tag < Tag.Shape || (tag >= Tag.Int32 && tag <= Tag.Number);
