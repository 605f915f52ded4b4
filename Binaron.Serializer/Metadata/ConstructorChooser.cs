using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Chooses a type's constructor and binds its parameters to members by name.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class ConstructorChooser
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>Completes a contract whose members are chosen. Returns whether the constructor sets the <c>required</c> members.</summary>
    /// <param name="contract">The contract.</param>
    /// <param name="ignored">The members that attributes leave out.</param>
    /// <param name="isFSharp">Whether it is an F# record, whose constructor may be private.</param>
    public static bool Choose(ObjectContract contract, List<MemberModel> ignored, bool isFSharp)
    {
        Type type = contract.Type;
        if (type.IsAbstract)
        {
            contract.ConstructionFault = type.IsInterface ? "it is an interface" : "it is abstract";
            return false;
        }

        List<ConstructorInfo> marked = [], usable = [];
        ConstructorInfo? parameterless = null;
        foreach (ConstructorInfo constructor in type.GetConstructors(Any))
        {
            if (Annotations.Of(constructor).IsMarkedConstructor)
            {
                marked.Add(constructor);
            }
            else if (constructor.GetParameters().Length == 0)
            {
                parameterless = constructor;
            }
            else if (constructor.IsPublic || isFSharp)
            {
                usable.Add(constructor);
            }
        }

        ConstructorInfo? chosen = marked.Count > 0 ? marked[0] : parameterless ?? (usable.Count == 1 ? usable[0] : null);
        string? fault = marked.Count > 1 ? "more than one of its constructors is marked with [JsonConstructor]"
            : chosen is not null ? Bind(contract, chosen, ignored)
            : usable.Count > 1 ? "it has several public constructors, none of them parameterless or marked with [JsonConstructor]"
            : "it has no constructor that is public, parameterless or marked with [JsonConstructor]";

        bool startsAsDefault = type.IsValueType && marked.Count == 0 && parameterless is null
            && (fault is not null || !NeedsConstructor(contract)) && (usable.Count == 0 || !HidesArguments(contract, ignored));
        if (type.IsValueType && usable.Count + marked.Count + ignored.Count + contract.Members.Count == 0 && OpaqueTypes.IsHollow(contract))
        {
            (startsAsDefault, fault) = (false, "no member restores its state, so it would always be read as its default");
        }

        if (startsAsDefault || fault is not null)
        {
            contract.Parameters.Clear();
            contract.ConstructionFault = startsAsDefault ? null : fault;
            return false;
        }

        contract.Constructor = chosen;
        return Annotations.Of(chosen!).SetsRequiredMembers;
    }

    private static string? Bind(ObjectContract contract, ConstructorInfo constructor, List<MemberModel> ignored)
    {
        ParameterInfo[] parameters = constructor.GetParameters();
        if (parameters.Length == 0)
        {
            return null;
        }

        List<MemberContract> unbound = [.. contract.Members];
        if (contract.ExtensionData is { } extensionData)
        {
            ignored = [.. ignored, extensionData.Model];
        }

        foreach (ParameterInfo parameter in parameters)
        {
            ParameterContract bound = Bind(parameter, unbound, ignored);
            if (bound.Type.IsByRefLike || bound.Type.IsPointer || bound.Type.IsFunctionPointer)
            {
                return $"its constructor's parameter '{parameter.Name}' is a pointer or a ref struct";
            }

            contract.Parameters.Add(bound);
        }

        // A parameter that is named unlike its member can start as default, because the member is restored afterwards,
        // unless it may have gone to a field that is not.
        foreach (ParameterContract parameter in contract.Parameters)
        {
            if (parameter.IsRequired && unbound.Find(member => IsSetByConstructor(member, parameter.Type)) is { } member && !MayBeHidden(parameter, contract, ignored))
            {
                unbound.Remove(member);
                parameter.IsRequired = false;
            }
            else if (parameter.IsRequired && contract.Members.Exists(member => IsSettable(member, parameter.Type)) && !MayBeHidden(parameter, contract, ignored))
            {
                parameter.IsRequired = false;
            }
        }

        return null;
    }

    private static ParameterContract Bind(ParameterInfo parameter, List<MemberContract> unbound, List<MemberModel> ignored)
    {
        string name = parameter.Name ?? "";
        var annotations = Annotations.Of(parameter);
        MemberContract? member = unbound.Find(member => member.Model.Name == name)
            ?? unbound.Find(member => IsNamed(member.Model, name))
            ?? unbound.Find(member => member.Name.Equals(annotations.Name ?? name, StringComparison.OrdinalIgnoreCase));
        if (member is not null)
        {
            unbound.Remove(member);
            if (annotations.Name is { } own)
            {
                annotations.FormerNames.Add(own);
            }

            member.FormerNames = [.. member.FormerNames, .. annotations.FormerNames];
        }

        bool isRead = member is not null || !ignored.Exists(model => IsNamed(model, name));
        return new ParameterContract(parameter, member?.Name ?? annotations.Name ?? name, member)
        {
            FormerNames = member?.FormerNames ?? annotations.FormerNames,
            IsRead = isRead,
            IsRequired = isRead && member is null && !parameter.IsOptional,
            DefaultValue = DefaultOf(parameter),
        };
    }

    private static bool IsNamed(MemberModel member, string name) =>
        BackingFields.PlainName(member.Name).Equals(BackingFields.PlainName(name), StringComparison.OrdinalIgnoreCase);

    private static bool IsSetByConstructor(MemberContract member, Type type) =>
        member.Model.Type == type && (member.Restoration == Restoration.Restore || member.Model.Setter is { IsPublic: false });

    private static bool IsSettable(MemberContract member, Type type) =>
        member.Restoration == Restoration.Set && (Nullable.GetUnderlyingType(member.Model.Type) ?? member.Model.Type) == (Nullable.GetUnderlyingType(type) ?? type);

    private static bool MayBeHidden(ParameterContract parameter, ObjectContract contract, List<MemberModel> ignored) =>
        OpaqueTypes.HiddenFields(contract, ignored).Exists(field => field.FieldType == parameter.Type);

    /// <summary>Whether a struct that started as <c>default</c> would lack what its constructor was given.</summary>
    private static bool HidesArguments(ObjectContract contract, List<MemberModel> ignored) =>
        (ignored.Count == 0 && OpaqueTypes.IsHollow(contract)) || contract.Parameters.Exists(parameter => parameter.IsRequired && MayBeHidden(parameter, contract, ignored));

    /// <summary>Reflection gives the default of a nullable enum, and of a native integer, as a plain integer.</summary>
    private static object? DefaultOf(ParameterInfo parameter)
    {
        if (!parameter.HasDefaultValue || parameter.DefaultValue is not { } value)
        {
            return null;
        }

        Type type = parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType()! : parameter.ParameterType;
        type = Nullable.GetUnderlyingType(type) ?? type;
        return value switch
        {
            _ when type.IsEnum => Enum.ToObject(type, value),
            int number when type == typeof(nint) => (nint)number,
            uint number when type == typeof(nuint) => (nuint)number,
            _ => value,
        };
    }

    /// <summary>Every struct can start as <c>default</c>. Its constructor is used if the message can feed it and it may do more than setters would.</summary>
    private static bool NeedsConstructor(ObjectContract contract)
    {
        List<ParameterContract> parameters = contract.Parameters;
        bool isPlain = parameters.Count == contract.Type.GetFields(Any).Length
            && parameters.TrueForAll(static parameter => parameter is { Member.Restoration: Restoration.Set, DefaultValue: null });
        return !isPlain && parameters.TrueForAll(static parameter => parameter.Member is not null || !parameter.IsRead || parameter.Parameter.IsOptional);
    }
}
