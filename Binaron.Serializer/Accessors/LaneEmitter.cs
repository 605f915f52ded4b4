using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits a <see cref="WriteLane{TWriter, T}"/> or a <see cref="ReadLane{TReader, T}"/>.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal static class LaneEmitter
{
    public static object EmitWriter(Type lane, Type ops, Type owner, MemberModel[] members) =>
        DynamicClass.Create(lane, owner, members, null, emitted =>
        {
            ILGenerator il = emitted.Override("Write", IsSmall(members));
            Label decline = il.DefineLabel();
            DeclineOtherTypes(il, owner, decline);
            MemberCode code = Begin(il, lane, ops, typeof(ListWriteOps<,>), decline);
            var access = MemberAccess.OfValue(il, owner);
            for (int i = 0; i < members.Length; i++)
            {
                code.Write(access, members[i], i);
            }

            il.Emit(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Call, lane.GetMethod("End")!);
            ReturnTrue(il);
            il.MarkLabel(code.Exit);
            HandOver(il, lane, "Stop", code.Result);
        });

    /// <summary>The constructor's parameter <c>i</c> takes the member at <c>places[i]</c>; those members come first.</summary>
    public static object EmitReader(Type lane, Type ops, Type owner, MemberModel[] members, ConstructorInfo? constructor, int[] places, bool isPositional) =>
        DynamicClass.Create(lane, owner, members, constructor, emitted =>
        {
            ILGenerator il = emitted.Override("Read", IsSmall(members));
            MemberCode code = Begin(il, lane, ops, isPositional ? typeof(ListReadOps<,>) : null, il.DefineLabel());
            Label early = code.Exit;
            var arguments = new LocalBuilder[places.Length];
            for (int i = 0; i < arguments.Length; i++)
            {
                arguments[i] = code.DeclareDefault(members[i].Type);
            }

            // The constructor runs once the message is known to have no more arguments.
            for (int i = 0; i <= arguments.Length; i++)
            {
                Reach(code, i, members.Length, isPositional);
                if (i < arguments.Length)
                {
                    code.ReadArgument(arguments[i], i);
                }
            }

            MemberAccess access = Construct(il, owner, constructor, arguments, places);
            code.Exit = il.DefineLabel();
            for (int i = arguments.Length; i < members.Length; i++)
            {
                code.Read(access, members[i], i);
                Reach(code, i + 1, members.Length, isPositional);
            }

            ReturnTrue(il);
            il.MarkLabel(code.Exit);
            HandOver(il, lane, "Stop", code.Result);
            il.MarkLabel(early);
            Spill(il, ops, arguments, code.Result);
            HandOver(il, lane, arguments.Length == 0 ? "Stop" : "StopEarly", code.Result);
        });

    /// <summary>Whether entering the method would be a large share of its time, so that it is worth inlining into its owner's.</summary>
    private static bool IsSmall(MemberModel[] members) =>
        members.Length <= 4 && Array.TrueForAll(members, static member => member.Type.IsValueType || member.Type == typeof(string));

    private static void DeclineOtherTypes(ILGenerator il, Type owner, Label decline)
    {
        if (!owner.IsValueType)
        {
            il.Emit(OpCodes.Ldarg_2);
            il.Emit(OpCodes.Brfalse, decline);
        }

        if (!owner.IsSealed)
        {
            il.Emit(OpCodes.Ldarg_2);
            il.Emit(OpCodes.Callvirt, typeof(object).GetMethod(nameof(GetType))!);
            il.Emit(OpCodes.Ldtoken, owner);
            il.Emit(OpCodes.Call, typeof(Type).GetMethod(nameof(Type.GetTypeFromHandle))!);
            il.Emit(OpCodes.Call, typeof(Type).GetMethod("op_Equality")!);
            il.Emit(OpCodes.Brfalse, decline);
        }
    }

    private static MemberCode Begin(ILGenerator il, Type lane, Type ops, Type? listOps, Label decline)
    {
        Label begun = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, lane.GetMethod("Begin")!);
        il.Emit(OpCodes.Brtrue, begun);
        il.MarkLabel(decline);
        HandOver(il, lane, "Decline", null);
        il.MarkLabel(begun);
        FieldInfo field = lane.GetField("Slots")!;
        LocalBuilder slots = il.DeclareLocal(field.FieldType);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldfld, field);
        il.Emit(OpCodes.Stloc, slots);
        return new MemberCode(il, ops, slots, listOps);
    }

    /// <summary>Moves to a member's value or, after the last member, ends the object.</summary>
    private static void Reach(MemberCode code, int index, int count, bool isPositional)
    {
        if (index == count || !isPositional)
        {
            code.Expect(index == count ? "End" : index == 0 ? "FirstName" : "Name", index);
        }
    }

    private static MemberAccess Construct(ILGenerator il, Type owner, ConstructorInfo? constructor, LocalBuilder[] arguments, int[] places)
    {
        var access = new MemberAccess(il, owner, OpCodes.Ldarg_2);
        il.Emit(OpCodes.Ldarg_2);
        if (constructor is null)
        {
            il.Emit(OpCodes.Initobj, owner);
            return access;
        }

        foreach (ParameterInfo parameter in constructor.GetParameters())
        {
            il.Emit(parameter.ParameterType.IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc, arguments[places[parameter.Position]]);
        }

        il.Emit(OpCodes.Newobj, constructor);
        access.HoldCopy();
        il.Emit(OpCodes.Stobj, owner);
        return access;
    }

    private static void Spill(ILGenerator il, Type ops, LocalBuilder[] arguments, LocalBuilder result)
    {
        for (int i = 0; i < arguments.Length; i++)
        {
            il.Emit(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Ldloc, arguments[i]);
            il.Emit(OpCodes.Ldc_I4, i);
            il.Emit(OpCodes.Ldloc, result);
            il.Emit(OpCodes.Call, ops.GetMethod("Spill")!.MakeGenericMethod(arguments[i].LocalType));
        }
    }

    /// <summary>Returns what one of the lane's own methods makes of the arguments.</summary>
    private static void HandOver(ILGenerator il, Type lane, string method, LocalBuilder? result)
    {
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldarg_2);
        if (result is not null)
        {
            il.Emit(OpCodes.Ldloc, result);
        }

        il.Emit(OpCodes.Call, lane.GetMethod(method)!);
        il.Emit(OpCodes.Ret);
    }

    private static void ReturnTrue(ILGenerator il)
    {
        il.Emit(OpCodes.Ldc_I4_1);
        il.Emit(OpCodes.Ret);
    }
}
