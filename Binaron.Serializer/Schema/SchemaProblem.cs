namespace Binaron.Serializer;

/// <summary>A place in a type whose values may not round-trip.</summary>
public sealed class SchemaProblem
{
    internal SchemaProblem(string path, Type type, string message) => (Path, Type, Message) = (path, type, message);

    /// <summary>The way there, such as <c>$.Lines[*].Price</c>. A derived type is a step in parentheses.</summary>
    public string Path { get; }

    /// <summary>The type that is at fault.</summary>
    public Type Type { get; }

    /// <summary>What would happen, and the way out.</summary>
    public string Message { get; }

    /// <summary>Gives the path and the message.</summary>
    /// <returns>One line.</returns>
    public override string ToString() => $"{Path}: {Message}";
}
