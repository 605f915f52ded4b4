using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits the writing of members.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal sealed class MemberWriteCode(ILGenerator il, Type ops, LocalBuilder? slots = null) : MemberCode(il, ops, slots, typeof(ListWriteOps<,>))
{
    public void Write(MemberAccess access, MemberModel member, MemberStep step, int index)
    {
        if (step == MemberStep.Detour)
        {
            Detour(access, index);
            return;
        }

        LocalBuilder value = IL.DeclareLocal(member.Type);
        Label done = IL.DefineLabel();
        access.Get(member);
        IL.Emit(OpCodes.Stloc, value);
        if ((step & MemberStep.UnlessDefault) != 0)
        {
            Load(value);
            IL.Emit(OpCodes.Call, Operation("OmitsDefault", member.Type));
            IL.Emit(OpCodes.Brtrue, done);
        }

        if (IsCoded(step, member.Type))
        {
            Load(value);
            CallWithSlot(Operation("OmitsNull", member.Type), index);
            IL.Emit(OpCodes.Brtrue, done);
            Encode(value, index);
        }
        else if (IsReference(member.Type))
        {
            Label isNull = IL.DefineLabel();
            IL.Emit(OpCodes.Ldloc, value);
            IL.Emit(OpCodes.Brfalse, isNull);
            Encode(value, index);
            IL.Emit(OpCodes.Br, done);
            IL.MarkLabel(isNull);
            Expect("Null", index, ~index);
        }
        else if (TrySpot(step, member.Type, index))
        {
            Load(value);
            IL.Emit(OpCodes.Ldloca, Spot);
            CallWithSlot(Operation("AtSpot", member.Type), index);
            ExitUnless(OpCodes.Brtrue, ~index);
        }
        else
        {
            Load(value);
            CallWithSlot(ShortcutFor(member.Type), index);
            ExitUnless(OpCodes.Brtrue, ~index);
        }

        IL.MarkLabel(done);
    }

    private void Encode(LocalBuilder value, int index)
    {
        Label written = IL.DefineLabel();
        IL.Emit(OpCodes.Ldarg_1);
        CallWithSlot(Operation("Name"), index);
        LoopIfList(value, index, written);
        MethodInfo encoderOf = Operation("EncoderOf", value.LocalType);
        CallWithSlot(encoderOf, index);
        Load(value);
        IL.Emit(OpCodes.Callvirt, encoderOf.ReturnType.GetMethod("Write")!);
        ExitUnless(OpCodes.Brtrue, ~index);
        IL.MarkLabel(written);
        if (!value.LocalType.IsValueType)
        {
            IL.Emit(OpCodes.Ldarg_1);
            IL.Emit(OpCodes.Call, Operation("After"));
            ExitUnless(OpCodes.Brtrue, ~index);
        }
    }

    /// <summary>Pushes the writer and the value.</summary>
    private void Load(LocalBuilder value)
    {
        IL.Emit(OpCodes.Ldarg_1);
        IL.Emit(OpCodes.Ldloc, value);
    }
}
