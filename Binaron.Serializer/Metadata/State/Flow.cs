namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// Follows the values of one routine. A variable holds all that is ever put into it, whatever the order, and the steps are
/// repeated until nothing is added. Code that no result depends on, such as a lock or a coverage probe, leaves no trace.
/// </summary>
internal sealed partial class Flow
{
    private readonly TypeFlow _type;
    private readonly Routine _routine;
    private readonly Step[] _steps;
    private readonly Value[] _variables;
    private readonly bool[] _isRead;
    private readonly Summary _summary = new();

    /// <summary>What has been put into each new object.</summary>
    private readonly Dictionary<Step, Value> _contents = [];

    private Bits _guard = Bits.None;
    private WriteKind _when;
    private bool _isChanged;

    private Flow(TypeFlow type, Routine routine, Step[] steps, int self)
    {
        (_type, _routine, _steps) = (type, routine, steps);
        int count = routine.Arity;
        foreach (Step step in steps)
        {
            count = Math.Max(count, step.Target + 1);
            foreach (int argument in step.Arguments)
            {
                count = Math.Max(count, argument + 1);
            }
        }

        (_variables, _isRead) = (new Value[count], new bool[count]);
        Array.Fill(_variables, Value.None);
        for (int i = 0; i < routine.Arity; i++)
        {
            _variables[i] = i == self ? Value.Of(new Origin(Kind.Self)) : Value.Of(Kind.Whole, type.FirstArgument + i);
        }

        foreach (Step step in steps)
        {
            foreach (int argument in step.Arguments)
            {
                _isRead[argument] = true;
            }
        }
    }

    /// <summary>Summarizes a routine whose argument at <paramref name="self"/>, if any, is the instance.</summary>
    public static Summary Run(TypeFlow type, Routine routine, Step[] steps, int self) => new Flow(type, routine, steps, self).Run();

    private Summary Run()
    {
        List<Block> blocks = Block.Of(_steps);
        _summary.NeverReturns = blocks is not [{ Start: 0 }, ..] && _steps.Length > 0;
        for (_isChanged = true; _isChanged;)
        {
            _isChanged = false;
            int deferredUntil = 0;
            foreach (Block block in blocks)
            {
                _guard = Bits.None;
                foreach (int condition in block.Conditions)
                {
                    _guard |= Get(condition).Uses;
                }

                for (int i = block.Start; i < block.End; i++)
                {
                    deferredUntil = _steps[i].Op == Op.Defer ? Math.Max(deferredUntil, _steps[i].Labels[0]) : deferredUntil;
                    _when = i < deferredUntil ? WriteKind.Deferred : WriteKind.Store;
                    _deferred = i < deferredUntil ? _deferred | Bits.Of(i) : _deferred;
                    if (Evaluate(_steps[i]) is { } value && _steps[i].Target != Step.NoTarget)
                    {
                        Join(ref _variables[_steps[i].Target], value.Under(_guard));
                    }
                }

                if (_steps[block.End - 1] is { Op: Op.Branch } branch && block.LeadsToThrow)
                {
                    _summary.Checks |= _guard | Get(branch.Arguments[0]).Uses;
                }
            }
        }

        FindExposed(blocks);

        // An iterator throws only while it is walked, as when its collection has changed meanwhile.
        _summary.Checks = Array.Exists(_steps, static step => step.Op == Op.Yield) ? Bits.None : _summary.Checks;

        // In `_items ??= new()` the new object is the field's.
        _summary.Result = Value.None.Or(_summary.Result.As(Array.ConvertAll(_summary.Result.Origins, AsStored)));
        return _summary;
    }

    private Origin AsStored(Origin origin) =>
        !origin.IsWhole && _summary.Writes.Find(write => write.Kind == WriteKind.Store && Array.IndexOf(write.Value.Origins, origin) >= 0) is { } store
        && _summary.Result.Any(other => other.IsWhole && other.Root == store.Root)
            ? new Origin(Kind.Whole, store.Root)
            : origin;

