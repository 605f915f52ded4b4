using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>System.Text.Json's document types, which travel as the values that they hold.</summary>
internal static class JsonDomBindings
{
    public static Binding? TryBind(Type type) => type.Namespace is "System.Text.Json" or "System.Text.Json.Nodes" ? Bind(type) : null;

    /// <summary>A separate method, so that other types do not load the library.</summary>
    private static Binding? Bind(Type type) =>
        type == typeof(JsonElement) ? new DomBinding<JsonElement>(static element => new(element), static json => JsonElement.Parse(json, JsonTree.Lenient))
        : type == typeof(JsonDocument) ? new DomBinding<JsonDocument>(static document => new(document.RootElement), ParseDocument)
        : type == typeof(JsonObject) ? Node<JsonObject>()
        : type == typeof(JsonArray) ? Node<JsonArray>()
        : type == typeof(JsonValue) ? Node<JsonValue>()
        : typeof(JsonNode).IsAssignableFrom(type) ? Node<JsonNode>()
        : null;

    private static JsonDocument? ParseDocument(ReadOnlySpan<byte> json)
    {
        var reader = new Utf8JsonReader(json, new() { MaxDepth = int.MaxValue, AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip });
        return json[0] == 'n' ? null : JsonDocument.ParseValue(ref reader);
    }

    /// <summary>Repeated names are refused at once, because a node would throw when it is first used.</summary>
    private static DomBinding<T> Node<T>()
        where T : JsonNode =>
        new(static node => new(node), static json => JsonNode.Parse(json, null, JsonTree.Lenient with { AllowDuplicateProperties = false }) switch
        {
            null => null,
            T node => node,
            JsonNode other => throw new JsonException($"It is of the kind {other.GetValueKind()}."),
        });

    private sealed class DomBinding<T>(Func<T, JsonTree> toTree, JsonParser<T> parse) : Binding
    {
        public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new DomEncoder<TWriter>(toTree);

        public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new JsonTextDecoder<TReader, T>(parse, default);

        private sealed class DomEncoder<TWriter>(Func<T, JsonTree> toTree) : Encoder<TWriter, T>
            where TWriter : struct, IWireWriter, allows ref struct
        {
            public override bool Write(ref TWriter writer, T value)
            {
                try
                {
                    return JsonTreeWriter<TWriter>.Write(ref writer, value is null ? new((JsonNode?)null) : toTree(value), default);
                }
                catch (Exception e) when (e is not ObjectDisposedException && JsonErrors.Own(e) is null)
                {
                    return writer.Context.Fail($"The {Faults.Name(typeof(T))} is not valid JSON: {JsonErrors.Reason(e)}", null, e);
                }
            }
        }
    }
}
