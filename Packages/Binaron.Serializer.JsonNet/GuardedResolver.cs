using System.Reflection;
using System.Runtime.Serialization;
using Newtonsoft.Json;
using Newtonsoft.Json.Serialization;
using Stj = System.Text.Json.Serialization;

namespace Binaron.Serializer.JsonNet;

/// <summary>Json.NET's contracts, for the values that it is given whole. They hide what the serializer hides, and load no type by its name.</summary>
internal sealed class GuardedResolver : DefaultContractResolver
{
    private const string BackingField = ">k__BackingField";

    private readonly ModifiedMembers? _modified;

    public GuardedResolver(NamingStrategy? strategy, ModifiedMembers? modified = null) => (NamingStrategy, _modified) = (strategy, modified);

    /// <summary>Null if Json.NET refuses the type, which leaves it to the serializer's own rules.</summary>
    public JsonContract? TryResolve(Type type)
    {
        try
        {
            return ResolveContract(type);
        }
        catch (Exception error) when (error is JsonException or ArgumentException or InvalidOperationException)
        {
            return null;
        }
    }

    protected override JsonContract CreateContract(Type objectType)
    {
        JsonContract contract = base.CreateContract(objectType);
        Type named = contract is JsonDictionaryContract { DictionaryKeyType: { } key } ? key : objectType;
        if (named.IsAssignableTo(typeof(Type)) && contract.Converter is null)
        {
            contract.Converter = NoTypeNames.Instance;
        }

        return contract;
    }

    protected override JsonProperty CreateProperty(MemberInfo member, MemberSerialization memberSerialization)
    {
        JsonProperty property = base.CreateProperty(member, memberSerialization);
        MemberInfo shown = PropertyOver(member) ?? member;
        property.Ignored |= Has(shown, PeersIgnore) && !Has(shown, Marks);
        switch (shown.GetCustomAttribute<Stj.JsonIgnoreAttribute>()?.Condition)
        {
            case Stj.JsonIgnoreCondition.Always:
                property.Ignored = true;
                break;
            case Stj.JsonIgnoreCondition.WhenWriting:
                property.ShouldSerialize = static _ => false;
                break;
            case Stj.JsonIgnoreCondition.WhenReading:
                property.ShouldDeserialize = static _ => false;
                break;
        }

        return property;
    }

    protected override IList<JsonProperty> CreateProperties(Type type, MemberSerialization memberSerialization)
    {
        IList<JsonProperty> properties = base.CreateProperties(type, memberSerialization);
        _modified?.Hide(type, properties);
        return properties;
    }

    /// <summary>The auto-property of a backing field, which is what Json.NET is shown of a type that travels as its fields.</summary>
    private static PropertyInfo? PropertyOver(MemberInfo member) => member is FieldInfo { Name: ['<', .. var name] } && name.EndsWith(BackingField, StringComparison.Ordinal)
        ? member.DeclaringType!.GetProperty(name[..^BackingField.Length], BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
        : null;

    private static bool PeersIgnore(Attribute attribute) => attribute.GetType().FullName is "MessagePack.IgnoreMemberAttribute" or "MemoryPack.MemoryPackIgnoreAttribute";

    private static bool Marks(Attribute attribute) => attribute is JsonPropertyAttribute or JsonRequiredAttribute or DataMemberAttribute
        or Stj.JsonPropertyNameAttribute or Stj.JsonIncludeAttribute or Stj.JsonRequiredAttribute or Stj.JsonIgnoreAttribute;

    private static bool Has(MemberInfo member, Predicate<Attribute> isWanted) => Array.Exists(Attribute.GetCustomAttributes(member), isWanted);
}

/// <summary>Stands wherever Json.NET would turn text into a type, or write text for that purpose.</summary>
internal sealed class NoTypeNames : JsonConverter, ISerializationBinder
{
    public static NoTypeNames Instance { get; } = new();

    public override bool CanConvert(Type objectType) => false;

    public override object? ReadJson(JsonReader reader, Type objectType, object? existingValue, JsonSerializer serializer) =>
        reader.TokenType == JsonToken.Null ? null : throw Refusal();

    public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) => throw Refusal();

    public Type BindToType(string? assemblyName, string typeName) => throw Refusal();

    public void BindToName(Type serializedType, out string? assemblyName, out string? typeName) => throw Refusal();

    private static JsonSerializationException Refusal() => new("A type's name does not travel, since no type is ever loaded by a name in a message.");
}
