namespace Binaron.Serializer.Engine;

/// <summary>The text of a fault, with its kind.</summary>
/// <param name="Kind">The kind.</param>
/// <param name="Text">What is wrong, and the way out.</param>
/// <param name="Setting">For a limit that can be raised, the name of its setting.</param>
internal readonly record struct Problem(BinaronErrorKind Kind, string Text, string? Setting = null)
{
    public static Problem Malformed(string text) => new(BinaronErrorKind.Malformed, text);

    public static Problem Truncated(string text) => new(BinaronErrorKind.Truncated, text);

    public static Problem Mismatch(string text) => new(BinaronErrorKind.Mismatch, text);

    public static Problem Limit(string text, string? setting = null) => new(BinaronErrorKind.Limit, text, setting);

    public static Problem Unsupported(string text) => new(BinaronErrorKind.Unsupported, text);

    public override string ToString() => Text;
}
