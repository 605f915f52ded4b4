using System.Text;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Declares <c>[UnsafeAccessor]</c> methods, for what C# does not let generated code call: private members, <c>init</c> setters, constructors of types with required members.</summary>
internal sealed class Backdoors(Naming naming)
{
    private const string Services = "global::System.Runtime.CompilerServices.";

    private readonly StringBuilder _source = new();
    private int _count;

    /// <summary>The method to call, which takes the owner first unless it constructs; null if its signature cannot be spelled.</summary>
    public string? To(ISymbol member)
    {
        // The runtime matches the signature of the definition, so a generic owner needs a class with the same type parameters.
        ISymbol definition = member.OriginalDefinition;
        INamedTypeSymbol owner = definition.ContainingType;
        ITypeParameterSymbol[] variables = [.. owner.AllTypeArguments().OfType<ITypeParameterSymbol>()];
        IMethodSymbol? method = definition as IMethodSymbol;
        IParameterSymbol[] parameters = [.. method?.Parameters ?? []];
        ITypeSymbol result = method is null ? ((IFieldSymbol)definition).Type : method.MethodKind == MethodKind.Constructor ? owner : method.ReturnType;
        IEnumerable<ITypeSymbol> mentioned = [member.ContainingType, result, .. parameters.Select(parameter => parameter.Type), .. variables.SelectMany(variable => variable.ConstraintTypes)];
        if (!mentioned.All(type => type.SpecialType == SpecialType.System_Void || naming.CanName(type)) || variables.Select(variable => variable.Name).Distinct().Count() < variables.Length)
        {
            return null;
        }

        bool constructs = method?.MethodKind == MethodKind.Constructor;
        IEnumerable<string> signature = parameters.Select(parameter => $"{(parameter.RefKind == RefKind.None ? "" : "ref ")}{Naming.Of(parameter.Type)} p{parameter.Ordinal}");
        signature = constructs ? signature : signature.Prepend($"{(owner.IsValueType ? "ref " : "")}{Naming.Of(owner)} owner");
        string kind = constructs ? "Constructor" : $"{(method is null ? "Field" : "Method")}, Name = {Naming.Literal(definition.MetadataName)}";
        string name = $"Backdoor{_count++}";
        _source.Append($$"""

                file static class {{name}}{{Arguments(variables)}}{{string.Concat(variables.Select(Constraints))}}
                {
                    [{{Services}}UnsafeAccessor({{Services}}UnsafeAccessorKind.{{kind}})]
                    public static extern {{(method is null or { RefKind: not RefKind.None } ? "ref " : "")}}{{Naming.Of(result)}} Use({{string.Join(", ", signature)}});
                }

            """);
        return $"{name}{Arguments([.. member.ContainingType.AllTypeArguments()])}.Use";
    }

    public override string ToString() => _source.ToString();

    private static string Arguments(ITypeSymbol[] types) => types.Length == 0 ? "" : $"<{string.Join(", ", types.Select(Naming.Of))}>";

    private static string Constraints(ITypeParameterSymbol variable)
    {
        string? kind = variable.HasUnmanagedTypeConstraint ? "unmanaged" : variable.HasValueTypeConstraint ? "struct" : variable.HasReferenceTypeConstraint ? "class" : null;
        string?[] all = [kind, .. variable.ConstraintTypes.Select(Naming.Of), variable.HasConstructorConstraint ? "new()" : null];
        return all.Any(constraint => constraint is not null) ? $" where {Naming.Of(variable)} : {string.Join(", ", all.OfType<string>())}" : "";
    }
}
