using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Assembly-qualified names. The trimmer and the native compiler follow them, and they reach types that C# would not let generated code name.</summary>
internal static class ReflectionNames
{
    public static string Of(ITypeSymbol type) => $"{Unqualified(type, out string assembly)}, {assembly}";

    /// <summary>An instantiation of a binding, as listed in the library's Generated/Instantiations.cs.</summary>
    public static string OfInstantiation(string name, IReadOnlyCollection<ITypeSymbol> arguments) =>
        $"Binaron.Serializer.Generated.Instantiations+{name}`{arguments.Count}{Arguments(arguments)}, Binaron.Serializer";

    /// <summary>As the library's Registrations.NameOf spells it.</summary>
    public static string OfMember(ISymbol member) => $"{member.ContainingType.FullName()}.{member.MetadataName}";

    private static string Unqualified(ITypeSymbol type, out string assembly)
    {
        if (type.TypeKind == TypeKind.Dynamic)
        {
            assembly = "System.Runtime";
            return "System.Object";
        }

        if (type is IArrayTypeSymbol array)
        {
            return $"{Unqualified(array.ElementType, out assembly)}[{new string(',', array.Rank - 1)}]";
        }

        assembly = type.ContainingAssembly.Name;
        ITypeSymbol[] arguments = [.. ((INamedTypeSymbol)type).AllTypeArguments()];
        return Regex.Replace(type.FullName(), @"[,&*\[\]\\]", @"\$0") + (arguments.Length == 0 ? "" : Arguments(arguments));
    }

    private static string Arguments(IEnumerable<ITypeSymbol> arguments) => $"[{string.Join(",", arguments.Select(argument => $"[{Of(argument)}]"))}]";
}
