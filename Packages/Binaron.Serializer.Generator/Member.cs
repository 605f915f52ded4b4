using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>
/// An instance property or field, with whatever it overrides. The library's rules decide at run time which members
/// travel; the generator only has to cover every one that may.
/// </summary>
internal sealed class Member
{
    private const int IgnoreAlways = 1;

    /// <summary>The most derived first.</summary>
    private readonly List<ISymbol> _declarations = [];

    /// <summary>Its declarations on metadata classes and interfaces.</summary>
    private readonly List<ISymbol> _notes;

    private Member(ISymbol symbol, INamedTypeSymbol owner)
    {
        _notes = [.. Sources.Of(owner, symbol)];
        for (ISymbol? declaration = symbol; declaration is not null; declaration = (declaration as IPropertySymbol)?.OverriddenProperty)
        {
            _declarations.Add(declaration);
        }
    }

    public ISymbol Symbol => _declarations[0];

    public ITypeSymbol Type => Symbol is IFieldSymbol own ? own.Type : ((IPropertySymbol)Symbol).Type;

    public IMethodSymbol? Getter => _declarations.OfType<IPropertySymbol>().Select(property => property.GetMethod).FirstOrDefault(method => method is not null);

    public IMethodSymbol? Setter =>
        _declarations.OfType<IPropertySymbol>().Where(property => property.Type.IsSame(Type)).Select(property => property.SetMethod).FirstOrDefault(method => method is not null);

    public bool HasConverter => Has(Known.Converter);

    public int Order => _declarations.Concat(_notes)
        .SelectMany(declaration => declaration.Attributes(Known.Stj + "JsonPropertyOrderAttribute", Known.DataContract + "DataMemberAttribute", Known.JsonNet + "JsonPropertyAttribute"))
        .Select(attribute => attribute.Argument("Order") ?? attribute.Argument()).OfType<int>().FirstOrDefault();

    private bool IsIncluded => Has(
        Known.Stj + "JsonIncludeAttribute", Known.Stj + "JsonExtensionDataAttribute", Known.DataContract + "DataMemberAttribute",
        Known.JsonNet + "JsonPropertyAttribute", Known.JsonNet + "JsonRequiredAttribute", Known.JsonNet + "JsonExtensionDataAttribute")
        || _notes.Exists(note => note.Has(Known.DataContract + "DataMemberAttribute", Known.JsonNet + "JsonPropertyAttribute", Known.JsonNet + "JsonRequiredAttribute"));

    /// <summary>Whether every format leaves it out.</summary>
    private bool IsIgnored => IsIgnoredByJson && _declarations.Exists(IsIgnoredIn41);

    /// <summary>The most derived declaration that hides it or marks it to travel decides, unless a metadata class or an interface hides it.</summary>
    private bool IsIgnoredByJson
    {
        get
        {
            if (_declarations.Find(declaration => Hides(declaration) || IsMarked(declaration)) is { } deciding && Hides(deciding))
            {
                return true;
            }

            bool insists = Has(Known.Stj + "JsonIncludeAttribute") || _declarations.Exists(declaration => ConditionOf(declaration) == 0);
            return (!insists && _notes.Exists(note => note.Has(Known.JsonNet + "JsonIgnoreAttribute", Known.DataContract + "IgnoreDataMemberAttribute")))
                || (Has("MessagePack.IgnoreMemberAttribute", "MemoryPack.MemoryPackIgnoreAttribute") && !_declarations.Concat(_notes).Any(IsMarked));
        }
    }

    /// <summary>Whether only version 4 carries it: 4.1 knew neither the JSON attributes nor opt-in types.</summary>
    public bool IsForVersion4Only { get; private set; }

    public static List<Member> Of(INamedTypeSymbol type)
    {
        List<Member> all = [], kept = [];
        foreach (INamedTypeSymbol level in type.TypeKind == TypeKind.Interface ? type.AllInterfaces.Prepend(type) : type.Levels())
        {
            foreach (ISymbol symbol in level.GetMembers().Where(IsCandidate).OrderBy(symbol => symbol is IFieldSymbol))
            {
                if (all.Exists(derived => derived._declarations.Exists(symbol.IsSame)))
                {
                    continue;
                }

                var member = new Member(symbol, type);
                bool isVisible = symbol.DeclaredAccessibility == Accessibility.Public || symbol.Has("Microsoft.FSharp.Core.CompilationMappingAttribute");
                bool isHidden = all.Exists(derived => derived.Symbol.Name == symbol.Name && derived.Symbol.DeclaredAccessibility == Accessibility.Public);
                member.IsForVersion4Only = member.IsIgnoredByJson || (!member.IsIncluded && (isHidden || Sources.IsOptIn(type) || Sources.IsOptIn(level)));
                all.Add(member);
                if ((isVisible || member.IsIncluded) && !member.IsIgnored)
                {
                    kept.Add(member);
                }
            }
        }

        return kept;
    }

    public static bool IsIgnoredIn(INamedTypeSymbol type, string name) => type.Levels().SelectMany(level => level.GetMembers())
        .Any(symbol => IsCandidate(symbol) && symbol.Name.Equals(name, StringComparison.OrdinalIgnoreCase) && new Member(symbol, type).IsIgnored);

    /// <summary>A tuple's own names for its elements, and the elements after the seventh, exist only in C#.</summary>
    private static bool IsCandidate(ISymbol symbol) => !symbol.IsStatic && symbol switch
    {
        IPropertySymbol property => property.Parameters.Length == 0,
        IFieldSymbol field => !field.Name.StartsWith("<", StringComparison.Ordinal)
            && (!field.ContainingType.IsTupleType || !field.ContainingType.OriginalDefinition.GetMembers(field.Name).IsEmpty),
        _ => false,
    };

    private static int? ConditionOf(ISymbol declaration) =>
        declaration.Attributes(Known.Stj + "JsonIgnoreAttribute").Select(attribute => (int?)(attribute.Argument("Condition") as int? ?? IgnoreAlways)).FirstOrDefault();

    private static bool Hides(ISymbol declaration) =>
        ConditionOf(declaration) == IgnoreAlways || declaration.Has(Known.JsonNet + "JsonIgnoreAttribute") || IsIgnoredIn41(declaration);

    private static bool IsMarked(ISymbol declaration) => ConditionOf(declaration) is not (null or IgnoreAlways) || declaration.Has(
        Known.Stj + "JsonPropertyNameAttribute",
        Known.Stj + "JsonIncludeAttribute",
        Known.Stj + "JsonRequiredAttribute",
        Known.DataContract + "DataMemberAttribute",
        Known.JsonNet + "JsonPropertyAttribute",
        Known.JsonNet + "JsonRequiredAttribute");

    private static bool IsIgnoredIn41(ISymbol declaration) => declaration.Has(Known.DataContract + "IgnoreDataMemberAttribute") || IsNotSerialized(declaration);

    private static bool IsNotSerialized(ISymbol declaration) =>
        declaration.ContainingType.GetMembers($"<{declaration.Name}>k__BackingField").Append(declaration).Any(symbol => symbol.Has("System.NonSerializedAttribute"));

    private bool Has(params string[] attributes) => _declarations.Exists(declaration => declaration.Has(attributes));
}