    private Value? Evaluate(Step step)
    {
        Value[] arguments = Array.ConvertAll(step.Arguments, Get);
        switch (step.Op)
        {
            case Op.Move:
                return arguments[0];
            case Op.Constant:
                return Value.Of(new Origin(Kind.Constant, Text: step.Text));
            case Op.Compute:
                NoteComparison(arguments);
                return Computed(step, arguments);
            case Op.Test:
                _summary.Tested |= FieldsIn(arguments[0]);
                return arguments[0].Derive(Kind.Tested, step);
            case Op.This:
                return Value.Of(new Origin(Kind.Self));
            case Op.Load or Op.Address:
                return Load(step, arguments[0]);
            case Op.StaticValue or Op.StaticItems or Op.StaticObject:
                return Static(step);
            case Op.Call or Op.Dispatch or Op.New:
                return Call(step, arguments);
            case Op.Function:
                return Function(step, arguments);
            case Op.Store:
                Store(step, arguments[0], arguments[1]);
                break;
            case Op.Assign:
                Assign(step, step.Arguments[0], arguments[1]);
                break;
            case Op.Publish:
                Fill(arguments[0], Value.Of(new Origin(Kind.SharedItems)));
                break;
            case Op.Yield:
                Value sequence = Value.Of(new Origin(Kind.Blank, Site: step));
                Fill(sequence, arguments[0]);
                Return(WithContents(sequence));
                break;
            case Op.Return when arguments.Length > 0:
                Return(arguments[0]);
                break;
        }

        return null;
    }

    private static Value Computed(Step step, ReadOnlySpan<Value> arguments)
    {
        Value value = Value.Of(new Origin(Kind.Other, Site: step));
        foreach (Value argument in arguments)
        {
            value = value.From(argument);
        }

        return value;
    }

    private Bits FieldsIn(Value value) => value.Origins.Aggregate(Bits.None, (all, origin) => origin.IsWhole && _type.Fields.Has(origin.Root) ? all | Bits.Of(origin.Root) : all);

    private void NoteComparison(Value[] arguments)
    {
        for (int i = 0; arguments.Length == 2 && i < 2; i++)
        {
            if (arguments[1 - i].Any(static origin => origin is { Kind: Kind.Shared or Kind.SharedItems, Text: not null }))
            {
                _summary.Compared |= FieldsIn(arguments[i]) | (arguments[i].Has(Kind.Self) ? Bits.Of(_type.FirstArgument) : Bits.None);
            }
        }
    }

    private void Join(ref Value known, Value more)
    {
        Value joined = known.Or(more);
        _isChanged |= joined != known;
        known = joined;
    }

    private void Return(Value value)
    {
        Value result = _summary.Result;
        Join(ref result, value.Under(_guard));
        _summary.Result = result;
    }

    private Value Get(int variable) => WithContents(_variables[variable]);

    /// <summary>A new object is what has been put into it.</summary>
    private Value WithContents(Value value)
    {
        Value result = value;
        foreach (Origin origin in value.Origins)
        {
            if (origin.Site is not null && _contents.TryGetValue(origin.Site, out Value? contents))
            {
                result = result.Or(contents.As(origin.IsNew ? [Filled(origin, contents)] : []));
            }
        }

        return result;
    }

    private static Origin Filled(Origin made, Value contents)
    {
        if (contents.Has(Kind.SharedItems))
        {
            return new Origin(Kind.Shared);
        }

        int root = contents.Origins is [var first, ..] ? first.Root : Origin.NoRoot;
        bool isGathered = made.Kind is Kind.Blank or Kind.Gathered && contents.All(item => item.Kind == Kind.Item && item.Root == root);
        return isGathered ? new Origin(Kind.Gathered, root, made.Site) : new Origin(Kind.Fresh, Site: made.Site);
    }

    private Value Load(Step step, Value owner)
    {
        int root = _type.RootOf(step.Text!);
        if (root == Origin.NoRoot)
        {
            _summary.Reached.Add(step.Text!);
            return owner.Derive(Kind.Part, step);
        }

        Value value = owner.As();
        foreach (Origin origin in owner.Origins)
        {
            Kind own = step.Op == Op.Address ? Kind.Address : Kind.Whole;
            value = value.Or(Value.Of(origin.Kind == Kind.Self ? own : Kind.Peer, root));
        }

        return value;
    }

