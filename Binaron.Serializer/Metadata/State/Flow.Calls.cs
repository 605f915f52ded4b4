using System.Text;

namespace Binaron.Serializer.Metadata.State;

// Calls. The type's own helpers are followed, the framework's views and copies are known, and anything else may use all that it is given.
internal sealed partial class Flow
{
    private Value Call(Step step, Value[] arguments)
    {
        Routine callee = step.Callee!;
        if (step.Op == Op.New)
        {
            return Construct(step, callee, arguments);
        }

        // A variable that is still empty will be filled in a later round, and what it holds decides which code runs.
        if (!callee.IsStatic && arguments[0].Origins.Length == 0)
        {
            return Value.None;
        }

        if (callee is { Name: nameof(ToString), Arity: 1 } && arguments[0].All(origin => origin.IsWhole && _type.Fields.Has(origin.Root) && _type[origin.Root].FieldType == typeof(StringBuilder)))
        {
            return arguments[0].Derive(Kind.Copy, step);
        }

        if (Invoke(step, callee, arguments) is { } result)
        {
            return result;
        }

        if (callee.Name == nameof(ReferenceEquals))
        {
            NoteComparison(arguments);
        }

        int self = Array.FindIndex(arguments, static argument => argument.Has(Kind.Self));
        bool isDispatched = step.Op == Op.Dispatch;
        Routine target = isDispatched && (self == 0 || _type.IsLevel(callee.Owner)) ? _type.Override(callee) : callee;
        Intrinsic intrinsic = _type.IsOwn(target) ? Intrinsic.None : Intrinsics.Of(target);
        bool isFollowed = _type.IsOwn(target) || (intrinsic == Intrinsic.None && target.IsNear && !isDispatched);
        return isFollowed && _type.Summarize(target, self) is { } summary
            ? Apply(step, summary, arguments, 0)
            : Known(step, intrinsic, arguments) ?? Unknown(step, callee, arguments);
    }

    private Value Construct(Step step, Routine constructor, Value[] arguments)
    {
        Value made = Value.Of(new Origin(Kind.Fresh, Site: step));
        if (_type.IsOwn(constructor) && _type.Summarize(constructor, TypeFlow.NoSelf) is { } summary)
        {
            Apply(step, summary, [made, .. arguments], 1);

            // Another instance shows its state only through members that are analysed in their own right.
            if (_type.IsLevel(constructor.Owner))
            {
                return made;
            }
        }

        if (Known(step, Intrinsics.Of(constructor), arguments) is { } known)
        {
            return known;
        }

        if (constructor.Parameters is ["Object", "IntPtr"])
        {
            NoteResult(step, ResultOf(step, arguments[1]));
        }

        Value given = Computed(step, arguments);
        if (Array.Exists(arguments, static argument => argument.Has(Kind.SharedItems)))
        {
            return given.As(new Origin(Kind.Shared));
        }

        bool isSized = constructor.Parameters is ["Int32", ..] or ["IEqualityComparer`1" or "IComparer`1"] && Intrinsics.IsCollection(constructor);
        if (isSized || Array.TrueForAll(arguments, static argument => argument.All(static origin => origin.Kind == Kind.Constant)))
        {
            return given.As(new Origin(Kind.Blank, Site: step, Text: isSized ? constructor.Owner : Spelling(constructor, arguments)));
        }

        // Perhaps it is somebody's own kind of view.
        return arguments is [var only] && !Intrinsics.IsCollection(constructor) && only.All(static origin => origin.IsWhole)
            ? only.Derive(Kind.Gathered, step)
            : given.As(made.Origins);
    }

    private Value Function(Step step, Value[] arguments)
    {
        Value function = Computed(step, arguments).From(Bits.Of(Roots.Code));
        if (step.Callee is null && arguments is [var given])
        {
            NoteResult(step, given);
        }

        if (step.Callee is not { } callee || !_type.IsOwn(callee))
        {
            return function;
        }

        bool isOnInstance = !callee.IsStatic && _type.IsLevel(callee.Owner);
        if (_type.Summarize(isOnInstance ? _type.Override(callee) : callee, isOnInstance ? 0 : TypeFlow.NoSelf) is not { } summary)
        {
            return function;
        }

        _followed[step] = summary;
        _summary.Escaped |= summary.Escaped;
        _summary.Adopted.UnionWith(summary.Adopted);
        foreach (Write write in summary.Writes.FindAll(write => write.Root < _type.FirstArgument))
        {
            Value value = Instantiate(step, write.Value, []);
            Record(write.Root, write.Kind | WriteKind.Deferred, value, Substitute(write.Guard, [], isData: false));
        }

        Value result = Instantiate(step, summary.Result, []);
        NoteResult(step, result);
        return function.From(result);
    }

