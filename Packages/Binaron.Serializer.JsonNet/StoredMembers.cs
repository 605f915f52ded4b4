using System.Collections;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.JsonNet;

/// <summary>
/// Release 5.0 ran no converter of Json.NET's, and stored such a value as its members. An object is taken for one of those if
/// all its names are members, and the converter would not have written some of them for the same value.
/// </summary>
internal sealed class StoredMembers<T>
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private readonly HashSet<string> _names;

    /// <summary>Set once the converter is seen to write the members' own names, after which nothing tells the two apart.</summary>
    private volatile bool _isAlike;

    private StoredMembers(Type type) => _names = new(type.GetMembers(Any).Where(static member => member is PropertyInfo or FieldInfo).Select(NameOf), StringComparer.OrdinalIgnoreCase);

    /// <summary>Null for a type that was never read from its members.</summary>
    public static StoredMembers<T>? Create()
    {
        Type type = Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T);
        return type.IsAbstract || type.IsAssignableTo(typeof(IEnumerable)) || type.Assembly == typeof(object).Assembly ? null : new(type);
    }

    /// <summary>Looks at the first name alone, which rules out most of what a converter writes.</summary>
    public bool MayBegin(Utf8JsonReader reader) =>
        !_isAlike && reader.TokenType == JsonTokenType.StartObject && reader.Read() && reader.TokenType == JsonTokenType.PropertyName
        && _names.Contains(Encoding.UTF8.GetString(reader.ValueSpan));

    public bool TryRead(JsonElement message, Relay<T> relay, out T? value)
    {
        value = default;
        if (!message.EnumerateObject().All(member => _names.Contains(member.Name)))
        {
            return false;
        }

        try
        {
            value = BinaronConvert.Deserialize<T>(BinaronConvert.SerializeToBytes(message));
            var converted = JsonElement.Parse(relay.WriteText(value!).Text);
            bool isAlike = converted.ValueKind == JsonValueKind.Object && message.EnumerateObject().All(member => converted.TryGetProperty(member.Name, out _));
            _isAlike = isAlike;
            return !isAlike;
        }
        catch (Exception error) when (error is BinaronException or JsonException)
        {
            return false;
        }
    }

    private static string NameOf(MemberInfo member) =>
        member.GetCustomAttribute<JsonPropertyNameAttribute>()?.Name
        ?? member.GetCustomAttribute<Newtonsoft.Json.JsonPropertyAttribute>()?.PropertyName
        ?? member.GetCustomAttribute<DataMemberAttribute>()?.Name
        ?? member.Name;
}
