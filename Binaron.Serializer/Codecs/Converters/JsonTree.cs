using System.Runtime.InteropServices;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>A <see cref="JsonElement"/> or a <see cref="JsonNode"/>, so that one walk serves both.</summary>
internal readonly struct JsonTree
{
    public static readonly JsonDocumentOptions Lenient = new() { MaxDepth = int.MaxValue, AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip };

    private static readonly JsonElement Null = JsonElement.Parse("null"u8);

    /// <summary>A <see cref="JsonObject"/>, a <see cref="JsonArray"/> or a string; null for an element.</summary>
    private readonly object? _node;

    public JsonTree(JsonElement element) => Element = element;

    public JsonTree(JsonNode? node)
    {
        if (node is not JsonValue value)
        {
            (_node, Element) = (node, Null);
        }
        else if (value.TryGetValue(out JsonElement element))
        {
            Element = element;
        }
        else if (value.GetValue<object>() is string or char)
        {
            _node = value.GetValue<object>().ToString();
        }
        else
        {
            using JsonScratch scratch = JsonScratch.Rent();
            Utf8JsonWriter writer = scratch.OpenWriter(null);
            value.WriteTo(writer);
            writer.Flush();
            Element = JsonElement.Parse(scratch.Text, Lenient);
        }
    }

    public JsonElement Element { get; }

    /// <summary>The string of a node that holds one.</summary>
    public string? Text => _node as string;

    public bool IsObject => _node is JsonObject || Element.ValueKind == JsonValueKind.Object;

    public bool IsArray => _node is JsonArray || Element.ValueKind == JsonValueKind.Array;

    public JsonTree[] Elements()
    {
        if (_node is JsonArray array)
        {
            return [.. array.Select(static item => new JsonTree(item))];
        }

        var elements = new JsonTree[Element.GetArrayLength()];
        int index = 0;
        foreach (JsonElement element in Element.EnumerateArray())
        {
            elements[index++] = new(element);
        }

        return elements;
    }

    public (string[] Names, JsonTree[] Values) Members()
    {
        if (_node is JsonObject members)
        {
            return ([.. members.Select(static member => member.Key)], [.. members.Select(static member => new JsonTree(member.Value))]);
        }

        string[] names = new string[Element.GetPropertyCount()];
        var values = new JsonTree[names.Length];
        int index = 0;
        foreach (JsonProperty property in Element.EnumerateObject())
        {
            names[index] = JsonTokens.Unescape(JsonMarshal.GetRawUtf8PropertyName(property));
            values[index++] = new(property.Value);
        }

        return (names, values);
    }
}
