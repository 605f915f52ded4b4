using System.Runtime.InteropServices;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>The items of a <see cref="JsonElement"/>. Its text is read as it stands, since System.Text.Json would refuse a lone surrogate.</summary>
internal struct ElementItems : IDocumentItems
{
    private readonly bool _isObject;
    private JsonGuide _guide;
    private JsonElement.ObjectEnumerator _members;
    private JsonElement.ArrayEnumerator _elements;

    private ElementItems(JsonElement container, bool isObject, JsonGuide guide)
    {
        (_isObject, _guide) = (isObject, guide);
        if (isObject)
        {
            _members = container.EnumerateObject();
            Count = container.GetPropertyCount();
        }
        else
        {
            _elements = container.EnumerateArray();
            Count = container.GetArrayLength();
        }
    }

    public int Count { get; private set; }

    public string Name => JsonTokens.UnescapeName(JsonMarshal.GetRawUtf8PropertyName(_members.Current));

    public static bool Write<TWriter>(ref TWriter writer, JsonElement element, JsonGuide guide)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (element.ValueKind == JsonValueKind.Undefined)
        {
            return writer.Context.Refuse("A default JsonElement holds no value. Declare it as JsonElement? and use null.");
        }

        ReadOnlySpan<byte> json = JsonMarshal.GetRawUtf8Value(element);
        if (json[0] is not ((byte)'{' or (byte)'['))
        {
            return JsonTokens.Write(ref writer, json);
        }

        return writer.TryWriteJson(json) || WriteContainer(ref writer, element, isObject: json[0] == '{', guide);
    }

    public void MoveToMember(int index) => _members.MoveNext();

    public void MoveToElement(int index) => _elements.MoveNext();

    public bool WriteValue<TWriter>(ref TWriter writer)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (!_isObject)
        {
            return Write(ref writer, _elements.Current, _guide.IsKnown ? _guide.Child(null) : default);
        }

        JsonProperty member = _members.Current;
        return JsonTokens.CheckText(writer.Context, JsonMarshal.GetRawUtf8PropertyName(member))
            && Write(ref writer, member.Value, _guide.IsKnown ? _guide.Child(Name) : default);
    }

    private static bool WriteContainer<TWriter>(ref TWriter writer, JsonElement element, bool isObject, JsonGuide guide)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        var items = new ElementItems(element, isObject, guide);
        if (!isObject)
        {
            return DocumentWriter<TWriter, ElementItems>.WriteArray(ref writer, items);
        }

        Identifier identifier = items.TakeIdentifier();
        return DocumentWriter<TWriter, ElementItems>.WriteObject(ref writer, items, identifier);
    }

    /// <summary>Passes the first member if the contract says that it is the identifier.</summary>
    private Identifier TakeIdentifier()
    {
        ElementItems rest = this;
        if (_guide.IdentifierName is not { } name || !rest._members.MoveNext() || rest.Name != name
            || rest._members.Current.Value is not { ValueKind: JsonValueKind.String or JsonValueKind.Number } first)
        {
            return default;
        }

        object value = first.ValueKind == JsonValueKind.String ? first.GetString()! : first.GetInt32();
        (_members, _guide, Count) = (rest._members, _guide.Derived(value), Count - 1);
        return new(name, value);
    }
}
