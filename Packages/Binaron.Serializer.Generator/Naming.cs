using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Binaron.Serializer.Generator;

/// <summary>What generated code may name, and how it spells it.</summary>
internal sealed class Naming(Compilation compilation)
{
    private static readonly SymbolDisplayFormat Format = SymbolDisplayFormat.FullyQualifiedFormat.AddMiscellaneousOptions(SymbolDisplayMiscellaneousOptions.ExpandValueTuple);

    public static string Of(ITypeSymbol type) => type.TypeKind == TypeKind.Dynamic ? "object" : type.ToDisplayString(Format);

    public static string Literal(string text) => SymbolDisplay.FormatLiteral(text, quote: true);

    public bool CanName(ITypeSymbol type) => type.Parts().All(part => part.IsStorable() && part.TypeKind != TypeKind.Error && (part is not INamedTypeSymbol named || CanName(named)));

    public bool CanUse(ISymbol member) =>
        compilation.IsSymbolAccessibleWithin(member, compilation.Assembly)
        && !member.Attributes("System.ObsoleteAttribute").Any(attribute => attribute.ConstructorArguments.Length == 2 && attribute.ConstructorArguments[1].Value is true);

    private bool CanName(INamedTypeSymbol type) =>
        type is { IsFileLocal: false, CanBeReferencedByName: true } or { IsTupleType: true }
        && CanUse(type.OriginalDefinition)
        && (type.ContainingType is null || CanName(type.ContainingType))
        && compilation.GetMetadataReference(type.ContainingAssembly)?.Properties.Aliases is var aliases
        && (aliases is not { IsEmpty: false } some || some.Contains("global"));
}
