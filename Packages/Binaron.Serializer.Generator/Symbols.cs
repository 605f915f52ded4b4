using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Questions about symbols. Well-known types are recognised by name, as they are at run time.</summary>
internal static class Symbols
{
    /// <summary>The namespace and metadata name, such as <c>System.Nullable`1</c>.</summary>
    public static string FullName(this ITypeSymbol type) =>
        type.ContainingType is { } outer ? $"{outer.FullName()}+{type.MetadataName}"
        : type.ContainingNamespace is { IsGlobalNamespace: false } space ? $"{space.ToDisplayString()}.{type.MetadataName}"
        : type.MetadataName;

    public static bool IsSame(this ISymbol? symbol, ISymbol? other) => SymbolEqualityComparer.Default.Equals(symbol, other);

    /// <summary>The type and its base classes, without <c>object</c> and <c>ValueType</c>.</summary>
    public static IEnumerable<INamedTypeSymbol> Levels(this INamedTypeSymbol type)
    {
        for (INamedTypeSymbol? level = type; level is { SpecialType: not (SpecialType.System_Object or SpecialType.System_ValueType) }; level = level.BaseType)
        {
            yield return level;
        }
    }

    /// <summary>The interfaces of this name that the type is or implements.</summary>
    public static List<INamedTypeSymbol> Interfaces(this ITypeSymbol type, string name) =>
        [.. type.AllInterfaces.Concat(type is INamedTypeSymbol { TypeKind: TypeKind.Interface } self ? [self] : []).Where(own => own.FullName() == name)];

    public static bool IsCollection(this ITypeSymbol type) =>
        type.SpecialType != SpecialType.System_String && type.Interfaces("System.Collections.IEnumerable").Count > 0;

    /// <summary>Whether it can be a type argument: not a pointer or a <c>ref struct</c>.</summary>
    public static bool IsStorable(this ITypeSymbol type) =>
        type is IArrayTypeSymbol array
            ? array.ElementType.IsStorable()
            : type is { IsRefLikeType: false, IsStatic: false, SpecialType: not SpecialType.System_Void, TypeKind: not (TypeKind.Pointer or TypeKind.FunctionPointer) };

    /// <summary>Its type arguments, those of its outer types first, as reflection has them.</summary>
    public static IEnumerable<ITypeSymbol> AllTypeArguments(this INamedTypeSymbol type) => (type.ContainingType?.AllTypeArguments() ?? []).Concat(type.TypeArguments);

    /// <summary>The type, and every type that its name mentions.</summary>
    public static IEnumerable<ITypeSymbol> Parts(this ITypeSymbol type) => (type switch
    {
        IArrayTypeSymbol array => array.ElementType.Parts(),
        INamedTypeSymbol named => named.AllTypeArguments().SelectMany(Parts),
        _ => [],
    }).Prepend(type);

    public static IEnumerable<AttributeData> Attributes(this ISymbol symbol, params string[] names) =>
        symbol.GetAttributes().Where(attribute => attribute.AttributeClass?.Levels().Any(level => names.Contains(level.FullName())) == true);

    public static bool Has(this ISymbol symbol, params string[] names) => symbol.Attributes(names).Any();

    public static object? Argument(this AttributeData attribute) => attribute.ConstructorArguments.Length > 0 ? attribute.ConstructorArguments[0].Value : null;

    public static object? Argument(this AttributeData attribute, string name) => attribute.NamedArguments.FirstOrDefault(argument => argument.Key == name).Value.Value;
}
