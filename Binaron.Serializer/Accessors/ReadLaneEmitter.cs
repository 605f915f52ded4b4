using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>
/// Emits a <see cref="ReadLane{TReader, T}"/>. The members up to the constructor's last argument are early: their values wait
/// in locals, which are spilled if the lane gives up before the constructor has run.
/// </summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal sealed class ReadLaneEmitter
{
    private readonly ILGenerator _il;
    private readonly Recipe _recipe;
    private readonly MemberReadCode _code;
    private readonly LocalBuilder[] _early;

    /// <summary>For each early member that is no argument, whether the message had it.</summary>
    private readonly LocalBuilder?[] _isPresent;

    private ReadLaneEmitter(ILGenerator il, Recipe recipe, MemberReadCode code)
    {
        (_il, _recipe, _code) = (il, recipe, code);
        _early = new LocalBuilder[recipe.Early];
        _isPresent = new LocalBuilder[_early.Length];
        for (int i = 0; i < _early.Length; i++)
        {
            int position = Array.IndexOf(recipe.Places, i);
            _early[i] = code.DeclareDefault(position >= 0 ? ParameterType(position) : IsHeld(i) ? typeof(object) : recipe.Members[i].Type);
            _isPresent[i] = position < 0 ? code.DeclareDefault(typeof(bool)) : null;
        }
    }

    public static object Emit(Type lane, Type ops, Type owner, Recipe recipe, bool isPositional) => DynamicClass.Create(lane, owner, recipe.Members, recipe.Constructor, emitted =>
    {
        ILGenerator il = emitted.Override("Read", LaneEmitter.IsSmall(recipe));
        new ReadLaneEmitter(il, recipe, CodeFor(il, LaneEmitter.Begin(il, lane, il.DefineLabel()))).Emit(lane, owner, EmitLate);

        MemberReadCode CodeFor(ILGenerator il, LocalBuilder slots) => new(il, ops, isPositional, recipe.Adapts, slots) { UsesSpots = isPositional && !recipe.Adapts };

        void EmitLate(MemberReadCode code, MemberAccess access)
        {
            for (int i = recipe.Early; i < recipe.Members.Length; i++)
            {
                if (LaneEmitter.BeginsMethod(recipe, i))
                {
                    ILGenerator rest = emitted.Continue(il, "Read", i);
                    LaneEmitter.Stop(il, lane, code);
                    (il, code, access) = (rest, CodeFor(rest, LaneEmitter.LoadSlots(rest, lane)), new(rest, owner, OpCodes.Ldarg_2));
                    access.Hold();
                }

                code.Read(access, recipe.Members[i], recipe.Steps[i], i);
                code.Reach(i + 1, isEnd: i + 1 == recipe.Members.Length);
            }

            if (recipe.Finishes)
            {
                LaneEmitter.HandOver(il, lane, "Finish", null);
            }
            else
            {
                il.Emit(OpCodes.Ldc_I4_1);
                il.Emit(OpCodes.Ret);
            }

            LaneEmitter.Stop(il, lane, code);
        }
    });

    private bool IsHeld(int member) => _recipe.Steps[member] is MemberStep.Detour or MemberStep.Skip;

    private Type ParameterType(int position) => _recipe.Constructor!.GetParameters()[position].ParameterType is var type && type.IsByRef ? type.GetElementType()! : type;

    /// <summary>Emits all up to the members that follow the constructor, has <paramref name="emitLate"/> do those, and ends the first method.</summary>
    private void Emit(Type lane, Type owner, Action<MemberReadCode, MemberAccess> emitLate)
    {
        int count = _recipe.Members.Length;
        Label beforeConstructor = _code.Exit;
        LocalBuilder[] arguments = Supply();
        for (int i = 0; i < _early.Length; i++)
        {
            _code.Reach(i);
            ReadEarly(i);
        }

        // The constructor runs once the message is known to have no more arguments.
        _code.Reach(_early.Length, isEnd: _early.Length == count);
        MemberAccess access = Construct(owner, arguments);
        _code.Exit = _il.DefineLabel();
        AssignEarly(access);
        emitLate(_code, access);
        _il.MarkLabel(beforeConstructor);
        Spill();
        SpillSupplied(arguments);
        LaneEmitter.HandOver(_il, lane, "StopEarly", _code.Result);
    }

    /// <summary>Returns the local of each argument, and fills those that take no member.</summary>
    private LocalBuilder[] Supply()
    {
        var arguments = new LocalBuilder[_recipe.Places.Length];
        for (int i = 0; i < arguments.Length; i++)
        {
            if (_recipe.Places[i] != Recipe.Supplied)
            {
                arguments[i] = _early[_recipe.Places[i]];
                continue;
            }

            arguments[i] = _il.DeclareLocal(ParameterType(i));
            _il.Emit(OpCodes.Ldarg_1);
            _il.Emit(OpCodes.Ldloca, arguments[i]);
            _code.CallWithSlot(_code.Operation("Supply", arguments[i].LocalType), i);
            _code.ExitUnless(OpCodes.Brtrue, Slot.Unsupplied);
        }

        return arguments;
    }

    private void ReadEarly(int member)
    {
        (Label absent, Label done) = (_il.DefineLabel(), _il.DefineLabel());
        _code.ReadValue(_early[member], _recipe.Steps[member], member, absent);
        if (_isPresent[member] is { } isPresent)
        {
            _il.Emit(OpCodes.Ldc_I4_1);
            _il.Emit(OpCodes.Stloc, isPresent);
            _il.MarkLabel(absent);
        }
        else
        {
            _il.Emit(OpCodes.Br, done);
            _il.MarkLabel(absent);
            _il.Emit(OpCodes.Ldarg_1);
            _code.CallWithSlot(_code.Operation("Absent", _early[member].LocalType), member);
            _il.Emit(OpCodes.Stloc, _early[member]);
        }

        _il.MarkLabel(done);
    }

    private MemberAccess Construct(Type owner, LocalBuilder[] arguments)
    {
        var access = new MemberAccess(_il, owner, OpCodes.Ldarg_2);
        _il.Emit(OpCodes.Ldarg_2);
        foreach (ParameterInfo parameter in _recipe.Constructor?.GetParameters() ?? [])
        {
            _il.Emit(parameter.ParameterType.IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc, arguments[parameter.Position]);
        }

        if (_recipe.Constructor is { } constructor)
        {
            _il.Emit(OpCodes.Newobj, constructor);
        }
        else
        {
            _il.Emit(OpCodes.Call, typeof(Blank).GetMethod(nameof(Blank.Of))!.MakeGenericMethod(owner));
        }

        access.HoldCopy();
        _il.Emit(OpCodes.Stobj, owner);
        return access;
    }

    private void AssignEarly(MemberAccess access)
    {
        for (int i = 0; i < _early.Length; i++)
        {
            if (_isPresent[i] is not { } isPresent || _recipe.Steps[i] == MemberStep.Skip)
            {
                continue;
            }

            Label next = _il.DefineLabel();
            _il.Emit(OpCodes.Ldloc, isPresent);
            _il.Emit(OpCodes.Brfalse, next);
            if (IsHeld(i))
            {
                _il.Emit(OpCodes.Ldarg_1);
                access.LoadVariable();
                _il.Emit(OpCodes.Ldloc, _early[i]);
                _code.CallWithSlot(_code.Operation("AssignHeld"), i);
                _code.ExitUnless(OpCodes.Brtrue, ~i);
            }
            else
            {
                access.Set(_recipe.Members[i], _early[i]);
            }

            _il.MarkLabel(next);
        }
    }

    /// <summary>Hands over the services too, numbered after the early members, so that none is created twice.</summary>
    private void SpillSupplied(LocalBuilder[] arguments)
    {
        for (int i = 0; i < arguments.Length; i++)
        {
            if (_recipe.Places[i] == Recipe.Supplied && !arguments[i].LocalType.IsValueType)
            {
                Spill(arguments[i], _early.Length + i);
            }
        }
    }

    private void Spill(LocalBuilder value, int index)
    {
        _il.Emit(OpCodes.Ldarg_1);
        _il.Emit(OpCodes.Ldloc, value);
        _il.Emit(OpCodes.Ldc_I4, index);
        _il.Emit(OpCodes.Call, _code.Operation("Spill", value.LocalType));
    }

    /// <summary>Hands over every early value. The owner knows from the result which arguments were reached.</summary>
    private void Spill()
    {
        for (int i = 0; i < _early.Length; i++)
        {
            Label next = _il.DefineLabel();
            if (_isPresent[i] is { } isPresent)
            {
                _il.Emit(OpCodes.Ldloc, isPresent);
                _il.Emit(OpCodes.Brfalse, next);
            }

            Spill(_early[i], i);
            _il.MarkLabel(next);
        }
    }
}
