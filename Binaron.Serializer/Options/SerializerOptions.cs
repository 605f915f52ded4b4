using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer;

/// <summary>Settings for writing. Creating a new instance for every call is cheap and recompiles nothing.</summary>
public class SerializerOptions
{
    internal static readonly SerializerOptions Default = new();

    private List<ICustomObjectIdentifierProvider>? _providers;
    private List<Surrogate>? _surrogates;

    /// <summary>The format to write. The default is <see cref="WireFormat.Binary"/>.</summary>
    public WireFormat Format { get; set; }

    /// <summary>Whether null members are left out. A reader then keeps the member's initial value.</summary>
    public bool SkipNullValues { get; set; }

    /// <summary>Providers that add a type identifier to the objects assignable to their base type.</summary>
    public List<ICustomObjectIdentifierProvider> CustomObjectIdentifierProviders
    {
        get => _providers ??= [];
        set => _providers = value;
    }

    /// <summary>Conversions that write a type as another.</summary>
    public List<Surrogate> Surrogates
    {
        get => _surrogates ??= [];
        set => _surrogates = value;
    }

    /// <summary>Whether an object met again is written as a reference. Otherwise it is written again, and a cycle is an error.</summary>
    public bool PreserveReferences { get; set; }

    /// <summary>Whether the version 5 format writes a repeated string as a reference: smaller and faster to read, slower to write.</summary>
    public bool ShareStrings { get; set; }

    /// <summary>Naming policies and converters, for JSON and version 5 alike, and the layout and escaping of JSON.</summary>
    public JsonSerializerOptions? JsonOptions { get; set; }

    /// <summary>How deep objects and collections may nest. The default is 512.</summary>
    public int MaxDepth { get; set => field = Limits.Positive(value); } = Limits.Depth;

    /// <summary>Whether System.Text.Json's contract for <see cref="JsonOptions"/> applies in place of Binaron's rules.</summary>
    internal bool UsesJsonContract { get; set; }

    internal bool HasProviders => _providers is { Count: > 0 };

    internal bool HasSurrogates => _surrogates is { Count: > 0 };

    /// <summary>Whether every option but the format has its default, so that a call need not look at them again.</summary>
    internal bool SetsOnlyFormat
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => JsonOptions is null && _providers is null && _surrogates is null && MaxDepth == Limits.Depth
            && !(SkipNullValues | PreserveReferences | ShareStrings | UsesJsonContract);
    }

    internal SerializerOptions Clone() => (SerializerOptions)MemberwiseClone();
}
