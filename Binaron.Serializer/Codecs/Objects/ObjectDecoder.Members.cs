using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

// The loop over the members of an object that has been begun, in whatever order and form they come.
internal sealed partial class ObjectDecoder<TReader, T>
{
    // What finding the next member gives in place of a slot.
    private const int Unknown = MemberNames<TReader>.Unknown;
    private const int Ended = -2;
    private const int Stopped = -3;

    /// <summary>How many of the expected names are tried before a name is looked up. Left-out nulls make the later ones pay.</summary>
    private const int Guesses = 3;

    private bool ReadMembers(ref TReader reader, ref T value, ref Progress progress, scoped Span<Cell> cells)
    {
        Parts parts = Own;
        while (true)
        {
            int index = TReader.IsPositional && progress.Plan is { } plan ? NextInPlan(ref reader, ref progress, plan) : NextByName(ref reader, parts.Layout, ref progress);
            if (index < 0)
            {
                if (index != Unknown)
                {
                    return index == Ended ? Finish(reader.Context, ref value, ref progress, cells) : DeferLoop(reader.Context, value, in progress, cells, default);
                }

                if (!ReadUnknown(ref reader, value, ref progress, cells))
                {
                    return false;
                }
            }
            else if (!progress.IsBuilt && IsReady(parts.Layout, index, in progress) && !Build(reader.Context, ref value, ref progress, cells))
            {
                return false;
            }
            else if (progress.IsBuilt && SuitsBody(parts.Layout, index, in progress) && parts.RunAt(index) is { } run)
            {
                int from = index - run.Start;
                int most = !TReader.IsPositional ? run.Slots.Length : progress.Plan?.Runs[progress.Next - 1] ?? 1;
                int result = run.Body.Read(ref reader, ref value, run.Slots, from, Math.Min(from + most, run.Slots.Length));
                int more = (result < 0 ? ~result : result - 1) - from;
                progress.Next += more;
                progress.Container.Index += more;
                progress.Seen.Add(index, index + more + (result < 0 ? 0 : 1));
                if (result < 0)
                {
                    return DeferValue(reader.Context, value, in progress, cells, index + more);
                }
            }
            else if (!ReadSlot(ref reader, ref value, ref progress, cells, index))
            {
                return false;
            }
        }
    }

    /// <summary>A body would set an argument past its constructor's checks, and refuse an absent required member that populating leaves alone.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool SuitsBody(ReadLayout<TReader> layout, int index, in Progress progress) =>
        progress.IsFilled ? !layout.HasRequired : layout.Slots[index].Parameter is null || progress.IsSupplied;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int NextInPlan(ref TReader reader, ref Progress progress, Plan plan)
    {
        int[] slots = plan.Slots;
        if ((uint)progress.Next < (uint)slots.Length)
        {
            return slots[progress.Next++];
        }

        reader.TryEndObject();
        return Ended;
    }

    private static int NextByName(ref TReader reader, ReadLayout<TReader> layout, ref Progress progress)
    {
        int expected = progress.Next;
        if (TReader.IsPositional || progress.Container.Kind != TokenKind.Object)
        {
            return LookUp(ref reader, layout, ref progress);
        }

        MemberSlot<TReader>[] slots = layout.Slots;
        bool isFirst = progress.Container.Index == 0;
        if (expected < slots.Length && reader.TryReadName(in slots[expected].Name, isFirst))
        {
            progress.Container.Index++;
            return progress.Next++;
        }

        if (progress.Container.Count < 0 && progress.Container.Id == 0 && !isFirst && reader.TryEndObject())
        {
            return Ended;
        }

        if (layout.Names.HintAt(expected) is { } hint && reader.TryReadName(in hint.Name, isFirst))
        {
            progress.Container.Index++;
            return Accept(layout, ref progress, hint.Slot, hint.IsExact, hint.Text);
        }

        for (int guess = expected + 1; guess < Math.Min(expected + Guesses, slots.Length); guess++)
        {
            if (reader.TryReadName(in slots[guess].Name, isFirst))
            {
                progress.Container.Index++;
                return Accept(layout, ref progress, guess, true, null);
            }
        }

        return LookUp(ref reader, layout, ref progress);
    }

    private static int LookUp(ref TReader reader, ReadLayout<TReader> layout, ref Progress progress)
    {
        Step step = reader.NextName(ref progress.Container, out Scalar scalar);
        if (step != Step.Item)
        {
            return step == Step.End ? Ended : Stopped;
        }

        ReadOnlySpan<char> name = scalar.Kind == ScalarKind.String ? scalar.Chars : ScalarText.ToText(in scalar);
        int slot = layout.Names.Find(name, out bool isExact);
        if (!TReader.IsPositional)
        {
            layout.Names.Remember(progress.Next, name, slot, isExact);
        }

        return Accept(layout, ref progress, slot, isExact, isExact ? null : NameCache.Get(name));
    }

