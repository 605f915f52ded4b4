using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Metadata;

/// <summary>The facts about one instance property or field, of any visibility. An override and what it overrides are one member.</summary>
internal sealed class MemberModel
{
    /// <summary>The most derived declaration first, then those that it overrides.</summary>
    public required List<MemberInfo> Declarations { get; init; }

    /// <summary>The type that it is a member of, which may derive from the one that declares it.</summary>
    public required Type Owner { get; init; }

    public MemberInfo Info => Declarations[0];

    public string Name => Info.Name;

    /// <summary>The member's type, without any <c>ref</c>.</summary>
    public required Type Type { get; init; }

    public MethodInfo? Getter { get; set; }

    public MethodInfo? Setter { get; set; }

    public bool IsInitOnly => Array.Exists(Setter?.ReturnParameter.GetRequiredCustomModifiers() ?? [], static modifier => modifier.Name == nameof(IsExternalInit));

    /// <summary>Its place in <see cref="TypeModel.Members"/>.</summary>
    public int Index { get; set; }

    /// <summary>Whether a visible member of a more derived type has the same name.</summary>
    public bool IsHidden { get; set; }

    /// <summary>Whether it is a field that is set even if it is read-only.</summary>
    public bool IsForced { get; init; }

    public FieldInfo? Field => Info as FieldInfo;

    /// <summary>The field itself, an auto-property's field, or the field whose whole content the getter gives.</summary>
    public FieldInfo? BackingField => Field ?? BackingFields.Find(this);

    /// <summary>The field that the compiler made for it, once that has been found.</summary>
    public FieldInfo? AutomaticField { get; set; }

    /// <summary>What the getter's code shows, once that has been read.</summary>
    public Source? Source { get; set; }

    public bool CanGet => Field is not null || Getter is not null;

    /// <summary>Whether it is a field that is not read-only, has a setter, or returns a writable reference.</summary>
    public bool CanSet => IsForced || Field is { IsInitOnly: false } || Setter is not null || ReturnsWritableReference;

    /// <summary>Only a contract adds such a member, for Json.NET's sake.</summary>
    public bool IsStatic => Field?.IsStatic ?? Getter is { IsStatic: true };

    public bool IsPublic => Field?.IsPublic ?? (Getter ?? Setter)!.IsPublic;

    /// <summary>Whether its type can be a type argument: not a pointer or a <c>ref struct</c>.</summary>
    public bool IsAccessible => !Type.IsPointer && !Type.IsFunctionPointer && !Type.IsByRefLike;

    public bool ReturnsWritableReference => Getter is { ReturnType.IsByRef: true } && Getter.ReturnParameter.GetRequiredCustomModifiers().Length == 0;

    public object? GetValue(object owner) => Field is { } field ? field.GetValue(owner) : Getter!.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, null, null);

    public void SetValue(object owner, object? value)
    {
        if (Setter is null)
        {
            BackingField!.SetValue(owner, value);
        }
        else
        {
            Setter.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, [value], null);
        }
    }
}
