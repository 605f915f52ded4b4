using Binaron.Serializer.Metadata.State;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.FlowAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Binaron.Serializer.Generator.State;

// Expressions. Each gives the variable that holds its value.
internal sealed partial class RoutineWriter
{
    /// <summary>The value that a property pattern is looking at.</summary>
    private int _matched;

    private int Evaluate(IOperation operation) => operation switch
    {
        { ConstantValue: { HasValue: true, Value: decimal number } } => Give(Op.Constant, [], number == 0 ? null : Text(FormattableString.Invariant($"@{number}"))),
        { ConstantValue: { HasValue: true, Value: var value } } => Give(Op.Constant, [], Text(Literals.Of(value))),
        IDefaultValueOperation or IObjectCreationOperation { Type.IsValueType: true, Constructor: null or { IsImplicitlyDeclared: true, Parameters.IsEmpty: true } } => Give(Op.Constant, []),
        IExpressionStatementOperation statement => Evaluate(statement.Operation),
        IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance } => This,
        IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.PatternInput } => _matched,
        ILocalReferenceOperation local => Variable(local.Local),
        IParameterReferenceOperation { Parameter: var parameter } => IsCaptured(parameter) ? LoadField(parameter, parameter.Type, This, Op.Load) : Parameter(parameter),
        IFlowCaptureOperation capture => Capture(capture),
        IFlowCaptureReferenceOperation reference => Temporary(reference.Id),
        IFieldReferenceOperation reference => LoadField(reference.Field, reference.Field.Type, Owner(reference), Op.Load),
        IEventReferenceOperation reference => LoadField(reference.Event, reference.Event.Type, Owner(reference), Op.Load),
        IPropertyReferenceOperation reference when Accessor(reference.Property, property => property.GetMethod) is { } getter =>
            Call(getter, reference.Instance, Arguments(reference.Arguments)),
        IArrayElementReferenceOperation element => Give(Op.Call, [Evaluate(element.ArrayReference), Compute(element.Indices)], Names.GetElement),

        // The compiler's own way to unwrap a nullable that it has found to have a value.
        IInvocationOperation { IsImplicit: true, TargetMethod.Name: "GetValueOrDefault", Instance: { } nullable } => Evaluate(nullable),
        IInvocationOperation { TargetMethod.MethodKind: MethodKind.LocalFunction } call => LocalFunction(call.TargetMethod, Arguments(call.Arguments)),
        IInvocationOperation call => Call(call.TargetMethod, call.Instance, Arguments(call.Arguments)),
        IObjectCreationOperation { Constructor: { } constructor } creation => Call(constructor, Op.New, Arguments(creation.Arguments)),
        ITypeParameterObjectCreationOperation creation => Give(Op.New, [], Names.New(creation.Type!)),
        IArrayCreationOperation array => Fill(Give(Op.New, [Compute(array.DimensionSizes)], Names.NewArray), array.Initializer?.ElementValues ?? []),
        ICollectionExpressionOperation collection => Collection(collection),
        IConversionOperation conversion => Convert(conversion),
        IBinaryOperation { OperatorMethod: { IsStatic: true } method } binary => Call(method, Op.Call, [Evaluate(binary.LeftOperand), Evaluate(binary.RightOperand)]),
        IDelegateCreationOperation creation => Delegate(creation.Target),
        IIsTypeOperation test => Give(Op.Compute, [Give(Op.Test, [Evaluate(test.ValueOperand)])]),
        IIsPatternOperation test => Match(test.Pattern, Evaluate(test.Value)),
        ISimpleAssignmentOperation { IsRef: true } assignment => Assign(assignment.Target, Address(assignment.Value), isRebound: true),
        ISimpleAssignmentOperation assignment => Assign(assignment.Target, Evaluate(assignment.Value)),
        IDeconstructionAssignmentOperation assignment => Deconstruct(assignment.Target, assignment.Value),
        IAssignmentOperation compound => Assign(compound.Target, Compute([compound.Target, compound.Value])),
        IIncrementOrDecrementOperation step => Assign(step.Target, Compute([step.Target])),
        IEventAssignmentOperation { EventReference: IEventReferenceOperation { Event.AddMethod: { } add } subscribed } subscription =>
            Call(add, subscribed.Instance, [Evaluate(subscription.HandlerValue)]),
        IDeclarationExpressionOperation declaration => Evaluate(declaration.Expression),
        IReturnOperation { Kind: OperationKind.YieldReturn, ReturnedValue: { } item } => Yield(Evaluate(item)),
        _ => Compute(operation.ChildOperations),
    };

    private static IMethodSymbol? Accessor(IPropertySymbol? property, Func<IPropertySymbol, IMethodSymbol?> choose) =>
        property is null ? null : choose(property) ?? Accessor(property.OverriddenProperty, choose);

    private int Compute(IEnumerable<IOperation> operands) => Give(Op.Compute, [.. operands.Select(Evaluate)]);

    private int Yield(int item)
    {
        Do(Op.Yield, [item]);
        return item;
    }

    private bool IsCaptured(IParameterSymbol parameter) =>
        parameter.ContainingSymbol is IMethodSymbol { MethodKind: MethodKind.Constructor } constructor && !constructor.OriginalDefinition.IsSame(_method);

    /// <summary>An indexer's accessors have parameters of their own, in the same places.</summary>
    private int Parameter(IParameterSymbol parameter) =>
        parameter.ContainingSymbol is IPropertySymbol ? parameter.Ordinal + 1 : Variable(parameter);

    private int Temporary(CaptureId id) => _scope!.Variables.TryGetValue(id, out int variable) ? variable : _scope.Variables[id] = _count++;

    private int Capture(IFlowCaptureOperation capture)
    {
        _scope!.Captured[capture.Id] = capture.Value;
        Move(Temporary(capture.Id), Evaluate(capture.Value));
        return Temporary(capture.Id);
    }

    private int Owner(IMemberReferenceOperation reference) => reference.Instance is null ? This : Evaluate(reference.Instance);

    private int LoadField(ISymbol field, ITypeSymbol type, int owner, Op op)
    {
        if (!field.IsStatic)
        {
            Fields.Add(field.OriginalDefinition);
            return Give(op, [owner], Text(Names.Field(field)));
        }

        Op ofReference = type.IsCollection() ? Op.StaticItems : Op.StaticObject;
        int value = Give(type.IsValueType || type.SpecialType == SpecialType.System_String ? Op.StaticValue : ofReference, [], Text(Names.Field(field)));
        if (op == Op.Address && field is IFieldSymbol { IsReadOnly: false })
        {
            StoreField(field, owner, value);
        }

        return value;
    }

    private void StoreField(ISymbol field, int owner, int value) => Do(field.IsStatic ? Op.Publish : Op.Store, field.IsStatic ? [value] : [owner, value], Text(Names.Field(field)));

    private int Address(IOperation operation) => operation switch
    {
        IFieldReferenceOperation reference => LoadField(reference.Field, reference.Field.Type, Owner(reference), Op.Address),
        IParameterReferenceOperation { Parameter: var parameter } when IsCaptured(parameter) => LoadField(parameter, parameter.Type, This, Op.Address),
        IFlowCaptureReferenceOperation reference when _scope!.Captured.TryGetValue(reference.Id, out IOperation? captured) => Address(captured),
        _ => Evaluate(operation),
    };

    private int[] Arguments(IEnumerable<IArgumentOperation> arguments) =>
        [.. arguments.OrderBy(argument => argument.Parameter?.Ordinal).Select(argument => argument.Parameter?.RefKind is RefKind.Ref or RefKind.Out ? Address(argument.Value) : Evaluate(argument.Value))];

    private int Call(IMethodSymbol method, IOperation? instance, int[] arguments)
    {
        bool isDispatched = Names.IsVirtual(method) && instance?.Syntax is not BaseExpressionSyntax && !method.IsStatic;
        int[] owner = method.IsStatic ? [] : [instance is null ? This : Evaluate(instance)];
        return Call(method, isDispatched ? Op.Dispatch : Op.Call, [.. owner, .. arguments]);
    }

    private int Call(IMethodSymbol method, Op op, int[] arguments)
    {
        // Code with errors, or with a variable number of arguments, does not fit its callee.
        if (arguments.Length != method.Parameters.Length + (method.IsStatic || op == Op.New ? 0 : 1))
        {
            return Give(Op.Compute, arguments);
        }

        Callees.Add(method.OriginalDefinition);
        return Give(op, arguments, Names.Routine(method));
    }

    private int Fill(int collection, IEnumerable<IOperation> elements)
    {
        foreach (IOperation element in elements)
        {
            if (element is ISpreadOperation spread)
            {
                Do(Op.Call, [collection, Evaluate(spread.Operand)], Names.AddRange);
            }
            else
            {
                Do(Op.Call, [collection, Give(Op.Constant, []), Evaluate(element)], Names.SetElement);
            }
        }

        return collection;
    }

    private int Collection(ICollectionExpressionOperation collection) =>
        collection.Elements.Length == 1 && collection.Elements[0] is ISpreadOperation only
            ? Give(Op.Call, [Evaluate(only.Operand)], collection.Type!.Name.EndsWith("Set", StringComparison.Ordinal) ? Names.ToSet : Names.ToList)
            : Fill(Give(Op.New, [], Names.New(collection.Type!)), collection.Elements);

    private int Convert(IConversionOperation conversion)
    {
        int operand = Evaluate(conversion.Operand);
        if (conversion.OperatorMethod is { } method)
        {
            return Call(method, Op.Call, [operand]);
        }

        if (conversion.IsTryCast)
        {
            return Give(Op.Test, [operand]);
        }

        bool mayNarrow = conversion.Conversion is { IsNumeric: true, IsImplicit: false };
        return mayNarrow ? Give(Op.Compute, [operand]) : operand;
    }

    private int Delegate(IOperation target) => target switch
    {
        IFlowAnonymousFunctionOperation lambda => Lambda(_scope!.Graph.GetAnonymousFunctionControlFlowGraphInScope(lambda, _cancellation), lambda.Symbol),
        IMethodReferenceOperation { Method.MethodKind: MethodKind.LocalFunction } local => Give(Op.Function, [LocalFunction(local.Method, [])]),
        IMethodReferenceOperation reference => Function(reference),
        _ => Give(Op.Function, [Evaluate(target)]),
    };

    private int Function(IMethodReferenceOperation reference)
    {
        Callees.Add(reference.Method.OriginalDefinition);
        return Give(Op.Function, reference.Instance is null ? [] : [Evaluate(reference.Instance)], Names.Routine(reference.Method));
    }

    private int Match(IOperation pattern, int value)
    {
        bool isTested = pattern is IPatternOperation typed && !typed.InputType.IsSame(typed.NarrowedType) && !typed.InputType.IsValueType;
        int narrowed = isTested ? Give(Op.Test, [value]) : value;
        if (((pattern as IDeclarationPatternOperation)?.DeclaredSymbol ?? (pattern as IRecursivePatternOperation)?.DeclaredSymbol) is { } declared)
        {
            Move(Variable(declared), narrowed);
        }

        if (pattern is IPropertySubpatternOperation property)
        {
            _matched = value;
            return Match(property.Pattern, Evaluate(property.Member));
        }

        return Give(Op.Compute, [value, .. pattern.ChildOperations.Select(part => part is IPatternOperation or IPropertySubpatternOperation ? Match(part, value) : Evaluate(part))]);
    }

    private int Deconstruct(IOperation target, IOperation value)
    {
        while (value is IConversionOperation { OperatorMethod: null, Operand: ITupleOperation } conversion)
        {
            value = conversion.Operand;
        }

        if ((target as IDeclarationExpressionOperation)?.Expression is { } declared)
        {
            return Deconstruct(declared, value);
        }

        return (target, value) is (ITupleOperation targets, ITupleOperation values) && targets.Elements.Length == values.Elements.Length
            ? Give(Op.Compute, [.. targets.Elements.Zip(values.Elements, Deconstruct)])
            : Assign(target, Evaluate(value));
    }

    private int Assign(IOperation target, int value, bool isRebound = false)
    {
        switch (target)
        {
            case IFlowCaptureReferenceOperation reference when _scope!.Captured.TryGetValue(reference.Id, out IOperation? captured):
                return Assign(captured, value, isRebound);
            case IDeclarationExpressionOperation declaration:
                return Assign(declaration.Expression, value, isRebound);
            case ITupleOperation tuple:
                return Give(Op.Compute, [.. tuple.Elements.Select(element => Assign(element, Give(Op.Compute, [value])))]);
            case IFieldReferenceOperation reference:
                StoreField(reference.Field, Owner(reference), value);
                break;
            case IParameterReferenceOperation { Parameter: var parameter } when IsCaptured(parameter):
                StoreField(parameter, This, value);
                break;
            case IPropertyReferenceOperation reference:
                AssignProperty(reference, value);
                break;
            case IArrayElementReferenceOperation element:
                Do(Op.Call, [Evaluate(element.ArrayReference), Compute(element.Indices), value], Names.SetElement);
                break;
            case ILocalReferenceOperation { Local.IsRef: false } or IParameterReferenceOperation { Parameter.RefKind: RefKind.None }:
            case ILocalReferenceOperation or IParameterReferenceOperation when isRebound:
                Move(Evaluate(target), value);
                break;
            default:
                Do(Op.Assign, [Evaluate(target), value]);
                break;
        }

        return value;
    }

    /// <summary>An initializer, and a constructor where there is no setter, store straight into the property's field.</summary>
    private void AssignProperty(IPropertyReferenceOperation reference, int value)
    {
        bool isInitialized = _scope!.Graph.OriginalOperation is IPropertyInitializerOperation && reference.Instance is IInstanceReferenceOperation;
        if (!isInitialized && Accessor(reference.Property, property => property.SetMethod) is { } setter)
        {
            Call(setter, reference.Instance, [.. Arguments(reference.Arguments), value]);
        }
        else if (reference.Property.ReturnsByRef)
        {
            Do(Op.Assign, [Evaluate(reference), value]);
        }
        else
        {
            StoreField(reference.Property, Owner(reference), value);
        }
    }
}
