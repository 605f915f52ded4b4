using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>What can be wrong with checksums and compression.</summary>
internal static class FrameFaults
{
    public const string WrongLength = "The message is damaged: a frame's length fails its check.";
    public const string WrongChecksum = "The message is damaged: a frame's checksum is wrong.";
    public const string NoChecksum = "The message has no checksum, and a serializer with Checksum requires one. Read older data with a serializer that does not set it.";
    public const string NotDeflate = "The message is damaged: its compressed bytes are not a valid Deflate stream.";
    public const string PackedEndsEarly = "The message is damaged: its compressed bytes end before the message is complete.";
    public const string PackedGoesOn = "The message is damaged: its compressed bytes go on after the message is complete.";

    public static Problem NotVersion5(string setting, string format) => Problem.Unsupported(
        $"{setting} is part of the version 5 binary format, and {format} has no place for it. Use WireFormat.Binary, or a serializer that does not set {setting}.");
}
