namespace Binaron.Serializer;

/// <summary>A change after which a type fails to read earlier data, or reads it wrongly.</summary>
public sealed class BreakingChange
{
    internal BreakingChange(string path, string message) => (Path, Message) = (path, message);

    /// <summary>The member, such as <c>$.Lines[*].Price</c>. A derived type is a step in parentheses.</summary>
    public string Path { get; }

    /// <summary>What has changed, and the way out.</summary>
    public string Message { get; }

    /// <summary>Gives the path and the message.</summary>
    /// <returns>One line.</returns>
    public override string ToString() => $"{Path}: {Message}";
}
