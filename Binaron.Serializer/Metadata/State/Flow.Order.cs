namespace Binaron.Serializer.Metadata.State;

// The one question for which the order of steps matters: whether a field is looked at before it has been started afresh.
internal sealed partial class Flow
{
    /// <summary>The routine of each call or lambda, if it was followed.</summary>
    private readonly Dictionary<Step, Summary> _followed = [];

    /// <summary>The steps of lambdas.</summary>
    private Bits _deferred = Bits.None;

    /// <summary>Whether a lambda may run after the routine has returned.</summary>
    private bool KeepsLambdas => _routine.IsConstructor || _summary.Result.Data.Has(Roots.Code) || _summary.Writes.Exists(static write => write.Value.Data.Has(Roots.Code));

    private void FindExposed(List<Block> blocks)
    {
        // The fields that every path to a block has renewed.
        Dictionary<Block, Bits> entering = blocks is [var first, ..] ? new() { [first] = Bits.None } : [];
        _summary.Renewed = _type.Fields;
        for (bool isChanged = true; isChanged;)
        {
            isChanged = false;
            foreach (Block block in blocks)
            {
                if (entering.TryGetValue(block, out Bits? renewed))
                {
                    renewed = Pass(block, renewed);
                    foreach (Block next in block.Next)
                    {
                        bool isKnown = entering.TryGetValue(next, out Bits? known);
                        isChanged |= !isKnown || !renewed.Covers(known!);
                        entering[next] = isKnown ? known! & renewed : renewed;
                    }
                }
            }
        }
    }

    private Bits Pass(Block block, Bits renewed)
    {
        for (int i = block.Start; i < block.End; i++)
        {
            Step step = _steps[i];
            Bits renews = RenewedBy(step);
            Bits reads = _followed.TryGetValue(step, out Summary? callee) ? callee.Exposed | ReadBy(step) : ReadBy(step) - (step.Op == Op.Store ? Bits.None : renews);
            _summary.Exposed |= reads - renewed;
            if (step.Op == Op.Function || _deferred.Has(i))
            {
                _summary.Escaped |= KeepsLambdas ? reads : Bits.None;
                continue;
            }

            renewed |= renews;
            _summary.Renewed &= step.Op == Op.Return ? renewed : _type.Fields;
        }

        return renewed;
    }

    private Bits RenewedBy(Step step)
    {
        bool isOnSelf = step.Arguments.Length > 0 && Get(step.Arguments[0]).Origins is [{ Kind: Kind.Self }];
        if (_followed.TryGetValue(step, out Summary? callee))
        {
            return isOnSelf ? callee.Renewed : Bits.None;
        }

        if (step.Op == Op.Store)
        {
            return isOnSelf ? FieldNamedBy(step) : Bits.None;
        }

        if (step.Op is not (Op.Call or Op.Dispatch))
        {
            return Bits.None;
        }

        bool isGivenZero = step.Arguments is [_, var last] && Get(last).Origins is [{ IsDefault: true }];
        int index = Intrinsics.Empties(step.Callee!, isGivenZero) ? 0 : Intrinsics.BufferOf(step.Callee!);
        return index >= 0 && Get(step.Arguments[index]).Origins is [{ Kind: Kind.Whole or Kind.View, Root: var root }] && _type.Fields.Has(root) ? Bits.Of(root) : Bits.None;
    }

    /// <summary>Taking a field's object, or a view of it or its lock, shows nothing yet, unless the field is then given another one.</summary>
    private Bits ReadBy(Step step)
    {
        if (step.Op is Op.Load or Op.Address && _type.RootOf(step.Text!) is not Origin.NoRoot and var root)
        {
            _summary.Escaped |= Get(step.Arguments[0]).All(static origin => origin.Kind == Kind.Self) ? Bits.None : Bits.Of(root);
            return _type[root].FieldType.IsValueType || _summary.StoredIn(root).Origins.Length > 0 ? Bits.Of(root) : Bits.None;
        }

        Bits reads = Bits.None;
        bool onlyPasses = step.Op == Op.Move || (step.Op == Op.Call && (step.Callee!.Owner == "System.Threading.Monitor" || Intrinsics.Of(step.Callee) == Intrinsic.View));
        foreach (int argument in onlyPasses ? [] : step.Arguments)
        {
            foreach (Origin origin in Get(argument).Origins)
            {
                reads |= origin.Kind is Kind.Whole or Kind.View && _type.Fields.Has(origin.Root) ? Bits.Of(origin.Root) : Bits.None;
            }
        }

        return reads;
    }

    private Bits FieldNamedBy(Step step) => _type.RootOf(step.Text!) is not Origin.NoRoot and var root ? Bits.Of(root) : Bits.None;
}
