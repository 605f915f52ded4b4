using Binaron.Serializer.Metadata.State;
using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator.State;

/// <summary>Fields and routines as a listing spells them, which is as reflection names them.</summary>
internal static class Names
{
    public const string Constructor = ".ctor";

    public static readonly string NewArray = Routine("System.Array", Constructor, "Int32", Traits.None);
    public static readonly string GetElement = Routine("System.Array", "get_Item", "Int32", Traits.Result);
    public static readonly string SetElement = Routine("System.Array", "set_Item", "Int32,T", Traits.None);
    public static readonly string AddRange = Routine("System.Collections.Generic.List`1", "AddRange", "IEnumerable`1", Traits.None);
    public static readonly string ToList = Routine("System.Linq.Enumerable", "ToList", "IEnumerable`1", Traits.Static | Traits.Result);
    public static readonly string ToSet = Routine("System.Linq.Enumerable", "ToHashSet", "IEnumerable`1", Traits.Static | Traits.Result);

    public static string Field(ISymbol field) => field switch
    {
        IParameterSymbol captured => $"{captured.ContainingType.FullName()}.<{captured.Name}>P",
        IPropertySymbol property => $"{property.ContainingType.FullName()}.<{property.MetadataName}>k__BackingField",
        _ => $"{field.ContainingType.FullName()}.{field.MetadataName}",
    };

    public static string New(ITypeSymbol type) => Routine(type is INamedTypeSymbol ? type.FullName() : "System.Array", Constructor, "", Traits.None);

    public static string Routine(IMethodSymbol method)
    {
        method = method.OriginalDefinition;
        bool isExplicit = !method.ExplicitInterfaceImplementations.IsEmpty;
        Traits traits = When(method.IsStatic, Traits.Static)
            | When(!method.ReturnsVoid, Traits.Result)
            | When(IsVirtual(method) || isExplicit || Implements(method), Traits.Virtual)
            | When(method.DeclaredAccessibility is Accessibility.Public or Accessibility.Internal or Accessibility.ProtectedOrInternal || isExplicit, Traits.Entry)
            | When(method.DeclaredAccessibility == Accessibility.Public || isExplicit, Traits.Public)
            | When(method.Has(Known.DataContract + "OnDeserializedAttribute", Known.DataContract + "OnDeserializingAttribute"), Traits.Callback);
        IEnumerable<string> parameters = method.Parameters.Select(parameter => Short(parameter.Type) + (parameter.RefKind is RefKind.Ref or RefKind.Out ? "&" : ""));
        return Routine(method.ContainingType.FullName(), method.MetadataName, string.Join(",", parameters), traits);

        static Traits When(bool holds, Traits trait) => holds ? trait : Traits.None;
    }

    public static bool IsVirtual(IMethodSymbol method) => method.IsVirtual || method.IsAbstract || method.IsOverride;

    private static bool Implements(IMethodSymbol method) =>
        !method.DeclaringSyntaxReferences.IsEmpty && method.DeclaredAccessibility == Accessibility.Public
        && method.ContainingType.AllInterfaces.Any(own => !own.GetMembers(method.Name).IsEmpty);

    private static string Routine(string owner, string name, string parameters, Traits traits) => $"{owner.Replace(" ", "")} {name.Replace(" ", "")} {parameters} {(int)traits}";

    private static string Short(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => $"{Short(array.ElementType)}[{new string(';', array.Rank - 1)}]",
        IPointerTypeSymbol pointer => Short(pointer.PointedAtType) + "*",
        IFunctionPointerTypeSymbol => "*",
        IDynamicTypeSymbol => "Object",
        _ => type.MetadataName.Length > 0 ? type.MetadataName : "Object",
    };
}
