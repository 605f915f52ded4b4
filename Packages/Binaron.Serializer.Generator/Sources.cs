using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>The places apart from a type where the library looks for Json.NET's attributes, and the types that those name.</summary>
internal static class Sources
{
    private const int OptOut = 0;
    private const int OptIn = 1;

    /// <summary>The metadata classes of a type and its base classes, and then its interfaces.</summary>
    public static IEnumerable<INamedTypeSymbol> Of(INamedTypeSymbol type) =>
        type.Levels().SelectMany(level => level.Attributes("System.ComponentModel.DataAnnotations.MetadataTypeAttribute"))
            .Select(attribute => attribute.Argument()).OfType<INamedTypeSymbol>()
            .Concat(type.AllInterfaces.Where(contract => !contract.FullName().StartsWith("System.", StringComparison.Ordinal)));

    /// <summary>The declarations there that stand for a member.</summary>
    public static IEnumerable<ISymbol> Of(INamedTypeSymbol type, ISymbol member) =>
        Of(type).SelectMany(source => source.Levels()).SelectMany(source => source.GetMembers(member.Name))
            .Where(note => note.ContainingType.TypeKind != TypeKind.Interface || (note is IPropertySymbol own && own.Type.IsSame((member as IPropertySymbol)?.Type)));

    /// <summary>The nearest type that says whether members are opt-in decides.</summary>
    public static bool IsOptIn(INamedTypeSymbol type)
    {
        foreach (INamedTypeSymbol source in type.Levels().Concat(Of(type)))
        {
            object? members = source.Attributes(Known.JsonNet + "JsonObjectAttribute").Select(attribute => attribute.Argument("MemberSerialization") ?? attribute.Argument()).FirstOrDefault();
            if (members is OptIn || source.Has(Known.DataContract + "DataContractAttribute"))
            {
                return true;
            }

            if (members is OptOut)
            {
                return false;
            }
        }

        return false;
    }

    /// <summary>What the trimmer has to keep, so that nothing which hides or names one of the type's members goes unseen.</summary>
    public static IEnumerable<INamedTypeSymbol> ToKeep(INamedTypeSymbol type)
    {
        List<INamedTypeSymbol> sources = [.. Of(type).Where(source => source.GetMembers().Prepend(source).Any(symbol => !symbol.GetAttributes().IsEmpty))];
        IEnumerable<ISymbol> sites = type.Levels().Concat(sources).SelectMany(level => level.GetMembers().Prepend(level))
            .Concat(type.InstanceConstructors.SelectMany(constructor => constructor.Parameters));
        return sources.Concat(sites.SelectMany(site => site.GetAttributes()).SelectMany(Named));
    }

    /// <summary>The naming strategies that an attribute names, or the attribute itself if it has to be asked for its policy.</summary>
    private static IEnumerable<INamedTypeSymbol> Named(AttributeData attribute) =>
        attribute.ConstructorArguments.Concat(attribute.NamedArguments.Select(argument => argument.Value))
            .SelectMany(argument => argument.Kind == TypedConstantKind.Array && !argument.IsNull ? argument.Values : [argument])
            .Where(argument => argument.Kind == TypedConstantKind.Type).Select(argument => argument.Value).Append(attribute.AttributeClass).OfType<INamedTypeSymbol>()
            .Where(named => named.BaseType?.Levels().Any(level => level.FullName() is Known.JsonNet + "Serialization.NamingStrategy" or Known.Stj + "JsonNamingPolicyAttribute") == true);
}
