using Binaron.Serializer.Metadata.State;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.FlowAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Binaron.Serializer.Generator.State;

/// <summary>Turns one method into steps. This part has its blocks, and the code that the compiler adds to it.</summary>
internal sealed partial class RoutineWriter
{
    private const int This = 0;
    private const int NoTarget = -1;
    private const int LongestText = 1000;

    private readonly IMethodSymbol _method;
    private readonly Compilation _compilation;
    private readonly CancellationToken _cancellation;
    private readonly List<(Op Op, int Target, int[] Arguments, Label? Label, string? Operand)> _steps = [];
    private readonly Dictionary<ISymbol, int> _variables = new(SymbolEqualityComparer.Default);
    private readonly List<IMethodSymbol> _inlined = [];
    private Scope? _scope;
    private int _count;

    private RoutineWriter(IMethodSymbol method, Compilation compilation, CancellationToken cancellation)
    {
        (_method, _compilation, _cancellation) = (method, compilation, cancellation);
        _count = method.IsStatic ? 0 : 1;
        foreach (IParameterSymbol parameter in (method.PartialImplementationPart ?? method).Parameters)
        {
            _variables[parameter] = _count++;
        }
    }

    public List<IMethodSymbol> Callees { get; } = [];

    /// <summary>The fields and captured parameters that it reads.</summary>
    public List<ISymbol> Fields { get; } = [];

    public string Line => string.Join("\t", _steps
        .Select(step => $"{(int)step.Op} {step.Target} {string.Join(",", step.Arguments)} {step.Label?.Step}{(step.Operand is null ? "" : " " + step.Operand)}")
        .Prepend(Names.Routine(_method)));

    /// <summary>Null if the method's code is not at hand, as when another generator has yet to write it.</summary>
    public static RoutineWriter? Of(IMethodSymbol method, Compilation compilation, CancellationToken cancellation) =>
        new RoutineWriter(method, compilation, cancellation) is var writer && writer.TryWrite() ? writer : null;

    public static bool IsAutomatic(IMethodSymbol accessor) =>
        accessor is { AssociatedSymbol: IPropertySymbol, IsAbstract: false, IsExtern: false, IsPartialDefinition: false }
        && accessor.ContainingType.GetMembers().Any(member => member is IFieldSymbol field && field.AssociatedSymbol.IsSame(accessor.AssociatedSymbol))
        && accessor.DeclaringSyntaxReferences.All(source => source.GetSyntax() is ParameterSyntax or AccessorDeclarationSyntax { Body: null, ExpressionBody: null });

    private bool TryWrite()
    {
        IOperation? body = OperationOf((_method.PartialImplementationPart ?? _method).DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax(_cancellation));
        int result = _count++;
        if (_method.MethodKind == MethodKind.Constructor)
        {
            // A record's copy constructor brings nothing new.
            if (_method is { IsImplicitlyDeclared: true, Parameters.Length: > 0 })
            {
                return false;
            }

            WriteInitializers(body as IConstructorBodyOperation);
            Inline(body, result);
        }
        else if (IsAutomatic(_method))
        {
            WriteAccessor(result);
        }
        else if (_method is { IsImplicitlyDeclared: true, Name: nameof(Equals), ContainingType.IsRecord: true })
        {
            IEnumerable<IFieldSymbol> fields = _method.ContainingType.Levels().SelectMany(level => level.GetMembers()).OfType<IFieldSymbol>().Where(field => !field.IsStatic);
            Move(result, Give(Op.Compute, [.. fields.Select(field => Give(Op.Load, [This], Text(Names.Field(field))))]));
        }
        else if (!_method.IsImplicitlyDeclared && body is not null && !_method.IsAbstract)
        {
            Inline(body, result);
        }
        else if (!_method.IsImplicitlyDeclared && _method is not { IsPartialDefinition: true, ReturnsVoid: true })
        {
            return false;
        }

        Do(Op.Return, _method.ReturnsVoid ? [] : [result]);
        return true;
    }

    private IOperation? OperationOf(SyntaxNode? syntax)
    {
        if (syntax is null or ParameterSyntax || !_compilation.ContainsSyntaxTree(syntax.SyntaxTree))
        {
            return null;
        }

        IOperation? operation = _compilation.GetSemanticModel(syntax.SyntaxTree).GetOperation(syntax, _cancellation);
        while (operation?.Parent is not null)
        {
            operation = operation.Parent;
        }

        return operation;
    }

    private void WriteAccessor(int result)
    {
        ISymbol field = _method.ContainingType.GetMembers().First(member => member is IFieldSymbol own && own.AssociatedSymbol.IsSame(_method.AssociatedSymbol));
        if (_method.ReturnsVoid)
        {
            StoreField(field, This, _method.IsStatic ? 0 : 1);
        }
        else
        {
            Move(result, LoadField(field, ((IFieldSymbol)field).Type, This, Op.Load));
        }
    }

