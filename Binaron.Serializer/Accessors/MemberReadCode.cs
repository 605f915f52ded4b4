using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits the reading of members. With <c>adapts</c>, any of them may be missing from the sender's shape.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal sealed class MemberReadCode(ILGenerator il, Type ops, bool isPositional, bool adapts = false, LocalBuilder? slots = null)
    : MemberCode(il, ops, slots, isPositional ? typeof(ListReadOps<,>) : null)
{
    /// <summary>Moves to a member's value or, with <paramref name="isEnd"/>, ends the object.</summary>
    public void Reach(int index, bool isEnd = false)
    {
        if (adapts || !(isPositional || isEnd))
        {
            Expect("Approach", index, index);
        }

        if (isEnd)
        {
            Expect("End", index, index);
        }
    }

    public void Read(MemberAccess access, MemberModel member, MemberStep step, int index)
    {
        if (step is MemberStep.Detour or MemberStep.Skip)
        {
            Detour(access, index);
            return;
        }

        LocalBuilder value = DeclareDefault(member.Type);
        (Label read, Label absent) = (IL.DefineLabel(), IL.DefineLabel());
        if (IsReference(member.Type) && member.CanGet)
        {
            CallWithSlot(Operation("WantsInitial"), index);
            IL.Emit(OpCodes.Brfalse, read);
            access.Get(member);
            IL.Emit(OpCodes.Stloc, value);
        }

        IL.MarkLabel(read);
        ReadValue(value, step, index, absent);
        access.Set(member, value);
        IL.MarkLabel(absent);
    }

    /// <summary>Reads into a local and goes straight on, or jumps to <paramref name="absent"/>. The local of a detour is an object.</summary>
    public void ReadValue(LocalBuilder value, MemberStep step, int index, Label absent)
    {
        Type type = value.LocalType;
        Label present = IL.DefineLabel();
        string otherwise = "Hold";
        bool hasSpot = TrySpot(step, type, index);
        if (step is not (MemberStep.Detour or MemberStep.Skip))
        {
            if (adapts)
            {
                CallWithSlot(Operation("IsMissing"), index);
                IL.Emit(OpCodes.Brtrue, absent);
            }

            bool isCoded = IsCoded(step, type);

            // A nullable struct is declared so because it is often left out.
            JumpIfAbsent(Nullable.GetUnderlyingType(type) is not null, index, absent);
            TryUsualValue(value, isCoded || IsReference(type), hasSpot, index, present);
            JumpIfAbsent(!type.IsValueType, index, absent);
            otherwise = !isCoded && IsReference(type) ? "NoValue" : "Decline";
        }

        LocalBuilder outcome = IL.DeclareLocal(typeof(int));
        IL.Emit(OpCodes.Ldarg_1);
        IL.Emit(OpCodes.Ldloca, value);
        CallWithSlot(Operation(otherwise, otherwise == "Hold" ? null : type), index);
        IL.Emit(OpCodes.Stloc, outcome);
        if (hasSpot)
        {
            TakeSpot();
        }

        IL.Emit(OpCodes.Ldloc, outcome);
        IL.Emit(OpCodes.Ldc_I4, (int)Outcome.Absent);
        IL.Emit(OpCodes.Beq, absent);
        IL.Emit(OpCodes.Ldloc, outcome);
        ExitUnless(OpCodes.Brtrue, ~index);
        IL.MarkLabel(present);
        if ((step & MemberStep.NotNull) != 0)
        {
            IL.Emit(OpCodes.Ldarg_1);
            IL.Emit(OpCodes.Ldloc, value);
            IL.Emit(OpCodes.Call, Operation("NotNull", type));
            ExitUnless(OpCodes.Brtrue, ~index);
        }
    }

    public LocalBuilder DeclareDefault(Type type)
    {
        LocalBuilder value = IL.DeclareLocal(type);
        IL.Emit(OpCodes.Ldloca, value);
        IL.Emit(OpCodes.Initobj, type);
        return value;
    }

    private void JumpIfAbsent(bool isExpected, int index, Label absent)
    {
        if (isPositional && isExpected)
        {
            IL.Emit(OpCodes.Ldarg_1);
            CallWithSlot(Operation("IsAbsent"), index);
            IL.Emit(OpCodes.Brtrue, absent);
        }
    }

    /// <summary>Jumps to <paramref name="present"/> with the value, or goes straight on with nothing consumed.</summary>
    private void TryUsualValue(LocalBuilder value, bool usesDecoder, bool hasSpot, int index, Label present)
    {
        if (!usesDecoder)
        {
            IL.Emit(OpCodes.Ldarg_1);
            IL.Emit(OpCodes.Ldloca, value);
            if (hasSpot)
            {
                IL.Emit(OpCodes.Ldloca, Spot);
            }

            IL.Emit(OpCodes.Call, hasSpot ? Operation("AtSpot", value.LocalType) : ShortcutFor(value.LocalType));
            IL.Emit(OpCodes.Brtrue, present);
            return;
        }

        Label other = IL.DefineLabel();
        LoopIfList(value, index, present);
        IL.Emit(OpCodes.Ldarg_1);
        IL.Emit(OpCodes.Call, Operation("HasValue"));
        IL.Emit(OpCodes.Brfalse, other);
        MethodInfo decoderOf = Operation("DecoderOf", value.LocalType);
        CallWithSlot(decoderOf, index);
        IL.Emit(OpCodes.Ldarg_1);
        IL.Emit(OpCodes.Ldloca, value);
        IL.Emit(OpCodes.Callvirt, decoderOf.ReturnType.GetMethod("Read")!);
        ExitUnless(OpCodes.Brtrue, ~index);
        IL.Emit(OpCodes.Br, present);
        IL.MarkLabel(other);
    }
}
