using System.Text.Json;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>
/// How types travel in version 4, where JSON attributes and options have no say, as in 4.1. A converter has one only
/// for a type whose members carry nothing, which 4.1 lost.
/// </summary>
/// <param name="key">What shapes the rules.</param>
/// <param name="surrogates">Its surrogates.</param>
/// <param name="guarding">The reader's rules for version 5, if a message must not change the members that those ignore.</param>
internal sealed class Binaron4Rules(RulesKey key, SurrogateSet surrogates, Rules? guarding) : BinaronRules(key, surrogates)
{
    private readonly JsonSerializerOptions? _converters = key.JsonOptions is { Converters.Count: > 0 } ? key.JsonOptions : null;

    public override JsonSerializerOptions? JsonOptions => null;

    public override bool IdentifiesDeclaredBaseOnly => true;

    public override bool HasViews => guarding is not null;

    public override ObjectContract CreateView(Type type, Type declared) => Guarded(type, guarding!.CreateView(type, declared));

    public override Binding? BindMember(MemberContract member, Type type) =>
        Surrogates!.Find(member, type) is { } surrogate ? surrogate
        : member.Converter is not null && (NeedsConverter(type) || NeedsConverter(PartBinding.PartOf(type))) ? ConverterBindings.TryBind(member, type, _converters)
        : member.HasForeignConverter ? new ForeignConverterBinding(type)
        : null;

    protected override Binding Bind(Type type) =>
        Surrogates!.Find(type)
        ?? (ConverterBindings.MayBind(type, _converters) && NeedsConverter(type) ? ConverterBindings.TryBind(type, _converters) : null)
        ?? (type == typeof(Version) ? new VersionBinding(BindBuiltIn(type)) : BindBuiltIn(type));

    protected override ObjectContract CreateContract(Type type) => guarding is null ? ContractOf41(type) : Guarded(type, guarding.ContractOf(type));

    private ObjectContract Guarded(Type type, ObjectContract current)
    {
        ObjectContract contract = ContractOf41(type);
        IgnoredMembers.Guard(contract, current, this);
        return contract;
    }

    private static ObjectContract ContractOf41(Type type)
    {
        ObjectContract contract = ContractBuilder.Build(type, null, RuleSet.Binaron4);

        // 4.1 could read a concrete base type without help, so that keeps its bytes. An abstract one needs its identifiers.
        contract.Polymorphism = type.IsAbstract ? contract.Polymorphism : null;
        MemberContract[] ordered = [.. contract.Members.OrderBy(static member => GroupOf(member.Model))];
        contract.Members.Clear();
        contract.Members.AddRange(ordered);
        return contract;
    }

    private static bool NeedsConverter(Type type) => !type.IsAbstract && BindBuiltIn(type) is ObjectBinding && OpaqueTypes.IsHollow(ContractOf41(type));

    /// <summary>4.1 wrote scalar fields, scalar properties, other properties and other fields, in that order.</summary>
    private static int GroupOf(MemberModel member) =>
        ScalarKinds.Of(member.Type).Tag() != Binaron4Tag.Null
            ? member.Field is null ? 1 : 0
            : member.Field is null ? 2 : 3;
}
