namespace Binaron.Serializer.AspNetCore;

/// <summary>
/// Settings for controllers and minimal APIs. They are read once, at first use. Names, members, converters and
/// reference handling are those of the app's own JSON options, so JSON options, rule sets and references are refused here.
/// </summary>
public sealed class BinaronOptions
{
    /// <summary>The settings for both directions, in place of <see cref="SerializerOptions"/> and <see cref="DeserializerOptions"/>.</summary>
    public BinaronSerializer? Serializer { get; set; }

    /// <summary>Identifier providers, surrogates, the binary version and other settings for writing.</summary>
    public SerializerOptions SerializerOptions { get; } = new();

    /// <summary>Factories, surrogates, limits and other settings for reading.</summary>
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
    internal SerializerPair Validated()
    {
        var pair = SerializerPair.Of(Serializer, SerializerOptions, DeserializerOptions, nameof(BinaronOptions));
        if (pair.Writer.Format == WireFormat.Json)
        {
            throw new InvalidOperationException("The Format in BinaronOptions must be a binary format: JSON is chosen by the Accept header.");
        }

        foreach (BinaronSerializer serializer in (ReadOnlySpan<BinaronSerializer>)[pair.Writer, pair.Reader])
        {
            Refuse(serializer.JsonOptions is not null, nameof(serializer.JsonOptions), "Make those settings");
            Refuse(serializer.PreserveReferences, nameof(serializer.PreserveReferences), "Set ReferenceHandler");
            Refuse(serializer.Adapter is not null, nameof(serializer.Adapter), "Shape the contract");
            Refuse(serializer.RuleSet is not (RuleSet.Binaron or RuleSet.SystemTextJson), nameof(serializer.RuleSet), "Shape the contract");
        }

        return pair;
    }

    private static void Refuse(bool isSet, string name, string remedy)
    {
        if (isSet)
        {
            throw new InvalidOperationException(
                $"{name} cannot be set in BinaronOptions, because binary follows the app's JSON contract. {remedy} in AddJsonOptions or ConfigureHttpJsonOptions.");
        }
    }
}
