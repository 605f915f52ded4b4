namespace Binaron.Serializer.Engine;

/// <summary>Lets the decoder of a type that is known only at run time read, into <paramref name="target"/> if there is one.</summary>
internal sealed class BoxedDecoder<TReader>(Decoder<TReader> decoder, object? target) : Decoder<TReader, object?>
    where TReader : struct, IWireReader, allows ref struct
{
    public override bool Read(ref TReader reader, ref object? value)
    {
        value = target ?? value;
        return decoder.ReadBoxed(ref reader, ref value);
    }
}
