namespace Binaron.Serializer.Metadata.State;

// Delegates that a helper calls for its caller, as in `Locked(() => _items.ToArray())`, and those that a caller passes in.
internal sealed partial class Flow
{
    /// <summary>What the delegate that each step makes gives.</summary>
    private readonly Dictionary<Step, Value> _results = [];

    /// <summary>Null if the call is not one of a delegate that can be followed.</summary>
    private Value? Invoke(Step step, Routine callee, Value[] arguments)
    {
        if (callee is not { Name: "Invoke", IsStatic: false } || !arguments[0].All(origin => origin.IsWhole && origin.Root >= _type.FirstArgument))
        {
            return null;
        }

        // What a caller's own delegate is given, the caller sees.
        bool isOwn = _type.IsOwn(_routine);
        if (isOwn && _routine.Is(Traits.Public) && arguments.Length > 1)
        {
            Change(arguments[0], Computed(step, arguments.AsSpan(1)), WriteKind.Store, Bits.None);
        }

        bool isHelper = !isOwn || !_routine.Is(Traits.Entry);
        return isHelper && callee.Owner == "System.Func`1" ? ResultOf(step, arguments[0]) : null;
    }

    private Value ResultOf(Step step, Value function)
    {
        Value result = function.As();
        foreach (Origin origin in function.Origins)
        {
            result = result.Or(origin switch
            {
                { IsWhole: true } when origin.Root >= _type.FirstArgument => Value.Of(new Origin(Kind.Result, origin.Root)),
                { Site: { } site } when _results.TryGetValue(site, out Value? known) => known,
                _ => Value.Of(new Origin(Kind.Other, Site: step)),
            });
        }

        return result;
    }

    private void NoteResult(Step function, Value result)
    {
        Value known = _results.GetValueOrDefault(function, Value.None);
        Join(ref known, result);
        _results[function] = known;
    }
}
