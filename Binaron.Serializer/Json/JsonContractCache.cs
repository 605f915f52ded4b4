using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Json;

/// <summary>
/// Shares rules among equal options. System.Text.Json holds the types that it has seen strongly, so rules live
/// only as long as options or a serializer that use them.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Reflection is used only where System.Text.Json has it switched on.")]
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
internal static class JsonContractCache
{
    private const int Capacity = 32;

    private static readonly ConditionalWeakTable<JsonSerializerOptions, Entry> ByInstance = [];
    private static readonly List<WeakReference<JsonContractRules>> Recent = [];

    public static JsonContractRules Get(JsonSerializerOptions? options)
    {
        options ??= new();
        if (ByInstance.TryGetValue(options, out Entry? entry) && (entry.IsFinal || (!options.IsReadOnly && IsCopy(entry.Rules.JsonOptions, options))))
        {
            return entry.Rules;
        }

        entry = new(options.IsReadOnly, Share(options));
        ByInstance.AddOrUpdate(options, entry);
        return entry.Rules;
    }

    private static JsonContractRules Share(JsonSerializerOptions options)
    {
        lock (Recent)
        {
            Recent.RemoveAll(static weak => !weak.TryGetTarget(out _));
            foreach (WeakReference<JsonContractRules> weak in Recent)
            {
                if (weak.TryGetTarget(out JsonContractRules? known) && IsCopy(known.JsonOptions, options))
                {
                    return known;
                }
            }

            var copy = new JsonSerializerOptions(options) { TypeInfoResolver = JsonTypeInfoResolver.Combine(ResolversOf(options)) };
            copy.MakeReadOnly();
            var rules = new JsonContractRules(copy);
            Recent.RemoveRange(0, Math.Max(0, Recent.Count - Capacity));
            Recent.Add(new(rules));
            return rules;
        }
    }

    private static IJsonTypeInfoResolver[] ResolversOf(JsonSerializerOptions options) =>
        options.TypeInfoResolver is not null ? [.. options.TypeInfoResolverChain.Select(Extend)]
        : JsonSerializer.IsReflectionEnabledByDefault ? [RefGetterResolver.Instance]
        : [];

    private static IJsonTypeInfoResolver Extend(IJsonTypeInfoResolver resolver) =>
        Trimming.IsAbsent && resolver.GetType() == typeof(DefaultJsonTypeInfoResolver) && ((DefaultJsonTypeInfoResolver)resolver).Modifiers.Count == 0 ? RefGetterResolver.Instance : resolver;

    private static bool IsCopy(JsonSerializerOptions copy, JsonSerializerOptions options) =>
        JsonOptionsValue.AreEqual(copy, options) && copy.TypeInfoResolverChain.SequenceEqual(ResolversOf(options));

    /// <summary>It is final if the options could no longer change when it was made.</summary>
    private sealed record Entry(bool IsFinal, JsonContractRules Rules);
}
