using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Json;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer;

/// <summary>Finds the rules for a call. Only what shapes a contract is in the key, and it is compared by value.</summary>
internal static class RulesCache
{
    private const int Capacity = 32;

    private static Entry[] s_entries = [];

    public static Rules Default { get; } = new BinaronRules(null, null);

    /// <summary>Null stands for <see cref="Default"/>.</summary>
    public static Rules? For(SerializerOptions? options, bool isVersion4) =>
        options is { UsesJsonContract: true } ? JsonContractRules.For(options.JsonOptions)
        : For(options?.JsonOptions, options is { HasSurrogates: true } ? options.Surrogates : null, isVersion4);

    /// <inheritdoc cref="For(SerializerOptions, bool)"/>
    public static Rules? For(DeserializerOptions? options, bool isVersion4) =>
        options is { UsesJsonContract: true } ? JsonContractRules.For(options.JsonOptions)
        : For(options?.JsonOptions, options is { HasSurrogates: true } ? options.Surrogates : null, isVersion4);

    private static Rules? For(JsonSerializerOptions? json, List<Surrogate>? surrogates, bool isVersion4) =>
        json is not null ? ForJson(json, surrogates, isVersion4 && !WebNaming.Governs(json))
        : surrogates is not null || isVersion4 ? Find(null, surrogates, isVersion4).Rules
        : null;

    private static Rules ForJson(JsonSerializerOptions json, List<Surrogate>? surrogates, bool isVersion4)
    {
        if (isVersion4 || !json.IsReadOnly)
        {
            return Find(isVersion4 && json.Converters.Count == 0 ? null : json, surrogates, isVersion4).Rules;
        }

        if (!Seen.ByInstance.TryGetValue(json, out Content? content) || !content.Matches(surrogates))
        {
            Seen.ByInstance.AddOrUpdate(json, content = Find(json, surrogates, isVersion4: false));
        }

        return content.Rules;
    }

    private static Content Find(JsonSerializerOptions? json, List<Surrogate>? surrogates, bool isVersion4)
    {
        Entry[] entries = s_entries;
        foreach (Entry entry in entries)
        {
            if (entry.IsVersion4 == isVersion4 && entry.Content is { } content && content.Matches(surrogates) && content.Matches(json))
            {
                return content;
            }
        }

        // Two threads may each add an entry and one be lost, which costs only building it again.
        Content created = Create(json, surrogates ?? [], isVersion4);
        s_entries = [new Entry(created, isVersion4), .. entries.Where(static entry => entry.Content is not null).Take(Capacity - 1)];
        return created;
    }

    private static Content Create(JsonSerializerOptions? json, List<Surrogate> surrogates, bool isVersion4)
    {
        Dictionary<Type, Binding> bindings = [];
        for (int i = 0; i < surrogates.Count; i++)
        {
            bindings.TryAdd(surrogates[i].Type, SurrogateBindings.FromOptions(surrogates[i], i));
        }

        JsonSerializerOptions? copy = json is null ? null : new(json);
        Rules rules = isVersion4 ? new Binaron4Rules(copy, bindings) : new BinaronRules(copy, bindings);
        return new Content(rules, copy, json?.TypeInfoResolver, [.. surrogates.Select(static surrogate => surrogate.GetType())]);
    }

    /// <summary>What was last found for options that can no longer change. Apart, so that only a call with such options creates it.</summary>
    private static class Seen
    {
        public static readonly ConditionalWeakTable<JsonSerializerOptions, Content> ByInstance = [];
    }

    /// <summary>It holds its content weakly if that comes from a plug-in, which must be able to unload.</summary>
    private sealed class Entry(Content content, bool isVersion4)
    {
        private readonly object _content = content.IsCollectible ? new WeakReference(content) : content;

        public bool IsVersion4 { get; } = isVersion4;

        public Content? Content => _content as Content ?? (Content?)((WeakReference)_content).Target;
    }

    private sealed record Content(Rules Rules, JsonSerializerOptions? Json, object? Resolver, Type[] Surrogates)
    {
        public bool IsCollectible =>
            Array.Exists(Surrogates, static type => type.IsCollectible)
            || (Json is not null && Array.Exists<object?>(
                [.. Json.Converters, .. Json.TypeInfoResolverChain, WebNaming.Unwrap(Json.PropertyNamingPolicy), Json.DictionaryKeyPolicy, Json.Encoder],
                static part => part?.GetType().IsCollectible == true));

        public bool Matches(JsonSerializerOptions? json) =>
            json is null || Json is null ? json == Json : json.TypeInfoResolver == Resolver && JsonOptionsValue.AreEqual(json, Json);

        public bool Matches(List<Surrogate>? surrogates)
        {
            bool matches = Surrogates.Length == (surrogates?.Count ?? 0);
            for (int i = 0; matches && i < Surrogates.Length; i++)
            {
                matches = Surrogates[i] == surrogates![i].GetType();
            }

            return matches;
        }
    }
}
