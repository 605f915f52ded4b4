using System.Text.Encodings.Web;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Dynamic;
using Binaron.Serializer.Codecs.FSharp;
using Binaron.Serializer.Codecs.JsonNet;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Codecs.Unions;
using Binaron.Serializer.Codecs.Values;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs;

/// <summary>How types travel under <c>BinaronConvert</c>: the first case that applies wins.</summary>
/// <param name="key">What shapes the rules.</param>
/// <param name="surrogates">Its surrogates.</param>
internal class BinaronRules(RulesKey key, SurrogateSet surrogates) : Rules(key, surrogates)
{
    public override JavaScriptEncoder? NameEncoder => JsonOptions?.Encoder;

    public override Rules ForKeys => Key.Adapter is null ? this : field ??= new AdaptedKeyRules(this);

    public override void Clear()
    {
        base.Clear();
        (Key.Adapter is null ? null : ForKeys)?.Clear();
    }

    public override Binding? BindMember(MemberContract member, Type type) =>
        Surrogates!.Find(member, type) ?? (member.Converter is null ? JsonNetBindings.TryBind(this, member, type) : null) ?? ConverterBindings.TryBind(member, type, JsonOptions);

    /// <summary>Whether the user has given the type a surrogate or a converter.</summary>
    public bool IsConverted(Type type) => BindCustom(type) is not (null or QuotedNumberBinding);

    protected override Binding Bind(Type type)
    {
        if (((JsonOptions is null ? null : OptionBindings.TryRefuse(type, JsonOptions)) ?? BindCustom(type)) is { } custom)
        {
            return custom;
        }

        Binding usual = BindBuiltIn(type);
        return (JsonOptions is null ? null : OptionBindings.TryBind(type, JsonOptions, usual)) ?? JsonNetBindings.Bind(this, type, usual);
    }

    protected Binding? BindCustom(Type type) => Surrogates!.Find(type) ?? ConverterBindings.TryBind(type, JsonOptions);

    public static Binding BindBuiltIn(Type type) =>
        ScalarBindings.TryBind(type)
        ?? DynamicBindings.TryBind(type)
        ?? JsonDomBindings.TryBind(type)
        ?? TreeBindings.TryBind(type)
        ?? ValueBindings.TryBind(type)
        ?? Unregistered.TryBind(type)
        ?? FSharpBindings.TryBind(type)
        ?? CaseUnionBinding.TryBind(type)
        ?? CollectionBindings.TryBind(type)
        ?? ObjectBindings.Bind(type);

    protected override ObjectContract CreateContract(Type type) => ContractBuilder.Build(type, JsonOptions, Key.RuleSet, Key.Adapter, keepsJsonMembers: Key.KeepsJsonMembers);
}
