using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Binds a member that has another library's converter as usual, unless only that converter could carry its value.</summary>
internal sealed class ForeignConverterBinding(Type type) : Binding
{
    public override Outline Describe(Rules rules, Type bound) => Outline.As(rules, type, RefusalUnder(rules));

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => RefusalUnder(rules)?.CreateEncoder<TWriter>(rules) ?? rules.Encoder<TWriter>(type);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => RefusalUnder(rules)?.CreateDecoder<TReader>(rules) ?? rules.Decoder<TReader>(type);

    private Binding? RefusalUnder(Rules rules) =>
        !type.IsAbstract && rules.BindingOf(type) is ObjectBinding && OpaqueTypes.IsHollow(rules.ContractOf(type)) ? Refusal.Of(type, OpaqueTypes.ForeignForm) : null;
}
