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

    public static object EmitArguments(Type parent, Type ops, MemberModel[] members, ConstructorInfo constructor, int[] places, bool isPositional) =>
        DynamicClass.Create(parent, constructor.DeclaringType!, members, constructor, emitted =>
        {
            ILGenerator il = emitted.Override("Read");
            LocalBuilder result = il.DeclareLocal(typeof(int));
            LocalBuilder[] values = Array.ConvertAll(members, member => DeclareDefault(il, member.Type));
            Label spill = il.DefineLabel();
            for (int i = 0; i <= members.Length; i++)
            {
                if (i == members.Length || (i > 0 && !isPositional))
                {
                    il.Emit(OpCodes.Ldarg_1);
                    CallWithSlot(il, ops.GetMethod(i == members.Length ? "Complete" : "Name")!, i);
                    SpillUnless(i);
                }

                if (i < members.Length)
                {
                    Label done = il.DefineLabel();
                    LocalBuilder outcome = ReadValue(il, ops, values[i], i);
                    il.Emit(OpCodes.Beq, done);
                    il.Emit(OpCodes.Ldloc, outcome);
                    SpillUnless(~i);
                    CallWithSlot(il, ops.GetMethod("Absent")!.MakeGenericMethod(members[i].Type), i);
                    il.Emit(OpCodes.Stloc, values[i]);
                    il.MarkLabel(done);
                }
            }

            il.Emit(OpCodes.Ldarg_2);
            foreach (ParameterInfo parameter in constructor.GetParameters())
            {
                il.Emit(parameter.ParameterType.IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc, values[places[parameter.Position]]);
            }

            il.Emit(OpCodes.Newobj, constructor);
            il.Emit(OpCodes.Stobj, constructor.DeclaringType!);
            Return(il, ArgumentBody.Constructed);
            il.MarkLabel(spill);
            for (int i = 0; i < members.Length; i++)
            {
                il.Emit(OpCodes.Ldarg_1);
                il.Emit(OpCodes.Ldloc, values[i]);
                il.Emit(OpCodes.Ldc_I4, i);
                il.Emit(OpCodes.Ldloc, result);
                il.Emit(OpCodes.Call, ops.GetMethod("Spill")!.MakeGenericMethod(members[i].Type));
            }

            il.Emit(OpCodes.Ldloc, result);
            il.Emit(OpCodes.Ret);

            void SpillUnless(int returned)
            {
                Label next = il.DefineLabel();
                il.Emit(OpCodes.Brtrue, next);
                il.Emit(OpCodes.Ldc_I4, returned);
                il.Emit(OpCodes.Stloc, result);
                il.Emit(OpCodes.Br, spill);
                il.MarkLabel(next);
            }
        });

    private static LocalBuilder DeclareDefault(ILGenerator il, Type type)
    {
        LocalBuilder value = il.DeclareLocal(type);
        il.Emit(OpCodes.Ldloca, value);
        il.Emit(OpCodes.Initobj, type);
        return value;
    }

    /// <summary>Reads into a local. It leaves the outcome and <see cref="Outcome.Value"/> on the stack, to be compared.</summary>
    private static LocalBuilder ReadValue(ILGenerator il, Type ops, LocalBuilder value, int index)
    {
        LocalBuilder outcome = il.DeclareLocal(typeof(int));
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldloca, value);
        CallWithSlot(il, OperationFor(ops, value.LocalType), index);
        il.Emit(OpCodes.Stloc, outcome);
        il.Emit(OpCodes.Ldloc, outcome);
        il.Emit(OpCodes.Ldc_I4, (int)Outcome.Value);
        return outcome;
    }

    private static void ReadMember(ILGenerator il, MemberAccess access, Type ops, MemberModel member, int index)
    {
        LocalBuilder value = DeclareDefault(il, member.Type);
        (Label read, Label other, Label done) = (il.DefineLabel(), il.DefineLabel(), il.DefineLabel());
        if (!member.Type.IsValueType && member.Type != typeof(string) && member.CanGet)
        {
            CallWithSlot(il, ops.GetMethod("WantsInitial")!, index);
            il.Emit(OpCodes.Brfalse, read);
            access.Get(member);
            il.Emit(OpCodes.Stloc, value);
        }

        il.MarkLabel(read);
        LocalBuilder outcome = ReadValue(il, ops, value, index);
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
