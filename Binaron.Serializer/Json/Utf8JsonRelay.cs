using System.Buffers;
using System.IO.Pipelines;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Trees;

namespace Binaron.Serializer.Json;

/// <summary>
/// Passes compact JSON on to a <see cref="Utf8JsonWriter"/> piece by piece. That writer takes raw text only as whole
/// values, so the containers that are still open are repeated to it token by token.
/// </summary>
internal sealed class Utf8JsonRelay(Utf8JsonWriter target) : PipeWriter
{
    private readonly PooledBuffer _pending = new();
    private JsonReaderState _state = new(new() { MaxDepth = int.MaxValue, CommentHandling = JsonCommentHandling.Skip });
    private bool _followsName;

    /// <summary>The bytes of an incomplete token. It is scanned again only when they have doubled.</summary>
    private int _leftOver;

    public override void Advance(int bytes) => _pending.Advance(bytes);

    public override Memory<byte> GetMemory(int sizeHint = 0) => _pending.GetMemory(sizeHint);

    public override Span<byte> GetSpan(int sizeHint = 0) => _pending.GetSpan(sizeHint);

    public override void CancelPendingFlush() => throw new NotSupportedException();

    public override void Complete(Exception? exception = null)
    {
        if (exception is null)
        {
            Relay(isFinal: true);
        }

        _pending.Release();
    }

    public override async ValueTask<FlushResult> FlushAsync(CancellationToken cancellationToken = default)
    {
        if (_pending.Length >= 2L * _leftOver)
        {
            Relay(isFinal: false);
            await target.FlushAsync(cancellationToken).ConfigureAwait(false);
        }

        return default;
    }

    private void Relay(bool isFinal)
    {
        ReadOnlySpan<byte> text = _pending.Written;
        var reader = new Utf8JsonReader(text, isFinal, _state);
        while (reader.Read())
        {
            (JsonTokenType token, int start) = (reader.TokenType, (int)reader.TokenStartIndex);
            switch (token)
            {
                case JsonTokenType.PropertyName:
                    target.WritePropertyName(JsonEncodedText.Encode(reader.ValueSpan, Verbatim.Instance));
                    break;
                case JsonTokenType.StartObject when target.Options.Indented || !reader.TrySkip():
                    target.WriteStartObject();
                    break;
                case JsonTokenType.StartArray when target.Options.Indented || !reader.TrySkip():
                    target.WriteStartArray();
                    break;
                case JsonTokenType.EndObject:
                    target.WriteEndObject();
                    break;
                case JsonTokenType.EndArray:
                    target.WriteEndArray();
                    break;
                default:
                    WriteValue(text[start..(int)reader.BytesConsumed]);
                    break;
            }

            _followsName = token == JsonTokenType.PropertyName;
        }

        _state = reader.CurrentState;
        _pending.Discard((int)reader.BytesConsumed);
        _leftOver = _pending.Length;
    }

    /// <summary>A raw value gets its comma from the writer, but not its line.</summary>
    private void WriteValue(ReadOnlySpan<byte> value)
    {
        JsonWriterOptions layout = target.Options;
        if (!layout.Indented || _followsName || target.CurrentDepth == 0)
        {
            target.WriteRawValue(value, skipInputValidation: true);
            return;
        }

        using JsonScratch line = JsonScratch.Rent();
        int indent = target.CurrentDepth * layout.IndentSize;
        Encoding.ASCII.GetBytes(layout.NewLine, line.Buffer);
        line.Buffer.GetSpan(indent)[..indent].Fill((byte)layout.IndentCharacter);
        line.Buffer.Advance(indent);
        line.Buffer.Write(value);
        target.WriteRawValue(line.Text, skipInputValidation: true);
    }

    /// <summary>Escapes nothing, which is the only way to give the writer a name that is escaped already.</summary>
    private sealed unsafe class Verbatim : JavaScriptEncoder
    {
        public static readonly Verbatim Instance = new();

        public override int MaxOutputCharactersPerInputCharacter => 1;

        public override int FindFirstCharacterToEncodeUtf8(ReadOnlySpan<byte> utf8Text) => -1;

        public override int FindFirstCharacterToEncode(char* text, int textLength) => -1;

        public override bool WillEncode(int unicodeScalar) => false;

        public override bool TryEncodeUnicodeScalar(int unicodeScalar, char* buffer, int bufferLength, out int numberOfCharactersWritten) => throw new NotSupportedException();
    }
}
