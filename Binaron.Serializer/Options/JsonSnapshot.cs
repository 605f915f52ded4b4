using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;

namespace Binaron.Serializer;

/// <summary>
/// JSON options as they were at one moment. Equal options share a snapshot, and with it all that was built for them.
/// It lives as long as a serializer or an options object that it was made from.
/// </summary>
internal sealed class JsonSnapshot
{
    private const int MostKept = 64;

    private static readonly ConditionalWeakTable<JsonSerializerOptions, JsonSnapshot> ByInstance = [];
    private static readonly Dictionary<int, List<WeakReference<JsonSnapshot>>> ByValue = [];

    // Options that are made anew for each call keep nothing alive, so a snapshot that is met again is kept in one of these.
    private static readonly ConditionalWeakTable<object, JsonSnapshot> ByPart = [];
    private static readonly Queue<JsonSnapshot> Kept = new();

    private readonly IJsonTypeInfoResolver[] _resolvers;
    private readonly JsonOptionsValue _value;
    private readonly int _hash;
    private bool _isKept;

    private JsonSnapshot(JsonSerializerOptions options, int hash)
    {
        (_value, _hash) = (new(options), hash);
        _resolvers = options.TypeInfoResolver is null ? [] : [.. options.TypeInfoResolverChain.Select(Shared)];
        Options = new(options) { TypeInfoResolver = options.TypeInfoResolver is null && Reflection is { } resolver ? resolver : JsonTypeInfoResolver.Combine(_resolvers) };
        Options.MakeReadOnly();
    }

    ~JsonSnapshot()
    {
        Built?.Dispose();
        lock (ByValue)
        {
            if (ByValue.TryGetValue(_hash, out List<WeakReference<JsonSnapshot>>? equals) && equals.RemoveAll(static weak => !weak.TryGetTarget(out _)) > 0 && equals.Count == 0)
            {
                ByValue.Remove(_hash);
            }
        }
    }

    /// <summary>Read-only, and with a resolver: System.Text.Json's own if the user gave none.</summary>
    public JsonSerializerOptions Options { get; }

    /// <summary>What was built for these options. It must not refer to the snapshot, and is disposed of when that is collected.</summary>
    public IDisposable? Built { get; set; }

    private static IJsonTypeInfoResolver? Reflection
    {
        [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Reflection is used only where System.Text.Json has it switched on.")]
        [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
        get => JsonSerializer.IsReflectionEnabledByDefault ? JsonSerializerOptions.Default.TypeInfoResolver : null;
    }

    /// <summary>The options themselves stay as they were, and can still be changed.</summary>
    public static JsonSnapshot Of(JsonSerializerOptions options)
    {
        if (!ByInstance.TryGetValue(options, out JsonSnapshot? snapshot) || !snapshot.Matches(options))
        {
            ByInstance.AddOrUpdate(options, snapshot = Share(options));
        }

        return snapshot;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Matches(JsonSerializerOptions options) =>
        _value.Matches(options) && NewerJsonSettings.AreEqual(Options, options)
        && (options.TypeInfoResolver is { } resolver ? (_resolvers is [var only] && only == resolver) || HasResolvers(options.TypeInfoResolverChain) : _resolvers.Length == 0);

    /// <summary>All unmodified reflection resolvers are alike.</summary>
    private static IJsonTypeInfoResolver Shared(IJsonTypeInfoResolver resolver) =>
        Reflection is { } shared && resolver.GetType() == shared.GetType() && ((DefaultJsonTypeInfoResolver)resolver).Modifiers.Count == 0 ? shared : resolver;

    private static JsonSnapshot Share(JsonSerializerOptions options)
    {
        IJsonTypeInfoResolver? resolver = options.TypeInfoResolver is not null && options.TypeInfoResolverChain is [var first, ..] ? Shared(first) : null;
        int hash = HashCode.Combine(
            RuntimeHelpers.GetHashCode(options.Converters.FirstOrDefault()),
            RuntimeHelpers.GetHashCode(options.Converters.LastOrDefault()),
            RuntimeHelpers.GetHashCode(options.PropertyNamingPolicy),
            RuntimeHelpers.GetHashCode(resolver),
            options.MaxDepth);
        lock (ByValue)
        {
            if (!ByValue.TryGetValue(hash, out List<WeakReference<JsonSnapshot>>? equals))
            {
                ByValue.Add(hash, equals = []);
            }

            foreach (WeakReference<JsonSnapshot> weak in equals)
            {
                if (weak.TryGetTarget(out JsonSnapshot? known) && known.Matches(options))
                {
                    known.Keep();
                    return known;
                }
            }

            var snapshot = new JsonSnapshot(options, hash);
            equals.Add(new(snapshot));
            return snapshot;
        }
    }

    private bool HasResolvers(IList<IJsonTypeInfoResolver> chain)
    {
        bool areSame = chain.Count == _resolvers.Length && chain.Count > 0;
        for (int i = 0; areSame && i < _resolvers.Length; i++)
        {
            areSame = chain[i] == _resolvers[i] || Shared(chain[i]) == _resolvers[i];
        }

        return areSame;
    }

    /// <summary>Ties the snapshot to the part that is likeliest to go: one from a plug-in, which must be able to unload, or a converter.</summary>
    private void Keep()
    {
        if (_isKept)
        {
            return;
        }

        _isKept = true;
        object?[] parts = [.. Options.Converters, .. _resolvers, Options.PropertyNamingPolicy, Options.DictionaryKeyPolicy, Options.Encoder, Options.ReferenceHandler];
        if ((Array.Find(parts, static part => part?.GetType().IsCollectible == true) ?? Array.FindLast(parts, static part => part is JsonConverter)) is { } anchor)
        {
            ByPart.AddOrUpdate(anchor, this);
            return;
        }

        Kept.Enqueue(this);
        if (Kept.Count > MostKept)
        {
            Kept.Dequeue()._isKept = false;
        }
    }
}
