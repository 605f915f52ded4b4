using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Json;

/// <summary>
/// A scalar without best fit in JSON. The reader's fast paths take only what System.Text.Json would, and that
/// library judges whatever they decline.
/// </summary>
internal abstract class StrictScalarBinding : Binding
{
    protected JsonTypeInfo Info { get; private set; } = null!;

    protected JsonNumberHandling Handling { get; private set; }

    public static Binding Of(JsonTypeInfo info, JsonNumberHandling handling)
    {
        var binding = (StrictScalarBinding)Create(typeof(StrictScalarBinding<>), info.Type);
        binding.Info = info;
        binding.Handling = QuotedNumberBinding.IsNumber(info.Type) ? handling : JsonNumberHandling.Strict;
        return binding;
    }

    /// <summary>Binds an enum as a map's key. It is created here because generated code keeps this class for every enum.</summary>
    public static Binding OfKey(JsonTypeInfo info, Binding usual) => ((StrictScalarBinding)Of(info, JsonNumberHandling.Strict)).AsKey(usual);

    protected abstract Binding AsKey(Binding usual);

    public override Outline Describe(Rules rules, Type type) =>
        type.IsEnum ? new EnumOutline() : new ScalarOutline(ScalarKinds.Of(type), IsQuoted: (Handling & JsonNumberHandling.WriteAsString) != 0);
}

internal sealed class StrictScalarBinding<T> : StrictScalarBinding
{
    private readonly Binding _plain = ScalarBindings.TryBind(typeof(T))!;

    /// <summary>Whether a number may come as a string, which only the serializer can tell its converter.</summary>
    private bool ReadsText => Handling != JsonNumberHandling.Strict;

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules)
    {
        if ((Handling & JsonNumberHandling.WriteAsString) != 0)
        {
            return TWriter.IsPositional ? new TextEncoder<TWriter>() : new QuotedNumberBinding<T>().CreateEncoder<TWriter>(rules);
        }

        // The writer goes by the options when it meets a number that is not finite.
        return TWriter.IsText && Handling != Info.Options.NumberHandling && ScalarKinds.Of(typeof(T)) is >= ScalarKind.Half and <= ScalarKind.Double
            ? Bridge().CreateEncoder<TWriter>(rules)
            : _plain.CreateEncoder<TWriter>(rules);
    }

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        TReader.IsText ? new StrictDecoder<TReader>(this, rules) : _plain.CreateDecoder<TReader>(rules);

    protected override Binding AsKey(Binding usual) => typeof(T).IsEnum ? new EnumKeyBinding<T>((JsonTypeInfo<T>)Info, usual) : usual;

    private T? Parse(ReadOnlySpan<byte> json)
    {
        var reader = new Utf8JsonReader(json);
        reader.Read();
        return ((JsonConverter<T>)Info.Converter).Read(ref reader, typeof(T), Info.Options);
    }

    private BridgeBinding Bridge() => BridgeBinding.Of(typeof(T), Info.Converter, Info.Options, QuotedNumberBinding.IsNumber(typeof(T)) ? Handling : null);

    /// <summary>An app quotes a number for the sake of clients such as JavaScript, which must then get text from version 5 too.</summary>
    private sealed class TextEncoder<TWriter> : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly ScalarKind _kind = ScalarKinds.Of(typeof(T));

        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value) => writer.WriteString(ScalarText.ToText(Scalar.From(_kind, value)));
    }

    private sealed class StrictDecoder<TReader>(StrictScalarBinding<T> binding, Rules rules) : Decoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        private JsonTextDecoder<TReader, T> Direct => field ??= new(binding.Parse, default);

        private Decoder<TReader, T> Judge => field ??= (Decoder<TReader, T>)binding.Bridge().CreateDecoder<TReader>(rules);

        public override bool Read(ref TReader reader, ref T value) => TryRead(ref reader, ref value) || ReadSlowly(ref reader, ref value);

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key)
        {
            // The commonest keys, in plain digits, need no second opinion.
            if ((typeof(T) == typeof(int) || typeof(T) == typeof(long)) && name.Chars is [.., not '\0']
                && int.TryParse(name.Chars, NumberStyles.None, CultureInfo.InvariantCulture, out int number))
            {
                key = typeof(T) == typeof(int) ? (T)(object)number : (T)(object)(long)number;
                return true;
            }

            return ((IKeyDecoder<T>)Judge).TryReadKey(context, name, out key);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool TryRead(ref TReader reader, ref T value) =>
            typeof(T).IsValueType ? reader.TryRead(out value) : (Unsafe.As<T, string?>(ref value) = reader.TryReadString()) is not null || reader.TryReadNull();

        /// <summary>The peek moves past white space, which may be all that the fast path declined.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool ReadSlowly(ref TReader reader, ref T value) =>
            reader.Peek() == TokenKind.Stop ? Retry(ref reader, value) : TryRead(ref reader, ref value) || (binding.ReadsText ? Judge : Direct).Read(ref reader, ref value);
    }
}
