using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator.State;

/// <summary>Finds the types of other assemblies that may keep state which only their code could explain.</summary>
internal static class Unseen
{
    private const string CompilerGenerated = "System.Runtime.CompilerServices.CompilerGeneratedAttribute";

    /// <summary>
    /// Whether it has more private fields than properties that could set them. A reference assembly hides private
    /// fields, so there a getter that somebody wrote has to stand for one.
    /// </summary>
    public static bool MayHaveState(INamedTypeSymbol level)
    {
        if (level.IsTupleType || level.TypeKind == TypeKind.Interface || level.FullName() is "System.Collections.Generic.KeyValuePair`2"
            || level.FullName().StartsWith("System.Tuple`", StringComparison.Ordinal) || level.FullName().StartsWith("System.ValueTuple", StringComparison.Ordinal))
        {
            return false;
        }

        IPropertySymbol[] written = [.. level.GetMembers().OfType<IPropertySymbol>().Where(property =>
            property is { IsStatic: false, IsAbstract: false, IsIndexer: false, DeclaredAccessibility: Accessibility.Public, GetMethod: { } getter } && !getter.Has(CompilerGenerated))];
        int settable = written.Count(property => property.SetMethod is not null || level.InstanceConstructors.Any(constructor =>
            constructor.Parameters.Any(parameter => parameter.Name.Equals(property.Name, StringComparison.OrdinalIgnoreCase))));
        bool isReference = level.ContainingAssembly.Has("System.Runtime.CompilerServices.ReferenceAssemblyAttribute");
        return level.GetMembers().OfType<IFieldSymbol>().Count(IsState) > settable || (isReference && settable == 0 && written.Length > 0);
    }

    private static bool IsState(IFieldSymbol field) =>
        field is { IsStatic: false, DeclaredAccessibility: not Accessibility.Public, Type: { TypeKind: not TypeKind.Delegate } type }
        && !field.Name.EndsWith(">k__BackingField", StringComparison.Ordinal) && !field.Name.EndsWith("@", StringComparison.Ordinal)
        && (!type.IsAbstract || type.IsCollection());
}
