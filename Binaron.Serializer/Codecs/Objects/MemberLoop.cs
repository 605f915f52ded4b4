using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// The one general loop over the members of an object that has been begun, in whatever order and form they come. A
/// <see cref="MemberFinder{TReader}"/> finds each, a body or the <see cref="MemberStore{TReader, T}"/> reads it, and the
/// <see cref="ObjectBuilder{TReader, T}"/> constructs and finishes the object. False means that the rest was deferred.
/// </summary>
internal sealed class MemberLoop<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int Unknown = MemberFinder<TReader>.Unknown;

    public MemberLoop(Rules rules, ObjectContract contract)
    {
        Store = new MemberStore<TReader, T>(rules, contract);
        Layout = Store.Layout;
        Lane = LaneLayout<TReader>.Of(Layout, Store);
    }

    public MemberStore<TReader, T> Store { get; }

    public ReadLayout<TReader> Layout { get; }

    public LaneLayout<TReader>? Lane { get; }

    public ObjectBuilder<TReader, T> Builder => field ??= new(Store);

    public ReadBody<TReader, T> Body => field ??= Bodies.Reader<TReader, T>(Layout.Recipe);

    /// <summary>Reads an object of which no member has been set.</summary>
    public bool Start(ref TReader reader, ref T value, ref ObjectProgress progress)
    {
        Builder.Start(reader.Context, ref value, ref progress);
        return Run(ref reader, ref value, ref progress);
    }

    public bool Run(ref TReader reader, ref T value, ref ObjectProgress progress)
    {
        ReadLayout<TReader> layout = Layout;
        int[] reach = layout.ReachOf(progress.Origin);
        while (true)
        {
            int slot = MemberFinder<TReader>.Next(ref reader, layout, ref progress);
            if (slot == MemberFinder<TReader>.Ended)
            {
                return Builder.Finish(reader.Context, ref value, ref progress);
            }

            bool goesOn = slot switch
            {
                MemberFinder<TReader>.Stopped => DeferRun(reader.Context, value, in progress, default),
                Unknown => ReadUnknown(ref reader, value, ref progress),
                _ when !progress.HasInstance && !Builder.BuildIfReady(reader.Context, ref value, ref progress, slot) => false,
                _ when progress.HasInstance && reach[slot] > slot => ReadByBody(ref reader, ref value, ref progress, slot, reach[slot]),
                _ => ReadSingly(ref reader, ref value, ref progress, slot),
            };
            if (!goesOn)
            {
                return false;
            }
        }
    }

    /// <summary>Defers the loop itself, with no value to take first.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool DeferRun(ReadContext context, T owner, in ObjectProgress at, PathStep step)
    {
        ObjectProgress progress = at;
        return context.Defer(step, (ref TReader reader, ref T value) =>
        {
            value = owner;
            return Run(ref reader, ref value, ref progress);
        });
    }

    /// <summary>Defers taking the value of a slot, or of an unknown member, whose decoder stopped, and then the loop.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool DeferValue(ReadContext context, T owner, in ObjectProgress at, int index)
    {
        ObjectProgress progress = at;
        MemberSlot<TReader>? slot = index == Unknown ? null : Layout.Slots[index];
        if (slot?.Member is { } member)
        {
            context.Fault?.NoteMember(Layout.Contract.Type, member.Model.Name);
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
                else if (!Builder.Keep(context, ref value, ref progress, index, ref cell))
                {
                    return false;
                }
            }

            return Run(ref reader, ref value, ref progress);
        });
    }

    /// <summary>Reads a slot and as many of those that follow it as come in order.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool ReadByBody(ref TReader reader, ref T value, ref ObjectProgress progress, int slot, int reach)
    {
        int end = TReader.IsPositional ? Math.Min(reach, slot + (progress.Plan?.Runs[progress.Next - 1] ?? 1)) : reach;
        int result = Body.Read(ref reader, ref value, Layout.Slots, slot, end);
        int last = result < 0 ? ~result : result - 1;
        progress.Next += last - slot;
        progress.Container.Index += last - slot;
        progress.Seen.Add(slot, Slot.Finished(result));
        return result >= 0 || DeferValue(reader.Context, value, in progress, last);
    }

    private bool ReadSingly(ref TReader reader, ref T value, ref ObjectProgress progress, int index)
    {
        ReadContext context = reader.Context;
        MemberSlot<TReader> slot = Layout.Slots[index];
        if (FindValue(ref reader, ref progress) is not Step.Item and var step)
        {
            return step == Step.End || DeferRun(context, value, in progress, default);
        }

        if (TReader.IsText && slot.WatchesForNull(progress.Origin) && reader.Peek() is TokenKind.Null or TokenKind.Stop)
        {
            return SkipNull(ref reader, ref value, ref progress, index);
        }

        Cell cell = default;
        if (!Builder.Prepare(context, ref value, ref progress, index, ref cell, out Decoder<TReader>? decoder))
        {
            return false;
        }

        if (decoder is null)
        {
            return Skipper<TReader>.Skip(ref reader) || DeferRun(context, value, in progress, PathStep.Member(slot.Text));
        }

        return decoder.ReadCell(ref reader, ref cell) ? Builder.Keep(context, ref value, ref progress, index, ref cell) : DeferValue(context, value, in progress, index);
    }

    /// <summary>Passes over a null, or waits to see whether there is one.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool SkipNull(ref TReader reader, ref T value, ref ObjectProgress at, int index)
    {
        (T owner, ObjectProgress progress, var step) = (value, at, PathStep.Member(Layout.Slots[index].Text));
        if (reader.Peek() == TokenKind.Null)
        {
            return Skipper<TReader>.Skip(ref reader) || DeferRun(reader.Context, value, in at, step);
        }

        return reader.Context.Defer(step, (ref TReader reader, ref T value) =>
        {
            value = owner;
            return ReadSingly(ref reader, ref value, ref progress, index) && Run(ref reader, ref value, ref progress);
        });
    }

    /// <summary>Skips, keeps or refuses the value of a name that has no slot.</summary>
    private bool ReadUnknown(ref TReader reader, T value, ref ObjectProgress progress)
    {
        ReadContext context = reader.Context;
        ObjectContract contract = Layout.Contract;
        if (FindValue(ref reader, ref progress) is not Step.Item and var step)
        {
            return step == Step.End || DeferRun(context, value, in progress, default);
        }

        if (progress.Plan?.Shape.Names[progress.Next - 1] is { } cited)
        {
            progress.UnknownName = cited == progress.IdentifierName ? null : cited;
        }

        string? name = progress.UnknownName;

        // In a polymorphic object, System.Text.Json allows one identifier, and no other name that starts with '$'.
        bool checksMetadata = TReader.IsText && progress.IdentifierName is not null && Layout.FollowsJsonContract;
        if (checksMetadata && (name is null ? progress.IdentifiersMet++ > 0 : name.StartsWith('$')))
        {
            return context.Fail(name is null ? ObjectFaults.Repeated(progress.IdentifierName!) : ObjectFaults.Unknown(contract.Type, name));
        }

        if (TReader.IsPositional && name is not null && Layout.Names.IsAmbiguous(name, isInShape: progress.Plan is not null))
        {
            return context.Fail(CodeNames.Ambiguity(contract.Type, name));
        }

        // Json.NET resolves references whatever its settings, so skipping one would leave an empty object in its place.
        if (TReader.IsText && name == "$ref" && contract.ExtensionData is null && Layout.Rules.Key is { Adapter: not null, PreservesReferences: false })
        {
            return context.Fail("The object is a reference ($ref). Set PreserveReferences to resolve it, or give the type a member of that name.");
        }

        if (name is null || contract.ExtensionData is not { } bag)
        {
            bool isAllowed = name is null || !contract.RefusesUnknownMembers || context.Fail(ObjectFaults.Unknown(contract.Type, name));
            return (isAllowed && Skipper<TReader>.Skip(ref reader)) || DeferRun(context, value, in progress, PathStep.Member(name));
        }

        object? kept = null;
        progress.Extensions ??= [];
        bool isPaid = progress.Plan is null || context.Budget.Spend(name.Length, reader.Offset);
        if (!isPaid || !Layout.Rules.Decoder<TReader>(ExtensionData.ValueType(bag)).ReadBoxed(ref reader, ref kept))
        {
            return DeferValue(context, value, in progress, Unknown);
        }

        progress.Extensions.Add(new(name, kept));
        return true;
    }

    /// <summary>In a plan, a member may turn out to be absent (<see cref="Step.End"/>). After a stop it is found again.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Step FindValue(ref TReader reader, ref ObjectProgress progress)
    {
        Step step = TReader.IsPositional && progress.Plan is not null && reader.MayBeAbsent ? reader.ReadAbsent() : Step.Item;
        progress.Next -= step == Step.Stop ? 1 : 0;
        return step;
    }
}
