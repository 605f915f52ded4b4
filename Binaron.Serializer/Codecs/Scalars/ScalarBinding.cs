using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>A scalar value type, or an enum, which travels as its underlying integer.</summary>
internal abstract class ScalarBinding : Binding
{
    public override Outline Describe(Rules rules, Type type) => type.IsEnum ? new EnumOutline() : new ScalarOutline(ScalarKinds.Of(type));
}

/// <inheritdoc cref="ScalarBinding"/>
internal sealed class ScalarBinding<T> : ScalarBinding
    where T : struct
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new ScalarEncoder<TWriter>();

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new ScalarDecoder<TReader>();

    private sealed class ScalarEncoder<TWriter> : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly ScalarKind _kind = ScalarKinds.Of(typeof(T));

        public override bool Write(ref TWriter writer, T value) => writer.TryWrite(value) || WriteSlowly(ref writer, value);

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool WriteSlowly(ref TWriter writer, T value) => writer.WriteScalar(Scalar.From(_kind, value), ScalarStyle.Plain);
    }

    private sealed class ScalarDecoder<TReader> : FittingDecoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool Read(ref TReader reader, ref T value) => reader.TryRead(out value) || base.Read(ref reader, ref value);
    }
}

internal sealed class StringBinding : Binding
{
    public override Outline Describe(Rules rules, Type type) => new ScalarOutline(ScalarKind.String);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new StringEncoder<TWriter>();

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new StringDecoder<TReader>();

    private sealed class StringEncoder<TWriter> : Encoder<TWriter, string?>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool Write(ref TWriter writer, string? value)
        {
            if (value is not null)
            {
                return writer.WriteString(value);
            }

            writer.WriteNull();
            return true;
        }
    }

    private sealed class StringDecoder<TReader> : FittingDecoder<TReader, string?>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool Read(ref TReader reader, ref string? value) =>
            (value = reader.TryReadString()) is not null || reader.TryReadNull() || base.Read(ref reader, ref value);
    }
}

/// <summary>The path that every scalar takes when the reader declines its fast one.</summary>
internal abstract class FittingDecoder<TReader, T> : ConvertingDecoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Converts a scalar that has been consumed. In a binary format, a Boolean is text only where it is a name.</summary>
    public static bool Fit(ReadContext context, scoped in Scalar scalar, long offset, ref T value) =>
        ((TReader.IsText || typeof(T) != typeof(bool) || scalar.Kind != ScalarKind.String) && ScalarFit.TryConvert(scalar, context.Options, out value))
        || context.Mismatch(ScalarFit.Explain(scalar, typeof(T), context.Options), offset);

    protected sealed override bool Convert(ReadContext context, scoped in Scalar scalar, long offset, ref T value) => Fit(context, scalar, offset, ref value);
}
