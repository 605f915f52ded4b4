using System.IO.Compression;
using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer;

/// <summary>Settings for writing. Creating a new instance for every call is cheap and recompiles nothing.</summary>
public class SerializerOptions
{
    private LiveSettings _settings = new();

    /// <inheritdoc cref="BinaronSerializer.Format"/>
    public WireFormat Format { get => Plain.Format; set => Plain = Plain with { Format = value }; }

    /// <inheritdoc cref="BinaronSerializer.RuleSet"/>
    public RuleSet RuleSet { get => Plain.RuleSet; set => Plain = Plain with { RuleSet = value }; }

    /// <inheritdoc cref="BinaronSerializer.PreserveReferences"/>
    public bool PreserveReferences { get => Plain.PreserveReferences; set => Plain = Plain with { PreserveReferences = value }; }

    /// <inheritdoc cref="BinaronSerializer.MaxDepth"/>
    public int MaxDepth { get => Plain.MaxDepth; set => Plain = Plain with { MaxDepth = value }; }

    /// <inheritdoc cref="BinaronSerializer.DerivedObjects"/>
    public DerivedObjectHandling DerivedObjects { get => Plain.DerivedObjects; set => Plain = Plain with { DerivedObjects = value }; }

    /// <inheritdoc cref="BinaronSerializer.SkipNullValues"/>
    public bool SkipNullValues { get => Plain.SkipNullValues; set => Plain = Plain with { SkipNullValues = value }; }

    /// <inheritdoc cref="BinaronSerializer.ShareStrings"/>
    public bool ShareStrings { get => Plain.ShareStrings; set => Plain = Plain with { ShareStrings = value }; }

    /// <inheritdoc cref="BinaronSerializer.PackStructs"/>
    public bool PackStructs { get => Plain.PackStructs; set => Plain = Plain with { PackStructs = value }; }

    /// <summary>Whether a message has checksums, so that any reader refuses a damaged one. It is for the version 5 format, and an error with any other.</summary>
    public bool Checksum { get => Plain.Checksum; set => Plain = Plain with { Checksum = value }; }

    /// <inheritdoc cref="BinaronSerializer.Compression"/>
    public CompressionLevel? Compression { get => Plain.Compression; set => Plain = Plain with { Compression = value }; }

    /// <inheritdoc cref="BinaronSerializer.CustomObjectIdentifierProviders"/>
    public List<ICustomObjectIdentifierProvider> CustomObjectIdentifierProviders { get => _settings.Providers; set => _settings.Providers = value; }

    /// <inheritdoc cref="BinaronSerializer.Surrogates"/>
    public List<Surrogate> Surrogates { get => _settings.Surrogates; set => _settings.Surrogates = value; }

    /// <summary>Naming policies and converters, for JSON and version 5 alike, and the layout and syntax of JSON.</summary>
    public JsonSerializerOptions? JsonOptions { get => _settings.Json; set => _settings.Json = value; }

    private BinaronSerializer Plain { get => _settings.Plain; set => _settings.Plain = value; }

    /// <summary>Returns a serializer with these settings as they are now.</summary>
    public BinaronSerializer ToSerializer() => _settings.Current;
}
