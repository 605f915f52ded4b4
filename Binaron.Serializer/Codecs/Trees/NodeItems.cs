using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>The items of a <see cref="JsonObject"/> or a <see cref="JsonArray"/>.</summary>
internal struct NodeItems(JsonNode container) : IDocumentItems
{
    private KeyValuePair<string, JsonNode?> _current;

    public readonly int Count => container is JsonObject members ? members.Count : ((JsonArray)container).Count;

    public readonly string Name => _current.Key;

    public static bool Write<TWriter>(ref TWriter writer, JsonNode? node)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        switch (node)
        {
            case null:
                writer.WriteNull();
                return true;
            case JsonObject members:
                return Unpack(writer.Context, members) && DocumentWriter<TWriter, NodeItems>.WriteObject(ref writer, new(node));
            case JsonArray:
                return DocumentWriter<TWriter, NodeItems>.WriteArray(ref writer, new(node));
            case JsonValue value when value.TryGetValue(out JsonElement element):
                return ElementItems.Write(ref writer, element, default);
            case JsonValue value when value.GetValue<object>() is (string or char) and var text:
                return writer.WriteString(text.ToString()!);
            default:
                return WriteWrapped(ref writer, node);
        }
    }

    public void MoveToMember(int index) => _current = ((JsonObject)container).GetAt(index);

    public void MoveToElement(int index) => _current = new("", ((JsonArray)container)[index]);

    public readonly bool WriteValue<TWriter>(ref TWriter writer)
        where TWriter : struct, IWireWriter, allows ref struct => Write(ref writer, _current.Value);

    /// <summary>An object that was parsed looks at its names only when it is first used, and then refuses a repeated or ill-formed one.</summary>
    private static bool Unpack(WriteContext context, JsonObject members)
    {
        try
        {
            _ = members.Count;
            return true;
        }
        catch (Exception e) when (e is ArgumentException or (InvalidOperationException and not ObjectDisposedException))
        {
            return Fail(context, e);
        }
    }

    /// <summary>A node can wrap any object, which only System.Text.Json can write.</summary>
    private static bool WriteWrapped<TWriter>(ref TWriter writer, JsonNode value)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        using JsonScratch scratch = JsonScratch.Rent();
        Utf8JsonWriter json = scratch.OpenWriter(null);
        try
        {
            value.WriteTo(json);
            json.Flush();
        }
        catch (Exception e) when (JsonErrors.Own(e) is null)
        {
            return Fail(writer.Context, e);
        }

        return JsonTokens.WriteUnchecked(ref writer, scratch.Text, default);
    }

    private static bool Fail(WriteContext context, Exception cause) => context.Fail($"The JsonNode is not valid JSON: {JsonErrors.Reason(cause)}", null, cause);
}
