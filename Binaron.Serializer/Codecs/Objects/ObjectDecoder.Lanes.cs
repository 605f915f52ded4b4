using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

// Takes over from the lane. A sender with a member more or fewer is served by one body; anything else goes to the loop.
internal sealed partial class ObjectDecoder<TReader, T>
{
    public override bool Read(ref TReader reader, ref T value)
    {
        if (Fastest == this && Own is { Lane: { } lane, Layout: var layout })
        {
            Fastest = lane.For(this, layout.Shape, layout.LaneSlots());
        }

        return Fastest is var direct && direct != this ? direct.Read(ref reader, ref value) : ReadAny(ref reader, ref value);
    }

    public override bool ReadUnbegun(ref TReader reader, ref T value) =>
        TReader.IsPositional && Own is { IsOneRun: true, Layout.RecentPlan: { IsSimple: true } plan } parts && reader.TryBeginObject(plan.Shape)
            ? ReadPlan(ref reader, ref value, parts.RunAt(0)!, plan)
            : ReadAny(ref reader, ref value);

    /// <summary>It goes on by itself for as long as the names only leave a member out or add a familiar one.</summary>
    public override bool ReadOn(ref TReader reader, ref T value, int result)
    {
        Parts parts = Own;
        ReadLayout<TReader> layout = parts.Layout;
        MemberSlot<TReader>[] slots = layout.Slots;
        value = result == 0 ? default! : value;
        MemberSet seen = default;
        for (int from = 0; ; result = ReadFrom(ref reader, ref value, parts.RunAt(from)!, from))
        {
            seen.Add(from, Slot.Finished(result));
            if (TReader.IsPositional || result < 0 || !layout.IsLenient)
            {
                break;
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

            if (result > 0 && reader.TryEndObject())
            {
                return true;
            }

            if ((from = result + 1) >= slots.Length || !reader.TryReadName(in slots[from].Name, isFirst: result == 0))
            {
                break;
            }
        }

        return ReadRest(ref reader, ref value, result, in seen);
    }

    public override bool ReadSpilled(ref TReader reader, ref T value, int result)
    {
        Progress progress = ProgressAfter(result);
        progress.Arguments = Slot.Finished(result);
        progress.Seen.Add(0, progress.Arguments);
        if (result >= 0)
        {
            return Start(ref reader, ref value, ref progress);
        }

        var cells = new Cell[Own.Layout.Cells];
        TakeSpilled(reader.Context, progress.Arguments, cells);
        return DeferValue(reader.Context, value, in progress, cells, ~result);
    }

    /// <summary>Reads to the end of a run from a slot whose name is consumed. The result counts slots as a lane's does.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int ReadFrom(ref TReader reader, ref T value, Run run, int slot)
    {
        int result = run.Body.Read(ref reader, ref value, run.Slots, slot - run.Start, run.Slots.Length);
        return result < 0 ? result - run.Start : result + run.Start;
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
                // Only a scalar is skipped here: that either succeeds or consumes nothing, so the loop can start on it again.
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

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadRest(ref TReader reader, ref T value, int result, scoped in MemberSet seen)
    {
        Progress progress = ProgressAfter(result) with { Seen = seen, IsBuilt = result != 0 };
        return result < 0 ? DeferValue(reader.Context, value, in progress, [], ~result)
            : result == 0 ? Start(ref reader, ref value, ref progress)
            : ReadMembers(ref reader, ref value, ref progress, []);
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

    /// <summary>Where an object of the type's own shape stands after a lane's or a body's result.</summary>
    private Progress ProgressAfter(int result)
    {
        int next = result < 0 ? ~result + 1 : result;
        return new Progress { Container = { Kind = TokenKind.Object, Count = -1, Index = next }, Next = next, Plan = TReader.IsPositional ? Own.OwnPlan : null };
    }
}
