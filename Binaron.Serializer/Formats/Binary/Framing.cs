namespace Binaron.Serializer.Formats.Binary;

/// <summary>The header and frames of a version 5 message, and the sizes that keep every token inside one frame.</summary>
internal static class Framing
{
    public const byte Plain = 0xB5;

    /// <summary>As <see cref="Plain"/>, and followed by a byte of flags.</summary>
    public const byte Flagged = 0xB4;

    /// <summary>As <see cref="Flagged"/>, with <see cref="Checksums"/>. No byte that is one bit away from it may ever begin a message.</summary>
    public const byte Checked = 0xBA;

    public const byte LastVersion = 0xBF;

    public const int HasReferences = 1;
    public const int HasSharedStrings = 2;
    public const int IsCompressed = 4;
    public const int KnownFlags = HasReferences | HasSharedStrings | IsCompressed;

    /// <summary>The bytes of a message's header that has flags.</summary>
    public const int FlaggedLength = 2;

    public const int HeaderLength = 2;
    public const int LastFrame = 0x8000;
    public const int LargestFrame = 0x7FFF;

    /// <summary>A frame this long ends before the next token. The three limits below add up to less than the rest of a frame.</summary>
    public const int FullFrame = 16 * 1024;

    /// <summary>The characters in one string token.</summary>
    public const int LongestPart = 8000;

    /// <summary>The characters of an identifier, which shares a frame with the definition of its object's shape.</summary>
    public const int LongestIdentifier = 2000;

    public const int LargestDefinition = 12000;

    public const int Shapes = 4096;

    public const int SharedStrings = 65536;

    /// <summary>The length of the payload of the frame that these bytes begin with.</summary>
    public static int LengthOf(ReadOnlySpan<byte> frame) => (frame[0] | (frame[1] << 8)) & LargestFrame;

    public static bool IsLast(ReadOnlySpan<byte> frame) => frame[1] >= LastFrame >> 8;

    /// <summary>The length of the message that these bytes begin with, if it is plain, has one frame and is all there. Otherwise 0.</summary>
    public static int LengthOfLoneFrame(ReadOnlySpan<byte> start) =>
        start is [Plain, _, >= LastFrame >> 8, ..] && 1 + HeaderLength + LengthOf(start[1..]) is int length && length <= start.Length ? length : 0;

    /// <summary>Whether a string of this length enters the table of a message that shares strings.</summary>
    public static bool IsShareable(int length) => length is >= 3 and <= 256;
}
