using System.Text.Json.Serialization.Metadata;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>
/// Follows a contract through a value that passes between JSON and a binary format, to settle the two things that
/// they spell differently: type identifiers and bytes. The default knows nothing.
/// </summary>
internal readonly struct JsonGuide(JsonTypeInfo? info)
{
    /// <summary>Whether it can say anything about the value or its parts.</summary>
    public bool IsKnown => info is { Kind: not JsonTypeInfoKind.None };

    /// <summary>Whether the value is read as an object or a dictionary, not as a document or by a converter.</summary>
    public bool HasMembers => info?.Kind is JsonTypeInfoKind.Object or JsonTypeInfoKind.Dictionary;

    /// <summary>The member that holds the type identifier, if the value is polymorphic.</summary>
    public string? IdentifierName => info?.PolymorphismOptions?.TypeDiscriminatorPropertyName;

    /// <summary>Whether the value is a JSON array even when its elements are bytes.</summary>
    public bool IsArray => info?.Kind == JsonTypeInfoKind.Enumerable;

    /// <summary>The guide for an element, or for the member <paramref name="name"/>.</summary>
    public JsonGuide Child(string? name)
    {
        if (info is not { Kind: JsonTypeInfoKind.Object })
        {
            return For(info?.ElementType);
        }

        StringComparison comparison = info.Options.PropertyNameCaseInsensitive ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        foreach (JsonPropertyInfo property in info.Properties)
        {
            if (property.CustomConverter is null && property.Name.Equals(name, comparison))
            {
                return For(property.PropertyType);
            }
        }

        return default;
    }

    /// <summary>The guide for the derived type that has this identifier.</summary>
    public JsonGuide Derived(object identifier)
    {
        foreach (JsonDerivedType derived in info!.PolymorphismOptions!.DerivedTypes)
        {
            if (identifier.Equals(derived.TypeDiscriminator))
            {
                return For(derived.DerivedType);
            }
        }

        return this;
    }

    private JsonGuide For(Type? type) =>
        type is not null && info!.Options.TryGetTypeInfo(Nullable.GetUnderlyingType(type) ?? type, out JsonTypeInfo? found) ? new(found) : default;
}
