using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>
/// Emits the loop over a member's list of objects into its owner's lane. That spares a call for each list, allocates it by
/// its exact type, and gives the call for the items a profile of its own, from which the runtime can inline a small lane.
/// </summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal static class ListEmitter
{
    /// <summary>Jumps to <paramref name="declined"/> before anything is done, or else leaves on the stack what the list's codec would return.</summary>
    /// <param name="il">The lane.</param>
    /// <param name="steps"><see cref="ListWriteOps{TWriter, T}"/> or <see cref="ListReadOps{TReader, T}"/>.</param>
    /// <param name="list">The member's value.</param>
    /// <param name="declined">Where the list goes to its codec.</param>
    /// <param name="callWithSlot">Emits a call whose last arguments name the member's slot.</param>
    public static void Emit(ILGenerator il, Type steps, LocalBuilder list, Label declined, Action<MethodInfo> callWithSlot)
    {
        (MethodInfo item, MethodInfo codec) = (steps.GetMethod("Item")!, steps.GetMethod("Codec")!);
        bool reads = item.ReturnType.IsByRef;
        (LocalBuilder items, LocalBuilder next) = (il.DeclareLocal(item.GetParameters()[0].ParameterType), il.DeclareLocal(typeof(int)));
        (Label again, Label end) = (il.DefineLabel(), il.DefineLabel());
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(reads ? OpCodes.Ldloca : OpCodes.Ldloc, list);
        il.Emit(OpCodes.Ldloca, items);
        callWithSlot(steps.GetMethod("Begin")!);
        il.Emit(OpCodes.Brfalse, declined);
        il.Emit(OpCodes.Ldc_I4_M1);
        il.Emit(OpCodes.Stloc, next);

        il.MarkLabel(again);
        il.Emit(OpCodes.Ldloc, next);
        il.Emit(OpCodes.Ldc_I4_1);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Stloc, next);
        Load(il, items, next);
        il.Emit(OpCodes.Call, steps.GetMethod("Reach")!);
        il.Emit(OpCodes.Brfalse, end);
        callWithSlot(codec);
        Load(il, items, next);
        il.Emit(OpCodes.Call, item);
        il.Emit(OpCodes.Callvirt, codec.ReturnType.GetMethod(reads ? "Read" : "Write")!);
        il.Emit(OpCodes.Brtrue, again);
        il.Emit(OpCodes.Ldloc, next);
        il.Emit(OpCodes.Not);
        il.Emit(OpCodes.Stloc, next);

        il.MarkLabel(end);
        Load(il, list, items, next);
        callWithSlot(steps.GetMethod("End")!);
    }

    /// <summary>Pushes the reader or writer, and then the locals.</summary>
    private static void Load(ILGenerator il, params LocalBuilder[] locals)
    {
        il.Emit(OpCodes.Ldarg_1);
        foreach (LocalBuilder local in locals)
        {
            il.Emit(OpCodes.Ldloc, local);
        }
    }
}
