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
        ITypeSymbol shown = getter.OriginalDefinition.ReturnType;
        (char kind, ISymbol? field) =
            Own(result is IConversionOperation { OperatorMethod: null } converted ? converted.Operand : result) is { } returned && IsAssignable(TypeOf(returned), shown)
                ? (Shows, returned)
            : (SourceOf(block, shown) ?? (isCollection ? null : ConstructedOnFirstUse(block, shown))) is { } source ? (Shows, source)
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

    private static ISymbol? Stored(List<IOperation> steps) => steps.OfType<IAssignmentOperation>().Select(store => Own(store.Target)).FirstOrDefault(field => field is not null);

    private static IMethodSymbol? Called(IOperation step) =>
        (step as IInvocationOperation)?.TargetMethod ?? (step as IObjectCreationOperation)?.Constructor ?? (step as IConversionOperation)?.OperatorMethod;

    /// <summary>Whether it only moves a reference about, or tests it for null.</summary>
    private static bool IsPlumbing(IOperation step) =>
        step is IBlockOperation or IReturnOperation or IExpressionStatementOperation or IConversionOperation or IInstanceReferenceOperation or IArgumentOperation
            or ISpreadOperation or IConditionalOperation or IConditionalAccessOperation or IConditionalAccessInstanceOperation or ICoalesceOperation
            or IAssignmentOperation or IIsPatternOperation or IConstantPatternOperation or INegatedPatternOperation or ILiteralOperation { ConstantValue.Value: null }
            or IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals, OperatorMethod: null };

    /// <summary>The field whose items the getter shows, as the library's Views finds it.</summary>
    private ISymbol? SourceOf(IBlockOperation body, ITypeSymbol shown)
    {
        List<IOperation> steps = [.. body.Descendants()];
        ISymbol? cache = Stored(steps);
        List<ISymbol> fields = [.. steps.Select(Own).OfType<ISymbol>().Distinct(SymbolEqualityComparer.Default).Where(field => cache is null || !field.IsSame(cache))];
        if (fields.Count != 1 || TypeOf(fields[0]) is not { IsValueType: false } type || !type.IsCollection())
        {
            return null;
        }

        bool isReadOnly = shown.MetadataName is "IReadOnlyCollection`1" or "IReadOnlyList`1" or "IReadOnlyDictionary`2";
        bool fits = steps.TrueForAll(step => step switch
        {
            _ when Called(step) is { } method => cache is not null
                ? IsWrapper(method)
                : IsView(method) || (IsFramework(method) && method.Name == "Empty") || (MakesSet(method) && IsSet(type)),
            ICollectionExpressionOperation copy => cache is null && (copy.Elements.IsEmpty
                || (copy.Elements.Length == 1 && copy.Elements[0] is ISpreadOperation && (IsSet(type) || !copy.Type!.Name.EndsWith("Set", StringComparison.Ordinal)))),
            IConversionOperation { IsTryCast: true } => isReadOnly,
            _ => IsPlumbing(step) || Own(step) is not null,
        });
        bool isShown = isReadOnly || IsAssignable(type, shown) || steps.Exists(step => Called(step) is not null || step is ICollectionExpressionOperation);
        return fits && isShown ? fields[0] : null;
    }

    /// <summary>Recognises <c>_address ??= new()</c>. An object that is given arguments may be computed from them.</summary>
    private ISymbol? ConstructedOnFirstUse(IBlockOperation body, ITypeSymbol shown)
    {
        List<IOperation> steps = [.. body.Descendants()];
        return Stored(steps) is { } field && IsAssignable(TypeOf(field), shown) && steps.Exists(step => step is IObjectCreationOperation)
            && steps.TrueForAll(step => Called(step) is { } method
                ? method is { MethodKind: MethodKind.Constructor, Parameters.IsEmpty: true } && method.ContainingType.IsSame(TypeOf(field))
                : Own(step)?.IsSame(field) ?? IsPlumbing(step))
            ? field
            : null;
    }

    private static bool IsView(IMethodSymbol method) => IsWrapper(method) || (method.ContainingNamespace.ToDisplayString(), method.ContainingType.MetadataName) switch
    {
        ("System.Collections.ObjectModel", _) or ("System.Collections.Generic", "List`1" or "Dictionary`2") when method.MethodKind == MethodKind.Constructor => true,
        ("System", "ReadOnlyMemory`1") => method.Name is "op_Implicit" or ".ctor",
        ("System", "Array") => method.Name == "Clone",
        ("System.Runtime.InteropServices", _) => method.Name == "AsImmutableArray",
        _ => IsFramework(method) && method.Name is "AsEnumerable" or "AsMemory" or "ToArray" or "ToList" or "ToDictionary"
            or "ToImmutableArray" or "ToImmutableList" or "ToImmutableDictionary",
    };

    private static bool IsWrapper(IMethodSymbol method) =>
        method.MethodKind == MethodKind.Constructor
            ? method.ContainingNamespace.ToDisplayString() == "System.Collections.ObjectModel" && method.ContainingType.Name.StartsWith("ReadOnly", StringComparison.Ordinal)
            : IsFramework(method) && method.Name == "AsReadOnly";

    private static bool MakesSet(IMethodSymbol method) =>
        IsFramework(method) && (method.MethodKind == MethodKind.Constructor ? method.ContainingType.Name == "HashSet" : method.Name is "ToHashSet" or "ToImmutableHashSet");

    private static bool IsFramework(IMethodSymbol method) =>
        method.ContainingNamespace.ToDisplayString() is "System" or "System.Linq" or "System.Collections.Generic" or "System.Collections.Immutable";

    private static bool IsSet(ITypeSymbol type) => type.AllInterfaces.Concat([type]).Any(level => level.MetadataName is "ISet`1" or "IReadOnlySet`1");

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
