using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>
/// Emits what bodies and lanes do for each member: they only move values between members and the operations, and know
/// nothing of any format. The reader or writer is the method's first argument.
/// </summary>
/// <param name="il">The method.</param>
/// <param name="ops"><see cref="WriteOps{TWriter}"/> or <see cref="ReadOps{TReader}"/>.</param>
/// <param name="slots">The local that holds the slots; null if they are the third argument.</param>
/// <param name="listOps">The open type of the steps for a <see cref="ListEmitter"/>; null leaves all lists to their codecs.</param>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal sealed class MemberCode(ILGenerator il, Type ops, LocalBuilder? slots = null, Type? listOps = null)
{
    /// <summary>Where the code goes when it cannot go on, with the reason in <see cref="Result"/>.</summary>
    public Label Exit = il.DefineLabel();

    public readonly LocalBuilder Result = il.DeclareLocal(typeof(int));

    public void Write(MemberAccess access, MemberModel member, int index)
    {
        if (IsReference(member.Type))
        {
            WriteReference(access, member, index);
            return;
        }

        il.Emit(OpCodes.Ldarg_1);
        access.Get(member);
        CallWithSlot(OperationFor(member.Type), index);
        ExitUnless(OpCodes.Brtrue, index);
    }

    public void Read(MemberAccess access, MemberModel member, int index)
    {
        LocalBuilder value = DeclareDefault(member.Type);
        (Label read, Label done) = (il.DefineLabel(), il.DefineLabel());
        if (IsReference(member.Type) && member.CanGet)
        {
            CallWithSlot(ops.GetMethod("WantsInitial")!, index);
            il.Emit(OpCodes.Brfalse, read);
            access.Get(member);
            il.Emit(OpCodes.Stloc, value);
        }

        il.MarkLabel(read);
        Label present = ReadValue(value, index);
        il.Emit(OpCodes.Br, done);
        il.MarkLabel(present);
        access.Set(member, value);
        il.MarkLabel(done);
    }

    public void ReadArgument(LocalBuilder value, int index)
    {
        Label present = ReadValue(value, index);
        CallWithSlot(ops.GetMethod("Absent")!.MakeGenericMethod(value.LocalType), index);
        il.Emit(OpCodes.Stloc, value);
        il.MarkLabel(present);
    }

    /// <summary>Calls an operation that says whether the code can go on at a member.</summary>
    public void Expect(string operation, int index)
    {
        il.Emit(OpCodes.Ldarg_1);
        CallWithSlot(ops.GetMethod(operation)!, index);
        ExitUnless(OpCodes.Brtrue, index);
    }

    public void ExitUnless(OpCode branch, int result)
    {
        Label next = il.DefineLabel();
        il.Emit(branch, next);
        il.Emit(OpCodes.Ldc_I4, result);
        il.Emit(OpCodes.Stloc, Result);
        il.Emit(OpCodes.Br, Exit);
        il.MarkLabel(next);
    }

    public LocalBuilder DeclareDefault(Type type)
    {
        LocalBuilder value = il.DeclareLocal(type);
        il.Emit(OpCodes.Ldloca, value);
        il.Emit(OpCodes.Initobj, type);
        return value;
    }

    private static bool IsReference(Type type) => !type.IsValueType && type != typeof(string);

    private void WriteReference(MemberAccess access, MemberModel member, int index)
    {
        LocalBuilder value = il.DeclareLocal(member.Type);
        (Label isNull, Label written, Label done) = (il.DefineLabel(), il.DefineLabel(), il.DefineLabel());
        access.Get(member);
        il.Emit(OpCodes.Dup);
        il.Emit(OpCodes.Stloc, value);
        il.Emit(OpCodes.Brfalse, isNull);
        il.Emit(OpCodes.Ldarg_1);
        CallWithSlot(ops.GetMethod("Name")!, index);
        LoopIfList(value, index, written, index);
        MethodInfo encoderOf = ops.GetMethod("EncoderOf")!.MakeGenericMethod(member.Type);
        CallWithSlot(encoderOf, index);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldloc, value);
        il.Emit(OpCodes.Callvirt, encoderOf.ReturnType.GetMethod("Write")!);
        ExitUnless(OpCodes.Brtrue, index);
        il.MarkLabel(written);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, ops.GetMethod("After")!);
        ExitUnless(OpCodes.Brtrue, index);
        il.Emit(OpCodes.Br, done);
        il.MarkLabel(isNull);
        Expect("Null", index);
        il.MarkLabel(done);
    }

    /// <summary>Reads into a local and jumps to the label that is returned. It goes straight on if the member is absent.</summary>
    private Label ReadValue(LocalBuilder value, int index)
    {
        Label present = il.DefineLabel();
        LoopIfList(value, index, present, ~index);
        il.Emit(OpCodes.Ldarg_1);
        if (IsReference(value.LocalType))
        {
            Label other = il.DefineLabel();
            il.Emit(OpCodes.Call, ops.GetMethod("HasValue")!);
            il.Emit(OpCodes.Brfalse, other);
            MethodInfo decoderOf = ops.GetMethod("DecoderOf")!.MakeGenericMethod(value.LocalType);
            CallWithSlot(decoderOf, index);
            il.Emit(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Ldloca, value);
            il.Emit(OpCodes.Callvirt, decoderOf.ReturnType.GetMethod("Read")!);
            ExitUnless(OpCodes.Brtrue, ~index);
            il.Emit(OpCodes.Br, present);
            il.MarkLabel(other);
        }
        else
        {
            il.Emit(OpCodes.Ldloca, value);
            il.Emit(OpCodes.Call, OperationFor(value.LocalType));
            il.Emit(OpCodes.Brtrue, present);
        }

        LocalBuilder outcome = il.DeclareLocal(typeof(int));
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldloca, value);
        CallWithSlot(ops.GetMethod(IsReference(value.LocalType) ? "NoValue" : "Decline")!.MakeGenericMethod(value.LocalType), index);
        il.Emit(OpCodes.Stloc, outcome);
        il.Emit(OpCodes.Ldloc, outcome);
        il.Emit(OpCodes.Ldc_I4, (int)Outcome.Value);
        il.Emit(OpCodes.Beq, present);
        il.Emit(OpCodes.Ldloc, outcome);
        ExitUnless(OpCodes.Brtrue, ~index);
        return present;
    }

    /// <summary>Takes a list of objects and jumps to <paramref name="done"/>. It goes straight on for anything else.</summary>
    private void LoopIfList(LocalBuilder value, int index, Label done, int stopped)
    {
        if (listOps is not null && value.LocalType is { GenericTypeArguments: [Type item] } type && type.GetGenericTypeDefinition() == typeof(List<>) && IsReference(item))
        {
            Label declined = il.DefineLabel();
            ListEmitter.Emit(il, listOps.MakeGenericType(ops.GenericTypeArguments[0], item), value, declined, step => CallWithSlot(step, index));
            ExitUnless(OpCodes.Brtrue, stopped);
            il.Emit(OpCodes.Br, done);
            il.MarkLabel(declined);
        }
    }

    private MethodInfo OperationFor(Type type) =>
        type == typeof(string) ? ops.GetMethod("String")!
        : Nullable.GetUnderlyingType(type) is { } underlying ? ops.GetMethod("Nullable")!.MakeGenericMethod(underlying)
        : ops.GetMethod("Value")!.MakeGenericMethod(type);

    private void CallWithSlot(MethodInfo operation, int index)
    {
        if (slots is null)
        {
            il.Emit(OpCodes.Ldarg_3);
        }
        else
        {
            il.Emit(OpCodes.Ldloc, slots);
        }

        il.Emit(OpCodes.Ldc_I4, index);
        il.Emit(OpCodes.Call, operation);
    }
}
