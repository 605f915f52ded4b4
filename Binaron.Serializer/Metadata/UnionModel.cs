using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Metadata;

/// <summary>A C# union: a type that holds one value, of one of the types that it can be made from.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed record UnionModel(MethodInfo ValueGetter, CaseModel[] Cases)
{
    /// <summary>Null if the type does not have the members that the language asks of a union.</summary>
    public static UnionModel? Of(Type type)
    {
        // A union that is written by hand may keep those members in a nested interface.
        Type? provider = Array.Find(type.GetInterfaces(), static own => own is { Name: "IUnionMembers", IsNested: true });
        IEnumerable<MethodBase> makers = provider is null
            ? type.GetConstructors()
            : provider.GetMethods(BindingFlags.Static | BindingFlags.Public).Where(method => method.Name == "Create" && method.ReturnType == type);
        CaseModel[] cases =
        [
            .. makers.Where(static maker => maker.GetParameters() is [{ ParameterType: { IsByRefLike: false, IsPointer: false } }])
                .Select(static maker => new CaseModel(maker))
                .DistinctBy(static item => item.Type),
        ];
        if (cases.Length == 0 || (provider ?? type).GetProperty("Value", typeof(object))?.GetMethod is not { } getter)
        {
            return null;
        }

        foreach (CaseModel item in cases)
        {
            item.Name = item.Names.First(name => name == item.Names[^1] || !Array.Exists(cases, other => other != item && other.Names.Contains(name)));
        }

        return new(getter, cases);
    }
}

/// <summary>One of a union's types.</summary>
internal sealed class CaseModel
{
    private readonly Func<object?, object?> _create;

    public CaseModel(MethodBase maker)
    {
        Type parameter = maker.GetParameters()[0].ParameterType;
        parameter = parameter.IsByRef ? parameter.GetElementType()! : parameter;
        Type = Nullable.GetUnderlyingType(parameter) ?? parameter;
        Names = [Type.IsArray ? Faults.Name(Type) : DerivedTypeList.CaseName(Type), Faults.Name(Type), Type.ToString()];
        if (maker is ConstructorInfo constructor)
        {
            _create = ConstructorInvoker.Create(constructor).Invoke;
        }
        else
        {
            var factory = MethodInvoker.Create(maker);
            _create = value => factory.Invoke(null, value);
        }
    }

    public Type Type { get; }

    /// <summary>Its plain name, that with its type arguments, and its full name.</summary>
    public string[] Names { get; }

    /// <summary>The first of its names that no other case has.</summary>
    public string Name { get; set; } = "";

    public object Create(object value) => _create(value)!;
}
