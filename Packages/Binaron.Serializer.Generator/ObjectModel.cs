using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>
/// A type that travels as its members, with the order and the constructor that the library's rules are expected to
/// choose. A wrong expectation costs speed only: the library checks each, and falls back on reflection.
/// </summary>
internal sealed class ObjectModel
{
    public ObjectModel(INamedTypeSymbol type)
    {
        Type = type;
        Members = [.. Member.Of(type).OrderBy(member => member.Getter is null && member.Symbol is IPropertySymbol).ThenBy(member => member.Order)];

        IMethodSymbol[] marked = [.. type.InstanceConstructors.Where(item => item.Has(Known.Stj + "JsonConstructorAttribute", Known.JsonNet + "JsonConstructorAttribute"))];
        IMethodSymbol[] visible = [.. type.InstanceConstructors.Where(item => item is { DeclaredAccessibility: Accessibility.Public, Parameters.Length: > 0 })];
        Constructor = type.IsAbstract ? null
            : marked.FirstOrDefault()
            ?? type.InstanceConstructors.FirstOrDefault(item => item.Parameters.IsEmpty && !(type.IsValueType && item.IsImplicitlyDeclared))
            ?? (visible.Length == 1 ? visible[0] : null);

        // A reference assembly hides private constructors, so only a type in source can be judged.
        ConstructionFault = marked.Length > 1 ? "has more than one constructor that is marked with [JsonConstructor]"
            : Constructor is not null || type.IsAbstract || type.IsValueType || type.DeclaringSyntaxReferences.IsEmpty ? null
            : visible.Length > 1 ? "has several public constructors, none of them parameterless"
            : "has no constructor that is public or parameterless";
    }

    public INamedTypeSymbol Type { get; }

    public List<Member> Members { get; }

    public IMethodSymbol? Constructor { get; }

    public string? ConstructionFault { get; }

    /// <summary>Whether it has, or may have out of sight, a serialization callback or a <c>ShouldSerialize</c> method, which the library finds by reflection.</summary>
    public bool MayHaveCallbacks => Type.Levels().Any(level => level.DeclaringSyntaxReferences.IsEmpty
        ? !level.FullName().StartsWith("System.", StringComparison.Ordinal)
        : level.GetMembers().Any(method => method.Name.StartsWith("ShouldSerialize", StringComparison.Ordinal) || method.Has(
            Known.DataContract + "OnSerializingAttribute", Known.DataContract + "OnSerializedAttribute",
            Known.DataContract + "OnDeserializingAttribute", Known.DataContract + "OnDeserializedAttribute")));
}
