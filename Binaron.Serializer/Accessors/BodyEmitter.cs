using System.Diagnostics.CodeAnalysis;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits a <see cref="WriteBody{TWriter, T}"/> or a <see cref="ReadBody{TReader, T}"/>.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal static class BodyEmitter
{
    private const byte From = 4;
    private const byte To = 5;

    public static object EmitWriter(Type parent, Type ops, Type owner, Recipe recipe) => DynamicClass.Create(parent, owner, recipe.Members, null, emitted =>
    {
        ILGenerator il = emitted.Override("Write");
        var code = new MemberWriteCode(il, ops);
        var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
        access.Hold();
        Label[] entries = Enter(il, recipe.Members.Length + 1);
        for (int i = 0; i < recipe.Members.Length; i++)
        {
            il.MarkLabel(entries[i]);
            code.Write(access, recipe.Members[i], recipe.Steps[i], i);
        }

        il.MarkLabel(entries[^1]);
        Return(il, code, Slot.Done);
    });

    public static object EmitReader(Type parent, Type ops, Type owner, Recipe recipe, bool isPositional) => DynamicClass.Create(parent, owner, recipe.Members, null, emitted =>
    {
        ILGenerator il = emitted.Override("Read");
        var code = new MemberReadCode(il, ops, isPositional);
        var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
        access.Hold();
        Label[] entries = Enter(il, recipe.Members.Length);
        for (int i = 0; i < recipe.Members.Length; i++)
        {
            if (i > 0)
            {
                il.Emit(OpCodes.Ldarg_S, To);
                il.Emit(OpCodes.Ldc_I4, i);
                code.ExitUnless(OpCodes.Bne_Un, i);
                code.Reach(i);
            }

            il.MarkLabel(entries[i]);
            code.Read(access, recipe.Members[i], recipe.Steps[i], i);
        }

        Return(il, code, recipe.Members.Length);
    });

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

    private static void Return(ILGenerator il, MemberCode code, int whenDone)
    {
        il.Emit(OpCodes.Ldc_I4, whenDone);
        il.Emit(OpCodes.Ret);
        il.MarkLabel(code.Exit);
        il.Emit(OpCodes.Ldloc, code.Result);
        il.Emit(OpCodes.Ret);
    }
}
