using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits the instructions that get and set the members of an owner which a method takes by reference.</summary>
internal sealed class MemberAccess(ILGenerator il, Type type, OpCode loadArgument)
{
    private LocalBuilder? _instance;
    private bool _isByValue;

    /// <summary>For an owner that is the method's second argument itself.</summary>
    public static MemberAccess OfValue(ILGenerator il, Type type)
    {
        var access = new MemberAccess(il, type, default) { _isByValue = true, _instance = il.DeclareLocal(type.IsValueType ? type.MakeByRefType() : type) };
        il.Emit(type.IsValueType ? OpCodes.Ldarga_S : OpCodes.Ldarg_S, (byte)2);
        il.Emit(OpCodes.Stloc, access._instance);
        return access;
    }

    /// <summary>As <see cref="Hold"/>, for the instance on the stack, which stays there.</summary>
    public void HoldCopy()
    {
        if (!type.IsValueType)
        {
            il.Emit(OpCodes.Dup);
            il.Emit(OpCodes.Stloc, _instance = il.DeclareLocal(type));
        }
    }

    /// <summary>Keeps a class instance in a local from here on.</summary>
    public void Hold()
    {
        if (!type.IsValueType)
        {
            LoadOwner();
            il.Emit(OpCodes.Stloc, _instance = il.DeclareLocal(type));
        }
    }

    /// <summary>Pushes the address of the variable that holds the owner.</summary>
    public void LoadVariable()
    {
        if (_isByValue)
        {
            il.Emit(OpCodes.Ldarga_S, (byte)2);
        }
        else
        {
            il.Emit(loadArgument);
        }
    }

    public void Get(MemberModel member)
    {
        LoadOwner();
        if (member.Field is { } field)
        {
            il.Emit(OpCodes.Ldfld, field);
            return;
        }

        Call(member.Getter!);
        if (member.Getter!.ReturnType.IsByRef)
        {
            il.Emit(OpCodes.Ldobj, member.Type);
        }
    }

    public void Set(MemberModel member, LocalBuilder value)
    {
        LoadOwner();
        if (member.Field is null && member.Setter is null)
        {
            Call(member.Getter!);
        }

        il.Emit(OpCodes.Ldloc, value);
        if (member.Field is { } field)
        {
            il.Emit(OpCodes.Stfld, field);
        }
        else if (member.Setter is { } setter)
        {
            Call(setter);
        }
        else
        {
            il.Emit(OpCodes.Stobj, member.Type);
        }
    }

    private void LoadOwner()
    {
        if (_instance is not null)
        {
            il.Emit(OpCodes.Ldloc, _instance);
            return;
        }

        il.Emit(loadArgument);
        if (!type.IsValueType)
        {
            il.Emit(OpCodes.Ldind_Ref);
        }
    }

    private void Call(MethodInfo accessor) => il.Emit(type.IsValueType ? OpCodes.Call : OpCodes.Callvirt, accessor);
}
