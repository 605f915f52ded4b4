using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata;

/// <summary>The facts about a type's members, free of any policy and shared by all rules and formats.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class TypeModel
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private static readonly ConditionalWeakTable<Type, TypeModel> Cache = [];

    private TypeModel(Type type)
    {
        Type = type;
        foreach (Type level in Levels(type))
        {
            int inherited = Members.Count;
            foreach (PropertyInfo property in InDeclarationOrder(level.GetProperties(Declared)))
            {
                AddProperty(property, inherited);
            }

            foreach (FieldInfo field in InDeclarationOrder(level.GetFields(Declared)))
            {
                if (!field.Name.StartsWith('<'))
                {
                    Add(new MemberModel { Owner = Type, Declarations = [field], Type = field.FieldType });
                }
            }
        }
    }

    public Type Type { get; }

    /// <summary>The most derived type's first; within a type, properties and then fields, as declared. Indexers are left out.</summary>
    public List<MemberModel> Members { get; } = [];

    /// <summary>Every instance field in the same order, the compiler's own too, as members that can all be set.</summary>
    public List<MemberModel> Fields => field ??=
    [
        .. from level in Levels(Type)
           from own in InDeclarationOrder(level.GetFields(Declared))
           select new MemberModel { Owner = Type, Declarations = [own], Type = own.FieldType, IsForced = true },
    ];

    public static TypeModel Of(Type type) => Cache.GetValue(type, static type => new TypeModel(type));

    /// <summary>The member that a declaration belongs to.</summary>
    public MemberModel? Find(MemberInfo declaration) =>
        Members.Find(member => member.Declarations.Exists(own => own.Name == declaration.Name && own.DeclaringType == declaration.DeclaringType));

    private static List<Type> Levels(Type type)
    {
        List<Type> levels = [];
        for (Type? level = type; level is not null && level != typeof(object) && level != typeof(ValueType); level = level.BaseType)
        {
            levels.Add(level);
        }

        if (type.IsInterface)
        {
            levels.AddRange(type.GetInterfaces());
        }

        return levels;
    }

    /// <summary>Reflection's order depends on what was looked up before. Native AOT has no tokens, and keeps the declared order.</summary>
    private static T[] InDeclarationOrder<T>(T[] members)
        where T : MemberInfo
    {
        if (members.Length > 1 && members[0].HasMetadataToken())
        {
            Array.Sort(members, static (a, b) => a.MetadataToken.CompareTo(b.MetadataToken));
        }

        return members;
    }

    private static bool Overrides(MemberModel member, PropertyInfo property)
    {
        if (member.Name != property.Name || member.Declarations[^1] is not PropertyInfo last || property.DeclaringType!.IsInterface)
        {
            return false;
        }

        // A getter with a covariant type overrides explicitly, in a slot of its own.
        MethodInfo accessor = (last.GetMethod ?? last.SetMethod)!;
        return accessor.IsVirtual
            && ((accessor.Attributes & MethodAttributes.NewSlot) == 0 || accessor.IsDefined(typeof(PreserveBaseOverridesAttribute), false));
    }

    private void AddProperty(PropertyInfo property, int inherited)
    {
        if (property.GetIndexParameters().Length > 0 || (property.GetMethod ?? property.SetMethod) is null)
        {
            return;
        }

        Type type = property.PropertyType.IsByRef ? property.PropertyType.GetElementType()! : property.PropertyType;
        int overriding = Members.FindIndex(0, inherited, member => Overrides(member, property));
        if (overriding < 0)
        {
            Add(new MemberModel { Owner = Type, Declarations = [property], Type = type, Getter = property.GetMethod, Setter = property.SetMethod });
            return;
        }

        MemberModel member = Members[overriding];
        member.Declarations.Add(property);
        member.Getter ??= property.GetMethod;
        member.Setter ??= member.Type == type ? property.SetMethod : null;
    }

    private void Add(MemberModel member)
    {
        member.Index = Members.Count;
        member.IsHidden = Members.Exists(derived => derived.Name == member.Name && derived.IsPublic);
        Members.Add(member);
    }
}
