using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata;

/// <summary>Finds the field behind a property.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class BackingFields
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>
    /// The field that the getter returns, shows through a read-only view or a copy, or fills on
    /// first use. Its type can differ from the property's: a value that is stored in it is read as the field's type.
    /// </summary>
    public static FieldInfo? Find(MemberModel member)
    {
        if (member.Getter is not { IsAbstract: false } getter)
        {
            return null;
        }

        FieldInfo? generated = Generated(getter.DeclaringType!, member.Name);
        if (generated is not null && getter.IsDefined(typeof(CompilerGeneratedAttribute), false))
        {
            return generated;
        }

        return Instruction.Of(getter) switch
        {
            null => Registrations.GetterOf(member) switch
            {
                null => generated ?? ByConvention(member),
                [Registrations.Shows or Registrations.Creates, .. var name] => Named(getter.DeclaringType, name),
                _ => null,
            },
            [{ Code: Instruction.LoadThis }, { Operand: FieldInfo field }, { Code: Instruction.Return }] when Holds(member.Type, field.FieldType) => field,
            [{ Code: Instruction.LoadThis }, { Code: Instruction.LoadField, Operand: FieldInfo field }, { Operand: ConstructorInfo }, { Code: Instruction.Return }]
                when Nullable.GetUnderlyingType(member.Type) == field.FieldType => field,
            var body => Views.SourceOf(member, body) ?? (IsCollection(member.Type) ? CreatedOnFirstUse(member, body) : ConstructedOnFirstUse(member, body)),
        };
    }

    /// <summary>The field that the compiler made for a property, whatever the accessors do with it.</summary>
    public static FieldInfo? Generated(Type owner, string property) => owner.GetField(string.Concat("<", property, ">k__BackingField"), Declared);

    /// <summary>The field of the private object whose collection the getter hands out, as in <c>=> _state.Items</c>.</summary>
    public static FieldInfo? Forwarder(MemberModel member) =>
        !IsCollection(member.Type) || member.Type.IsArray || member.Getter is not { IsAbstract: false } getter ? null
        : Instruction.Of(getter) is { } body ? Forwarder(body)
        : Registrations.GetterOf(member) is [Registrations.Forwards, .. var name] ? Named(getter.DeclaringType, name)
        : null;

    /// <summary>Whether the getter of a member that has a backing field puts a collection there when it finds none.</summary>
    public static bool IsLazy(MemberModel member) =>
        IsCollection(member.Type) && member.Getter is { } getter && !getter.IsDefined(typeof(CompilerGeneratedAttribute), false)
        && (Instruction.Of(getter) is { } body ? CreatedOnFirstUse(member, body) is not null : Registrations.GetterOf(member) is [Registrations.Creates, ..]);

    public static bool IsCollection(Type type) => type != typeof(string) && typeof(IEnumerable).IsAssignableFrom(type);

    private static FieldInfo? Forwarder(List<Instruction> body) =>
        body is [{ Code: Instruction.LoadThis }, { Operand: FieldInfo { IsPublic: false } root }, _, .., { Code: Instruction.Return }]
        && body.GetRange(1, body.Count - 2).TrueForAll(static step =>
            step.Operand is FieldInfo || (step.Operand is MethodInfo { IsStatic: false, IsSpecialName: true } get && get.GetParameters().Length == 0))
            ? root
            : null;

    /// <summary>Whether a member's type holds every value of a field's as it is.</summary>
    private static bool Holds(Type member, Type field) =>
        member.IsAssignableFrom(field)
        || (member.IsPrimitive && field.IsPrimitive && (Type.GetTypeCode(member), Type.GetTypeCode(field)) switch
        {
            (TypeCode.Double, TypeCode.Single) => true,
            (var wide and (TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64), var narrow) => narrow >= TypeCode.SByte && narrow < wide,
            _ => false,
        });

    /// <summary>Recognises <c>_items ??= []</c> and its longer spellings. A getter that calls a method may be caching a result.</summary>
    private static FieldInfo? CreatedOnFirstUse(MemberModel member, List<Instruction> body)
    {
        FieldInfo? found = null;
        bool isStored = false;
        foreach (Instruction step in body)
        {
            if (step.Operand is FieldInfo field)
            {
                if ((found ??= field) != field)
                {
                    return null;
                }

                isStored |= step.Code is Instruction.StoreField or Instruction.LoadFieldAddress;
            }
            else if (step.Operand is MethodInfo method && !Views.IsView(method) && !IsPartOfCreation(method))
            {
                return null;
            }
        }

        return isStored && IsCollection(found!.FieldType) && found.DeclaringType!.IsAssignableFrom(member.Getter!.DeclaringType) ? found : null;
    }

    /// <summary>Recognises <c>_address ??= new()</c>. An object that is given arguments may be computed from them.</summary>
    private static FieldInfo? ConstructedOnFirstUse(MemberModel member, List<Instruction> body) =>
        body.Find(static step => step.Code == Instruction.StoreField)?.Operand is FieldInfo field
        && field.DeclaringType!.IsAssignableFrom(member.Getter!.DeclaringType) && member.Type.IsAssignableFrom(field.FieldType)
        && body.Exists(static step => step.Code == Instruction.New)
        && body.TrueForAll(step => step.IsPlumbing || step.Operand == field
            || (step.Operand is ConstructorInfo constructor && constructor.DeclaringType == field.FieldType && constructor.GetParameters().Length == 0))
            ? field
            : null;

    /// <summary>A comparer, an initial item, or a helper such as <c>LazyInitializer</c> that takes the field by reference.</summary>
    private static bool IsPartOfCreation(MethodInfo method) =>
        method is { IsStatic: true, IsSpecialName: true } or { Name: "Add" }
        || Array.Exists(method.GetParameters(), static parameter => parameter.ParameterType.IsByRef);

    private static FieldInfo? Named(Type? level, string name) => level is null ? null : level.GetField(name, Declared) ?? Named(level.BaseType, name);

    /// <summary>Without IL or source, the field that is named after the property has to do.</summary>
    private static FieldInfo? ByConvention(MemberModel member) =>
        Array.Find(member.Getter!.DeclaringType!.GetFields(Declared), field =>
            PlainName(field.Name).Equals(member.Name, StringComparison.OrdinalIgnoreCase)
            && (member.Type.IsAssignableFrom(field.FieldType) || (IsCollection(member.Type) && IsCollection(field.FieldType))));

    /// <summary>A field's name without the usual decorations: <c>_name</c>, <c>m_name</c>, <c>&lt;name&gt;P</c>, <c>name@</c>.</summary>
    public static ReadOnlySpan<char> PlainName(string name) => name switch
    {
        ['<', ..] when name.IndexOf('>', StringComparison.Ordinal) is > 0 and var end => name.AsSpan(1, end - 1),
        ['m', '_', ..] => name.AsSpan(2),
        _ => name.AsSpan().TrimStart('_').TrimEnd('@'),
    };
}
