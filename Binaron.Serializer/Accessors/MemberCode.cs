using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Engine;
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
internal abstract class MemberCode(ILGenerator il, Type ops, LocalBuilder? slots, Type? listOps)
{
    /// <summary>Where the code goes when it cannot go on, with the reason in <see cref="Result"/>.</summary>
    public Label Exit = il.DefineLabel();

    public readonly LocalBuilder Result = il.DeclareLocal(typeof(int));

    /// <summary>The member at which the spot stands.</summary>
    private int _spotAt = -1;

    /// <summary>Whether the format is positional, and the code always goes from one member straight to the next.</summary>
    public bool UsesSpots { get; init; }

    protected ILGenerator IL { get; } = il;

    protected LocalBuilder Spot => field ??= IL.DeclareLocal(typeof(Spot));

    public MethodInfo Operation(string name, Type? argument = null) => argument is null ? ops.GetMethod(name)! : ops.GetMethod(name)!.MakeGenericMethod(argument);

    /// <summary>Calls an operation that says whether the code can go on, and otherwise exits with <paramref name="result"/>.</summary>
    public void Expect(string operation, int index, int result)
    {
        IL.Emit(OpCodes.Ldarg_1);
        CallWithSlot(Operation(operation), index);
        ExitUnless(OpCodes.Brtrue, result);
    }

    public void ExitUnless(OpCode branch, int result)
    {
        Label next = IL.DefineLabel();
        IL.Emit(branch, next);
        IL.Emit(OpCodes.Ldc_I4, result);
        IL.Emit(OpCodes.Stloc, Result);
        IL.Emit(OpCodes.Br, Exit);
        IL.MarkLabel(next);
    }

    public void CallWithSlot(MethodInfo operation, int index)
    {
        if (slots is null)
        {
            IL.Emit(OpCodes.Ldarg_3);
        }
        else
        {
            IL.Emit(OpCodes.Ldloc, slots);
        }

        IL.Emit(OpCodes.Ldc_I4, index);
        IL.Emit(OpCodes.Call, operation);
    }

    protected static bool IsReference(Type type) => !type.IsValueType && type != typeof(string);

    /// <summary>Whether the codec gets every value: because the step says so, or because no format has a shortcut for such a struct.</summary>
    protected static bool IsCoded(MemberStep step, Type type) =>
        (step & MemberStep.Coded) != 0 || (type.IsValueType && Nullable.GetUnderlyingType(type) is null && ScalarKinds.Of(type) == ScalarKind.None && !Vectors.Has(type));

    /// <summary>Takes a <see cref="Spot"/> for a plain scalar, unless the member before it left one. Returns false for any other member.</summary>
    protected bool TrySpot(MemberStep step, Type type, int index)
    {
        if (!UsesSpots || step != MemberStep.Direct || !type.IsValueType || ScalarKinds.Of(type) == ScalarKind.None)
        {
            return false;
        }

        if (_spotAt != index)
        {
            TakeSpot();
        }

        _spotAt = index + 1;
        return true;
    }

    protected void TakeSpot()
    {
        IL.Emit(OpCodes.Ldarg_1);
        IL.Emit(OpCodes.Call, Operation("Spot"));
        IL.Emit(OpCodes.Stloc, Spot);
    }

    protected void Detour(MemberAccess access, int index)
    {
        IL.Emit(OpCodes.Ldarg_1);
        access.LoadVariable();
        CallWithSlot(Operation("Detour"), index);
        ExitUnless(OpCodes.Brtrue, ~index);
    }

    /// <summary>Takes a list of objects and jumps to <paramref name="done"/>. It goes straight on for anything else.</summary>
    protected void LoopIfList(LocalBuilder value, int index, Label done)
    {
        if (listOps is not null && value.LocalType is { GenericTypeArguments: [Type item] } type && type.GetGenericTypeDefinition() == typeof(List<>) && IsReference(item))
        {
            Label declined = IL.DefineLabel();
            ListEmitter.Emit(IL, listOps.MakeGenericType(ops.GenericTypeArguments[0], item), value, declined, step => CallWithSlot(step, index));
            ExitUnless(OpCodes.Brtrue, ~index);
            IL.Emit(OpCodes.Br, done);
            IL.MarkLabel(declined);
        }
    }

    protected MethodInfo ShortcutFor(Type type)
    {
        if (type == typeof(string))
        {
            return Operation("String");
        }

        return Nullable.GetUnderlyingType(type) is { } underlying ? Operation("Nullable", underlying) : Operation("Value", type);
    }
}
