using System.Buffers.Binary;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Metadata;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Turns a method's IL into steps, by giving each value on the stack a variable. This part follows the stack and the jumps.</summary>
[RequiresUnreferencedCode("Trimming changes method bodies.")]
internal sealed partial class ILReader
{
    private const int TwoBytePrefix = 0xFE;

    private readonly MethodBase _source;
    private readonly MethodBase _method;
    private readonly byte[] _il;
    private readonly List<Step> _steps = [];

    /// <summary>Variables; the complement of one stands for its address.</summary>
    private readonly List<int> _stack = [];

    /// <summary>For each offset that a jump names, the variables that hold the stack there.</summary>
    private readonly int[]?[] _joins;
    private readonly int _firstLocal;
    private int _variables;

    /// <summary>The offset being read, and whether a jump has led back before it to a place that was not known as a target.</summary>
    private int _offset;
    private bool _hasNewTarget;

    private ILReader(MethodBase source, MethodBase method, MethodBody body, byte[] il)
    {
        (_source, _method, _il) = (source, method, il);
        _joins = new int[]?[il.Length + 1];
        _firstLocal = source.GetParameters().Length + 1;
        _variables = _firstLocal + body.LocalVariables.Count;
        foreach (ExceptionHandlingClause clause in body.ExceptionHandlingClauses)
        {
            bool takesException = clause.Flags is ExceptionHandlingClauseOptions.Clause or ExceptionHandlingClauseOptions.Filter;
            _joins[clause.HandlerOffset] = takesException ? [_variables++] : [];
            if (clause.Flags == ExceptionHandlingClauseOptions.Filter)
            {
                _joins[clause.FilterOffset] = [_variables++];
            }
        }
    }

    private bool IsStateMachine => _method != _source;

    /// <summary>Null if the method has no IL, or names something that cannot be loaded.</summary>
    public static Step[]? Read(MethodBase source)
    {
        try
        {
            MethodBase method = StateMachineOf(source) ?? source;
            return method.GetMethodBody() is { } body && body.GetILAsByteArray() is { } il ? new ILReader(source, method, body, il).Read() : null;
        }
        catch (Exception error) when (error is IOException or TypeLoadException or MissingMemberException or BadImageFormatException or ArgumentException or NotSupportedException)
        {
            return null;
        }
    }

