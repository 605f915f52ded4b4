using Binaron.Serializer.Generator.State;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Walks from the registered types to all that they reach, and gathers what a native program needs for them.</summary>
internal sealed class TypeGraph(Compilation compilation, bool isNative, CancellationToken cancellation)
{
    /// <summary>How deep type arguments may nest, as in <c>List&lt;List&lt;int&gt;&gt;</c>. A generic type that contains a larger one of its kind goes on for ever.</summary>
    private const int DeepestNesting = 8;

    private readonly HashSet<string> _visited = [];
    private readonly HashSet<string> _reported = [];
    private readonly HashSet<INamedTypeSymbol> _conversions = new(SymbolEqualityComparer.Default);
    private readonly Queue<Use> _pending = [];
    private readonly Shapes _shapes = new(compilation);
    private readonly Dictionary<IAssemblySymbol, TypeGraph> _others = new(SymbolEqualityComparer.Default);

    public List<Diagnostic> Diagnostics { get; } = [];

    public List<ObjectModel> Objects { get; } = [];

    /// <summary>The types other than objects whose members the library looks at: collections and F# unions.</summary>
    public List<INamedTypeSymbol> Reflected { get; } = [];

    /// <summary>The metadata classes, interfaces, naming strategies and private objects that have a say about the types.</summary>
    public HashSet<INamedTypeSymbol> Consulted { get; } = new(SymbolEqualityComparer.Default);

    /// <summary>The <c>[CollectionBuilder]</c> methods.</summary>
    public List<IMethodSymbol> Builders { get; } = [];

    public SortedSet<string> Instantiations { get; } = new(StringComparer.Ordinal);

    public Listings Listings { get; } = new(compilation, cancellation);

    /// <summary>Adds the types that an assembly's attributes name.</summary>
    public TypeGraph AddFrom(IAssemblySymbol assembly)
    {
        foreach (AttributeData attribute in assembly.Attributes(BinaronGenerator.Attribute))
        {
            Add(attribute.Argument() as ITypeSymbol, attribute.ApplicationSyntaxReference?.GetSyntax(cancellation).GetLocation());
        }

        return this;
    }

    private void Add(ITypeSymbol? type, Location? location)
    {
        if (type is null || type is INamedTypeSymbol { IsUnboundGenericType: true } || !type.IsStorable())
        {
            Diagnostics.Add(Diagnostic.Create(Generator.Diagnostics.Open, location, type?.ToDisplayString() ?? "null"));
            return;
        }

        for (_pending.Enqueue(new Use(type, location, null, IsConverted: false)); _pending.Count > 0;)
        {
            cancellation.ThrowIfCancellationRequested();
            Visit(_pending.Dequeue());
        }
    }

    private static int Nesting(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => Nesting(array.ElementType) + 1,
        INamedTypeSymbol named => named.AllTypeArguments().Select(argument => Nesting(argument) + 1).DefaultIfEmpty(0).Max(),
        _ => 0,
    };

    private void Visit(Use use)
    {
        ITypeSymbol type = use.Type.TypeKind == TypeKind.Dynamic ? compilation.ObjectType : (use.Type as INamedTypeSymbol)?.TupleUnderlyingType ?? use.Type;
        if (type.Parts().Any(part => part.TypeKind is TypeKind.Error or TypeKind.TypeParameter))
        {
            return;
        }

        if (!type.Parts().All(Symbols.IsStorable))
        {
            Report(Generator.Diagnostics.NotData, use, "is a pointer or a ref struct");
            return;
        }

        if (Nesting(type) > DeepestNesting)
        {
            Report(Generator.Diagnostics.Endless, use, null);
            return;
        }

        Instantiate("Any", type);
        if (type is IArrayTypeSymbol array)
        {
            Instantiate(array.IsSZArray ? "Sequence" : "Grid", array, array.ElementType);
            Follow(use, array.ElementType);
        }
        else if (type is INamedTypeSymbol named)
        {
            Visit(named, use);
        }
    }

