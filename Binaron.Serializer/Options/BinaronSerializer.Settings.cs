using System.IO.Compression;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer;

// Every setting, with its default and its check. One that is part of the RulesKey drops the rules when it is set.
public sealed partial record BinaronSerializer
{
    private readonly Surrogate[] _surrogates = [];
    private readonly ICustomObjectIdentifierProvider[] _providers = [];
    private readonly ICustomObjectFactory[] _factories = [];
    private readonly GraphSettings _graph = new(Limits.Depth, false, Limits.Depth, false);

    /// <summary>The serializer with the default settings.</summary>
    public static BinaronSerializer Default { get; } = new();

    /// <summary>The format to write and read. The default, <see cref="WireFormat.Binary"/>, reads both binary versions; JSON is never guessed.</summary>
    public WireFormat Format { get; init; }

    /// <summary>Whose rules choose, name and restore members. The default is <see cref="RuleSet.Binaron"/>.</summary>
    public RuleSet RuleSet
    {
        get;
        init
        {
            field = Reshaping(Limits.Defined(value));
            _graph = _graph.Under(value, JsonOptions);
        }
    }

    /// <summary>Naming policies and converters, for JSON and version 5 alike, and the layout and syntax of JSON. A read-only copy is kept.</summary>
    public JsonSerializerOptions? JsonOptions { get => Json?.Options; init => Json = value is null ? null : JsonSnapshot.Of(value); }

    /// <summary>Conversions that make a type travel as another.</summary>
    public IReadOnlyList<Surrogate> Surrogates { get => _surrogates.AsReadOnly(); init => _surrogates = Reshaping(Copy(value)); }

    /// <summary>Another serializer's converters and conventions, for JSON and version 5 alike. System.Text.Json's rules take none.</summary>
    public SerializerAdapter? Adapter { get; init => field = Reshaping(value); }

    /// <summary>Providers that add a type identifier to the objects assignable to their base type.</summary>
    public IReadOnlyList<ICustomObjectIdentifierProvider> CustomObjectIdentifierProviders { get => _providers.AsReadOnly(); init => _providers = Reshaping(Copy(value)); }

    /// <summary>Factories that turn a type identifier into an object.</summary>
    public IReadOnlyList<ICustomObjectFactory> CustomObjectFactories { get => _factories.AsReadOnly(); init => _factories = Reshaping(Copy(value)); }

    /// <summary>Creates class instances and supplies constructor arguments. It is not asked for collections.</summary>
    public IObjectActivator? ObjectActivator { get; init => field = field is null == value is null ? value : Reshaping(value); }

    /// <summary>Whether an object met again is written as a reference, and references are resolved. Otherwise a cycle is an error.</summary>
    /// <remarks>A <c>ReferenceHandler</c> in <see cref="JsonOptions"/> that preserves references turns it on too.</remarks>
    public bool PreserveReferences { get => _graph.PreservesReferences; init => _graph = Reshaping(_graph with { AsksForReferences = value }).Under(RuleSet, JsonOptions); }

    /// <summary>What is written for a derived object that has no identifier, where a concrete base type is declared. By default that is an error.</summary>
    public DerivedObjectHandling DerivedObjects { get; init => field = Reshaping(Limits.Defined(value)); }

    /// <summary>
    /// Under <see cref="RuleSet.Binaron"/>, whether every member that System.Text.Json restores travels, whatever the attributes of
    /// other libraries say. It is for data that was stored with System.Text.Json before, and <c>HybridCache</c> entries use it.
    /// </summary>
    public bool KeepJsonMembers { get; init => field = Reshaping(value); }

    /// <summary>Whether null members are left out. A reader then keeps the member's initial value.</summary>
    public bool SkipNullValues { get; init => field = Reshaping(value); }

    /// <summary>Whether the version 5 format writes a repeated string as a reference: smaller and faster to read, slower to write.</summary>
    public bool ShareStrings { get; init; }

    /// <summary>
    /// Whether the version 5 format writes a collection of structs whose members are fixed-width scalars as packed rows, which are
    /// copied as one block. Any reader from release 5.1 on reads them, with no setting.
    /// </summary>
    public bool PackStructs { get; init => field = Reshaping(value); }

    /// <summary>
    /// Whether a message has checksums, so that any reader refuses a damaged one. This serializer then also refuses a message
    /// that has none. It is for the version 5 format, and an error with any other.
    /// </summary>
    public bool Checksum { get; init; }