    /// <summary>What a constructor does before its own code, unless it leaves that to another one of its type.</summary>
    private void WriteInitializers(IConstructorBodyOperation? body)
    {
        INamedTypeSymbol type = _method.ContainingType;
        IMethodSymbol? chained = body?.Initializer?.DescendantsAndSelf().OfType<IInvocationOperation>().FirstOrDefault(call => call.TargetMethod.MethodKind == MethodKind.Constructor)?.TargetMethod;
        if (chained?.ContainingType.OriginalDefinition.IsSame(type) == true)
        {
            return;
        }

        if (_method.DeclaringSyntaxReferences.Any(source => source.GetSyntax(_cancellation) is TypeDeclarationSyntax))
        {
            // The library passes over a field that does not exist, so it need not be known which parameters are captured.
            foreach (IParameterSymbol parameter in _method.Parameters)
            {
                IPropertySymbol? positional = type.GetMembers(parameter.Name).OfType<IPropertySymbol>()
                    .FirstOrDefault(property => property.DeclaringSyntaxReferences.Any(source => source.GetSyntax(_cancellation) is ParameterSyntax));
                StoreField(positional ?? (ISymbol)parameter, This, _variables[parameter]);
            }
        }

        foreach (SyntaxReference source in type.GetMembers().Where(member => !member.IsStatic && member is IFieldSymbol or IPropertySymbol).SelectMany(member => member.DeclaringSyntaxReferences))
        {
            SyntaxNode syntax = source.GetSyntax(_cancellation);
            Inline(OperationOf((syntax as VariableDeclaratorSyntax)?.Initializer ?? (syntax as PropertyDeclarationSyntax)?.Initializer), _count++);
        }

        if (chained is null && type.BaseType?.InstanceConstructors.OrderBy(other => other.Parameters.Length).FirstOrDefault() is { } inherited)
        {
            Call(inherited, Op.Call, [This, .. inherited.Parameters.Select(_ => Give(Op.Constant, []))]);
        }
    }

    private void Inline(IOperation? root, int result)
    {
        ControlFlowGraph? graph = root switch
        {
            IMethodBodyOperation method => ControlFlowGraph.Create(method, _cancellation),
            IConstructorBodyOperation constructor => ControlFlowGraph.Create(constructor, _cancellation),
            IBlockOperation block => ControlFlowGraph.Create(block, _cancellation),
            IFieldInitializerOperation field => ControlFlowGraph.Create(field, _cancellation),
            IPropertyInitializerOperation property => ControlFlowGraph.Create(property, _cancellation),
            _ => null,
        };
        if (graph is not null)
        {
            Inline(graph, result);
        }
    }

    private void Inline(ControlFlowGraph graph, int result)
    {
        Scope? outer = _scope;
        _scope = new Scope(graph);
        Label[] labels = [.. graph.Blocks.Select(_ => new Label())];
        foreach (BasicBlock block in graph.Blocks)
        {
            labels[block.Ordinal].Step = _steps.Count;
            foreach (IOperation operation in block.Operations)
            {
                Evaluate(operation);
            }

            int? value = block.BranchValue is null ? null : Evaluate(block.BranchValue);
            if (block.ConditionalSuccessor is { } branch && value is not null)
            {
                _steps.Add((Op.Branch, NoTarget, [value.Value], labels[branch.Destination?.Ordinal ?? labels.Length - 1], null));
            }

            if (block.FallThroughSuccessor is { Semantics: ControlFlowBranchSemantics.Return } && value is not null)
            {
                Move(result, value.Value);
            }

            if (block.FallThroughSuccessor is { Destination: { } next })
            {
                _steps.AddRange(next.Ordinal == block.Ordinal + 1 ? [] : [(Op.Jump, NoTarget, [], labels[next.Ordinal], null)]);
            }
            else if (block.FallThroughSuccessor is { Semantics: var end })
            {
                Do(end == ControlFlowBranchSemantics.StructuredExceptionHandling ? Op.Return : Op.Throw, []);
            }
        }

        _scope = outer;
    }

    /// <summary>A lambda's steps stand where it is made, on a path of their own, so that it shares the variables that it captures.</summary>
    private int Lambda(ControlFlowGraph graph, IMethodSymbol lambda)
    {
        int result = _count++;
        var end = new Label();
        int skipped = Give(Op.Constant, []);
        _steps.Add((Op.Branch, NoTarget, [skipped], end, null));
        _steps.Add((Op.Defer, NoTarget, [], end, null));
        foreach (IParameterSymbol parameter in lambda.Parameters)
        {
            Move(Variable(parameter), Give(Op.Compute, []));
        }

        Inline(graph, result);
        end.Step = _steps.Count;
        return Give(Op.Function, [result]);
    }

    private int LocalFunction(IMethodSymbol function, int[] arguments)
    {
        function = function.OriginalDefinition;
        if (_inlined.Exists(function.IsSame) || function.IsExtern)
        {
            return Give(Op.Compute, arguments);
        }

        for (int i = 0; i < arguments.Length; i++)
        {
            Move(Variable(function.Parameters[i]), arguments[i]);
        }

        int result = _count++;
        _inlined.Add(function);
        Inline(_scope!.Graph.GetLocalFunctionControlFlowGraphInScope(function, _cancellation), result);
        _inlined.RemoveAt(_inlined.Count - 1);
        return result;
    }

    /// <summary>A literal that cannot be escaped is given as an unknown constant.</summary>
    private static string? Text(string? text) => text is null ? null : Uri.EscapeDataString(text.Length > LongestText || text.Any(char.IsSurrogate) ? "@" : text);

    private int Variable(ISymbol symbol) => _variables.TryGetValue(symbol, out int variable) ? variable : _variables[symbol] = _count++;

    private void Move(int target, int source) => _steps.Add((Op.Move, target, [source], null, null));

    private void Do(Op op, int[] arguments, string? operand = null) => _steps.Add((op, NoTarget, arguments, null, operand));

    private int Give(Op op, int[] arguments, string? operand = null)
    {
        _steps.Add((op, _count, arguments, null, operand));
        return _count++;
    }

    private sealed class Label
    {
        public int Step { get; set; }
    }

    /// <summary>The temporaries of one graph, and what each has captured, which may be assigned to.</summary>
    private sealed class Scope(ControlFlowGraph graph)
    {
        public ControlFlowGraph Graph => graph;

        public Dictionary<CaptureId, int> Variables { get; } = [];

        public Dictionary<CaptureId, IOperation> Captured { get; } = [];
    }
}
