using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// Where attributes are looked for. Each library's count where that library looks for them.
[UnconditionalSuppressMessage("Trimming", "IL2065", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed partial class Annotations
{
    private const BindingFlags Instance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private Type[] _metadataClasses = [];

    /// <summary>For a type: its interfaces.</summary>
    private Type[] _interfaces = [];

    /// <summary>What the attributes on the target itself say.</summary>
    public static Annotations Of(MemberInfo target, bool isVersion4 = false) => new Annotations { _isVersion4 = isVersion4 }.Read(target);

    public static Annotations Of(ParameterInfo target) => new Annotations().Read(target.GetCustomAttributesData(), null, null);

    /// <summary>What a type's attributes say, with those that Json.NET takes from its metadata class, base classes and interfaces.</summary>
    public static Annotations OfType(Type type, bool isVersion4 = false)
    {
        Annotations annotations = Of(type, isVersion4);
        if (isVersion4 || IsCore(type))
        {
            return annotations;
        }

        annotations.DropConverterThatHasATwin(annotations);
        for (Type? level = type.BaseType; level is not null && !IsCore(level); level = level.BaseType)
        {
            annotations.Inherit(level);
        }

        foreach (Type notes in annotations._metadataClasses)
        {
            annotations.Inherit(notes);
        }

        annotations._interfaces = type.GetInterfaces();
        foreach (Type contract in annotations._interfaces)
        {
            if (!IsCore(contract))
            {
                annotations.Inherit(contract);
            }
        }

        return annotations;
    }

    public static Annotations Of(MemberModel member, bool isVersion4 = false) => OfType(member.Info.DeclaringType!, isVersion4).For(member, null);

    /// <summary>What the member's own declarations say, which is all that release 5.0 looked at.</summary>
    public static Annotations Declared(MemberModel member) => new Annotations().ReadDeclarations(member);

    /// <summary>Whether System.Text.Json's attributes on an interface's members have a say where it is the declared type.</summary>
    public static bool ShapesImplementations(Type declared) =>
        declared.IsInterface && !IsCore(declared) && TypeModel.Of(declared).Members.Exists(
            static member => member.Info.GetCustomAttributesData().Any(static attribute => IsSystemTextJson(NameOf(attribute))));

    /// <summary>The annotations of a member of the type that these are of.</summary>
    /// <param name="member">The member.</param>
    /// <param name="view">The interface that the object is declared as, if that <see cref="ShapesImplementations"/>.</param>
    public Annotations For(MemberModel member, Type? view)
    {
        var annotations = new Annotations { _isVersion4 = _isVersion4 };
        if (_isVersion4)
        {
            return annotations.ReadDeclarations(member);
        }

        bool isHidden = false;
        if (view is not null && member.IsPublic && TypeModel.Of(view).Members.Find(own => own.Name == member.Name) is { } viewed)
        {
            isHidden |= annotations.ReadElsewhere(viewed.Info, IsSystemTextJson);
        }

        foreach (Type notes in _metadataClasses)
        {
            if (Array.Find(notes.GetMember(member.Name, member.Info.MemberType, Instance), own => own is not PropertyInfo property || Implements(member, property)) is { } note)
            {
                isHidden |= annotations.ReadElsewhere(note, CountsForJsonNet);
            }
        }

        annotations.ReadDeclarations(member);
        foreach (Type contract in _interfaces)
        {
            if (!IsCore(contract) && member.Field is null && Array.Find(contract.GetProperties(Instance), own => Implements(member, own)) is { } property)
            {
                isHidden |= annotations.ReadInterface(property, isKnownToOwner: contract.IsAssignableFrom(member.Info.DeclaringType));
            }
        }

        if ((isHidden && !annotations._insists) || (annotations._isHiddenFromPeers && !annotations._isMarked))
        {
            annotations.Condition = JsonIgnoreCondition.Always;
        }

        return annotations;
    }

    private static bool IsCore(Type type) => type.Assembly == typeof(object).Assembly;

    private static bool IsSystemTextJson(string name) => name.StartsWith(Stj, StringComparison.Ordinal);

    private static bool Hides(string name) => name is JsonNetIgnore or DataContract + "IgnoreDataMemberAttribute";

    private static bool CountsForJsonNet(string name) =>
        name.StartsWith(JsonNet, StringComparison.Ordinal) || name.StartsWith(DataContract, StringComparison.Ordinal)
        || name is "System.ComponentModel.DefaultValueAttribute" or "System.ComponentModel.DataAnnotations.MetadataTypeAttribute";

    private static bool Implements(MemberModel member, PropertyInfo property) => property.Name == member.Name && property.PropertyType == member.Type;

    private void Inherit(Type source)
    {
        Annotations own = Of(source);
        JsonNetPart? converter = Form?.Converter;
        (bool hasForeignForm, bool isOptIn, bool optsOut) = (HasForeignForm, IsOptIn, _optsOut);
        Read(source, CountsForJsonNet);
        (HasForeignForm, IsOptIn, _optsOut) = (hasForeignForm, isOptIn || (own.IsOptIn && !optsOut), optsOut || own._optsOut);
        if (converter is null)
        {
            DropConverterThatHasATwin(own);
        }
    }

    /// <summary>A type that also tells System.Text.Json how it travels does without Json.NET's converter.</summary>
    private void DropConverterThatHasATwin(Annotations site)
    {
        if (Form?.Converter is not null && (site.ConverterSite is not null || site.HasDerivedTypes))
        {
            Form = Form with { Converter = null };
        }
    }

    private Annotations ReadDeclarations(MemberModel member)
    {
        bool isMarked = _isMarked;
        _isMarked = false;
        foreach (MemberInfo declaration in member.Declarations)
        {
            (bool travels, JsonIgnoreCondition? condition) = (_isMarked && Condition != JsonIgnoreCondition.Always, Condition);
            Read(declaration);
            FieldInfo? field = declaration as FieldInfo ?? BackingFields.Generated(declaration.DeclaringType!, declaration.Name);
#pragma warning disable SYSLIB0050 // The flag is how [NonSerialized] is stored.
            if (field is { IsNotSerialized: true })
#pragma warning restore SYSLIB0050
            {
                Condition = JsonIgnoreCondition.Always;
            }

            // An override that is marked to travel does, whatever hides the member that it overrides.
            if (travels && Condition == JsonIgnoreCondition.Always)
            {
                Condition = condition;
            }
        }

        _isMarked |= isMarked;
        return this;
    }

    /// <summary>Reads attributes that stand apart from the member. Returns whether they hide it, which is left for the caller to weigh.</summary>
    private bool ReadElsewhere(MemberInfo site, Func<string, bool> counts)
    {
        (JsonIgnoreCondition? condition, bool insists) = (Condition, _insists);
        Condition = null;
        Read(site, counts);
        bool hides = Condition == JsonIgnoreCondition.Always;
        (Condition, _insists) = (hides ? condition : condition ?? Condition, insists);
        return hides;
    }

    /// <summary>Json.NET takes only the first <c>[JsonProperty]</c> that it finds, and knows no interface that only a derived class has.</summary>
    private bool ReadInterface(PropertyInfo property, bool isKnownToOwner)
    {
        // What was written where the interface is declared can be read as the class too.
        if (Of(property).JsonName is { } alias)
        {
            FormerNames.Add(alias);
        }

        bool hasProperty = _hasProperty;
        return ReadElsewhere(property, name => isKnownToOwner ? CountsForJsonNet(name) && !(hasProperty && name == JsonNetProperty) : Hides(name));
    }
}