    /// <summary>Does what a summary says. The first <paramref name="unnamed"/> arguments are in no variable.</summary>
    private Value Apply(Step step, Summary summary, Value[] arguments, int unnamed)
    {
        if (summary.NeverReturns || !summary.Checks.IsEmpty)
        {
            _summary.Checks |= _guard | Substitute(summary.Checks, arguments, isData: false);
        }

        _followed[step] = summary;
        _summary.Escaped |= summary.Escaped;
        _summary.Compared |= summary.Compared;
        _summary.Tested |= summary.Tested;
        _summary.Reached.UnionWith(summary.Reached);
        _summary.Adopted.UnionWith(summary.Adopted);
        foreach (Write write in summary.Writes)
        {
            Value value = Instantiate(step, write.Value, arguments);
            Bits guard = Substitute(write.Guard, arguments, isData: false);
            int index = write.Root - _type.FirstArgument;
            if (index < 0)
            {
                Record(write.Root, write.Kind, value, guard, write.IsDirect && !(step.Callee!.IsSetter && step.Callee.Is(Traits.Public)));
            }
            else if (index < unnamed)
            {
                Fill(arguments[index], value);
            }
            else if (write.Is(WriteKind.Change))
            {
                Change(step, step.Arguments[index - unnamed], value, write.Kind, guard);
            }
            else
            {
                Assign(step, step.Arguments[index - unnamed], value, guard);
            }
        }

        // Each call of a factory makes another object.
        Value result = Instantiate(step, summary.Result, arguments);
        return result.As(Array.ConvertAll(result.Origins, origin => origin.Site is null || IsGiven(origin) ? origin : origin with { Site = step }));

        bool IsGiven(Origin origin) => Array.Exists(arguments, argument => argument.Any(given => given.Site == origin.Site));
    }

    /// <summary>Puts a call's arguments in the place of the callee's parameters.</summary>
    private Value Instantiate(Step step, Value value, Value[] arguments)
    {
        var result = new Value([], Substitute(value.Data, arguments, isData: true), Substitute(value.Uses, arguments, isData: false));
        foreach (Origin origin in value.Origins)
        {
            int index = origin.Root - _type.FirstArgument;
            Value derived = index switch
            {
                < 0 => Value.Of(origin),
                _ when index < arguments.Length && origin.Kind == Kind.Result => ResultOf(step, arguments[index]),
                _ when index < arguments.Length => arguments[index].Derive(origin.Kind, origin.Site ?? step),
                _ => Value.Of(new Origin(Kind.Other, Site: step)),
            };
            result = result.Or(Value.None.As(derived.Origins));
        }

        return result;
    }

    private Bits Substitute(Bits roots, Value[] arguments, bool isData)
    {
        Bits result = roots - _type.ArgumentsIn(roots);
        for (int i = 0; i < arguments.Length; i++)
        {
            if (roots.Has(_type.FirstArgument + i))
            {
                result |= isData ? arguments[i].Data : arguments[i].Uses;
            }
        }

        return result;
    }

