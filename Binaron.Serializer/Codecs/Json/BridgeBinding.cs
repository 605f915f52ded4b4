using System.Runtime.ExceptionServices;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Json;

/// <summary>Leaves whole values to System.Text.Json, or to a converter that it calls. Any format carries the JSON that results.</summary>
internal abstract class BridgeBinding : Binding
{
    /// <summary>Binds a type to a converter that is not a factory.</summary>
    public static BridgeBinding Of(Type type, JsonConverter converter, JsonSerializerOptions options, JsonNumberHandling? numberHandling = null)
    {
        var bridge = (BridgeBinding)Create(typeof(BridgeBinding<>), type);
        bridge.Info = bridge.CreateInfo(converter, options);
        bridge.Info.PolymorphismOptions = null;
        bridge.Info.NumberHandling = numberHandling;
        bridge.Info.MakeReadOnly();
        return bridge;
    }

    public static BridgeBinding Of(JsonTypeInfo info)
    {
        var bridge = (BridgeBinding)Create(typeof(BridgeBinding<>), info.Type);
        bridge.Info = info;
        return bridge;
    }

    public JsonTypeInfo Info { get; private set; } = null!;

    /// <summary>Whether the converter is System.Text.Json's own, and so gives the same answer every time.</summary>
    public bool IsBuiltIn => Info.Converter.GetType().Assembly == typeof(JsonConverter).Assembly;

    protected abstract JsonTypeInfo CreateInfo(JsonConverter converter, JsonSerializerOptions options);
}

internal sealed class BridgeBinding<T> : BridgeBinding
{
    private JsonTypeInfo<T> TypedInfo => (JsonTypeInfo<T>)Info;

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules)
    {
        var bridge = new BridgeEncoder<TWriter>(TypedInfo);
        return typeof(T).IsEnum && IsBuiltIn ? new StringEnumCodecs<T>(TypedInfo).Encoder(bridge) : bridge;
    }

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules)
    {
        JsonTypeInfo<T> info = TypedInfo;
        var bridge = new JsonTextDecoder<TReader, T>(json => JsonSerializer.Deserialize(json, info), new(info));
        return typeof(T).IsEnum && IsBuiltIn ? new StringEnumCodecs<T>(info).Decoder(bridge) : bridge;
    }

    protected override JsonTypeInfo CreateInfo(JsonConverter converter, JsonSerializerOptions options) => JsonMetadataServices.CreateValueInfo<T>(options, converter);

    private sealed class BridgeEncoder<TWriter>(JsonTypeInfo<T> info) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value)
        {
            // Under System.Text.Json's contract the text is copied as it stands; otherwise the format spells it anew.
            SerializerOptions options = writer.Context.Options;
            bool isVerbatim = TWriter.IsText && options.UsesJsonContract;
            using JsonScratch scratch = JsonScratch.Rent();
            Utf8JsonWriter json = scratch.OpenWriter(isVerbatim ? options.JsonOptions : null);

            // A writer cannot be told its depth, so it is led there.
            int depth = json.Options.Indented ? writer.Depth : 0;
            for (int i = 0; i < depth; i++)
            {
                json.WriteStartObject();
                json.WritePropertyName(""u8);
            }

            int start = (int)json.BytesCommitted + json.BytesPending;
            JsonElement element = default;
            try
            {
                JsonSerializer.Serialize(json, value, info);
                if (json.CurrentDepth != depth || scratch.Text.Length == start)
                {
                    throw new JsonException("Its converter did not write one whole value.");
                }

                if (!isVerbatim && !IsOneToken(scratch.Text))
                {
                    element = JsonElement.Parse(scratch.Text, JsonTree.Lenient);
                }
            }
            catch (Exception e) when (JsonErrors.Own(e) is var own && own != e)
            {
                if (own is not null)
                {
                    ExceptionDispatchInfo.Throw(own);
                }

                writer.Context.Fail($"The {Faults.Name(typeof(T))} cannot be written: {JsonErrors.Reason(e)}", null, e);
                return JsonErrors.NotePath<TWriter>(writer.Context, e);
            }

            if (isVerbatim)
            {
                writer.WriteJson(scratch.Text[start..]);
                return true;
            }

            return element.ValueKind == JsonValueKind.Undefined
                ? JsonTokens.Write(ref writer, scratch.Text)
                : JsonTreeWriter<TWriter>.Write(ref writer, new(element), new(info));
        }

        private static bool IsOneToken(ReadOnlySpan<byte> text)
        {
            var reader = new Utf8JsonReader(text, new() { CommentHandling = JsonCommentHandling.Skip });
            return reader.Read() && reader.TokenStartIndex == 0 && reader.BytesConsumed == text.Length
                && reader.TokenType is not (JsonTokenType.StartArray or JsonTokenType.StartObject);
        }
    }
}
