using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>A <see cref="Version"/> is written as an object of its properties, and read from that or from its usual form.</summary>
internal sealed class VersionBinding(Binding usual) : Binding
{
    public override Outline Describe(Rules rules, Type type) => new OpaqueOutline(type);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new VersionEncoder<TWriter>();

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new VersionDecoder<TReader>((Decoder<TReader, Version>)usual.CreateDecoder<TReader>(rules));

    private sealed class VersionEncoder<TWriter> : Encoder<TWriter, Version?>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool Write(ref TWriter writer, Version? value)
        {
            if (value is not null)
            {
                return PropertyWriter<TWriter>.Write(ref writer, value);
            }

            writer.WriteNull();
            return true;
        }
    }

    private sealed class VersionDecoder<TReader>(Decoder<TReader, Version> usual) : Decoder<TReader, Version>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool Read(ref TReader reader, ref Version value) => reader.Peek() switch
        {
            TokenKind.Stop => Retry(ref reader, value),
            TokenKind.Object => PropertyDecoder<TReader, Version>.Instance!.Read(ref reader, ref value),
            _ => usual.Read(ref reader, ref value),
        };
    }
}
