using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>The decoder of a type that travels as one scalar, of whichever kind the message has.</summary>
internal abstract class ConvertingDecoder<TReader, T> : Decoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public override bool Read(ref TReader reader, ref T value)
    {
        TokenKind kind = reader.Peek();
        if (kind != TokenKind.Scalar)
        {
            return ReadOther(ref reader, kind, ref value);
        }

        long offset = reader.Offset;
        return reader.ReadScalar(out Scalar scalar) ? Convert(reader.Context, scalar, offset, ref value) : Retry(ref reader, default!);
    }

    /// <summary>Takes a scalar that has been consumed, or reports a mismatch at its <paramref name="offset"/>.</summary>
    protected abstract bool Convert(ReadContext context, scoped in Scalar scalar, long offset, ref T value);
}
