using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>A number that JSON has in quotes. The binary formats keep it a number.</summary>
internal abstract class QuotedNumberBinding : Binding
{
    public static bool IsNumber(Type type) => !type.IsEnum && ScalarKinds.Of(type) is >= ScalarKind.SByte and <= ScalarKind.Decimal or ScalarKind.BigInteger;

    public static Binding Of(Type type) => Create(typeof(QuotedNumberBinding<>), type);

    public override Outline Describe(Rules rules, Type type) => new ScalarOutline(ScalarKinds.Of(type), IsQuoted: true);
}

internal sealed class QuotedNumberBinding<T> : QuotedNumberBinding
{
    private readonly Binding _plain = ScalarBindings.TryBind(typeof(T))!;

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => TWriter.IsText ? new QuotingEncoder<TWriter>() : _plain.CreateEncoder<TWriter>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => _plain.CreateDecoder<TReader>(rules);

    private sealed class QuotingEncoder<TWriter> : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly ScalarKind _kind = ScalarKinds.Of(typeof(T));

        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value) => writer.WriteScalar(Scalar.From(_kind, value), ScalarStyle.Quoted);

        public bool WriteKey(ref TWriter writer, T key) => writer.WriteScalar(Scalar.From(_kind, key), ScalarStyle.Key);
    }
}
