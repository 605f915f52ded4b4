using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer;

/// <summary>
/// The state of an options object: a serializer, and the lists and JSON options that the user can change behind its back.
/// Threads that share unchanged options may each make the serializer anew, and any of theirs will do.
/// </summary>
internal struct LiveSettings()
{
    private List<Surrogate>? _surrogates;
    private List<ICustomObjectIdentifierProvider>? _providers;
    private List<ICustomObjectFactory>? _factories;
    private JsonSerializerOptions? _json;

    /// <summary>Whether the JSON options could no longer change when they were last found in the serializer.</summary>
    private volatile bool _isJsonSettled = true;

    /// <summary>Its lists and JSON options may be out of date.</summary>
    public BinaronSerializer Plain { get; set; } = BinaronSerializer.Default;

    public List<Surrogate> Surrogates { get => _surrogates ??= []; set => _surrogates = value ?? []; }

    public List<ICustomObjectIdentifierProvider> Providers { get => _providers ??= []; set => _providers = value ?? []; }

    public List<ICustomObjectFactory> Factories { get => _factories ??= []; set => _factories = value ?? []; }

    public JsonSerializerOptions? Json { readonly get => _json; set => (_json, _isJsonSettled) = (value, false); }

    public BinaronSerializer Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => _isJsonSettled && _surrogates is null && _providers is null && _factories is null ? Plain : Refresh();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool AreSame<T>(List<T> list, ReadOnlySpan<T> copy)
        where T : class
    {
        ReadOnlySpan<T> items = CollectionsMarshal.AsSpan(list);
        bool areSame = items.Length == copy.Length;
        for (int i = 0; areSame && i < items.Length; i++)
        {
            areSame = items[i] == copy[i];
        }

        return areSame;
    }

    private BinaronSerializer Refresh()
    {
        bool wasSettled = _isJsonSettled;
        bool isSettled = wasSettled || _json is not { IsReadOnly: false };
        BinaronSerializer serializer = Plain;
        bool hasJson = wasSettled || (_json is null ? serializer.Json is null : serializer.Json?.Matches(_json) == true);
        bool hasLists = (_surrogates is null || AreSame(_surrogates, serializer.SurrogateList))
            && (_providers is null || AreSame(_providers, serializer.Providers))
            && (_factories is null || AreSame(_factories, serializer.Factories));
        if (!hasJson || !hasLists)
        {
            Plain = serializer = Renewed(serializer);
        }

        if (isSettled && !wasSettled)
        {
            _isJsonSettled = true;
        }

        return serializer;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private readonly BinaronSerializer Renewed(BinaronSerializer serializer) => serializer with
    {
        JsonOptions = _json,
        Surrogates = (IReadOnlyList<Surrogate>?)_surrogates ?? [],
        CustomObjectIdentifierProviders = (IReadOnlyList<ICustomObjectIdentifierProvider>?)_providers ?? [],
        CustomObjectFactories = (IReadOnlyList<ICustomObjectFactory>?)_factories ?? [],
    };
}
