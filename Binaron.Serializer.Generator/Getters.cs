using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Binaron.Serializer.Generator;

/// <summary>Finds in a getter's source what the library's BackingFields finds in its IL, which a native program does not have.</summary>
internal sealed class Getters(Compilation compilation)
{
    // What a getter does with a field, as the library's Registrations spells it.
    private const char Shows = '=';
    private const char Creates = '+';
    private const char Forwards = '.';

    /// <summary>
    /// What a getter does followed by its field's name, or nothing if it is computed; and the type that is stored there.
    /// Null for an auto-property and for a getter whose source is not at hand.
    /// </summary>
    public (string Description, ITypeSymbol? Type)? FieldOf(IMethodSymbol getter)
    {
        SyntaxNode? syntax = (getter.PartialImplementationPart ?? getter).DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        if (syntax is not (ArrowExpressionClauseSyntax or AccessorDeclarationSyntax) || !compilation.ContainsSyntaxTree(syntax.SyntaxTree)
            || compilation.GetSemanticModel(syntax.SyntaxTree).GetOperation(syntax) is not { } body
            || body.DescendantsAndSelf().OfType<IBlockOperation>().FirstOrDefault() is not { } block)
        {
            return null;
        }

        IOperation? result = block.Operations.Length == 1 && block.Operations[0] is IReturnOperation only ? WithoutCasts(only.ReturnedValue) : null;
        bool isCollection = getter.ReturnType.IsCollection();
        (char kind, ISymbol? field) = Own(result is IConversionOperation { OperatorMethod: null } converted ? converted.Operand : result) is { } returned
            ? (Shows, IsAssignable(TypeOf(returned), getter.OriginalDefinition.ReturnType) ? returned : null)
            : Own(Viewed(result)) is { } viewed ? (Shows, TypeOf(viewed) is { IsValueType: false } type && type.IsCollection() ? viewed : null)
            : isCollection && CreatedOnFirstUse(block) is { } lazy ? (Creates, lazy)
            : (Forwards, isCollection ? Forwarder(result) : null);
        return field is null
            ? ("", null)
            : (kind + (field is IParameterSymbol ? $"<{field.Name}>P" : field.Name), kind == Forwards ? null : TypeOf(Constructed(field, getter.ContainingType)));
    }

    private static ITypeSymbol TypeOf(ISymbol field) => (field as IFieldSymbol)?.Type ?? ((IParameterSymbol)field).Type;

    /// <summary>The same field or captured parameter, with the type arguments of <paramref name="owner"/>.</summary>
    private static ISymbol Constructed(ISymbol field, INamedTypeSymbol owner) =>
        owner.Levels().SelectMany(level => level.GetMembers().Concat(level.InstanceConstructors.SelectMany(constructor => constructor.Parameters)))
            .First(candidate => candidate.OriginalDefinition.IsSame(field.OriginalDefinition));

    private static IOperation? WithoutCasts(IOperation? operation) =>
        operation is IConversionOperation { Conversion: { IsIdentity: true } or { IsReference: true } } cast ? WithoutCasts(cast.Operand) : operation;

    /// <summary>A field of this instance, or a parameter of its primary constructor.</summary>
    private static ISymbol? Own(IOperation? operation) => WithoutCasts(operation) switch
    {
        IFieldReferenceOperation { Instance: IInstanceReferenceOperation } reference => reference.Field,
        IParameterReferenceOperation { Parameter.ContainingSymbol: IMethodSymbol { MethodKind: MethodKind.Constructor } } reference => reference.Parameter,
        _ => null,
    };

    private static IOperation? Viewed(IOperation? operation) => operation switch
    {
        IInvocationOperation { Arguments.Length: 0 } call when IsView(call.TargetMethod) => call.Instance,
        IInvocationOperation { Instance: null, Arguments.Length: 1 } call when IsView(call.TargetMethod) => call.Arguments[0].Value,
        IObjectCreationOperation { Arguments.Length: 1, Constructor: { } constructor } creation when IsView(constructor) => creation.Arguments[0].Value,
        IConversionOperation { OperatorMethod: { } conversion } converted when IsView(conversion) => converted.Operand,
        IConversionOperation { Operand: IObjectCreationOperation or ICollectionExpressionOperation } targetTyped => Viewed(targetTyped.Operand),
        ICollectionExpressionOperation { Elements.Length: 1 } copy when copy.Type is IArrayTypeSymbol or { MetadataName: "List`1" } => (copy.Elements[0] as ISpreadOperation)?.Operand,
        _ => null,
    };

    private static bool IsView(IMethodSymbol method) => method.ContainingNamespace.ToDisplayString() switch
    {
        "System.Collections.ObjectModel" => method.MethodKind == MethodKind.Constructor,
        "System" when method.ContainingType.MetadataName == "ReadOnlyMemory`1" => method.Name is "op_Implicit" or ".ctor",
        "System" or "System.Linq" or "System.Collections.Generic" or "System.Collections.Immutable" => method.Name
            is "AsReadOnly" or "AsEnumerable" or "AsMemory" or "ToArray" or "ToList" or "ToImmutableArray" or "ToImmutableList",
        _ => false,
    };

    /// <summary>Recognises <c>_items ??= []</c> and its longer spellings. A getter that calls a method may be caching a result.</summary>
    private static ISymbol? CreatedOnFirstUse(IBlockOperation body)
    {
        List<IOperation> steps = [.. body.Descendants()];
        List<ISymbol> fields = [.. steps.Select(step => (step as IFieldReferenceOperation) is { Field.IsStatic: false } other ? other.Field : Own(step))
            .OfType<ISymbol>().Distinct(SymbolEqualityComparer.Default)];
        bool calls = steps.Exists(step => step switch
        {
            IInvocationOperation { TargetMethod: var method } =>
                !IsView(method) && method.Name != "Add" && method.Parameters.All(parameter => parameter.RefKind == RefKind.None),
            IPropertyReferenceOperation property => !property.Property.IsStatic,
            _ => false,
        });
        bool isStored = steps.Exists(step =>
            (step is IAssignmentOperation assignment && Own(assignment.Target) is not null)
            || (step is IArgumentOperation { Parameter.RefKind: not RefKind.None } argument && Own(argument.Value) is not null));
        return fields.Count == 1 && isStored && !calls && TypeOf(fields[0]).IsCollection() ? fields[0] : null;
    }

    /// <summary>The private field at the start of a chain such as <c>_state.Items</c>.</summary>
    private static ISymbol? Forwarder(IOperation? result) =>
        result is not IMemberReferenceOperation { Member: IFieldSymbol or IPropertySymbol { IsIndexer: false }, Instance: { } owner } ? null
        : Own(owner) is not { } field ? Forwarder(WithoutCasts(owner))
        : field.DeclaredAccessibility == Accessibility.Public ? null
        : field;

    /// <summary>Whether one type holds every value of another as it is.</summary>
    private bool IsAssignable(ITypeSymbol from, ITypeSymbol to) => compilation.ClassifyCommonConversion(from, to) switch
    {
        { IsImplicit: false } or { IsUserDefined: true } => false,
        { IsIdentity: false, IsNumeric: true } => from.SpecialType == SpecialType.System_Single
            || (from.SpecialType != SpecialType.System_Char && to.SpecialType is SpecialType.System_Int16 or SpecialType.System_Int32 or SpecialType.System_Int64),
        { IsIdentity: false, IsNullable: true } => to is INamedTypeSymbol { TypeArguments.Length: 1 } nullable && nullable.TypeArguments[0].IsSame(from),
        _ => true,
    };
}
