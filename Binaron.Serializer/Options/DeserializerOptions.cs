using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer;

/// <summary>Settings for reading. Creating a new instance for every call is cheap and recompiles nothing.</summary>
public class DeserializerOptions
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

    /// <inheritdoc cref="BinaronSerializer.ObjectActivator"/>
    public IObjectActivator? ObjectActivator { get => Plain.ObjectActivator; set => Plain = Plain with { ObjectActivator = value }; }

    /// <inheritdoc cref="BinaronSerializer.CultureInfo"/>
    public IFormatProvider CultureInfo { get => Plain.CultureInfo; set => Plain = Plain with { CultureInfo = value }; }

    /// <inheritdoc cref="BinaronSerializer.TimeZoneInfo"/>
    public TimeZoneInfo? TimeZoneInfo { get => Plain.TimeZoneInfo; set => Plain = Plain with { TimeZoneInfo = value }; }

    /// <inheritdoc cref="BinaronSerializer.SkipMismatchedValues"/>
    public bool SkipMismatchedValues { get => Plain.SkipMismatchedValues; set => Plain = Plain with { SkipMismatchedValues = value }; }

    /// <inheritdoc cref="BinaronSerializer.JsonLines"/>
    public bool JsonLines { get => Plain.JsonLines; set => Plain = Plain with { JsonLines = value }; }

    /// <inheritdoc cref="BinaronSerializer.MaxValueSize"/>
    public int MaxValueSize { get => Plain.MaxValueSize; set => Plain = Plain with { MaxValueSize = value }; }

    /// <inheritdoc cref="BinaronSerializer.MaxDigits"/>
    public int MaxDigits { get => Plain.MaxDigits; set => Plain = Plain with { MaxDigits = value }; }

    /// <inheritdoc cref="BinaronSerializer.MaxShapes"/>
    public int MaxShapes { get => Plain.MaxShapes; set => Plain = Plain with { MaxShapes = value }; }

    /// <inheritdoc cref="BinaronSerializer.MaxMessageSize"/>
    public long? MaxMessageSize { get => Plain.MaxMessageSize; set => Plain = Plain with { MaxMessageSize = value }; }

    /// <inheritdoc cref="BinaronSerializer.MaxExpansion"/>
    public int MaxExpansion { get => Plain.MaxExpansion; set => Plain = Plain with { MaxExpansion = value }; }

    /// <inheritdoc cref="BinaronSerializer.ExpansionAllowance"/>
    public long ExpansionAllowance { get => Plain.ExpansionAllowance; set => Plain = Plain with { ExpansionAllowance = value }; }

    /// <inheritdoc cref="BinaronSerializer.AllowVersion4"/>
    public bool AllowVersion4 { get => Plain.AllowVersion4; set => Plain = Plain with { AllowVersion4 = value }; }

    /// <inheritdoc cref="BinaronSerializer.CustomObjectFactories"/>
    public List<ICustomObjectFactory> CustomObjectFactories { get => _settings.Factories; set => _settings.Factories = value; }

    /// <inheritdoc cref="BinaronSerializer.Surrogates"/>
    public List<Surrogate> Surrogates { get => _settings.Surrogates; set => _settings.Surrogates = value; }

    /// <summary>Naming policies and converters, for JSON and version 5 alike, and the layout and syntax of JSON.</summary>
    public JsonSerializerOptions? JsonOptions { get => _settings.Json; set => _settings.Json = value; }

    private BinaronSerializer Plain { get => _settings.Plain; set => _settings.Plain = value; }

    /// <summary>Returns a serializer with these settings as they are now.</summary>
    public BinaronSerializer ToSerializer() => _settings.Current;
}
