using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>What can be wrong with a version 5 message.</summary>
internal static class BinaryFaults
{
    public const string FrameEndsEarly = "The last frame ends before the message is complete.";
    public const string FrameGoesOn = "The message's value is followed by more bytes inside its frames.";
    public const string ReferencesOff = "The message holds a reference to an object. Set PreserveReferences to read it.";
    public const string Misplaced = "A prefix is not followed, in its frame, by what it applies to.";

    public static Problem Unrecognised(byte first) => first switch
    {
        > Framing.Plain and <= Framing.LastVersion => Problem.Malformed($"The message begins with 0x{first:X2}, which marks a format version later than 5. A newer release of Binaron.Serializer is needed to read it."),
        0x1F => Problem.Malformed("The input looks like gzip, not a Binaron message. Decompress it first."),
        (>= 0x20 and < 0x7F) or 0x09 or 0x0A or 0x0D or 0xEF or 0xFE or 0xFF => Problem.Malformed("The input looks like JSON or other text, not a binary Binaron message.", Advice.ReadAsJson),
        _ => Problem.Malformed($"The input is not a Binaron message: it begins with 0x{first:X2}."),
    };

    public static string UnknownFlags(int flags) => $"The message has flags (0x{flags:X2}) that this release does not know. A newer release of Binaron.Serializer is needed to read it.";

    public static string BadTag(int tag) => tag switch
    {
        > Tag.Comparer => $"The tag 0x{tag:X2} is unknown to this release.",
        Tag.Absent => "Expected a value but found the mark of an absent member.",
        Tag.End => "Expected a value but found the end of a container.",
        _ => $"The token with the tag 0x{tag:X2} is malformed, holds an illegal value or does not end inside its frame.",
    };

    public static string Undeclared(string what) => $"The message uses {what}, which its header does not declare.";

    public static string Undefined(string what, long number) => $"The message cites {what} {number}, which it has not defined.";

    public static Problem TooManyShapes(int limit) =>
        Problem.Limit($"The message defines more shapes than MaxShapes ({limit}).", nameof(BinaronSerializer.MaxShapes));
}