    private Value? Known(Step step, Intrinsic intrinsic, Value[] arguments)
    {
        switch (intrinsic)
        {
            case Intrinsic.Same:
                return arguments[0];
            case Intrinsic.SameOrZero:
                return arguments[0].Or(Value.Of(new Origin(Kind.Constant, Text: Literals.Zero)));
            case Intrinsic.View:
                return arguments[0].Derive(Kind.View, step);
            case Intrinsic.Copy:
                return arguments[0].Derive(Kind.Copy, step);
            case Intrinsic.SetCopy:
                return arguments[0].Derive(Kind.SetCopy, step);
            case Intrinsic.Cursor:
                return arguments[0].Derive(Kind.Cursor, step);
            case Intrinsic.Item:
                return arguments[0].Derive(Kind.Item, step).From(Computed(step, arguments));
            case Intrinsic.Slice:
                return arguments[0].Derive(Kind.Part, step).From(Computed(step, arguments));
            case Intrinsic.Empty:
                return Value.Of(new Origin(Kind.Empty));
            case Intrinsic.Look:
                return Computed(step, arguments);
            case Intrinsic.Ambient:
                return Computed(step, arguments).From(Bits.Of(Roots.Ambient));
            case Intrinsic.Exchange:
                Assign(step, step.Arguments[0], arguments[1], arguments.Length > 2 ? arguments[0].Uses : null);
                return arguments[0];
            case Intrinsic.Initialize:
                Value factory = Computed(step, arguments.Length > 1 ? [arguments[^1]] : []);
                Bits code = Bits.Of(Roots.Code);
                Assign(step, step.Arguments[0], new Value([new Origin(Kind.Fresh, Site: step)], factory.Data - code, factory.Uses - code), arguments[0].Uses);
                return arguments[0];
            case Intrinsic.AddAll:
                Change(step, step.Arguments[0], arguments[^1].Derive(Kind.Item, step));
                return arguments[0];
            case Intrinsic.CopyTo:
                int destination = step.Callee!.IsStatic ? (arguments.Length == 5 ? 2 : 1) : 1;
                Change(step, step.Arguments[destination], arguments[0].Derive(Kind.Item, step));
                return Computed(step, arguments);
            default:
                return null;
        }
    }

    /// <summary>A call whose arguments are all constants, such as <c>TimeSpan.FromDays(2)</c>, as text. Two constructors that make the same call store the same.</summary>
    private static string? Spelling(Routine callee, Value[] arguments) =>
        Array.TrueForAll(arguments, static argument => argument.Origins is [{ Kind: Kind.Constant }])
            ? string.Join(' ', arguments.Select(static argument => argument.Origins[0].Text).Prepend(callee.Key))
            : null;

    private Value Unknown(Step step, Routine callee, Value[] arguments)
    {
        if (step.Op == Op.Dispatch)
        {
            _summary.Reached.Add(callee.Name);
        }

        // Code of the type's own that cannot be seen may show any field.
        Value result = Computed(step, arguments);
        if (_type.IsLevel(callee.Owner) && !callee.IsStatic && _type.Summarize(callee, 0) is null && !_type.IsRunning(callee))
        {
            result = result.From(_type.FieldsOf(callee.Owner));
            _summary.Escaped |= _type.FieldsOf(callee.Owner);
        }

        for (int i = 0; i < arguments.Length; i++)
        {
            if (callee.MayWriteTo(i))
            {
                // What the framework tries to make does not depend on what the variable held.
                bool isOut = callee.Name.StartsWith("Try", StringComparison.Ordinal) && callee.Owner.StartsWith("System.", StringComparison.Ordinal);
                Assign(step, step.Arguments[i], isOut ? Computed(step, arguments.AsSpan(0, i)) : result);
            }
        }

        if (Intrinsics.BufferOf(callee) is >= 0 and var buffer)
        {
            Change(step, step.Arguments[buffer], result);
        }

        bool isOnlyForEffect = step.Target == Step.NoTarget || !_isRead[step.Target];
        if (arguments.Length > 0 && !callee.IsConstructor && (Intrinsics.Mutates(callee) || (isOnlyForEffect && !callee.IsStatic)))
        {
            Value given = arguments.Length > 1 ? arguments[^1].From(Computed(step, arguments.AsSpan(1))) : Computed(step, []);
            Change(step, step.Arguments[0], given, Intrinsics.ChangeOf(callee, arguments.Length), callee.Name == "GetOrAdd" ? arguments[0].Uses : null);
            return callee.Name.StartsWith("Append", StringComparison.Ordinal) ? arguments[0].From(result) : result;
        }

        if (callee.Parameters.Length > 0 || !callee.Name.StartsWith("get_", StringComparison.Ordinal))
        {
            return result.As(new Origin(Kind.Other, Site: step, Text: Spelling(callee, arguments)));
        }

        return callee.IsStatic ? Value.Of(new Origin(Kind.Shared, Text: callee.Key)) : arguments[0].Derive(Kind.Part, step).From(result);
    }
}
