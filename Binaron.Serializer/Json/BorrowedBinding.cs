using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Json;

/// <summary>Leaves a type, and all that is inside it, to other rules.</summary>
internal sealed class BorrowedBinding(Rules lender, Type type) : Binding
{
    public override Outline Describe(Rules rules, Type bound) => Outline.As(lender, type);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => lender.Encoder<TWriter>(type);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => lender.Decoder<TReader>(type);
}
