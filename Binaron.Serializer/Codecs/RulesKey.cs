using System.Text.Json;

namespace Binaron.Serializer.Codecs;

/// <summary>
/// All that shapes how types travel. It names the types that hooks apply to and never a hook itself, so serializers whose
/// hooks are made anew for each call share their codecs.
/// </summary>
internal sealed record RulesKey
{
    public RulesKey(BinaronSerializer serializer, RuleSet ruleSet)
    {
        RuleSet = ruleSet;
        JsonOptions = serializer.JsonOptions;
        Adapter = ruleSet is RuleSet.Binaron or RuleSet.WebClient ? serializer.Adapter : null;
        KeepsJsonMembers = ruleSet == RuleSet.Binaron && serializer.KeepJsonMembers;
        SkipsNulls = serializer.SkipNullValues;
        HasActivator = serializer.ObjectActivator is not null;
        DerivedObjects = serializer.DerivedObjects;
        PreservesReferences = serializer.PreserveReferences;
        PacksStructs = serializer.PackStructs;
        Surrogates = TypeList.Of(serializer.SurrogateList, static surrogate => surrogate.GetType());
        SurrogateTypes = TypeList.Of(serializer.SurrogateList, static surrogate => surrogate.Type);
        ProviderBases = TypeList.Of(serializer.Providers, static provider => provider.BaseType);
        FactoryBases = TypeList.Of(serializer.Factories, static factory => factory.BaseType);
    }

    public RuleSet RuleSet { get; init; }

    /// <summary>Those of a <see cref="JsonSnapshot"/>, so equal options are the same instance.</summary>
    public JsonSerializerOptions? JsonOptions { get; init; }

    /// <summary>The one hook that is itself in the key, since it makes the bindings. Such rules live as long as it does.</summary>
    public SerializerAdapter? Adapter { get; }

    public DerivedObjectHandling DerivedObjects { get; }

    public bool KeepsJsonMembers { get; }

    public bool SkipsNulls { get; }

    public bool HasActivator { get; }

    public bool PreservesReferences { get; }

    /// <summary>For <see cref="RuleSet.Binaron4"/>: whether a message is kept from changing the members that version 5 ignores.</summary>
    public bool GuardsIgnoredMembers { get; init; }

    public bool PacksStructs { get; }

    public TypeList Surrogates { get; }

    public TypeList SurrogateTypes { get; }

    public TypeList ProviderBases { get; }

    public TypeList FactoryBases { get; }

    /// <summary>A type that belongs to a plug-in, which the rules must not outlive.</summary>
    public Type? CollectibleType => Surrogates.Collectible ?? SurrogateTypes.Collectible ?? ProviderBases.Collectible ?? FactoryBases.Collectible;
}

/// <summary>Types in the order of a serializer's hooks, compared one by one.</summary>
internal readonly record struct TypeList(Type[] Types)
{
    public Type? Collectible => Array.Find(Types, static type => type.IsCollectible);

    public static TypeList Of<T>(ReadOnlySpan<T> hooks, Func<T, Type> typeOf)
    {
        Type[] types = hooks.IsEmpty ? [] : new Type[hooks.Length];
        for (int i = 0; i < types.Length; i++)
        {
            types[i] = typeOf(hooks[i]);
        }

        return new(types);
    }

    public bool Equals(TypeList other) => Types.AsSpan().SequenceEqual(other.Types);

    public override int GetHashCode() => Types.Length == 0 ? 0 : HashCode.Combine(Types.Length, Types[0], Types[^1]);
}
