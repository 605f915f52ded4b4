using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

// The common cases, in which an object goes straight through emitted code. Each hands over to the loop as soon as anything is unusual.
internal sealed partial class ObjectDecoder<TReader, T>
{
    /// <summary>The run of all members, once the type is known to need nothing else.</summary>
    private Run? _whole;

    /// <summary>The run of the constructor's parameters, once they are known to be the first members.</summary>
    private ArgumentRun? _arguments;

    public override bool Read(ref TReader reader, ref T value)
    {
        if (_whole is not { } whole || !reader.TryBeginObject(whole.Shape))
        {
            return ReadOtherwise(ref reader, ref value);
        }

        value = default!;
        ReadSlot<TReader>[] slots = whole.Slots;
        if (!TReader.IsPositional && !reader.TryReadName(in slots[0].Name, isFirst: true))
        {
            return ReadOn(ref reader, ref value, whole, 0);
        }

        int next = whole.Body.Read(ref reader, ref value, slots, 0, slots.Length);
        return (next == slots.Length && reader.TryEndObject()) || (TReader.IsPositional ? ReadRest(ref reader, ref value, next) : ReadOn(ref reader, ref value, whole, next));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadOtherwise(ref TReader reader, ref T value)
    {
        if (_arguments is { } arguments && reader.TryBeginObject(arguments.Shape))
        {
            int result = TReader.IsPositional || reader.TryReadName(in arguments.Slots[0].Name, isFirst: true) ? arguments.Body.Read(ref reader, ref value, arguments.Slots) : 0;
            return (result == ArgumentBody.Constructed && arguments.IsAll) || ReadAfterArguments(ref reader, ref value, arguments, result);
        }

        return TReader.IsPositional && _whole is { } whole && Own.Layout.RecentPlan is { IsSimple: true } plan && reader.TryBeginObject(plan.Shape)
            ? ReadPlan(ref reader, ref value, whole, plan)
            : ReadAny(ref reader, ref value);
    }

    /// <summary>Goes on for as long as the names only leave a member out or add a familiar one, given what the body of all members returned.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadOn(ref TReader reader, ref T value, Run whole, int result)
    {
        ReadLayout<TReader> layout = Own.Layout;
        ReadSlot<TReader>[] slots = whole.Slots;
        MemberSet seen = default;
        for (int from = 0; ; result = whole.Body.Read(ref reader, ref value, slots, from, slots.Length))
        {
            seen.Add(from, result < 0 ? ~result : result);
            if (result < 0 || !layout.IsLenient)
            {
                return ReadRest(ref reader, ref value, result, in seen);
            }

            if (result > 0 && reader.TryEndObject())
            {
                return true;
            }

            if (result > 0 && layout.Names.HintAt(result) is { Slot: Unknown } unknown && reader.TryReadName(in unknown.Name, isFirst: false))
            {
                if (!Skipper<TReader>.Skip(ref reader))
                {
                    return DeferSkipped(reader.Context, value, result, in seen, unknown.Text);
                }

                if (result < slots.Length && reader.TryReadName(in slots[from = result].Name, isFirst: false))
                {
                    continue;
                }
            }

            if ((from = result + 1) >= slots.Length || !reader.TryReadName(in slots[from].Name, isFirst: result == 0))
            {
                return (result > 0 && reader.TryEndObject()) || ReadRest(ref reader, ref value, result, in seen);
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferSkipped(ReadContext context, T value, int next, in MemberSet seen, string name) =>
        DeferLoop(context, value, ProgressAfter(next) with { Seen = seen, IsBuilt = true }, [], PathStep.Member(name));

    /// <summary>Reads an object whose sender has more, fewer or reordered members.</summary>
    private bool ReadPlan(ref TReader reader, ref T value, Run whole, Plan plan)
    {
        value = default!;
        int[] slots = plan.Slots;
        for (int place = 0; place < slots.Length;)
        {
            int slot = slots[place];
            if (slot != Unknown)
            {
                int result = whole.Body.Read(ref reader, ref value, whole.Slots, slot, slot + plan.Runs[place]);
                if (result < 0)
                {
                    return ReadRestOfPlan(ref reader, ref value, plan, place + ~result - slot + 1, ~result);
                }

                place += result - slot;
            }
            else if (!reader.MayBeAbsent && reader.Peek() is TokenKind.Scalar or TokenKind.Null && reader.SkipScalar())
            {
                place++;
            }
            else
            {
                return ReadRestOfPlan(ref reader, ref value, plan, place, Unknown);
            }
        }

        return reader.TryEndObject();
    }

    /// <summary>Goes on at a place in the plan, after the slot that stopped if there is one.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadRestOfPlan(ref TReader reader, ref T value, Plan plan, int place, int stopped)
    {
        var progress = new Progress { Plan = plan, Next = place, IsBuilt = value is not null };
        return stopped != Unknown ? DeferValue(reader.Context, value, in progress, [], stopped) : Start(ref reader, ref value, ref progress);
    }

    /// <summary>Goes on where the body of all members left off, given what it returned.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadRest(ref TReader reader, ref T value, int result)
    {
        Progress progress = ProgressAfter(result);
        return ReadRest(ref reader, ref value, result, ref progress);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadRest(ref TReader reader, ref T value, int result, scoped in MemberSet seen)
    {
        Progress progress = ProgressAfter(result) with { Seen = seen };
        return ReadRest(ref reader, ref value, result, ref progress);
    }

    private bool ReadRest(ref TReader reader, ref T value, int result, scoped ref Progress progress)
    {
        progress.IsBuilt = result != 0;
        return result < 0 ? DeferValue(reader.Context, value, in progress, [], ~result)
            : result == 0 ? Start(ref reader, ref value, ref progress)
            : ReadMembers(ref reader, ref value, ref progress, []);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadAfterArguments(ref TReader reader, ref T value, ArgumentRun arguments, int result)
    {
        if (result != ArgumentBody.Constructed)
        {
            return ReadSpilled(ref reader, ref value, result);
        }

        // The members that follow are one run, and the first one's name is consumed.
        Run run = Own.RunAt(arguments.Count)!;
        int next = run.Body.Read(ref reader, ref value, run.Slots, arguments.Count - run.Start, run.Slots.Length);
        return (next == run.Slots.Length && reader.TryEndObject()) || ReadRest(ref reader, ref value, next < 0 ? next - run.Start : next + run.Start);
    }

    /// <summary>Goes on without an instance. The arguments that were read are in the context's spilled cells.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadSpilled(ref TReader reader, ref T value, int result)
    {
        Progress progress = ProgressAfter(result);
        progress.Arguments = result < 0 ? ~result : result;
        if (result >= 0)
        {
            return Start(ref reader, ref value, ref progress);
        }

        var cells = new Cell[Own.Layout.Cells];
        TakeSpilled(reader.Context, progress.Arguments, cells);
        return DeferValue(reader.Context, value, in progress, cells, ~result);
    }

    private void TakeSpilled(ReadContext context, int count, Span<Cell> cells)
    {
        Span<Cell> spilled = context.Spilled(count);
        for (int i = 0; i < count; i++)
        {
            cells[Own.Layout.Slots[i].Cell] = spilled[i];
        }

        spilled.Clear();
    }

    /// <summary>Where an object of the type's own shape stands after a body that began with its first member.</summary>
    private Progress ProgressAfter(int result)
    {
        int next = result < 0 ? ~result + 1 : result;
        var progress = new Progress { Container = { Kind = TokenKind.Object, Count = -1, Index = next }, Next = next, Plan = TReader.IsPositional ? Own.OwnPlan : null };
        progress.Seen.Add(0, result < 0 ? ~result : result);
        return progress;
    }

    /// <summary>Consecutive slots that one body reads.</summary>
    private sealed record Run(ReadBody<TReader, T> Body, ReadSlot<TReader>[] Slots, Shape Shape, int Start);

    /// <summary>The first <paramref name="Count"/> slots, which are the constructor's parameters, and the next slot if there is one.</summary>
    private sealed record ArgumentRun(ArgumentBody<TReader, T> Body, ReadSlot<TReader>[] Slots, Shape Shape, int Count)
    {
        public bool IsAll { get; } = Count == Slots.Length;
    }

    /// <summary>What the type needs for reading. It is built on first use, so a type may contain itself.</summary>
    private sealed class Parts
    {
        private readonly Run?[] _runs;

        public Parts(Rules rules, ObjectContract contract)
        {
            Layout = new ReadLayout<TReader>(rules, contract);
            IsDirect = contract is { Fault: null, ConstructionFault: null, Polymorphism: null, Type.IsAbstract: false };
            OwnPlan = Plan.Identity(Layout.Shape);
            _runs = new Run?[Layout.Slots.Length];
            if (IsDirect && Layout.IsPlain && contract.Parameters.Count == 0 && (!typeof(T).IsValueType || contract.Constructor is null))
            {
                Whole = CreateRun(0, contract.Constructor);
            }
            else if (IsDirect && Layout.IsPlain && contract.Parameters.Count > 0
                && Bodies.Arguments<TReader, T>(Layout.Models[..contract.Parameters.Count], contract.Constructor!, Layout.ParameterSlots) is { } body)
            {
                Arguments = new ArgumentRun(body, Layout.ArgumentSlots(), Layout.Shape, contract.Parameters.Count);
            }
        }

        public ReadLayout<TReader> Layout { get; }

        /// <summary>Whether an object is always of this type and can be constructed, unless the call has factories or an activator.</summary>
        public bool IsDirect { get; }

        public Run? Whole { get; }

        public ArgumentRun? Arguments { get; }

        public Plan OwnPlan { get; }

        public Accessor<T> Accessor => field ??= Bodies.Accessor<T>(Layout.Models, Layout.Contract.Constructor);

        /// <summary>The run that a slot is in, if a body can read it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Run? RunAt(int index) => _runs[index] ?? (Layout.RunAround(index).End > 0 ? CreateRun(index, null) : null);

        private Run CreateRun(int index, ConstructorInfo? constructor)
        {
            (int start, int end) = Layout.RunAround(index);
            var run = new Run(Bodies.Reader<TReader, T>(Layout.Models[start..end], constructor), [.. Layout.Slots.AsSpan(start..end)], Layout.Shape, start);
            Array.Fill(_runs, run, start, end - start);
            return run;
        }
    }
}
