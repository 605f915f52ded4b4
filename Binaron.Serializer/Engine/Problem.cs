namespace Binaron.Serializer.Engine;

/// <summary>The text of a fault, with its kind.</summary>
/// <param name="Kind">The kind.</param>
/// <param name="Text">What is wrong, and the way out.</param>
/// <param name="Setting">For a limit that can be raised, the name of its setting.</param>
internal readonly record struct Problem(BinaronErrorKind Kind, string Text, string? Setting = null)
{
    /// <summary>A way out that follows the text.</summary>
    public Advice Advice { get; init; }

    /// <summary>Whether it is found at a member, but has the path of the object that lacks it.</summary>
    public bool IsOfOwner { get; init; }

    public static Problem Malformed(string text, Advice advice = Advice.None) => new(BinaronErrorKind.Malformed, text) { Advice = advice };

    public static Problem Truncated(string text) => new(BinaronErrorKind.Truncated, text);

    public static Problem Mismatch(string text) => new(BinaronErrorKind.Mismatch, text);

    public static Problem Limit(string text, string? setting = null) => new(BinaronErrorKind.Limit, text, setting);

    public static Problem Unsupported(string text) => new(BinaronErrorKind.Unsupported, text);

    public override string ToString() => Text + AdviceText.Of(Advice);
}