    private Value Static(Step step)
    {
        string name = step.Text!;
        if (name.EndsWith(".Empty", StringComparison.Ordinal) && name.StartsWith("System.Collections.", StringComparison.Ordinal))
        {
            return Value.Of(new Origin(Kind.Empty));
        }

        if (step.Op != Op.StaticValue)
        {
            return Value.Of(new Origin(step.Op == Op.StaticItems ? Kind.SharedItems : Kind.Shared, Text: name));
        }

        Value value = Value.Of(new Origin(Kind.Constant, Text: name == "System.String.Empty" ? Literals.Of("") : Origin.Symbol + name));
        bool isCounter = Array.Exists(_steps, other => other.Op == Op.Publish && other.Text == name);
        return isCounter ? value.From(Bits.Of(Roots.Ambient)) : value;
    }

    private void Store(Step step, Value owner, Value value)
    {
        int root = _type.RootOf(step.Text!);
        if (root == Origin.NoRoot)
        {
            _summary.Adopted.UnionWith(value.Has(Kind.Self) ? [step.Text!] : []);
            Change(step, step.Arguments[0], value.Has(Kind.Item) ? Computed(step, [value]) : value);
            return;
        }

        foreach (Origin origin in owner.Origins)
        {
            Record(root, origin.Kind == Kind.Self ? WriteKind.Store : WriteKind.Peer, value, Bits.None);
        }
    }

    /// <summary>Stores through a reference, which a variable holds or which is to the variable itself.</summary>
    private void Assign(Step step, int variable, Value value, Bits? guard = null)
    {
        Value target = Get(variable);
        foreach (Origin origin in target.Origins)
        {
            if (origin.Kind == Kind.Address || (origin.Kind == Kind.Whole && origin.Root >= _type.FirstArgument))
            {
                Record(origin.Root, WriteKind.Store, value, guard ?? Bits.None);
            }
            else if (origin.Kind is Kind.Peer or Kind.Part or Kind.Item or Kind.Inside)
            {
                Change(Value.Of(origin), value, origin.Kind == Kind.Item ? WriteKind.Keyed : WriteKind.Store, guard ?? Bits.None);
            }
        }

        if (step.Op != Op.Assign && !target.Has(Kind.Address))
        {
            Join(ref _variables[variable], value.Under(_guard));
        }
    }

    /// <summary>Changes the object or the struct in a variable.</summary>
    private void Change(Step step, int variable, Value given, WriteKind kind = WriteKind.Store, Bits? guard = null)
    {
        Value target = Get(variable);
        Change(target, given, kind, guard ?? Bits.None);
        if (!target.Any(static origin => origin.IsAlias || origin.IsNew || origin.Kind is Kind.Inside or Kind.Self or Kind.Cursor))
        {
            Join(ref _variables[variable], Computed(step, [given]).Under(_guard));
        }
    }

    private void Change(Value target, Value given, WriteKind kind, Bits guard)
    {
        Fill(target, given);
        foreach (Origin origin in target.Origins)
        {
            if (origin.IsAlias || origin.Kind == Kind.Peer)
            {
                Record(origin.Root, kind | WriteKind.Change | (origin.Kind == Kind.Peer ? WriteKind.Peer : 0), given, guard);
            }
        }
    }

    private void Fill(Value target, Value given)
    {
        foreach (Origin origin in target.Origins)
        {
            if ((origin.IsNew || origin.Kind == Kind.Inside) && origin.Site is { } site && given.Origins.Length > 0)
            {
                // An item that is added only if it passes a test makes a filter.
                Value contents = _contents.GetValueOrDefault(site, Value.None);
                Join(ref contents, (_guard.Has(Roots.Item) ? Computed(site, [given]) : given).Under(_guard));
                _contents[site] = contents;
            }
        }
    }

    private void Record(int root, WriteKind kind, Value value, Bits guard, bool isDirect = true)
    {
        kind |= _when;
        if (_summary.Writes.Find(write => write.Root == root && write.Kind == kind) is not { } write)
        {
            _summary.Writes.Add(write = new Write(root, kind));
        }

        write.IsDirect |= isDirect;
        write.Guard |= guard | _guard;
        write.Value = write.Value.Or(value.Under(write.Guard));
    }
}