    /// <summary>
    /// How hard a message is compressed with Deflate, or null, the default, for not at all. One that would not shrink is left
    /// as it is. Any reader recognises it. It is for the version 5 format, and an error when writing any other.
    /// </summary>
    public CompressionLevel? Compression { get; init => field = value is { } level ? Limits.Defined(level) : null; }

    /// <summary>Formats a scalar that is read into a string, and nothing else. The default is the invariant culture.</summary>
    public IFormatProvider CultureInfo { get; init; } = System.Globalization.CultureInfo.InvariantCulture;

    /// <summary>When set, UTC <see cref="DateTime"/> values are converted to this zone as they are read.</summary>
    public TimeZoneInfo? TimeZoneInfo { get; init; }

    /// <summary>Whether a value that does not fit its target is skipped: a member keeps its initial value and an element is dropped.</summary>
    public bool SkipMismatchedValues { get; init; }

    /// <summary>Whether <c>DeserializeAsyncEnumerable</c> reads top-level JSON values instead of one array.</summary>
    public bool JsonLines { get; init; }

    /// <summary>How deep objects and collections may nest. The default is 512.</summary>
    /// <remarks>Under System.Text.Json's rules the default is the limit of the JSON options, and this can only lower it.</remarks>
    public int MaxDepth { get => _graph.Depth; init => _graph = (_graph with { AskedDepth = Limits.Positive(value) }).Under(RuleSet, JsonOptions); }

    /// <summary>The most bytes in one value that has to be held whole when reading, such as a string. The default is 1,000,000,000.</summary>
    public int MaxValueSize { get; init => field = Limits.Positive(value); } = Limits.ValueSize;

    /// <summary>The most digits in one number that is read. The default is 10,000.</summary>
    public int MaxDigits { get; init => field = Limits.Positive(value); } = Limits.Digits;

    /// <summary>The most member lists that one version 5 message may define. The default is 4,096, which is all that the writer uses.</summary>
    public int MaxShapes { get; init => field = Limits.Positive(value); } = Limits.Shapes;

    /// <summary>The most bytes in one message that is read, or null, the default, for no limit.</summary>
    public long? MaxMessageSize { get; init => field = value is { } size ? Limits.Positive(size) : null; }

    /// <summary>
    /// How many times its own size a binary message may expand into, beyond <see cref="ExpansionAllowance"/>, through names and
    /// strings that it cites again, compression and the like. The default is 256.
    /// </summary>
    public int MaxExpansion { get; init => field = Limits.Positive(value); } = Limits.Expansion;

    /// <summary>The bytes that a binary message of any size may expand into before <see cref="MaxExpansion"/> applies. The default is 64 MiB.</summary>
    public long ExpansionAllowance { get; init => field = Limits.NotNegative(value); } = Limits.ExpansionAllowance;

    /// <summary>Whether binary reads accept version 4 messages, as they do by default. Set it to false to accept version 5 only.</summary>
    public bool AllowVersion4 { get; init; } = true;

    /// <summary>Whether a version 5 frame that is cut short is read as far as it goes before the read fails, which shows where the cut lies.</summary>
    internal bool ReadsCutFrame { get; init; }

    /// <summary>When set, it is given every byte that a compressed message expands to.</summary>
    internal Stream? UnpackedTap { get; init; }

    /// <summary>How many calls this one lies within that read a part of their message a second time.</summary>
    internal int Rereads { get; init; }

    internal JsonSnapshot? Json
    {
        get;
        init
        {
            field = Reshaping(value);
            _graph = _graph.Under(RuleSet, value?.Options);
        }
    }

    internal bool FollowsJsonContract => RuleSet == RuleSet.SystemTextJson;

    // Codecs are shared by all serializers with hooks for the same types, and find the call's own by their places in these.

    internal ReadOnlySpan<Surrogate> SurrogateList => _surrogates;

    internal ReadOnlySpan<ICustomObjectIdentifierProvider> Providers => _providers;

    internal ReadOnlySpan<ICustomObjectFactory> Factories => _factories;

    private static T[] Copy<T>(IReadOnlyList<T> items, [CallerMemberName] string? setting = null)
        where T : class
    {
        ArgumentNullException.ThrowIfNull(items, setting);
        T[] copy = items.Count == 0 ? [] : new T[items.Count];
        for (int i = 0; i < copy.Length; i++)
        {
            copy[i] = items[i] ?? throw new ArgumentException("The list holds a null.", setting);
        }

        return copy;
    }

    private T Reshaping<T>(T value)
    {
        ForgetRules();
        return value;
    }

    partial void ForgetRules();
}
