namespace Binaron.Serializer.AspNetCore;

/// <summary>
/// Settings for controllers and minimal APIs. They are read once, at first use. Names, members and
/// converters are not set here: they are those of the app's own JSON options.
/// </summary>
public sealed class BinaronOptions
{
    /// <summary>Identifier providers, the binary version and other settings for writing.</summary>
    public SerializerOptions SerializerOptions { get; } = new();

    /// <summary>Factories, limits and other settings for reading.</summary>
    public DeserializerOptions DeserializerOptions { get; } = new();

    /// <summary>Whether JSON responses are written by the compiled serializer. Their bytes stay the same.</summary>
    public bool UseCompiledJson { get; set; }

    /// <summary>Whether request models are built from the request's scoped services. JSON bodies are then read by Binaron too.</summary>
    public bool UseRequestServices { get; set; }

    /// <summary>Whether a minimal API answers 406 when neither format is acceptable. Controllers follow the MVC option of this name.</summary>
    public bool ReturnHttpNotAcceptable { get; set; }

    /// <summary>The serializer of minimal APIs, which lives as long as the app's options do.</summary>
    internal WebSerializer? EndpointSerializer { get; set; }
}
