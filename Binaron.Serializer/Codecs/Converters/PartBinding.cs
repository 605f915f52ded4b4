using System.Diagnostics.CodeAnalysis;
using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Binds a nullable or a collection as usual, except that what it holds has a binding of its own.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
internal sealed class PartBinding(Type whole, Type part, Binding binding, Binding? usual = null) : Binding
{
    /// <summary>Kept, so that a walk can tell that it has been here.</summary>
    private Rules? _described;

    /// <summary>The type inside a nullable, a collection or a dictionary's values, or a nullable in those; otherwise the type itself.</summary>
    public static Type PartOf(Type type)
    {
        Type? item = type.IsArray ? type.GetElementType()
            : type == typeof(string) ? null
            : ((Type[])[type, .. type.GetInterfaces()]).FirstOrDefault(static i => Is(i, typeof(IEnumerable<>)))?.GenericTypeArguments[0];
        item = item is null ? type : Is(item, typeof(KeyValuePair<,>)) ? item.GenericTypeArguments[1] : item;
        return Nullable.GetUnderlyingType(item) ?? item;
    }

    /// <summary>Where the result is the rules' own binding of the whole, <paramref name="usual"/> is the one that it stands in for.</summary>
    public static Binding Of(Type whole, Type part, Binding binding, Binding? usual = null) => whole == part ? binding : new PartBinding(whole, part, binding, usual);

    public override Outline Describe(Rules rules, Type type) => Outline.As(_described ??= new PartRules(rules, part, binding), whole, usual);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) =>
        usual?.CreateEncoder<TWriter>(new PartRules(rules, part, binding)) ?? new PartRules(rules, part, binding).Encoder<TWriter>(whole);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        usual?.CreateDecoder<TReader>(new PartRules(rules, part, binding)) ?? new PartRules(rules, part, binding).Decoder<TReader>(whole);

    private static bool Is(Type type, Type definition) => type.IsGenericType && type.GetGenericTypeDefinition() == definition;

    /// <summary>The key of a map that travels as pairs.</summary>
    private sealed class PairKeyBinding(Rules forKeys, Type type) : Binding
    {
        public override Outline Describe(Rules rules, Type bound) => Outline.As(forKeys, type);

        public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => forKeys.Encoder<TWriter>(type);

        public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => forKeys.Decoder<TReader>(type);
    }

    private sealed class OuterBinding(Rules outer, Binding binding) : Binding
    {
        public override Outline Describe(Rules rules, Type type) => binding.Describe(outer, type);

        public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => binding.CreateEncoder<TWriter>(outer);

        public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => binding.CreateDecoder<TReader>(outer);
    }

    private sealed class PartRules(Rules outer, Type part, Binding binding) : Rules(outer.Key)
    {
        public override JsonSerializerOptions? JsonOptions => outer.JsonOptions;

        public override JavaScriptEncoder? NameEncoder => outer.NameEncoder;

        public override bool IdentifiesDeclaredBaseOnly => outer.IdentifiesDeclaredBaseOnly;

        /// <summary>A key that is a scalar travels as itself. Any other type may have no form but its converter's.</summary>
        public override Rules ForKeys => field ??= binding switch
        {
            _ when FollowsJsonContract => outer.ForKeys,
            _ when ScalarKinds.Of(part) == ScalarKind.None => this,
            BridgeBinding converter => new PartRules(outer.ForKeys, part, converter.AsKey(outer.ForKeys)),
            _ => outer.ForKeys,
        };

        /// <summary>A conversion to the same type does not apply to its own result.</summary>
        private Binding Own => binding is Surrogates.SurrogateBinding conversion && conversion.SurrogateType == part ? new OuterBinding(outer, binding) : binding;

        public override Binding? BindMember(MemberContract member, Type type) =>
            member.Model.Info is { Name: "Key", DeclaringType: { } owner } && Is(owner, typeof(KeyValuePair<,>)) && !FollowsJsonContract
                ? new PairKeyBinding(ForKeys, type)
                : outer.BindMember(member, type);

        protected override Binding Bind(Type type) => type == part ? Own : outer.BindingOf(type);

        protected override ObjectContract CreateContract(Type type) => outer.ContractOf(type);
    }
}
