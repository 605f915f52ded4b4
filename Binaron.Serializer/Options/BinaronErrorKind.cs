namespace Binaron.Serializer;

/// <summary>What kind of fault a <see cref="BinaronException"/> reports.</summary>
public enum BinaronErrorKind
{
    /// <summary>The input is not a valid message.</summary>
    Malformed,

    /// <summary>The input ends before the message does.</summary>
    Truncated,

    /// <summary>The message is valid, but does not fit the type that it is read as.</summary>
    Mismatch,

    /// <summary>The message or value is beyond a limit, which <see cref="BinaronException.Limit"/> names if it can be raised.</summary>
    Limit,

    /// <summary>A type, a value or a setting cannot be carried without loss.</summary>
    Unsupported,
}
