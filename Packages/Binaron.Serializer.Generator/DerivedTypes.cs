using System.Reflection;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>The types that a base type lists or is closed to, and a union's cases.</summary>
internal static class DerivedTypes
{
    /// <summary>The compiler that this runs in may be newer than the one that it was built with.</summary>
    private static readonly PropertyInfo? IsClosed = typeof(INamedTypeSymbol).GetProperty("IsClosed") ?? typeof(ITypeSymbol).GetProperty("IsClosed");
    private static readonly PropertyInfo? IsUnion = typeof(INamedTypeSymbol).GetProperty("IsUnion") ?? typeof(ITypeSymbol).GetProperty("IsUnion");

    public static ITypeSymbol[] Of(INamedTypeSymbol type)
    {
        List<INamedTypeSymbol> named = [.. type.Attributes(Known.Stj + "JsonDerivedTypeAttribute").Select(attribute => attribute.Argument()).OfType<INamedTypeSymbol>()];
        if (named.Count == 0 && (IsClosed?.GetValue(type) is true || type.Has("System.Runtime.CompilerServices.IsClosedTypeAttribute")))
        {
            named.AddRange(TypesIn(type.ContainingAssembly.GlobalNamespace).Where(other => type.OriginalDefinition.IsSame(other.BaseType?.OriginalDefinition)));
        }

        return [.. named.Select(derived => Close(derived, type)).OfType<ITypeSymbol>()];
    }

    /// <summary>Null if the type is no union.</summary>
    public static ITypeSymbol[]? CasesOf(INamedTypeSymbol type)
    {
        if (IsUnion?.GetValue(type) is not true && !type.Has("System.Runtime.CompilerServices.UnionAttribute"))
        {
            return null;
        }

        IEnumerable<IMethodSymbol> makers = type.AllInterfaces.FirstOrDefault(contract => contract.Name == "IUnionMembers")?.GetMembers("Create").OfType<IMethodSymbol>()
            ?? type.InstanceConstructors;
        ITypeSymbol[] cases = [.. makers.Where(maker => maker is { DeclaredAccessibility: Accessibility.Public, Parameters.Length: 1 }).Select(maker => maker.Parameters[0].Type)];
        return cases.Length == 0 ? null : cases;
    }

    private static IEnumerable<INamedTypeSymbol> TypesIn(INamespaceOrTypeSymbol container) =>
        container.GetMembers().OfType<INamespaceOrTypeSymbol>().SelectMany(member => member is INamedTypeSymbol type ? TypesIn(type).Prepend(type) : TypesIn(member));

    /// <summary>The form of an open generic type that derives from the target, or null.</summary>
    private static INamedTypeSymbol? Close(INamedTypeSymbol derived, INamedTypeSymbol target)
    {
        if (!derived.IsUnboundGenericType && !derived.Parts().Any(part => part.TypeKind == TypeKind.TypeParameter))
        {
            return derived;
        }

        INamedTypeSymbol open = derived.OriginalDefinition;
        foreach (INamedTypeSymbol ancestor in open.Levels().Concat(open.AllInterfaces).Where(ancestor => ancestor.OriginalDefinition.IsSame(target.OriginalDefinition)))
        {
            Dictionary<ITypeSymbol, ITypeSymbol> arguments = new(SymbolEqualityComparer.Default);
            Unify(ancestor, target, arguments);
            if (open.AllTypeArguments().All(arguments.ContainsKey))
            {
                return Construct(open, arguments);
            }
        }

        return null;
    }

    private static INamedTypeSymbol Construct(INamedTypeSymbol open, Dictionary<ITypeSymbol, ITypeSymbol> arguments)
    {
        INamedTypeSymbol nested = open.ContainingType is { } outer ? Construct(outer, arguments).GetTypeMembers(open.Name, open.Arity)[0] : open;
        return open.Arity == 0 ? nested : nested.Construct([.. open.TypeParameters.Select(parameter => arguments[parameter])]);
    }

    private static void Unify(ITypeSymbol pattern, ITypeSymbol type, Dictionary<ITypeSymbol, ITypeSymbol> arguments)
    {
        switch (pattern, type)
        {
            case (ITypeParameterSymbol, _):
                arguments[pattern] = type;
                break;
            case (IArrayTypeSymbol open, IArrayTypeSymbol closed):
                Unify(open.ElementType, closed.ElementType, arguments);
                break;
            case (INamedTypeSymbol open, INamedTypeSymbol closed) when open.OriginalDefinition.IsSame(closed.OriginalDefinition):
                foreach ((ITypeSymbol part, ITypeSymbol argument) in open.AllTypeArguments().Zip(closed.AllTypeArguments(), (part, argument) => (part, argument)))
                {
                    Unify(part, argument, arguments);
                }

                break;
        }
    }
}
