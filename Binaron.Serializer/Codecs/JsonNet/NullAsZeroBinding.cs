using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>Reads a null as a scalar's default. For a member that starts with that, it is the same as passing over the null, and keeps the lanes.</summary>
internal abstract class NullAsZeroBinding : Binding
{
    protected object Values { get; private set; } = null!;

    /// <summary>Whether <see cref="Over"/> reads a null as this type's default.</summary>
    public static bool Serves(Type type) => HasNull(type) || (Trimming.CanEmit && ScalarKinds.Of(type) != ScalarKind.None);

    public static Decoder<TReader> Over<TReader>(Rules rules, Type type, Decoder<TReader> values)
        where TReader : struct, IWireReader, allows ref struct
    {
        if (HasNull(type))
        {
            return values;
        }

        var binding = (NullAsZeroBinding)Create(typeof(NullAsZeroBinding<>), type);
        binding.Values = values;
        return binding.CreateDecoder<TReader>(rules);
    }

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => throw new System.Diagnostics.UnreachableException();

    private static bool HasNull(Type type) => !type.IsValueType || Nullable.GetUnderlyingType(type) is not null;
}

internal sealed class NullAsZeroBinding<T> : NullAsZeroBinding
{
    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new ZeroDecoder<TReader>((Decoder<TReader, T>)Values);

    private sealed class ZeroDecoder<TReader>(Decoder<TReader, T> values) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => values.AllowsShortcut;

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is not (TokenKind.Null or TokenKind.Stop))
            {
                return values.Read(ref reader, ref value);
            }

            value = default!;
            return (kind == TokenKind.Null && reader.SkipScalar()) || Retry(ref reader, value);
        }
    }
}
