using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Null, or whatever the underlying type travels as.</summary>
internal sealed class NullableBinding<T> : Binding
    where T : struct
{
    public override Outline Describe(Rules rules, Type type) => Outline.As(rules, typeof(T)) with { HasNull = true };

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new NullableEncoder<TWriter>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new NullableDecoder<TReader>(rules);

    private sealed class NullableEncoder<TWriter>(Rules rules) : Encoder<TWriter, T?>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => Inner.AllowsShortcut;

        private Encoder<TWriter, T> Inner => field ??= rules.Encoder<TWriter, T>();

        public override bool Write(ref TWriter writer, T? value)
        {
            if (value.HasValue)
            {
                return Inner.Write(ref writer, value.GetValueOrDefault());
            }

            writer.WriteNull();
            return true;
        }
    }

    private sealed class NullableDecoder<TReader>(Rules rules) : Decoder<TReader, T?>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => Inner.AllowsShortcut;

        private Decoder<TReader, T> Inner => field ??= rules.Decoder<TReader, T>();

        public override bool Read(ref TReader reader, ref T? value)
        {
            if (reader.TryReadNull())
            {
                value = null;
                return true;
            }

            TokenKind kind = reader.Peek();
            if (kind is TokenKind.Null or TokenKind.Stop)
            {
                return ReadOther(ref reader, kind, ref value);
            }

            if (TReader.IsText && kind == TokenKind.Scalar && Inner is FittingDecoder<TReader, T>)
            {
                return ReadScalar(ref reader, ref value);
            }

            // A deferred result is boxed, and a boxed T is a boxed T? too, so it needs no continuation here.
            T inner = default;
            if (!Inner.Read(ref reader, ref inner))
            {
                return false;
            }

            value = inner;
            return true;
        }

        /// <summary>Forms and Json.NET give an empty string for no value, and it is no scalar's text.</summary>
        private bool ReadScalar(ref TReader reader, ref T? value)
        {
            long offset = reader.Offset;
            if (reader.TryRead(out T inner))
            {
                value = inner;
                return true;
            }

            if (!reader.ReadScalar(out Scalar scalar))
            {
                return Retry(ref reader, null);
            }

            bool isEmpty = scalar is { Kind: ScalarKind.String, Chars.IsEmpty: true };
            bool fits = isEmpty || FittingDecoder<TReader, T>.Fit(reader.Context, scalar, offset, ref inner);
            value = isEmpty || !fits ? null : inner;
            return fits;
        }
    }
}
