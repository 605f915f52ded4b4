namespace Binaron.Serializer.AspNetCore;

/// <summary>
/// Settings for controllers and minimal APIs. They are read once, at first use. Names, members, converters and
/// reference handling are those of the app's own JSON options, so surrogates, JSON options and references are refused here.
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

    /// <summary>Refuses settings that would otherwise have no effect.</summary>
    internal void Validate()
    {
        if (SerializerOptions.Format == WireFormat.Json)
        {
            throw new InvalidOperationException("BinaronOptions.SerializerOptions.Format must be a binary format: JSON is chosen by the Accept header.");
        }

        (string Name, string Remedy)? misplaced =
            SerializerOptions.Surrogates.Count + DeserializerOptions.Surrogates.Count > 0 ? ("Surrogates", "Add a JsonConverter")
            : (SerializerOptions.JsonOptions ?? DeserializerOptions.JsonOptions) is not null ? ("JsonOptions", "Make those settings")
            : SerializerOptions.PreserveReferences || DeserializerOptions.PreserveReferences ? ("PreserveReferences", "Set ReferenceHandler")
            : null;
        if (misplaced is var (name, remedy))
        {
            throw new InvalidOperationException(
                $"{name} cannot be set in BinaronOptions, because binary follows the app's JSON contract. {remedy} in AddJsonOptions or ConfigureHttpJsonOptions.");
        }
    }
}
