namespace Binaron.Serializer;

/// <summary>The form that a message takes.</summary>
public enum WireFormat
{
    /// <summary>The version 5 binary format. As a reader's format, it accepts version 4 as well.</summary>
    Binary,

    /// <summary>UTF-8 JSON text.</summary>
    Json,

    /// <summary>The binary format of Binaron.Serializer 4.1. As a reader's format, the same as <see cref="Binary"/>.</summary>
    Binaron4,
}
