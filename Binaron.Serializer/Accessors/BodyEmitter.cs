using System.Diagnostics.CodeAnalysis;
using System.Reflection;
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

    public static object EmitWriter(Type parent, Type ops, Type owner, MemberModel[] members) =>
        DynamicClass.Create(parent, owner, members, null, emitted =>
        {
            ILGenerator il = emitted.Override("Write");
            var code = new MemberCode(il, ops);
            var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
            access.Hold();
            Label[] entries = Enter(il, members.Length);
            for (int i = 0; i < members.Length; i++)
            {
                il.MarkLabel(entries[i]);
                code.Write(access, members[i], i);
            }

            Return(il, code, -1);
        });

    public static object EmitReader(Type parent, Type ops, Type owner, MemberModel[] members, ConstructorInfo? constructor, bool isPositional) =>
        DynamicClass.Create(parent, owner, members, constructor, emitted =>
        {
            ILGenerator il = emitted.Override("Read");
            if (constructor is not null)
            {
                ConstructIfNull(il, constructor);
            }

            var code = new MemberCode(il, ops);
            var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
            access.Hold();
            Label[] entries = Enter(il, members.Length);
            for (int i = 0; i < members.Length; i++)
            {
                if (i > 0)
                {
                    il.Emit(OpCodes.Ldarg_S, To);
                    il.Emit(OpCodes.Ldc_I4, i);
                    code.ExitUnless(OpCodes.Bne_Un, i);
                }

                if (i > 0 && !isPositional)
                {
                    code.Expect("Name", i);
                }

                il.MarkLabel(entries[i]);
                code.Read(access, members[i], i);
            }

            Return(il, code, members.Length);
        });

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

    private static void Return(ILGenerator il, MemberCode code, int whenDone)
    {
        il.Emit(OpCodes.Ldc_I4, whenDone);
        il.Emit(OpCodes.Ret);
        il.MarkLabel(code.Exit);
        il.Emit(OpCodes.Ldloc, code.Result);
        il.Emit(OpCodes.Ret);
    }
}
