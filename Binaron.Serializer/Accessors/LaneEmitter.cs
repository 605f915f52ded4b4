using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Emits a <see cref="WriteLane{TWriter, T}"/>, and what every lane begins and ends with.</summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal static class LaneEmitter
{
    /// <summary>The JIT compiler stops inlining once a method has about 900 variables, which some twenty members reach.</summary>
    private const int MembersPerMethod = 12;

    public static object EmitWriter(Type lane, Type ops, Type owner, Recipe recipe, bool isPositional) => DynamicClass.Create(lane, owner, recipe.Members, null, emitted =>
    {
        ILGenerator il = emitted.Override("Write", IsSmall(recipe));
        Label decline = il.DefineLabel();
        DeclineOtherTypes(il, owner, decline);
        var code = new MemberWriteCode(il, ops, Begin(il, lane, decline)) { UsesSpots = isPositional };
        var access = MemberAccess.OfValue(il, owner);
        for (int i = 0; i < recipe.Members.Length; i++)
        {
            if (BeginsMethod(recipe, i))
            {
                ILGenerator rest = emitted.Continue(il, "Write", i);
                Stop(il, lane, code);
                (il, code, access) = (rest, new(rest, ops, LoadSlots(rest, lane)) { UsesSpots = isPositional }, MemberAccess.OfValue(rest, owner));
            }

            code.Write(access, recipe.Members[i], recipe.Steps[i], i);
        }

        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, lane.GetMethod("End")!);
        il.Emit(OpCodes.Ldc_I4_1);
        il.Emit(OpCodes.Ret);
        Stop(il, lane, code);
    });

    /// <summary>Whether a wide lane goes on in another method at this member.</summary>
    public static bool BeginsMethod(Recipe recipe, int member) => member > 0 && member % MembersPerMethod == 0 && member + 2 < recipe.Members.Length;

    /// <summary>Ends a method with the place where its members go when they cannot go on.</summary>
    public static void Stop(ILGenerator il, Type lane, MemberCode code)
    {
        il.MarkLabel(code.Exit);
        HandOver(il, lane, "Stop", code.Result);
    }

    /// <summary>Whether entering the method would be a large share of its time, so that it is worth inlining into its owner's.</summary>
    public static bool IsSmall(Recipe recipe) =>
        recipe.Members.Length <= 4 && !recipe.Adapts && Array.TrueForAll(recipe.Members, static member => member.Type.IsValueType || member.Type == typeof(string));

    /// <summary>Begins the object or declines it. Returns the local that then holds the slots.</summary>
    public static LocalBuilder Begin(ILGenerator il, Type lane, Label decline)
    {
        Label begun = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Call, lane.GetMethod("Begin")!);
        il.Emit(OpCodes.Brtrue, begun);
        il.MarkLabel(decline);
        HandOver(il, lane, "Decline", null);
        il.MarkLabel(begun);
        return LoadSlots(il, lane);
    }

    public static LocalBuilder LoadSlots(ILGenerator il, Type lane)
    {
        FieldInfo field = lane.GetField("Slots")!;
        LocalBuilder slots = il.DeclareLocal(field.FieldType);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldfld, field);
        il.Emit(OpCodes.Stloc, slots);
        return slots;
    }

    /// <summary>Returns what one of the lane's own methods makes of the arguments.</summary>
    public static void HandOver(ILGenerator il, Type lane, string method, LocalBuilder? result)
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
}
