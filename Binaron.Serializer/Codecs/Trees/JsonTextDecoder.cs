using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Makes a value from JSON text.</summary>
internal delegate T? JsonParser<out T>(ReadOnlySpan<byte> json);

/// <summary>Hands one whole value of any format to a parser, as JSON text.</summary>
internal class JsonTextDecoder<TReader, T>(JsonParser<T> parse, JsonGuide guide) : Decoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    public override bool AllowsShortcut => false;

    public override bool Read(ref TReader reader, ref T value)
    {
        TokenKind kind = reader.Peek();
        if (kind == TokenKind.Stop)
        {
            return Retry(ref reader, value);
        }

        long offset = reader.Offset;
        if (TReader.IsText)
        {
            return reader.ReadJson(out ReadOnlySpan<byte> json) ? Parse(reader.Context, json, offset, ref value) : Retry(ref reader, value);
        }

        if (kind != TokenKind.Scalar)
        {
            return Transcribe(ref reader, offset, ref value);
        }

        ReadOnlySpan<byte> text = reader.PeekText(JsonTokens.Room - 2);
        if (!text.IsEmpty && JsonUnescaper.CountPlain(ref MemoryMarshal.GetReference(text), text.Length) == text.Length)
        {
            reader.SkipText(text.Length);
            return ParseQuoted(reader.Context, text, offset, ref value);
        }

        return reader.ReadScalar(out Scalar scalar) ? Convert(reader.Context, scalar, offset, ref value) : Retry(ref reader, value);
    }

    /// <summary>Converts a scalar that the caller has consumed.</summary>
    public bool Convert(ReadContext context, scoped in Scalar scalar, long offset, ref T value)
    {
        Span<byte> room = stackalloc byte[JsonTokens.Room];
        if (JsonTokens.Format(scalar, room) is > 0 and int length)
        {
            return Parse(context, room[..length], offset, ref value);
        }

        JsonScratch scratch = JsonScratch.Take();
        JsonTokens.Append(scratch.Buffer, scalar);
        return Parse(context, scratch, offset, ref value);
    }

    private bool ParseQuoted(ReadContext context, scoped ReadOnlySpan<byte> plain, long offset, ref T value)
    {
        Span<byte> json = (stackalloc byte[JsonTokens.Room])[..(plain.Length + 2)];
        plain.CopyTo(json[1..]);
        json[0] = json[^1] = (byte)'"';
        return Parse(context, json, offset, ref value);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Transcribe(ref TReader reader, long offset, ref T value)
    {
        JsonScratch scratch = JsonScratch.Take();
        return new JsonTranscriber<TReader>(scratch.Buffer, guide).Walk(ref reader, null)
            ? Parse(reader.Context, scratch, offset, ref value)
            : Defer(reader.Context, scratch, offset);
    }

    private bool Parse(ReadContext context, JsonScratch scratch, long offset, ref T value)
    {
        using (scratch)
        {
            return Parse(context, scratch.Text, offset, ref value);
        }
    }

    private bool Parse(ReadContext context, scoped ReadOnlySpan<byte> json, long offset, ref T value)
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
