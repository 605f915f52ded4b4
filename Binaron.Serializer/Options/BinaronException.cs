using System.Runtime.Serialization;

namespace Binaron.Serializer;

/// <summary>Raised for bad data, and for a type or value that could not be restored.</summary>
public class BinaronException : SerializationException
{
    /// <summary>Creates an exception with a default message.</summary>
    public BinaronException()
    {
    }

    /// <summary>Creates an exception with a message.</summary>
    public BinaronException(string? message)
        : base(message)
    {
    }

    /// <summary>Creates an exception with a message and its cause.</summary>
    public BinaronException(string? message, Exception? innerException)
        : base(message, innerException)
    {
    }

    /// <summary>What kind of fault it is.</summary>
    public BinaronErrorKind Kind { get; init; }

    /// <summary>For <see cref="BinaronErrorKind.Limit"/>, the name of the setting that raises the limit, such as <c>MaxDepth</c>; otherwise null.</summary>
    public string? Limit { get; init; }

    /// <summary>Where in the value the fault lies, such as <c>$.Items[3].Price</c>.</summary>
    public string? Path { get; init; }

    /// <summary>Bytes from the start of the message to the fault. Null when writing.</summary>
    public long? Offset { get; internal init; }

    /// <summary>The message without its place, if a codec has reported it.</summary>
    internal string? Reason { get; init; }

    /// <summary>The one-based line and column of the fault in JSON text.</summary>
    internal (long Line, long Column)? Position { get; init; }
}