    /// <summary>Follows what the conversions that these declarations name convert to. Nothing is reported in what they convert.</summary>
    private Use WithSurrogates(Use use, IEnumerable<ISymbol> declarations)
    {
        foreach (INamedTypeSymbol conversion in declarations.SelectMany(declaration => declaration.Attributes(Known.Surrogate)).Select(attribute => attribute.Argument()).OfType<INamedTypeSymbol>())
        {
            use = use with { Location = null };
            if (_conversions.Add(conversion))
            {
                IEnumerable<INamedTypeSymbol> levels = (conversion.IsUnboundGenericType ? conversion.OriginalDefinition : conversion).Levels();
                Follow(use with { IsConverted = false }, [.. levels.Where(level => level is { Name: "Surrogate", Arity: 2 }).Select(level => level.TypeArguments[1])]);
            }
        }

        return use;
    }

    private void Visit(INamedTypeSymbol type, Use use)
    {
        // Version 4 knows no converters, so a type that has one is covered all the same, but nothing in it is reported.
        use = WithSurrogates(type.Has(Known.Converter) ? use with { Location = null } : use, type.Levels());
        if (!type.FullName().StartsWith("System.", StringComparison.Ordinal) && !_visited.Contains(ReflectionNames.Of(type)))
        {
            Consulted.UnionWith(Sources.ToKeep(type));
        }

        if (type.TypeKind == TypeKind.Enum)
        {
            Instantiate("Enum", type);
            Instantiate("Scalar", type);
        }
        else if (type.OriginalDefinition.SpecialType == SpecialType.System_Nullable_T)
        {
            Instantiate("Nullable", type.TypeArguments[0]);
            Follow(use, type.TypeArguments[0]);
        }
        else if (Known.IsScalar(type))
        {
            Instantiate("Scalar", type);
        }
        else if (type.FullName() is "System.Numerics.BFloat16" or "System.Numerics.Decimal32" or "System.Numerics.Decimal64" or "System.Numerics.Decimal128")
        {
            Instantiate("Floating", type);
        }
        else if (Known.WhyNotData(type) is { } reason)
        {
            Report(Generator.Diagnostics.NotData, use, reason);
        }
        else if (Known.IsBuiltIn(type) || _visited.Contains(ReflectionNames.Of(type)))
        {
            return;
        }
        else if (_shapes.Of(type) is var (name, arguments, parts))
        {
            _visited.Add(ReflectionNames.Of(type));
            AddReflected(type);
            if (arguments.All(Symbols.IsStorable))
            {
                Instantiate(name, arguments);
            }

            Follow(use, parts);
        }
        else if (!use.IsConverted)
        {
            _visited.Add(ReflectionNames.Of(type));
            AddObject(new ObjectModel(type), use);
        }
    }

    private void AddReflected(INamedTypeSymbol type)
    {
        Reflected.Add(type);
        Listings.Add(type);
        if (!type.FullName().StartsWith("System.", StringComparison.Ordinal)
            && type.Attributes("System.Runtime.CompilerServices.CollectionBuilderAttribute").FirstOrDefault() is { ConstructorArguments.Length: 2 } attribute
            && attribute.Argument() is INamedTypeSymbol builder && attribute.ConstructorArguments[1].Value is string method)
        {
            ITypeSymbol[] arguments = [.. type.AllTypeArguments()];
            Builders.AddRange(builder.GetMembers(method).OfType<IMethodSymbol>()
                .Where(candidate => candidate.IsStatic && candidate.Arity == arguments.Length && candidate.Parameters.Length == 1 && candidate.Parameters[0].Type.MetadataName == "ReadOnlySpan`1")
                .Select(candidate => candidate.IsGenericMethod ? candidate.Construct(arguments) : candidate));
        }
    }

