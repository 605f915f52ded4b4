using System.Buffers;
using System.Buffers.Text;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Reads one value of a binary format as JSON text.</summary>
internal sealed class JsonTranscriber<TReader>(PooledBuffer text, JsonGuide root) : DocumentWalker<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>What a document's index takes for an object, as so many bytes of text.</summary>
    private const int IndexOfObject = 16;

    /// <summary>The guide of each open container, if the root has one.</summary>
    private readonly Stack<JsonGuide>? _guides = root.IsKnown ? [] : null;
    private bool _isFirst = true;

    /// <summary>How much of the text has been paid for.</summary>
    private int _admitted;

    protected override bool OnScalar(ref TReader reader, string? name, scoped in Scalar scalar, long offset)
    {
        BeginItem(name);
        JsonTokens.Append(text, scalar);
        return Admit(ref reader);
    }

    protected override bool TakesBytesWhole(string? name) => !GuideOf(name).IsArray;

    protected override bool AddBytes(ref TReader reader, string? name, scoped ReadOnlySpan<byte> bytes)
    {
        BeginItem(name);
        text.Write("\""u8);
        Base64.EncodeToUtf8(bytes, text.GetSpan(Base64.GetMaxEncodedToUtf8Length(bytes.Length)), out _, out int written);
        text.Advance(written);
        text.Write("\""u8);
        return Admit(ref reader);
    }

    protected override bool AddIdentifier(ref TReader reader, object identifier)
    {
        JsonGuide guide = _guides?.Peek() ?? default;
        if (guide.IdentifierName is not { } name)
        {
            // A type that is not polymorphic would take it for an unknown member or a key.
            return guide.HasMembers || base.AddIdentifier(ref reader, identifier);
        }

        // System.Text.Json's identifiers are strings and 32-bit integers; anything else is left for it to refuse.
        Scalar scalar = Scalar.FromObject(identifier);
        identifier = identifier is not string && ScalarFit.TryConvert(scalar, BinaronSerializer.Default, out int number) ? number : ScalarText.ToText(scalar);
        _guides!.Push(_guides.Pop().Derived(identifier));
        return OnScalar(ref reader, name, Scalar.FromObject(identifier), reader.Offset);
    }

    protected override bool Open(ref TReader reader, string? name, bool isObject)
    {
        BeginItem(name);
        Put(isObject ? '{' : '[');
        _guides?.Push(GuideOf(name));
        _isFirst = true;
        return Admit(ref reader) && (!isObject || reader.Context.Budget.SpendOnText(IndexOfObject, reader.Offset));
    }

    protected override void Close(bool isObject)
    {
        Put(isObject ? '}' : ']');
        _guides?.Pop();
        _isFirst = false;
    }

    private JsonGuide GuideOf(string? name) => _guides is { Count: > 0 } ? _guides.Peek().Child(name) : root;

    private void BeginItem(string? name)
    {
        if (!_isFirst)
        {
            Put(',');
        }

        _isFirst = false;
        if (name is not null)
        {
            JsonTokens.AppendString(text, name);
            Put(':');
        }
    }

    private void Put(char mark)
    {
        text.GetSpan()[0] = (byte)mark;
        text.Advance(1);
    }

    /// <summary>A message spells a name or a shared string once and JSON every time, so the text is held to a multiple of the bytes read.</summary>
    private bool Admit(ref TReader reader)
    {
        ReadContext context = reader.Context;
        (int added, _admitted) = (text.Length - _admitted, text.Length);
        return text.Length <= context.Options.MaxValueSize ? context.Budget.SpendOnText(added, reader.Offset) : context.Fail(Faults.ValueTooLarge(context.Options.MaxValueSize));
    }
}
