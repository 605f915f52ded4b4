using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>
/// A scalar key of the same type as values that have a converter. It is written as usual. Release 5.0 stored such keys
/// through the converter, which therefore reads a key that is not in the usual form.
/// </summary>
internal sealed class UnconvertedKeyBinding<T>(Rules usual, JsonTypeInfo<T> info) : Binding
{
    public override Outline Describe(Rules rules, Type type) => Outline.As(usual, type);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => usual.Encoder<TWriter, T>();

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        usual.Decoder<TReader, T>() is { AllowsShortcut: false } own ? own : new KeyDecoder<TReader>(new(info));

    private sealed class KeyDecoder<TReader>(BridgeDecoder<TReader, T> converter) : Decoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        private readonly ScalarKind _kind = ScalarKinds.Of(typeof(T));

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind token = reader.Peek();
            if (token != TokenKind.Scalar)
            {
                return token is TokenKind.Null or TokenKind.Stop ? ReadOther(ref reader, token, ref value) : converter.Read(ref reader, ref value);
            }

            long offset = reader.Offset;
            if (!reader.ReadScalar(out Scalar scalar))
            {
                return Retry(ref reader, value);
            }

            return ((TReader.IsText || scalar.Kind == _kind) && ScalarFit.TryConvert(scalar, reader.Context.Options, out value))
                || converter.Convert(reader.Context, scalar, offset, ref value);
        }

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key) =>
            ScalarFit.TryConvert(name, context.Options, out key) || converter.TryReadKey(context, name, out key);
    }
}
