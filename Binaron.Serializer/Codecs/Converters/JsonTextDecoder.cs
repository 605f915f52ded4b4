using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Makes a value from JSON text.</summary>
internal delegate T? JsonParser<out T>(ReadOnlySpan<byte> json);

/// <summary>Hands one whole value of any format to a parser, as JSON text.</summary>
internal class JsonTextDecoder<TReader, T>(JsonParser<T> parse, JsonGuide guide) : Decoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    public override bool AllowsShortcut => false;

    public override bool Read(ref TReader reader, ref T value)
    {
        if (reader.Peek() == TokenKind.Stop)
        {
            return Retry(ref reader, value);
        }

        long offset = reader.Offset;
        if (TReader.IsText)
        {
            return reader.ReadJson(out ReadOnlySpan<byte> json) ? Parse(reader.Context, json, offset, ref value) : Retry(ref reader, value);
        }

        JsonScratch scratch = JsonScratch.Rent();
        return JsonTranscriber<TReader>.Read(ref reader, scratch.Buffer, guide) ? Parse(reader.Context, scratch, offset, ref value) : Defer(reader.Context, scratch, offset);
    }

    /// <summary>Converts a scalar that the caller has consumed.</summary>
    public bool Parse(ReadContext context, scoped in Scalar scalar, long offset, ref T value)
    {
        JsonScratch scratch = JsonScratch.Rent();
        JsonTokens.Append(scratch.Buffer, scalar);
        return Parse(context, scratch, offset, ref value);
    }

    private bool Parse(ReadContext context, JsonScratch scratch, long offset, ref T value)
    {
        using (scratch)
        {
            return Parse(context, scratch.Text, offset, ref value);
        }
    }

    private bool Parse(ReadContext context, ReadOnlySpan<byte> json, long offset, ref T value)
    {
        try
        {
            value = parse(json)!;
            return true;
        }
        catch (Exception e) when (JsonErrors.Own(e) != e)
        {
            context.Mismatch($"The value cannot be read as {Faults.Name(typeof(T))}: {JsonErrors.Reason(e)}", offset, e);
            return JsonErrors.NotePath<TReader>(context, e);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Defer(ReadContext context, JsonScratch scratch, long offset) =>
        context.Defer(default, (ref TReader reader, ref T value) => Parse(reader.Context, scratch, offset, ref value), scratch);
}
