using System.Reflection;
using System.Reflection.Metadata;

namespace Binaron.Serializer.Metadata.State;

// The instructions that move and compute values.
internal sealed partial class ILReader
{
    private const string CapturedThis = "<>4__this";
    private const string YieldedItem = "<>2__current";

    /// <summary>The fields of closures and state machines, which are the method's own variables in its source.</summary>
    private readonly Dictionary<string, int> _hoisted = [];

    private void Lower(ILOpCode code, long operand)
    {
        if (TryVariable(code, (int)operand) || TryConstant(code, operand) || TryMember(code, (int)operand))
        {
            return;
        }

        switch (code)
        {
            case ILOpCode.Dup:
                _stack.Add(_stack[^1]);
                break;
            case ILOpCode.Pop:
                Pop();
                break;
            case ILOpCode.Isinst:
                Give(Op.Test, Pop(1));
                break;
            case (>= ILOpCode.Ldind_i1 and <= ILOpCode.Ldind_ref) or ILOpCode.Ldobj or ILOpCode.Castclass or ILOpCode.Box or ILOpCode.Unbox or ILOpCode.Unbox_any
                or ILOpCode.Conv_i8 or ILOpCode.Conv_u8 or ILOpCode.Conv_r8:
                _stack.Add(Pop());
                break;
            case ILOpCode.Initobj:
                Give(Op.Constant, []);
                Assign();
                break;
            case (>= ILOpCode.Stind_ref and <= ILOpCode.Stind_r8) or ILOpCode.Stind_i or ILOpCode.Stobj or ILOpCode.Cpobj:
                Assign();
                break;
            case ILOpCode.Newarr:
                Give(Op.New, Pop(1), callee: Routine.NewArray);
                break;
            case (>= ILOpCode.Ldelema and <= ILOpCode.Ldelem_ref) or ILOpCode.Ldelem:
                Give(Op.Call, Pop(2), callee: Routine.GetElement);
                break;
            case (>= ILOpCode.Stelem_i and <= ILOpCode.Stelem_ref) or ILOpCode.Stelem:
                Do(Op.Call, Pop(3), callee: Routine.SetElement);
                break;
            case (>= ILOpCode.Add and <= ILOpCode.Shr_un) or (>= ILOpCode.Add_ovf and <= ILOpCode.Sub_ovf_un) or (>= ILOpCode.Ceq and <= ILOpCode.Clt_un):
                Give(Op.Compute, Pop(2));
                break;
            case ILOpCode.Ldtoken or ILOpCode.Sizeof or ILOpCode.Arglist:
                Give(Op.Compute, []);
                break;
            case ILOpCode.Cpblk or ILOpCode.Initblk:
                Pop(3);
                break;
            case ILOpCode.Calli:
                byte[] signature = _method.Module.ResolveSignature((int)operand);
                Give(Op.Compute, Pop(Math.Min(_stack.Count, signature[1] + 1)));
                if (signature[2] == (byte)SignatureTypeCode.Void)
                {
                    Pop();
                }

                break;
            case ILOpCode.Nop or ILOpCode.Break or ILOpCode.Unaligned or ILOpCode.Volatile or ILOpCode.Tail or ILOpCode.Constrained or ILOpCode.Readonly:
                break;
            default:
                Give(Op.Compute, Pop(1));
                break;
        }
    }

    private bool TryVariable(ILOpCode code, int operand)
    {
        int index = code < ILOpCode.Arglist ? (byte)operand : operand;
        int? entry = code switch
        {
            >= ILOpCode.Ldarg_0 and <= ILOpCode.Ldarg_3 => code - ILOpCode.Ldarg_0,
            >= ILOpCode.Ldloc_0 and <= ILOpCode.Ldloc_3 => _firstLocal + (code - ILOpCode.Ldloc_0),
            ILOpCode.Ldarg or ILOpCode.Ldarg_s => index,
            ILOpCode.Ldarga or ILOpCode.Ldarga_s => ~index,
            ILOpCode.Ldloc or ILOpCode.Ldloc_s => _firstLocal + index,
            ILOpCode.Ldloca or ILOpCode.Ldloca_s => ~(_firstLocal + index),
            _ => null,
        };
        int? target = code switch
        {
            >= ILOpCode.Stloc_0 and <= ILOpCode.Stloc_3 => _firstLocal + (code - ILOpCode.Stloc_0),
            ILOpCode.Stloc or ILOpCode.Stloc_s => _firstLocal + index,
            ILOpCode.Starg or ILOpCode.Starg_s => index,
            _ => null,
        };
        if (entry is not null)
        {
            _stack.Add(entry.Value);
        }
        else if (target is not null)
        {
            Move(target.Value, Pop());
        }

        return entry is not null || target is not null;
    }

    private bool TryConstant(ILOpCode code, long operand)
    {
        object? value = code switch
        {
            >= ILOpCode.Ldc_i4_m1 and <= ILOpCode.Ldc_i4_8 => (int)code - (int)ILOpCode.Ldc_i4_0,
            ILOpCode.Ldc_i4_s or ILOpCode.Ldc_i4 or ILOpCode.Ldc_i8 => operand,
            ILOpCode.Ldc_r4 => BitConverter.Int32BitsToSingle((int)operand),
            ILOpCode.Ldc_r8 => BitConverter.Int64BitsToDouble(operand),
            ILOpCode.Ldstr => _method.Module.ResolveString((int)operand),
            _ => null,
        };
        if (value is null && code != ILOpCode.Ldnull)
        {
            return false;
        }

        Give(Op.Constant, [], Literals.Of(value));
        return true;
    }

