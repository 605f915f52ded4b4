using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer;

/// <summary>Settings for reading. Creating a new instance for every call is cheap and recompiles nothing.</summary>
public class DeserializerOptions
{
    internal static readonly DeserializerOptions Default = new();

    private List<ICustomObjectFactory>? _factories;
    private List<Surrogate>? _surrogates;

    /// <summary>The format to read. The default, <see cref="WireFormat.Binary"/>, reads both binary versions; JSON is never guessed.</summary>
    public WireFormat Format { get; set; }

    /// <summary>Factories that turn a type identifier into an object.</summary>
    public List<ICustomObjectFactory> CustomObjectFactories
    {
        get => _factories ??= [];
        set => _factories = value;
    }

    /// <summary>Conversions that read a type from another.</summary>
    public List<Surrogate> Surrogates
    {
        get => _surrogates ??= [];
        set => _surrogates = value;
    }

    /// <summary>Creates class instances and supplies constructor arguments. It is not asked for collections.</summary>
    public IObjectActivator? ObjectActivator { get; set; }

    /// <summary>Formats a scalar that is read into a string, and nothing else. The default is the invariant culture.</summary>
    public IFormatProvider CultureInfo { get; set; } = System.Globalization.CultureInfo.InvariantCulture;

    /// <summary>When set, UTC <see cref="DateTime"/> values are converted to this zone.</summary>
    public TimeZoneInfo? TimeZoneInfo { get; set; }

    /// <summary>Whether a value that does not fit its target is skipped: a member keeps its initial value and an element is dropped.</summary>
    public bool SkipMismatchedValues { get; set; }

    /// <summary>Whether references are resolved. Otherwise a binary reference is an error, and <c>$ref</c> in JSON is a plain name.</summary>
    public bool PreserveReferences { get; set; }

    /// <summary>Whether <c>DeserializeAsyncEnumerable</c> reads top-level JSON values instead of one array.</summary>
    public bool JsonLines { get; set; }

    /// <summary>Naming policies and converters, for JSON and version 5 alike, and whether JSON may hold comments and trailing commas.</summary>
    public JsonSerializerOptions? JsonOptions { get; set; }

    /// <summary>How deep objects and collections may nest. The default is 512.</summary>
    public int MaxDepth { get; set => field = Limits.Positive(value); } = Limits.Depth;

    /// <summary>The most bytes in one value that has to be held whole, such as a string. The default is 1,000,000,000.</summary>
    public int MaxValueSize { get; set => field = Limits.Positive(value); } = Limits.ValueSize;

    /// <summary>The most digits in one number. The default is 10,000.</summary>
    public int MaxDigits { get; set => field = Limits.Positive(value); } = Limits.Digits;

    /// <summary>The most member lists that one version 5 message may define. The default is 4,096, which is all that the writer uses.</summary>
    public int MaxShapes { get; set => field = Limits.Positive(value); } = Limits.Shapes;

    /// <summary>The most bytes in one message, or null, the default, for no limit.</summary>
    public long? MaxMessageSize { get; set => field = value is { } size ? Limits.Positive(size) : null; }

    /// <summary>Whether System.Text.Json's contract for <see cref="JsonOptions"/> applies in place of Binaron's rules.</summary>
    internal bool UsesJsonContract { get; set; }

    /// <summary>Whether a version 5 frame that is cut short is read as far as it goes before the read fails, which shows where the cut lies.</summary>
    internal bool ReadsCutFrame { get; set; }

    internal bool HasFactories => _factories is { Count: > 0 };

    internal bool HasSurrogates => _surrogates is { Count: > 0 };

    internal DeserializerOptions Clone() => (DeserializerOptions)MemberwiseClone();
}
