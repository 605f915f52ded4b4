using System.Buffers;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Has System.Text.Json read a value or a key.</summary>
internal sealed class BridgeDecoder<TReader, T>(JsonTypeInfo<T> info)
    : JsonTextDecoder<TReader, T>(new ConverterCall<T>(info).Read, new(info)), IKeyDecoder<T>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly JsonConverter<T>? _converter = info.Converter as JsonConverter<T>;
    private readonly JsonSerializerOptions _options = info.Options;

    public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key)
    {
        using JsonScratch scratch = JsonScratch.Rent();
        scratch.Buffer.Write("{"u8);
        JsonTokens.AppendString(scratch.Buffer, name.Kind == ScalarKind.String ? name.Chars : ScalarText.ToText(name));
        scratch.Buffer.Write(":0}"u8);
        var reader = new Utf8JsonReader(scratch.Text);
        key = default!;
        try
        {
            return _converter is not null && reader.Read() && reader.Read() && (key = _converter.ReadAsPropertyName(ref reader, typeof(T), _options)) is not null;
        }
        catch (Exception e) when (JsonErrors.Own(e) is null)
        {
            return false;
        }
    }
}
