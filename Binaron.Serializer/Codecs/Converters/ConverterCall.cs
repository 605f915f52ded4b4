using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>
/// Has System.Text.Json write or read one value. Its serializer takes longer to set up than a small converter takes to run, so a
/// user's converter is called directly, except with null, for which the serializer has rules of its own.
/// </summary>
internal sealed class ConverterCall<T>(JsonTypeInfo<T> info)
{
    private readonly JsonConverter<T>? _direct = info.Converter.GetType().Assembly == typeof(JsonConverter).Assembly ? null : info.Converter as JsonConverter<T>;
    private readonly JsonSerializerOptions _options = info.Options;
    private readonly Type _type = typeof(T);
    private readonly JsonReaderOptions _syntax = new()
    {
        AllowTrailingCommas = info.Options.AllowTrailingCommas,
        CommentHandling = info.Options.ReadCommentHandling,
        MaxDepth = info.Options.MaxDepth,
    };

    public void Write(Utf8JsonWriter writer, T value)
    {
        if (_direct is null || value is null)
        {
            JsonSerializer.Serialize(writer, value, info);
            return;
        }

        _direct.Write(writer, value, _options);
        writer.Flush();
    }

    public T? Read(ReadOnlySpan<byte> json)
    {
        if (_direct is null || json[0] == 'n')
        {
            return JsonSerializer.Deserialize(json, info);
        }

        var reader = new Utf8JsonReader(json, _syntax);
        reader.Read();
        T? value = _direct.Read(ref reader, _type, _options);
        return reader.BytesConsumed == json.Length ? value : throw new JsonException("Its converter did not read the whole value.");
    }
}