    private void AddObject(ObjectModel model, Use use)
    {
        INamedTypeSymbol type = model.Type;
        Objects.Add(model);
        Instantiate("Object", type);
        Listings.Add(type);
        if (isNative && type.Levels().FirstOrDefault(IsUnseen) is { } unseen)
        {
            Report(Generator.Diagnostics.Unseen, use, $"has code in {unseen.ContainingAssembly.Name}");
        }

        if (model.ConstructionFault is { } fault)
        {
            Report(Generator.Diagnostics.Unconstructible, use, fault);
        }

        // A member that the other formats ignore often leads to much that is not data, so version 4 does not get it for free.
        foreach (Member member in model.Members.Where(member => !member.IsForVersion4Only))
        {
            // The members of a tuple or a pair are reported where that is used.
            Use own = type.FullName().StartsWith("System.", StringComparison.Ordinal) ? use
                : new Use(type, use.Location is null ? null : member.Symbol.Locations.FirstOrDefault(location => location.IsInSource) ?? use.Location, member.Symbol, member.HasConverter);
            own = WithSurrogates(own, [member.Symbol]);
            Follow(own, member.Type);
            if (member is { Setter: null, Getter: { } getter })
            {
                ITypeSymbol[] stored = [.. Listings.FieldTypesOf(getter, type)];
                Follow(own with { Location = null }, [.. stored.Where(field => MayShow(member.Type, field))]);
                Consulted.UnionWith(stored.OfType<INamedTypeSymbol>().Where(field => MayForward(member.Type, field)));
            }
        }

        // A parameter can have another type than its member. One without a member may take a service, so none is reported.
        IEnumerable<IParameterSymbol> parameters = model.Constructor?.Parameters ?? [];
        foreach (IParameterSymbol parameter in parameters.Where(parameter => parameter.Type.IsStorable()))
        {
            bool isLeftOut = model.Members.Exists(member => (member.IsForVersion4Only || member.HasConverter) && member.Symbol.Name.Equals(parameter.Name, StringComparison.OrdinalIgnoreCase));
            Follow(use with { Location = null, IsConverted = isLeftOut || Member.IsIgnoredIn(type, parameter.Name) }, parameter.Type);
        }

        Follow(use, DerivedTypes.Of(type));
    }

    /// <summary>Whether the library could read a member as the type of a field that its getter reads.</summary>
    private bool MayShow(ITypeSymbol member, ITypeSymbol field) =>
        compilation.ClassifyCommonConversion(field, member) is { Exists: true, IsUserDefined: false }
        || (field.IsCollection() && (member.IsCollection() || member.Name.EndsWith("Memory", StringComparison.Ordinal)));

    /// <summary>Whether a member may hand out a collection of a field's object, whose other fields the library then looks at.</summary>
    private static bool MayForward(ITypeSymbol member, INamedTypeSymbol field) =>
        member.IsCollection() && field is { IsAbstract: false, TypeKind: TypeKind.Class or TypeKind.Struct } && !field.IsCollection() && !field.FullName().StartsWith("System.", StringComparison.Ordinal);

    private bool IsUnseen(INamedTypeSymbol level)
    {
        IAssemblySymbol assembly = level.ContainingAssembly;
        if (assembly.IsSame(compilation.Assembly) || !State.Unseen.MayHaveState(level))
        {
            return false;
        }

        if (!_others.TryGetValue(assembly, out TypeGraph? theirs))
        {
            _others[assembly] = theirs = new TypeGraph(compilation, isNative: false, cancellation).AddFrom(assembly);
        }

        return !theirs.Objects.Exists(model => model.Type.Levels().Any(covered => covered.OriginalDefinition.IsSame(level.OriginalDefinition)));
    }

    private void Follow(Use use, params ITypeSymbol[] types) => Array.ForEach(types, type => _pending.Enqueue(use with { Type = type }));

    private void Instantiate(string name, params ITypeSymbol[] arguments)
    {
        Instantiations.Add(ReflectionNames.OfInstantiation(name, arguments));
        if (name == "Sequence" && arguments[1] is INamedTypeSymbol pair && pair.FullName() == "System.Collections.Generic.KeyValuePair`2")
        {
            Instantiate("Pairs", [arguments[0], .. pair.TypeArguments]);
        }
    }

    private void Report(DiagnosticDescriptor descriptor, Use use, string? reason)
    {
        string type = use.Type.ToDisplayString(SymbolDisplayFormat.CSharpShortErrorMessageFormat);
        string subject = use.Member is { } member ? $"The member {member.ContainingType.Name}.{member.Name}" : $"The type {type}";
        if (!use.IsConverted && use.Location is not null && _reported.Add($"{descriptor.Id} {subject} {use.Location}"))
        {
            Diagnostics.Add(Diagnostic.Create(descriptor, use.Location, subject, reason is null ? DeepestNesting : $"{(use.Member is null ? "it" : type)} {reason}"));
        }
    }

    /// <summary>A type, and the member or attribute that led to it. Without a location nothing is reported. A converted value is not looked into.</summary>
    private record struct Use(ITypeSymbol Type, Location? Location, ISymbol? Member, bool IsConverted);
}