    /// <summary>The method that holds the code of an iterator or of an asynchronous method.</summary>
    private static MethodInfo? StateMachineOf(MethodBase method) =>
        method is MethodInfo { ReturnType: { IsPrimitive: false, IsSealed: false } or { IsValueType: true, IsGenericType: true } }
        && method.IsDefined(typeof(StateMachineAttribute), false)
            ? method.GetCustomAttribute<StateMachineAttribute>(false)!.StateMachineType.GetMethod("MoveNext", BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            : null;

    /// <summary>From ECMA-335, partition III.</summary>
    private static int OperandSize(int code) => code switch
    {
        (>= 0x0E and <= 0x13) or 0x1F or (>= 0x2B and <= 0x37) or 0xDE or 0xFE12 or 0xFE19 => 1,
        >= 0xFE09 and <= 0xFE0E => 2,
        0x20 or 0x22 or (>= 0x27 and <= 0x29) or (>= 0x38 and <= 0x45) or (>= 0x6F and <= 0x75) or 0x79 or (>= 0x7B and <= 0x81)
            or 0x8C or 0x8D or 0x8F or (>= 0xA3 and <= 0xA5) or 0xC2 or 0xC6 or 0xD0 or 0xDD
            or 0xFE06 or 0xFE07 or 0xFE15 or 0xFE16 or 0xFE1C => 4,
        0x21 or 0x23 => 8,
        _ => 0,
    };

    /// <summary>Coverage tools jump back with values on the stack, so the code is read again until all targets are known.</summary>
    private Step[] Read()
    {
        int[] stepAt = new int[_il.Length + 1];
        do
        {
            _steps.Clear();
            _hoisted.Clear();
            _hasNewTarget = false;
            ReadReachable(stepAt);
        }
        while (_hasNewTarget);

        foreach (Step step in _steps)
        {
            for (int i = 0; i < step.Labels.Length; i++)
            {
                step.Labels[i] = stepAt[step.Labels[i]];
            }
        }

        return [.. _steps];
    }

    private void ReadReachable(int[] stepAt)
    {
        bool fallsThrough = true;
        for (int at = 0; at < _il.Length;)
        {
            _offset = at;
            if (_joins[at] is { } join)
            {
                if (fallsThrough)
                {
                    Spill(at);
                }

                _stack.Clear();
                _stack.AddRange(join);
                fallsThrough = true;
            }

            stepAt[at] = _steps.Count;
            int code = _il[at++];
            code = code == TwoBytePrefix ? (TwoBytePrefix << 8) | _il[at++] : code;
            int size = OperandSize(code);
            long operand = Operand(at, size);
            at += size;
            if (!fallsThrough)
            {
                at += code == (int)ILOpCode.Switch ? 4 * (int)operand : 0;
            }
            else if (code == (int)ILOpCode.Switch)
            {
                int[] labels = new int[operand];
                int end = at + (4 * labels.Length);
                for (int i = 0; i < labels.Length; i++, at += 4)
                {
                    labels[i] = end + (int)Operand(at, 4);
                }

                Go(Op.Branch, [Pop()], labels);
            }
            else if (!TryTransfer((ILOpCode)code, at + (int)operand))
            {
                Lower((ILOpCode)code, operand);
            }
            else if (_steps[^1].Op != Op.Branch)
            {
                fallsThrough = false;
                _stack.Clear();
            }
        }
    }

    private long Operand(int at, int size) => size switch
    {
        1 => (sbyte)_il[at],
        2 => BinaryPrimitives.ReadUInt16LittleEndian(_il.AsSpan(at)),
        4 => BinaryPrimitives.ReadInt32LittleEndian(_il.AsSpan(at)),
        8 => BinaryPrimitives.ReadInt64LittleEndian(_il.AsSpan(at)),
        _ => 0,
    };

    /// <summary>Lowers an instruction that jumps or ends the method.</summary>
    private bool TryTransfer(ILOpCode code, int target)
    {
        switch (code)
        {
            case ILOpCode.Br or ILOpCode.Br_s or ILOpCode.Leave or ILOpCode.Leave_s:
                Go(Op.Jump, [], [target]);
                return true;
            case ILOpCode.Brfalse or ILOpCode.Brfalse_s or ILOpCode.Brtrue or ILOpCode.Brtrue_s:
                Go(Op.Branch, [Pop()], [target]);
                return true;
            case (>= ILOpCode.Beq_s and <= ILOpCode.Blt_un_s) or (>= ILOpCode.Beq and <= ILOpCode.Blt_un):
                Give(Op.Compute, Pop(2));
                Go(Op.Branch, [Pop()], [target]);
                return true;
            case ILOpCode.Ret:
                Do(Op.Return, _stack.Count > 0 && !IsStateMachine ? [Pop()] : []);
                return true;
            case ILOpCode.Endfinally or ILOpCode.Endfilter or ILOpCode.Jmp:
                Do(Op.Return, []);
                return true;
            case ILOpCode.Throw or ILOpCode.Rethrow:
                Do(Op.Throw, []);
                return true;
            default:
                return false;
        }
    }

    private void Go(Op op, int[] arguments, int[] labels)
    {
        foreach (int label in labels)
        {
            Spill(label);
        }

        _steps.Add(new Step(op, Step.NoTarget, arguments) { Labels = labels });
    }

    /// <summary>Moves the stack into the variables that it has where paths meet.</summary>
    private void Spill(int offset)
    {
        if (_joins[offset] is not { } join)
        {
            _hasNewTarget |= offset <= _offset;
            _joins[offset] = join = new int[_stack.Count];
            for (int i = 0; i < join.Length; i++)
            {
                // The address of a local is the same on every path that compiled code takes, and has to stay one.
                join[i] = _stack[i] < 0 ? _stack[i] : _variables++;
            }
        }

        for (int i = 0; i < Math.Min(join.Length, _stack.Count); i++)
        {
            if (join[i] != _stack[i])
            {
                Move(Variable(join[i]), Variable(_stack[i]));
            }
        }
    }

    private static int Variable(int entry) => entry < 0 ? ~entry : entry;

    private int PopEntry()
    {
        int entry = _stack[^1];
        _stack.RemoveAt(_stack.Count - 1);
        return entry;
    }

    private int Pop() => Variable(PopEntry());

    private int[] Pop(int count)
    {
        int[] variables = new int[count];
        for (int i = count - 1; i >= 0; i--)
        {
            variables[i] = Pop();
        }

        return variables;
    }

    private void Move(int target, int source) => _steps.Add(new Step(Op.Move, target, [source]));

    private void Do(Op op, int[] arguments, string? text = null, Routine? callee = null) =>
        _steps.Add(new Step(op, Step.NoTarget, arguments) { Text = text, Callee = callee });

    private void Give(Op op, int[] arguments, string? text = null, Routine? callee = null)
    {
        _stack.Add(_variables);
        _steps.Add(new Step(op, _variables++, arguments) { Text = text, Callee = callee });
    }
}
