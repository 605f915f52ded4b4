using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>System.Text.Json's document types, which travel as the values that they hold.</summary>
internal static class JsonDomBindings
{
    public static Binding? TryBind(Type type) => type.Namespace is "System.Text.Json" or "System.Text.Json.Nodes" ? Bind(type) : null;

    /// <summary>A separate method, so that other types do not load the library.</summary>
    private static Binding? Bind(Type type) => type switch
    {
        _ when type == typeof(JsonElement) => new DomBinding<JsonElement>(static json => JsonElement.Parse(json, JsonTokens.Lenient)),
        _ when type == typeof(JsonDocument) => new DomBinding<JsonDocument>(ParseDocument),
        _ when type == typeof(JsonObject) => Node<JsonObject>(),
        _ when type == typeof(JsonArray) => Node<JsonArray>(),
        _ when type == typeof(JsonValue) => Node<JsonValue>(),
        _ => typeof(JsonNode).IsAssignableFrom(type) ? Node<JsonNode>() : null,
    };

    private static JsonDocument? ParseDocument(ReadOnlySpan<byte> json)
    {
        var reader = new Utf8JsonReader(json, new() { MaxDepth = int.MaxValue, AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip });
        return json[0] == 'n' ? null : JsonDocument.ParseValue(ref reader);
    }

    /// <summary>Repeated names are refused at once, because a node would throw when it is first used.</summary>
    private static DomBinding<T> Node<T>()
        where T : JsonNode =>
        new(static json => JsonNode.Parse(json, null, JsonTokens.Lenient with { AllowDuplicateProperties = false }) switch
        {
            null => null,
            T node => node,
            JsonNode other => throw new JsonException($"It is of the kind {other.GetValueKind()}."),
        });

    private sealed class DomBinding<T>(JsonParser<T> parse) : Binding
    {
        public override Outline Describe(Rules rules, Type type) => type.IsSubclassOf(typeof(JsonNode)) ? new OpaqueOutline(type) : new AnyOutline();

        public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new DomEncoder<TWriter>();

        public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new JsonTextDecoder<TReader, T>(parse, default);

        private sealed class DomEncoder<TWriter> : Encoder<TWriter, T>
            where TWriter : struct, IWireWriter, allows ref struct
        {
            public override bool Write(ref TWriter writer, T value) => value switch
            {
                JsonElement element => ElementItems.Write(ref writer, element, default),
                JsonDocument document => ElementItems.Write(ref writer, document.RootElement, default),
                _ => NodeItems.Write(ref writer, value as JsonNode),
            };
        }
    }
}
