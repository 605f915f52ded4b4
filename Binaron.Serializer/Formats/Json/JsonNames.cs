namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// The names that carry references. Only these exact bytes count, so a member or key of the same name is told
/// apart by an escaped dollar sign.
/// </summary>
internal static class JsonNames
{
    /// <summary>The start of a name that is data.</summary>
    public static ReadOnlySpan<byte> EscapedDollar => "\"\\u0024"u8;

    public static bool IsMetadata(ReadOnlySpan<byte> name) =>
        name.SequenceEqual("$id"u8) || name.SequenceEqual("$ref"u8) || name.SequenceEqual("$values"u8);
}
