using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Predicts the binding of a type that is not an object, in the order of the library's FSharpBindings and CollectionBindings.</summary>
internal sealed class Shapes(Compilation compilation)
{
    private const string Generic = "System.Collections.Generic.";
    private const int FSharpKindMask = 31;
    private const int FSharpUnion = 1;

    private ITypeSymbol Object => compilation.ObjectType;

    public static bool IsFSharpUnion(INamedTypeSymbol type) => type.Levels().Any(level =>
        level.Attributes("Microsoft.FSharp.Core.CompilationMappingAttribute").Any(attribute => attribute.Argument() is int flags && (flags & FSharpKindMask) == FSharpUnion));

    /// <summary>The instantiation's name and type arguments, and the types whose codecs it needs; null for an object.</summary>
    public (string Name, ITypeSymbol[] Arguments, ITypeSymbol[] Parts)? Of(INamedTypeSymbol type)
    {
        ITypeSymbol[] own = [.. type.TypeArguments];
        switch (type.FullName())
        {
            case "System.Memory`1" or "System.ReadOnlyMemory`1" or "System.Buffers.ReadOnlySequence`1":
                return ("Sequence", [type, own[0]], own);
            case Generic + "PriorityQueue`2":
                return ("PriorityQueue", own, [Construct("System.ValueTuple`2", own)]);
            case "System.Collections.Specialized.NameValueCollection":
                return ("Any", [type], [compilation.CreateArrayTypeSymbol(compilation.GetSpecialType(SpecialType.System_String))]);
            case "System.Collections.BitArray":
                return ("Any", [type], [compilation.CreateArrayTypeSymbol(compilation.GetSpecialType(SpecialType.System_Boolean))]);
            case "Microsoft.FSharp.Core.FSharpOption`1" or "Microsoft.FSharp.Core.FSharpValueOption`1" when !HasNullCase(own[0]):
                return ("FSharpOption", [type, own[0]], own);
            case "Microsoft.FSharp.Collections.FSharpList`1":
                return ("FSharpList", [type, own[0]], own);
            case "Microsoft.FSharp.Collections.FSharpSet`1":
                return ("FSharpSet", [type, own[0]], own);
            case "Microsoft.FSharp.Collections.FSharpMap`2":
                return ("FSharpMap", [type, .. own], [Pair(own)]);
        }

        if (IsFSharpUnion(type))
        {
            INamedTypeSymbol union = type.Levels().Last();
            return ("FSharpUnion", [type], [union, .. union.GetTypeMembers().Where(item => item.Name != "Tags").Select(item => Case(item, union)).OfType<ITypeSymbol>(), .. FieldsOf(type)]);
        }

        if (DerivedTypes.CasesOf(type) is { } cases)
        {
            return ("Union", [type], cases);
        }

        if (type.Levels().Any(level => level.FullName() == "System.Dynamic.DynamicObject") && Only(type, Generic + "IDictionary`2") is null)
        {
            return ("Dynamic", [type], []);
        }

        return (type.IsCollection() || Only(type, Generic + "IAsyncEnumerable`1") is not null) && !IsMarkedAsObject(type) ? OfEnumerable(type) : null;
    }

    private static ITypeSymbol[]? Only(INamedTypeSymbol type, string name) => type.Interfaces(name) is { Count: 1 } found ? [.. found[0].TypeArguments] : null;

    private static bool HasNullCase(ITypeSymbol type) =>
        type.FullName() is "Microsoft.FSharp.Core.FSharpOption`1" or "Microsoft.FSharp.Core.FSharpValueOption`1" or "Microsoft.FSharp.Core.Unit" or "System.Nullable`1";

    private static INamedTypeSymbol? Case(INamedTypeSymbol nested, INamedTypeSymbol union) => nested.BaseType.IsSame(union) ? nested : null;

    private static IEnumerable<ITypeSymbol> FieldsOf(INamedTypeSymbol union) =>
        union.GetMembers().OfType<IMethodSymbol>().Where(method => method.IsStatic && method.Has("Microsoft.FSharp.Core.CompilationMappingAttribute"))
            .SelectMany(method => method.Parameters).Select(parameter => parameter.Type);

    private static bool IsMarkedAsObject(INamedTypeSymbol type) =>
        !type.IsValueType && type.BaseType?.IsCollection() == true
            ? IsMarkedAsObject(type.BaseType) && !type.Levels().Any(level => level.GetMembers("Add").Any(add => add.DeclaredAccessibility == Accessibility.Public))
            : type.TypeKind != TypeKind.Interface && type.Has(Known.DataContract + "DataContractAttribute", Known.JsonNet + "JsonObjectAttribute");

    private (string, ITypeSymbol[], ITypeSymbol[]) OfEnumerable(INamedTypeSymbol type)
    {
        if (type.ContainingNamespace.ToDisplayString() == "System.Linq" && Only(type, "System.Linq.ILookup`2") is { } grouped)
        {
            return ("Lookup", [type, .. grouped], [Pair([grouped[0], compilation.CreateArrayTypeSymbol(grouped[1])])]);
        }

        ITypeSymbol[]? entry = Only(type, Generic + "IDictionary`2") ?? Only(type, Generic + "IReadOnlyDictionary`2")
            ?? (type.Interfaces("System.Collections.IDictionary").Count > 0 ? [Object, Object] : null);
        if (entry is not null)
        {
            return ("Map", [type, .. entry], [Pair(entry)]);
        }

        ITypeSymbol[]? produced = Only(type, Generic + "IAsyncEnumerable`1");
        ITypeSymbol[] element = produced ?? Only(type, Generic + "IEnumerable`1") ?? [AddedType(type)];
        return (produced is null ? "Sequence" : "AsyncSequence", [type, element[0]], element);
    }

    private ITypeSymbol AddedType(INamedTypeSymbol type) =>
        type.Levels().SelectMany(level => level.GetMembers("Add")).OfType<IMethodSymbol>()
            .Where(method => method is { DeclaredAccessibility: Accessibility.Public, IsStatic: false, IsGenericMethod: false, IsOverride: false }).ToList() is { Count: 1 } adds
        && adds[0].Parameters is { Length: 1 } parameters && parameters[0] is { RefKind: RefKind.None } added && added.Type.IsStorable()
            ? added.Type
            : Object;

    private INamedTypeSymbol Pair(ITypeSymbol[] arguments) => Construct(Generic + "KeyValuePair`2", arguments);

    private INamedTypeSymbol Construct(string name, ITypeSymbol[] arguments) => compilation.ObjectType.ContainingAssembly.GetTypeByMetadataName(name)!.Construct(arguments);
}