    private static int Accept(ReadLayout<TReader> layout, ref Progress progress, int slot, bool isExact, string? name)
    {
        if (slot == Unknown || (!isExact && ((name is not null && name == progress.IdentifierName) || (!layout.FollowsJsonContract && progress.Seen.Contains(slot)))))
        {
            progress.UnknownName = name == progress.IdentifierName ? null : name;
            return Unknown;
        }

        progress.Next = slot + 1;
        return slot;
    }

    /// <summary>In a polymorphic object, System.Text.Json allows one identifier, and no other name that starts with '$'.</summary>
    private static bool ChecksMetadata(ReadLayout<TReader> layout, in Progress progress) => TReader.IsText && progress.IdentifierName is not null && layout.FollowsJsonContract;

    /// <summary>Skips, keeps or refuses the value of a name that has no slot.</summary>
    private bool ReadUnknown(ref TReader reader, T value, ref Progress progress, scoped Span<Cell> cells)
    {
        ReadContext context = reader.Context;
        if (progress.Plan is { } plan)
        {
            Step step = reader.MayBeAbsent ? reader.ReadAbsent() : Step.Item;
            if (step != Step.Item)
            {
                progress.Next -= step == Step.Stop ? 1 : 0;
                return step == Step.End || DeferLoop(context, value, in progress, cells, default);
            }

            progress.UnknownName = plan.Shape.Names[progress.Next - 1];
        }

        string? name = progress.UnknownName;
        if (ChecksMetadata(Own.Layout, in progress) && (name is null ? progress.IdentifiersMet++ > 0 : name.StartsWith('$')))
        {
            return context.Fail(name is null ? ObjectFaults.Repeated(progress.IdentifierName!) : ObjectFaults.Unknown(_type, name));
        }

        if (name is null || Own.Layout.Contract is not { ExtensionData: { } bag })
        {
            bool isAllowed = name is null || !Own.Layout.Contract.RefusesUnknownMembers || context.Fail(ObjectFaults.Unknown(_type, name));
            return (isAllowed && Skipper<TReader>.Skip(ref reader)) || DeferLoop(context, value, in progress, cells, PathStep.Member(name));
        }

        object? kept = null;
        progress.Extensions ??= [];
        if (!rules.Decoder<TReader>(ExtensionData.ValueType(bag)).ReadBoxed(ref reader, ref kept))
        {
            return DeferValue(context, value, in progress, cells, Unknown);
        }

        progress.Extensions.Add(new(name, kept));
        return true;
    }

    /// <summary>Defers the loop itself, with no value to take first.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferLoop(ReadContext context, T owner, in Progress at, scoped Span<Cell> cells, PathStep step)
    {
        (Progress progress, Cell[] saved) = (at, cells.ToArray());
        return context.Defer(step, (ref TReader reader, ref T value) =>
        {
            value = owner;
            return ReadMembers(ref reader, ref value, ref progress, saved);
        });
    }

    /// <summary>Defers taking the value of a slot, or of an unknown member, whose decoder stopped, and then the loop.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferValue(ReadContext context, T owner, in Progress at, scoped Span<Cell> cells, int index)
    {
        (Progress progress, Cell[] saved) = (at, cells.ToArray());
        MemberSlot<TReader>? slot = index == Unknown ? null : Own.Layout.Slots[index];
        if (slot?.Member is { } member)
        {
            context.Fault?.NoteMember(_type, member.Model.Name);
        }

        return context.Defer(PathStep.Member(slot?.Text ?? progress.UnknownName), (ref TReader reader, ref T value) =>
        {
            value = owner;
            if (context.TryTake(out object? taken))
            {
                var cell = Cell.Boxed(taken);
                if (slot is null)
                {
                    progress.Extensions!.Add(new(progress.UnknownName!, taken));
                }
                else if (!Store(context, ref value, ref progress, saved, index, ref cell))
                {
                    return false;
                }
            }

            return ReadMembers(ref reader, ref value, ref progress, saved);
        });
    }

    /// <summary>How far one object has been read, in a form that outlives a pause.</summary>
    private struct Progress
    {
        public Container Container;
        public MemberSet Seen;

        /// <summary>Null when the members come with names.</summary>
        public Plan? Plan;

        /// <summary>The name of the member that held the identifier.</summary>
        public string? IdentifierName;

        /// <summary>The name of the unknown member being read; null for the identifier's.</summary>
        public string? UnknownName;

        public List<KeyValuePair<string, object?>>? Extensions;

        /// <summary>The next place in the plan, or else the slot whose name is expected next.</summary>
        public int Next;

        /// <summary>The constructor's arguments that have been read.</summary>
        public int Arguments;

        /// <summary>How often the identifier's name has come, where that is checked.</summary>
        public byte IdentifiersMet;

        /// <summary>Whether there is an instance.</summary>
        public bool IsBuilt;

        /// <summary>Whether the instance came from a factory or the activator.</summary>
        public bool IsSupplied;

        /// <summary>Whether the instance is being populated.</summary>
        public bool IsFilled;

        /// <summary>Whether a cell holds the value of a member that is not a parameter.</summary>
        public bool HasWaitingMembers;
    }
}
