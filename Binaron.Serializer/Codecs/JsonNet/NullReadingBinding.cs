using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>Reads a null through a binding of its own. A surrogate never sees one, yet a library's null may be a node like any other.</summary>
internal abstract class NullReadingBinding : Binding
{
    protected Binding Values { get; private set; } = null!;

    protected Binding Nulls { get; private set; } = null!;

    public static Binding Of(Type type, Binding values, Binding nulls)
    {
        var binding = (NullReadingBinding)Create(typeof(NullReadingBinding<>), type);
        (binding.Values, binding.Nulls) = (values, nulls);
        return binding;
    }

    public override Outline Describe(Rules rules, Type type) => Outline.As(rules, type, Values);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => Values.CreateEncoder<TWriter>(rules);
}

internal sealed class NullReadingBinding<T> : NullReadingBinding
{
    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        new ChoosingDecoder<TReader>((Decoder<TReader, T>)Values.CreateDecoder<TReader>(rules), (Decoder<TReader, T>)Nulls.CreateDecoder<TReader>(rules));

    private sealed class ChoosingDecoder<TReader>(Decoder<TReader, T> values, Decoder<TReader, T> nulls) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Read(ref TReader reader, ref T value) => reader.Peek() switch
        {
            TokenKind.Stop => Retry(ref reader, value),
            TokenKind.Null => nulls.Read(ref reader, ref value),
            _ => values.Read(ref reader, ref value),
        };
    }
}
