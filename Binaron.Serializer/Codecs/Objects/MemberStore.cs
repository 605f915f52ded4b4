using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// Gets a value into one member of an instance: through its setter, into the object or collection that it holds, or in
/// place of that. What a member holds is changed only if it is the instance's own.
/// </summary>
internal sealed class MemberStore<TReader, T> : ReadDetour<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    public MemberStore(Rules rules, ObjectContract contract) => Layout = new ReadLayout<TReader>(rules, contract, this);

    public ReadLayout<TReader> Layout { get; }

    public Accessor<T> Accessor => field ??= Bodies.Accessor<T>(Layout.Recipe.Members, Layout.Contract.Constructor);

    public override bool Read(ref TReader reader, ref byte owner, int member)
    {
        ref T value = ref Unsafe.As<byte, T>(ref owner);
        if (Layout.Slots[member] is { Lists: { } lists, Member.OwnsInitial: true } slot && lists.TryFill(ref reader, slot.Field!.GetValue(value)) is var filled and not Step.End)
        {
            return filled == Step.Item;
        }

        Cell cell = default;
        if (Prepare(reader.Context, ref value, Origin.Constructed, member, ref cell) is not { } decoder)
        {
            return ReadOps<TReader>.Skip(ref reader, Layout.Slots, member);
        }

        if (!TReader.IsPositional || !reader.MayBeAbsent)
        {
            return decoder.ReadCell(ref reader, ref cell) && Assign(reader.Context, ref value, member, ref cell);
        }

        object? boxed = cell.Get<object?>();
        Outcome outcome = ReadOps<TReader>.Decode(ref reader, ref boxed, Layout.Slots[member], decoder.Boxed);
        cell = Cell.Boxed(boxed);
        return outcome == Outcome.Absent || (outcome == Outcome.Value && Assign(reader.Context, ref value, member, ref cell));
    }

    public override bool AssignEarly(ReadContext context, ref byte owner, int member, object? value)
    {
        var cell = Cell.Boxed(value);
        return AssignEarly(context, ref Unsafe.As<byte, T>(ref owner), member, ref cell);
    }

    public override bool TrySupply(ReadContext context, int parameter, out object? argument)
    {
        ParameterContract contract = Layout.Contract.Parameters[parameter];
        return TReader.IsPositional || !contract.IsRead ? Arguments.TryStandIn(context, contract, out argument) : (argument = Arguments.FromActivator(context, contract)) is not null;
    }

    public override object? AbsentArgument(ReadContext context, int member) => Arguments.TryStandIn(context, Layout.Slots[member].Parameter!, out object? argument) ? argument : null;

    /// <summary>The decoder for a member of the instance, or null to skip it. The cell gets what the decoder fills or imitates.</summary>
    public Decoder<TReader>? Prepare(ReadContext context, ref T value, Origin origin, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Layout.Slots[index];
        bool merges = origin == Origin.Populated && slot is { Objects: not null, Member.Model.CanGet: true, Restoration: not Restoration.Verify };
        bool ignoresExisting = slot.Restoration is Restoration.Set or Restoration.Verify && !slot.WantsInitial && !merges;
        if (slot.Decoder is not { } decoder || ignoresExisting || Existing(ref value, index) is not { } existing)
        {
            return slot.Decoder;
        }

        if (slot.Objects is { } objects)
        {
            cell = Cell.Boxed(existing);
            return ReuseOf(context, slot, existing, origin) is { } reuse ? objects.Over(reuse) : null;
        }

        FillMode? mode = ModeFor(slot, existing);
        cell = Cell.Boxed(mode is not null || decoder.WantsInitial ? existing : null);
        if (mode is { } filling)
        {
            return decoder.Filler(filling);
        }

        return slot is { IsForwarded: true, IsVerified: false } ? null : decoder;
    }

    /// <summary>False means a fault, whose path the caller extends by the member.</summary>
    public bool Assign(ReadContext context, ref T value, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Layout.Slots[index];
        MemberContract member = slot.Member!;
        if (member.RefusesNullOnRead && slot.Decoder!.Box(in cell) is null)
        {
            return context.Fail(Faults.NullRefused);
        }

        if (slot.Restoration == Restoration.Set || (slot.Field is null && member.Model.CanSet))
        {
            Accessor.Set(ref value, index, ref cell);
        }
        else if (slot.Decoder!.Box(in cell) is var read && !ReferenceEquals(read, slot.Field is null ? Existing(ref value, index) : slot.Field.GetValue(value)))
        {
            if (slot.Field is null)
            {
                return slot.IsVerified || context.Fail(ObjectFaults.NotSettable(Layout.Contract.Type, member.Model.Name));
            }

            // A reference may name a list whose items are still to come, so they cannot be copied.
            object boxed = value!;
            if (read is not IList items || context.Options.PreserveReferences || !member.OwnsInitial || !WrappedLists.TryFill(boxed, slot.Field, items))
            {
                slot.Field.SetValue(boxed, read);
            }

            value = (T)boxed;
        }

        Callback.Invoke(member.OnRead, ref value);
        return true;
    }

    /// <summary>As <see cref="Assign"/>, for a value that had to be read before there was an instance to look at.</summary>
    public bool AssignEarly(ReadContext context, ref T value, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Layout.Slots[index];
        if (slot.Objects is not null && cell.Get<object?>() is Draft draft)
        {
            cell = Cell.Boxed(draft(context, Existing(ref value, index)));
        }
        else if ((slot.Restoration != Restoration.Set || slot.WantsInitial) && Existing(ref value, index) is { } existing && slot.Decoder!.Box(in cell) is { } read)
        {
            FillMode? mode = ModeFor(slot, existing);
            if (mode is null && slot.IsForwarded)
            {
                return true;
            }

            cell = Cell.Boxed(slot.Decoder.Transfer(context, read, existing, mode));
        }

        return context.Fault is null && Assign(context, ref value, index, ref cell);
    }

    private static FillMode? ModeFor(MemberSlot<TReader> slot, object existing) => slot.Restoration switch
    {
        Restoration.Populate when slot.Decoder!.CanFill(existing) => FillMode.Add,
        Restoration.Restore when slot.Decoder!.CanFill(existing) && (slot.IsForwarded || existing is ValueType || slot.Member!.OwnsInitial) => FillMode.Replace,
        _ => null,
    };

    /// <summary>What becomes of the object that a member holds. Null for a service that was injected, which stays as it is.</summary>
    private static Reuse? ReuseOf(ReadContext context, MemberSlot<TReader> slot, object existing, Origin origin)
    {
        MemberContract member = slot.Member!;
        var container = context.Options.ObjectActivator as IServiceActivator;
        if (container?.Shares(existing, member.Model.Type) == true)
        {
            return slot.Restoration == Restoration.Restore ? null : Reuse.Imitate;
        }

        if (origin == Origin.Populated)
        {
            return member.IsSharedDefault?.Invoke(existing) == true ? Reuse.Imitate : Reuse.Merge;
        }

        if (existing is not ValueType && member.OwnsInitial)
        {
            return Reuse.Keep;
        }

        // There is no telling whether what another kind of activator has put there is data.
        return origin == Origin.Activated && container is null && existing is not ValueType ? null : Reuse.Imitate;
    }

    private object? Existing(ref T value, int index)
    {
        MemberSlot<TReader> slot = Layout.Slots[index];
        if (slot.Field is { } field)
        {
            return field.GetValue(value) ?? (slot.IsLazy && slot.Member!.Model.GetValue(value!) is not null ? field.GetValue(value) : null);
        }

        Cell cell = default;
        Accessor.Get(ref value, index, ref cell);
        return slot.Decoder!.Box(in cell);
    }
}
