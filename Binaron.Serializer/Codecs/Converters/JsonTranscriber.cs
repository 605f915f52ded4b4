using System.Buffers;
using System.Buffers.Text;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Reads one value of a binary format as JSON text. It leaves no result to take.</summary>
internal static class JsonTranscriber<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int BlockChunk = 4096;

    public static bool Read(ref TReader reader, PooledBuffer text, JsonGuide guide)
    {
        switch (reader.Peek())
        {
            case TokenKind.Null or TokenKind.Scalar when reader.ReadScalar(out Scalar scalar):
                return Append(reader.Context, reader.Offset, text, scalar, isName: false);
            case TokenKind.Object when guide.IdentifierName is { } name:
                return reader.ReadIdentifier(name, out Scalar identifier) ? ReadIdentified(ref reader, text, guide, Box(identifier)) : Retry(reader.Context, text, guide);
            case TokenKind.Object or TokenKind.Map when reader.Begin(out Container container):
                text.Write("{"u8);
                return ReadItems(ref reader, text, guide, container, isFirst: true);
            case TokenKind.Sequence when reader.Begin(out Container container):
                if (container.Block == ScalarKind.Byte && !guide.IsArray)
                {
                    return ReadBytes(ref reader, text, new(), container);
                }

                text.Write("["u8);
                return ReadItems(ref reader, text, guide, container, isFirst: true);
            case TokenKind.Reference:
                return reader.Context.Fail(Problem.Mismatch("A reference cannot be part of a value that is read as JSON."));
            default:
                return Retry(reader.Context, text, guide);
        }
    }

    /// <summary>System.Text.Json's identifiers are strings and 32-bit integers; anything else is left for it to refuse.</summary>
    private static object? Box(scoped in Scalar identifier) =>
        identifier.Kind == ScalarKind.None ? null
        : identifier.Kind == ScalarKind.String ? identifier.Text
        : ScalarFit.TryConvert(identifier, BinaronSerializer.Default, out int number) ? number : ScalarText.ToText(identifier);

    private static bool ReadIdentified(ref TReader reader, PooledBuffer text, JsonGuide guide, object? identifier)
    {
        if (!reader.Begin(out Container container))
        {
            return reader.Context.Defer(default, (ref TReader again) => ReadIdentified(ref again, text, guide, identifier));
        }

        text.Write("{"u8);
        if (identifier is null)
        {
            return ReadItems(ref reader, text, guide, container, isFirst: true);
        }

        JsonTokens.AppendString(text, guide.IdentifierName);
        text.Write(":"u8);
        return Append(reader.Context, reader.Offset, text, Scalar.FromObject(identifier), isName: false)
            && ReadItems(ref reader, text, guide.Derived(identifier), container, isFirst: false);
    }

    private static bool ReadItems(ref TReader reader, PooledBuffer text, JsonGuide guide, Container container, bool isFirst)
    {
        bool isSequence = container.Kind == TokenKind.Sequence;
        for (; ; isFirst = false)
        {
            Scalar key = default;
            Step step = isSequence ? reader.Next(ref container) : reader.NextName(ref container, out key);
            if (step == Step.End)
            {
                text.Write(isSequence ? "]"u8 : "}"u8);
                return true;
            }

            if (step == Step.Stop)
            {
                return Defer(reader.Context, default, text, guide, container, isFirst);
            }

            text.Write(isFirst ? default : ","u8);
            string? name = key.Kind == ScalarKind.String ? key.Text : null;
            if (!isSequence && !Append(reader.Context, reader.Offset, text, key, isName: true))
            {
                return false;
            }

            if (!Read(ref reader, text, guide.Child(name)))
            {
                return Defer(reader.Context, isSequence ? PathStep.Element(container.Index - 1) : PathStep.Member(name), text, guide, container, isFirst: false);
            }
        }
    }

    private static bool ReadBytes(ref TReader reader, PooledBuffer text, ArrayBufferWriter<byte> bytes, Container container)
    {
        int count = 1;
        while (count > 0 && container.Index < container.Count)
        {
            count = reader.ReadBlock(ref container, bytes.GetSpan((int)Math.Min(container.Count - container.Index, BlockChunk)));
            bytes.Advance(count);
            if (!Admit(reader.Context, reader.Offset, count, text.Length + (4L * bytes.WrittenCount / 3)))
            {
                return false;
            }
        }

        if (count == 0 || reader.Next(ref container) == Step.Stop)
        {
            return reader.Context.Defer(default, (ref TReader again) => ReadBytes(ref again, text, bytes, container));
        }

        text.Write("\""u8);
        Base64.EncodeToUtf8(bytes.WrittenSpan, text.GetSpan(Base64.GetMaxEncodedToUtf8Length(bytes.WrittenCount)), out _, out int written);
        text.Advance(written);
        text.Write("\""u8);
        return true;
    }

    private static bool Append(ReadContext context, long offset, PooledBuffer text, scoped in Scalar scalar, bool isName)
    {
        int before = text.Length;
        JsonTokens.Append(text, scalar, isName);
        text.Write(isName ? ":"u8 : default);
        return Admit(context, offset, text.Length - before, text.Length);
    }

    private static bool Admit(ReadContext context, long offset, int added, long length) =>
        length > context.Options.MaxValueSize ? context.Fail(Faults.ValueTooLarge(context.Options.MaxValueSize))
        : context.Budget.SpendOnText(added, offset);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Retry(ReadContext context, PooledBuffer text, JsonGuide guide) =>
        context.Defer(default, (ref TReader reader) => Read(ref reader, text, guide));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Defer(ReadContext context, PathStep at, PooledBuffer text, JsonGuide guide, Container container, bool isFirst) =>
        context.Defer(at, (ref TReader reader) => ReadItems(ref reader, text, guide, container, isFirst));
}
