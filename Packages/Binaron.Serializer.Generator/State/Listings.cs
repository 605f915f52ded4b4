using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Binaron.Serializer.Generator.State;

/// <summary>
/// Lists the code of the models as the steps that the library otherwise makes from their IL, which a native program does
/// not have. Nothing is decided here: the library's rules run on either. Its ListedRoutine describes the text.
/// </summary>
internal sealed class Listings(Compilation compilation, CancellationToken cancellation)
{
    /// <summary>How many calls deep the library follows the code of other types.</summary>
    private const int DeepestOutside = 3;

    private readonly Dictionary<IMethodSymbol, RoutineWriter?> _routines = new(SymbolEqualityComparer.Default);
    private readonly Dictionary<IMethodSymbol, int> _depths = new(SymbolEqualityComparer.Default);
    private readonly HashSet<INamedTypeSymbol> _levels = new(SymbolEqualityComparer.Default);

    /// <summary>Each type's name with its listing. That of a model has the routines of the types nested in it too.</summary>
    public IEnumerable<(string Type, string Listing)> All =>
        _routines.Where(routine => routine.Value is not null)
            .SelectMany(routine => OwnersOf(routine.Key).Select(owner => (Type: owner.FullName(), routine.Value!.Line)))
            .Concat(_levels.Select(level => (Type: level.FullName(), Line: "")))
            .GroupBy(entry => entry.Type, entry => entry.Line)
            .Select(lines => (Type: lines.Key, Listing: string.Join("\n", lines.Where(line => line.Length > 0).Distinct().OrderBy(line => line, StringComparer.Ordinal))))
            .OrderBy(entry => entry.Type, StringComparer.Ordinal);

    /// <summary>Of a type that has only auto-properties and public fields, the library asks no more than what the constructors put into them.</summary>
    public void Add(INamedTypeSymbol type)
    {
        INamedTypeSymbol[] levels = [.. type.Levels().Select(level => level.OriginalDefinition)];
        bool isPlain = levels.All(IsPlain) && levels.SelectMany(level => level.GetMembers()).Where(member => member is IFieldSymbol or IPropertySymbol { IsOverride: false })
            .GroupBy(member => member.Name).All(named => named.Count() == 1);
        foreach (INamedTypeSymbol level in levels.Where(IsInSource))
        {
            _levels.Add(level);
            foreach (IMethodSymbol method in isPlain ? level.InstanceConstructors : MethodsOf(level).Concat(ExtensionsOf(level)))
            {
                Add(method, levels, 0);
            }
        }
    }

    /// <summary>The types of the fields that a getter reads, itself or through the type's helpers. A member may be read as one of them.</summary>
    public IEnumerable<ITypeSymbol> FieldTypesOf(IMethodSymbol getter, INamedTypeSymbol type)
    {
        List<IMethodSymbol> reached = [getter.OriginalDefinition];
        List<ISymbol> fields = [];
        for (int i = 0; i < reached.Count; i++)
        {
            if (_routines.TryGetValue(reached[i], out RoutineWriter? routine) && routine is not null)
            {
                fields.AddRange(routine.Fields);
                reached.AddRange([.. routine.Callees.Concat(Overrides(routine.Callees, type)).Where(callee => !reached.Exists(callee.IsSame))]);
            }
        }

        return type.Levels().SelectMany(level => level.GetMembers().Concat(level.InstanceConstructors.SelectMany(constructor => constructor.Parameters)))
            .Where(candidate => fields.Exists(candidate.OriginalDefinition.IsSame))
            .Select(field => (field as IFieldSymbol)?.Type ?? ((IParameterSymbol)field).Type);
    }

    private static IEnumerable<IMethodSymbol> Overrides(List<IMethodSymbol> callees, INamedTypeSymbol type) =>
        type.Levels().SelectMany(level => level.OriginalDefinition.GetMembers()).OfType<IMethodSymbol>()
            .Where(method => method.IsOverride && callees.Exists(callee => callee.Name == method.Name));

