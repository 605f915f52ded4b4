using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Reads the marks that the F# compiler leaves on its types, without a reference to FSharp.Core.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
internal static class FSharpShapes
{
    private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private const int KindMask = 31;
    private const int UnionKind = 1;
    private const int RecordKind = 2;
    private const int FieldKind = 4;
    private const int CaseKind = 8;

    /// <summary>Whether the flags of a <c>CompilationMappingAttribute</c> are those of a record or a field.</summary>
    public static bool IsRecordOrField(object? flags) => flags is int bits && (bits & KindMask) is RecordKind or FieldKind;

    /// <summary>The union that a type is, or is the class of one case of; otherwise null.</summary>
    public static Type? UnionOf(Type type) =>
        type is { IsNested: true, BaseType: { } parent } && parent.Name == type.DeclaringType!.Name && Mapping(parent, UnionKind) is not null ? parent
        : Mapping(type, UnionKind) is not null ? type
        : null;

    /// <summary>A union's cases, in the order of their tags.</summary>
    public static UnionCase[] CasesOf(Type union)
    {
        SortedList<int, UnionCase> cases = [];
        foreach (MethodInfo factory in union.GetMethods(Declared | BindingFlags.Static))
        {
            if (Mapping(factory, CaseKind) is [int tag])
            {
                string name = factory.Name switch
                {
                    ['g', 'e', 't', '_', .. var rest] => rest,
                    ['N', 'e', 'w', .. var rest] => rest,
                    var own => own,
                };
                cases[tag] = new UnionCase(name, factory, FieldsOf(union.GetNestedType(name, Declared) ?? union, tag));
            }
        }

        return [.. cases.Values];
    }

    /// <summary>Gives the tag of a union's value. The method is static where null stands for a case.</summary>
    public static Func<object, int> TagReader(Type union)
    {
        MethodInfo? getter = union.GetMethod("get_Tag", Declared | BindingFlags.Instance);
        var invoker = MethodInvoker.Create(getter ?? union.GetMethod("GetTag", Declared | BindingFlags.Static)!);
        return getter is null ? value => (int)invoker.Invoke(null, value)! : value => (int)invoker.Invoke(value)!;
    }

    private static string[] FieldsOf(Type holder, int tag)
    {
        SortedList<int, string> names = [];
        foreach (PropertyInfo property in holder.GetProperties(Declared | BindingFlags.Instance))
        {
            if (Mapping(property, FieldKind) is [int owner, int position] && owner == tag)
            {
                names[position] = property.Name;
            }
        }

        return [.. names.Values];
    }

    /// <summary>The numbers that follow the flags in a <c>CompilationMappingAttribute</c> of this kind, or null if there is none.</summary>
    private static object?[]? Mapping(MemberInfo member, int kind)
    {
        foreach (CustomAttributeData attribute in member.GetCustomAttributesData())
        {
            if (attribute.AttributeType is { Name: "CompilationMappingAttribute", Namespace: "Microsoft.FSharp.Core" }
                && attribute.ConstructorArguments is [{ Value: int flags }, ..] arguments
                && (flags & KindMask) == kind)
            {
                return [.. arguments.Skip(1).Select(static argument => argument.Value)];
            }
        }

        return null;
    }
}

/// <summary>One case of an F# union.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class UnionCase(string name, MethodInfo factory, string[] fields)
{
    private readonly MethodInvoker _factory = MethodInvoker.Create(factory);
    private readonly MethodInvoker?[] _getters = new MethodInvoker?[fields.Length];

    public string Name => name;

    public string[] FieldNames => fields;

    public Type[] FieldTypes { get; } = Array.ConvertAll(factory.GetParameters(), static parameter => parameter.ParameterType);

    /// <summary>A null argument stands for <c>default</c>.</summary>
    public object? Create(object?[] arguments) => _factory.Invoke(null, arguments.AsSpan());

    /// <summary>The getter is taken from a value, because only that gives the closed class of a generic union's case.</summary>
    public object? GetField(object value, int index) =>
        (_getters[index] ??= MethodInvoker.Create(
            value.GetType().GetProperty(fields[index], BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)!.GetMethod!)).Invoke(value);
}
