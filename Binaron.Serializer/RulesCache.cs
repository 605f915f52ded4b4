using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Json;

namespace Binaron.Serializer;

/// <summary>
/// Lets serializers with equal keys share their rules. A key with JSON options is kept with those, one that names a
/// plug-in's type with that type, and any other for good: it holds nothing but types.
/// </summary>
internal sealed class RulesCache : IDisposable
{
    private const int MostWithOtherOptions = 64;

    private static readonly RulesCache Lasting = new();
    private static ConditionalWeakTable<Type, RulesCache>? s_ofPlugIns;

    private readonly Dictionary<RulesKey, Rules> _rules = [];

    /// <summary>The rules of most programs, which are found without a lookup.</summary>
    private static Rules Plain { get; } = Create(BinaronSerializer.Default, new RulesKey(BinaronSerializer.Default, RuleSet.Binaron));

    public static Rules For(BinaronSerializer serializer, RuleSet ruleSet, bool guardsIgnoredMembers = false)
    {
        if (ReferenceEquals(serializer, BinaronSerializer.Default) && ruleSet == RuleSet.Binaron)
        {
            return Plain;
        }

        var key = new RulesKey(serializer, ruleSet) { GuardsIgnoredMembers = guardsIgnoredMembers };
        if (key == Plain.Key)
        {
            return Plain;
        }

        RulesCache cache = key.CollectibleType is { } type
            ? LazyInitializer.EnsureInitialized(ref s_ofPlugIns, static () => []).GetValue(type, static _ => new())
            : Of(key.Adapter, serializer.Json);
        lock (cache._rules)
        {
            if (cache._rules.TryGetValue(key, out Rules? rules))
            {
                return rules;
            }

            // An adapter or a plug-in outlives JSON options that are made for each call. A serializer that lasts keeps its own rules.
            if (cache._rules.Count >= MostWithOtherOptions && serializer.Json is { } json && cache != json.Built)
            {
                cache._rules.Clear();
            }

            return cache._rules[key] = Create(serializer, key);
        }
    }

    public void Dispose()
    {
        foreach (Rules rules in _rules.Values)
        {
            rules.Clear();
        }
    }

    private static RulesCache Of(SerializerAdapter? adapter, JsonSnapshot? json)
    {
        if (adapter is not null)
        {
            return (RulesCache)(adapter.Built ??= new RulesCache());
        }

        return json is null ? Lasting : (RulesCache)(json.Built ??= new RulesCache());
    }

    private static Rules Create(BinaronSerializer serializer, RulesKey key)
    {
        var surrogates = new SurrogateSet(serializer.SurrogateList, key.RuleSet);
        return key.RuleSet switch
        {
            RuleSet.SystemTextJson => new JsonContractRules(key, surrogates),
            RuleSet.WebClient => new WebClientRules(key, surrogates),
            RuleSet.Binaron4 => new Binaron4Rules(key, surrogates, key.GuardsIgnoredMembers ? serializer.Rules : null),
            _ => new BinaronRules(key, surrogates),
        };
    }
}