    private static bool IsPlain(INamedTypeSymbol level) =>
        (level.IsRecord || !level.InstanceConstructors.Any(constructor => constructor.DeclaringSyntaxReferences.Any(source => source.GetSyntax() is TypeDeclarationSyntax)))
        && level.GetMembers().All(member => member.IsStatic || member switch
        {
            IFieldSymbol field => field.DeclaredAccessibility == Accessibility.Public || field.AssociatedSymbol is IPropertySymbol,
            IPropertySymbol { Name: "EqualityContract", IsImplicitlyDeclared: true } => true,
            IPropertySymbol property => property.GetMethod is { DeclaredAccessibility: Accessibility.Public } getter
                && (property.IsAbstract || (RoutineWriter.IsAutomatic(getter) && (property.SetMethod is null || RoutineWriter.IsAutomatic(property.SetMethod)))),
            IEventSymbol => false,
            _ => true,
        });

    private static IEnumerable<IMethodSymbol> MethodsOf(INamedTypeSymbol type) =>
        type.GetMembers().OfType<IMethodSymbol>().Where(method => method.MethodKind != MethodKind.StaticConstructor).Concat(type.GetTypeMembers().SelectMany(MethodsOf));

    private static bool IsWithin(ISymbol member, INamedTypeSymbol type) => member.ContainingType is { } outer && (outer.IsSame(type) || IsWithin(outer, type));

    private static INamedTypeSymbol? Extended(IMethodSymbol method) =>
        method is { IsExtensionMethod: true, DeclaredAccessibility: Accessibility.Public, Parameters.Length: > 0 } ? method.Parameters[0].Type.OriginalDefinition as INamedTypeSymbol : null;

    private static IEnumerable<IMethodSymbol> ExtensionsIn(INamespaceSymbol space) =>
        space.GetTypeMembers().Where(type => type.IsStatic).SelectMany(type => type.GetMembers()).OfType<IMethodSymbol>().Concat(space.GetNamespaceMembers().SelectMany(ExtensionsIn));

    /// <summary>They can show what is internal.</summary>
    private IEnumerable<IMethodSymbol> ExtensionsOf(INamedTypeSymbol level) =>
        level.GetMembers().Any(member => member is IFieldSymbol or IPropertySymbol && member.DeclaredAccessibility is Accessibility.Internal or Accessibility.ProtectedOrInternal)
            ? ExtensionsIn(compilation.Assembly.GlobalNamespace).Where(method => Extended(method)?.IsSame(level) == true)
            : [];

    private IEnumerable<INamedTypeSymbol> OwnersOf(IMethodSymbol method)
    {
        yield return method.ContainingType;
        if (Extended(method) is { } extended && _levels.Contains(extended))
        {
            yield return extended;
        }

        for (INamedTypeSymbol? outer = method.ContainingType.ContainingType; outer is not null; outer = outer.ContainingType)
        {
            if (_levels.Contains(outer))
            {
                yield return outer;
            }
        }
    }

    private bool IsInSource(ISymbol symbol) => symbol.ContainingAssembly.IsSame(compilation.Assembly);

    private void Add(IMethodSymbol method, INamedTypeSymbol[] levels, int depth)
    {
        cancellation.ThrowIfCancellationRequested();
        if (_depths.TryGetValue(method, out int known) && known <= depth)
        {
            return;
        }

        _depths[method] = depth;
        if (!_routines.TryGetValue(method, out RoutineWriter? routine))
        {
            _routines[method] = routine = RoutineWriter.Of(method, compilation, cancellation);
        }

        foreach (IMethodSymbol callee in routine?.Callees.Where(IsInSource) ?? [])
        {
            bool isOwn = levels.Any(level => IsWithin(callee, level));
            if (isOwn || (depth < DeepestOutside && callee.Name != Names.Constructor))
            {
                Add(callee, levels, isOwn ? depth : depth + 1);
            }
        }
    }
}
