using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

internal static class ObjectBindings
{
    /// <summary>Binds a type as an object that follows <see cref="Rules.ContractOf"/>.</summary>
    public static Binding Bind(Type type) => Binding.Create(typeof(ObjectBinding<>), type);
}

internal abstract class ObjectBinding : Binding
{
    public override Outline Describe(Rules rules, Type type) => ModelOutlines.Of(rules, rules.ContractOf(type));
}

internal sealed class ObjectBinding<T> : ObjectBinding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new ObjectEncoder<TWriter, T>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new ObjectDecoder<TReader, T>(rules);
}
