using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits an <see cref="Accessor{T}"/>.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal static class AccessorEmitter
{
    public static object Emit(Type parent, Type owner, MemberModel[] members, ConstructorInfo? constructor) =>
        DynamicClass.Create(parent, owner, members, constructor, emitted =>
        {
            EmitCases(emitted.Override("Get"), owner, members, isGetter: true);
            EmitCases(emitted.Override("Set"), owner, members, isGetter: false);
            EmitConstruct(emitted.Override("Construct"), owner, constructor);
        });

    private static void EmitCases(ILGenerator il, Type owner, MemberModel[] members, bool isGetter)
    {
        var access = new MemberAccess(il, owner, OpCodes.Ldarg_1);
        Label[] cases = Array.ConvertAll(members, _ => il.DefineLabel());
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Switch, cases);
        il.Emit(OpCodes.Ret);
        for (int i = 0; i < members.Length; i++)
        {
            MemberModel member = members[i];
            il.MarkLabel(cases[i]);
            if (isGetter && member.CanGet)
            {
                il.Emit(OpCodes.Ldarg_3);
                access.Get(member);
                il.Emit(OpCodes.Call, typeof(Cell).GetMethod(nameof(Cell.Set))!.MakeGenericMethod(member.Type));
            }
            else if (!isGetter && member.CanSet)
            {
                il.Emit(OpCodes.Ldarg_3);
                access.Set(member, TakeFromCell(il, member.Type));
            }

            il.Emit(OpCodes.Ret);
        }
    }

    private static void EmitConstruct(ILGenerator il, Type owner, ConstructorInfo? constructor)
    {
        if (constructor is null)
        {
            il.Emit(OpCodes.Call, typeof(Blank).GetMethod(nameof(Blank.Of))!.MakeGenericMethod(owner));
            il.Emit(OpCodes.Ret);
            return;
        }

        foreach (ParameterInfo parameter in constructor.GetParameters())
        {
            Type type = parameter.ParameterType;
            il.Emit(OpCodes.Ldarga_S, (byte)1);
            il.Emit(OpCodes.Ldc_I4, parameter.Position);
            il.Emit(OpCodes.Call, typeof(Span<Cell>).GetMethod("get_Item")!);
            LocalBuilder argument = TakeFromCell(il, type.IsByRef ? type.GetElementType()! : type);
            il.Emit(type.IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc, argument);
        }

        il.Emit(OpCodes.Newobj, constructor);
        il.Emit(OpCodes.Ret);
    }

    private static LocalBuilder TakeFromCell(ILGenerator il, Type type)
    {
        LocalBuilder value = il.DeclareLocal(type);
        il.Emit(OpCodes.Call, typeof(Cell).GetMethod(nameof(Cell.Get))!.MakeGenericMethod(type));
        il.Emit(OpCodes.Stloc, value);
        return value;
    }
}
