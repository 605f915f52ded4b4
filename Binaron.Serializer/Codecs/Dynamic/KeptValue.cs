using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>
/// Stands for <see cref="object"/> in extension data, and is the binding of that. The value is read untyped, but it will be
/// written back for a reader that knows its type, so the objects in it keep their identifiers. JSON keeps them as members.
/// </summary>
internal sealed class KeptValue : Binding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => rules.Encoder<TWriter>(typeof(object));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules)
    {
        Decoder<TReader> usual = rules.Decoder<TReader>(typeof(object));
        return TReader.IsText || usual is not UntypedDecoder<TReader> ? usual : new PartBinding(typeof(object), typeof(object), new Keeping()).CreateDecoder<TReader>(rules);
    }

    private sealed class Keeping : Binding
    {
        public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new UntypedEncoder<TWriter>(rules);

        public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new KeepingDecoder<TReader>(rules);
    }

    private sealed class KeepingDecoder<TReader>(Rules rules) : Decoder<TReader, object?>
        where TReader : struct, IWireReader, allows ref struct
    {
        private readonly bool _hasFactory = Identifiers.FactoryFor(rules, typeof(object)) >= 0;
        private readonly UntypedDecoder<TReader> _untyped = new(rules);
        private readonly MapDecoder<TReader, object?, string, object?> _members = new(rules, new() { Fill = Maps<string, object?>.Fill }, FillMode.Add);

        public override bool Read(ref TReader reader, ref object? value)
        {
            TokenKind token = reader.Peek();
            object? identifier = null;
            if (token == TokenKind.Stop || (token == TokenKind.Object && !TypeMember.TryReadIdentifier(ref reader, out identifier)))
            {
                return Retry(ref reader, null);
            }

            if (identifier is null || _hasFactory)
            {
                return _untyped.Read(ref reader, ref value);
            }

            value = new WideObject { KeptIdentifier = identifier };
            return _members.Read(ref reader, ref value);
        }
    }
}
