using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs;

/// <summary>A binding of its own for each direction, in the binary formats and in JSON.</summary>
internal sealed class SplitBinding(Binding binaryWriting, Binding binaryReading, Binding jsonWriting, Binding jsonReading) : Binding
{
    /// <summary>The one that writes the binary formats.</summary>
    public Binding Writing => binaryWriting;

    public override Outline Describe(Rules rules, Type type) => Outline.As(rules, type, jsonWriting);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => (TWriter.IsText ? jsonWriting : binaryWriting).CreateEncoder<TWriter>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => (TReader.IsText ? jsonReading : binaryReading).CreateDecoder<TReader>(rules);
}

/// <summary>The codecs that certain rules have for a type, whichever rules ask.</summary>
internal sealed class RulesBinding(Rules owner, Type type) : Binding
{
    public override Outline Describe(Rules rules, Type bound) => Outline.As(owner, type);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => owner.Encoder<TWriter>(type);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => owner.Decoder<TReader>(type);
}