    private bool TryMember(ILOpCode code, int token)
    {
        bool namesField = code is >= ILOpCode.Ldfld and <= ILOpCode.Stsfld;
        if (!namesField && code is not (ILOpCode.Call or ILOpCode.Callvirt or ILOpCode.Newobj or ILOpCode.Ldftn or ILOpCode.Ldvirtftn))
        {
            return false;
        }

        Type[]? ofType = _method.DeclaringType?.GetGenericArguments();
        Type[]? ofMethod = _method.IsGenericMethod ? _method.GetGenericArguments() : null;
        if (!namesField)
        {
            LowerCall(code, _method.Module.ResolveMethod(token, ofType, ofMethod)!);
        }
        else if (_method.Module.ResolveField(token, ofType, ofMethod)! is var field && code >= ILOpCode.Ldsfld)
        {
            LowerStatic(code, field);
        }
        else
        {
            LowerField(code, field);
        }

        return true;
    }

    private static string KeyOf(FieldInfo field) => field.DeclaringType is null ? field.Name : TypeFlow.KeyOf(field);

    private void LowerStatic(ILOpCode code, FieldInfo field)
    {
        Type type = field.FieldType;
        if (code == ILOpCode.Stsfld)
        {
            Do(Op.Publish, Pop(1), KeyOf(field));
            return;
        }

        Op ofReference = BackingFields.IsCollection(type) ? Op.StaticItems : Op.StaticObject;
        Give(type.IsValueType || type == typeof(string) ? Op.StaticValue : ofReference, [], KeyOf(field));
        if (code == ILOpCode.Ldsflda && type.IsPrimitive && !field.IsInitOnly)
        {
            Do(Op.Publish, [_stack[^1]], KeyOf(field));
        }
    }

    private void LowerField(ILOpCode code, FieldInfo field)
    {
        bool isHoisted = IsStateMachine && field.DeclaringType!.HasSameMetadataDefinitionAs(_method.DeclaringType!);
        bool isCaptured = field.DeclaringType!.Name.StartsWith("<>c__", StringComparison.Ordinal);
        if (code == ILOpCode.Stfld)
        {
            int[] arguments = Pop(2);
            if (isHoisted || isCaptured)
            {
                Move(Hoisted(field), arguments[1]);
            }

            if (!isHoisted)
            {
                Do(Op.Store, arguments, KeyOf(field));
            }
            else if (field.Name == YieldedItem && !IsNull(arguments[1]))
            {
                Do(Op.Yield, [arguments[1]]);
            }

            return;
        }

        int owner = Pop();
        if (isHoisted || (isCaptured && _hoisted.ContainsKey(KeyOf(field))))
        {
            _stack.Add(code == ILOpCode.Ldflda ? ~Hoisted(field) : Hoisted(field));
        }
        else if (field.Name == CapturedThis)
        {
            Give(Op.This, []);
        }
        else
        {
            Give(code == ILOpCode.Ldflda ? Op.Address : Op.Load, [owner], KeyOf(field));
        }
    }

    private bool IsNull(int variable) => _steps.FindLast(step => step.Target == variable) is { Op: Op.Constant, Text: null };

    private int Hoisted(FieldInfo field)
    {
        if (!_hoisted.TryGetValue(KeyOf(field), out int variable))
        {
            _hoisted[KeyOf(field)] = variable = _variables++;
            int parameter = Array.FindIndex(_source.GetParameters(), parameter => parameter.Name == field.Name);
            if (IsStateMachine && (parameter >= 0 || field.Name == CapturedThis))
            {
                Move(variable, parameter + (_source.IsStatic ? 0 : 1));
            }
        }

        return variable;
    }

    private void LowerCall(ILOpCode code, MethodBase method)
    {
        var callee = new CompiledRoutine(method, _method);
        Op op = code == ILOpCode.Callvirt && method.IsVirtual ? Op.Dispatch : Op.Call;
        if (code is ILOpCode.Ldftn or ILOpCode.Ldvirtftn)
        {
            Pop(code == ILOpCode.Ldvirtftn ? 1 : 0);
            Give(Op.Function, [], callee: callee);
        }
        else if (code == ILOpCode.Newobj)
        {
            Give(Op.New, Pop(callee.Parameters.Length), callee: callee);
        }
        else if (callee.IsConstructor && method.DeclaringType!.IsValueType && _stack[^callee.Arity] != 0)
        {
            // A struct is constructed where it is to be stored.
            Give(Op.New, Pop(callee.Parameters.Length), callee: callee);
            Assign();
        }
        else if (IsStateMachine && callee is { Name: "SetResult", Parameters.Length: 1 } && callee.Owner.Contains("MethodBuilder", StringComparison.Ordinal))
        {
            Do(Op.Return, [Pop(2)[1]]);
        }
        else if (callee.Is(Traits.Result))
        {
            Give(op, Pop(callee.Arity), callee: callee);
        }
        else
        {
            Do(op, Pop(callee.Arity), callee: callee);
        }
    }

    /// <summary>Stores the top of the stack at the address below it.</summary>
    private void Assign()
    {
        int value = Pop();
        int address = PopEntry();
        if (address < 0)
        {
            Move(~address, value);
        }
        else
        {
            Do(Op.Assign, [address, value]);
        }
    }
}
