using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits bodies. They only move values between members and the operations, and know nothing of any format.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal static class BodyEmitter
{
    private const byte From = 4;
    private const byte To = 5;

    public static object EmitWriter(Type parent, Type ops, Type owner, MemberModel[] members) =>
        DynamicClass.Create(parent, owner, members, null, emitted =>
        {
            ILGenerator il = emitted.Override("Write");
            var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
            access.Hold();
            Label[] entries = Enter(il, members.Length);
            for (int i = 0; i < members.Length; i++)
            {
                il.MarkLabel(entries[i]);
                il.Emit(OpCodes.Ldarg_1);
                access.Get(members[i]);
                CallWithSlot(il, OperationFor(ops, members[i].Type), i);
                ReturnUnless(il, OpCodes.Brtrue, i);
            }

            Return(il, -1);
        });

    public static object EmitReader(Type parent, Type ops, Type owner, MemberModel[] members, ConstructorInfo? constructor, bool isPositional) =>
        DynamicClass.Create(parent, owner, members, constructor, emitted =>
        {
            ILGenerator il = emitted.Override("Read");
            if (constructor is not null)
            {
                ConstructIfNull(il, constructor);
            }

            var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
            access.Hold();
            Label[] entries = Enter(il, members.Length);
            for (int i = 0; i < members.Length; i++)
            {
                if (i > 0)
                {
                    il.Emit(OpCodes.Ldarg_S, To);
                    il.Emit(OpCodes.Ldc_I4, i);
                    ReturnUnless(il, OpCodes.Bne_Un, i);
                }

                if (i > 0 && !isPositional)
                {
                    il.Emit(OpCodes.Ldarg_1);
                    CallWithSlot(il, ops.GetMethod("Name")!, i);
                    ReturnUnless(il, OpCodes.Brtrue, i);
                }

                il.MarkLabel(entries[i]);
                ReadMember(il, access, ops, members[i], i);
            }

            Return(il, members.Length);
        });

    private static void ReadMember(ILGenerator il, MemberAccess access, Type ops, MemberModel member, int index)
    {
        LocalBuilder value = il.DeclareLocal(member.Type);
        LocalBuilder outcome = il.DeclareLocal(typeof(int));
        (Label read, Label other, Label done) = (il.DefineLabel(), il.DefineLabel(), il.DefineLabel());
        il.Emit(OpCodes.Ldloca, value);
        il.Emit(OpCodes.Initobj, member.Type);
        if (!member.Type.IsValueType && member.Type != typeof(string) && member.CanGet)
        {
            CallWithSlot(il, ops.GetMethod("WantsInitial")!, index);
            il.Emit(OpCodes.Brfalse, read);
            access.Get(member);
            il.Emit(OpCodes.Stloc, value);
        }

        il.MarkLabel(read);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldloca, value);
        CallWithSlot(il, OperationFor(ops, member.Type), index);
        il.Emit(OpCodes.Stloc, outcome);
        il.Emit(OpCodes.Ldloc, outcome);
        il.Emit(OpCodes.Ldc_I4, (int)Outcome.Value);
        il.Emit(OpCodes.Bne_Un, other);
        access.Set(member, value);
        il.Emit(OpCodes.Br, done);
        il.MarkLabel(other);
        il.Emit(OpCodes.Ldloc, outcome);
        ReturnUnless(il, OpCodes.Brtrue, ~index);
        il.MarkLabel(done);
    }

    private static void ConstructIfNull(ILGenerator il, ConstructorInfo constructor)
    {
        Label exists = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Ldind_Ref);
        il.Emit(OpCodes.Brtrue, exists);
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Newobj, constructor);
        il.Emit(OpCodes.Stind_Ref);
        il.MarkLabel(exists);
    }

    /// <summary>Jumps to the label of the member that the body is to start with.</summary>
    private static Label[] Enter(ILGenerator il, int count)
    {
        var entries = new Label[count];
        for (int i = 0; i < count; i++)
        {
            entries[i] = il.DefineLabel();
        }

        il.Emit(OpCodes.Ldarg_S, From);
        il.Emit(OpCodes.Brfalse, entries[0]);
        il.Emit(OpCodes.Ldarg_S, From);
        il.Emit(OpCodes.Switch, entries);
        return entries;
    }

    private static MethodInfo OperationFor(Type ops, Type type) =>
        type == typeof(string) ? ops.GetMethod("String")!
        : Nullable.GetUnderlyingType(type) is { } underlying ? ops.GetMethod("Nullable")!.MakeGenericMethod(underlying)
        : ops.GetMethod(type.IsValueType ? "Value" : "Reference")!.MakeGenericMethod(type);

    private static void CallWithSlot(ILGenerator il, MethodInfo operation, int index)
    {
        il.Emit(OpCodes.Ldarg_3);
        il.Emit(OpCodes.Ldc_I4, index);
        il.Emit(OpCodes.Call, operation);
    }

    private static void ReturnUnless(ILGenerator il, OpCode branch, int result)
    {
        Label next = il.DefineLabel();
        il.Emit(branch, next);
        Return(il, result);
        il.MarkLabel(next);
    }

    private static void Return(ILGenerator il, int result)
    {
        il.Emit(OpCodes.Ldc_I4, result);
        il.Emit(OpCodes.Ret);
    }
}
