using System.Buffers;
using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

// Constructs the instance, and gets values into it where a body cannot. Until there is an instance, values wait in cells.
internal sealed partial class ObjectDecoder<TReader, T>
{
    private const int FewCells = 4;
    private const int ManyCells = 16;

    private bool Start(ref TReader reader, ref T value, ref Progress progress)
    {
        int cells = Own.Layout.Cells;
        if (progress.IsBuilt || cells == 0)
        {
            value = progress.IsBuilt ? value : Own.Accessor.Construct([]);
            Adopt(reader.Context, ref value, ref progress);
            return ReadMembers(ref reader, ref value, ref progress, []);
        }

        return cells <= FewCells ? StartWithFew(ref reader, ref value, ref progress)
            : cells <= ManyCells ? StartWithMany(ref reader, ref value, ref progress)
            : StartWithPooled(ref reader, ref value, ref progress, cells);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool StartWithFew(ref TReader reader, ref T value, ref Progress progress)
    {
        InlineArray4<Cell> cells = default;
        return StartWith(ref reader, ref value, ref progress, cells);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool StartWithMany(ref TReader reader, ref T value, ref Progress progress)
    {
        InlineArray16<Cell> cells = default;
        return StartWith(ref reader, ref value, ref progress, cells);
    }

    private bool StartWithPooled(ref TReader reader, ref T value, ref Progress progress, int count)
    {
        Cell[] cells = ArrayPool<Cell>.Shared.Rent(count);
        Array.Clear(cells);
        bool isDone = StartWith(ref reader, ref value, ref progress, cells.AsSpan(0, count));
        ArrayPool<Cell>.Shared.Return(cells, clearArray: true);
        return isDone;
    }

    private bool StartWith(ref TReader reader, ref T value, ref Progress progress, scoped Span<Cell> cells)
    {
        if (progress.Arguments > 0)
        {
            TakeSpilled(reader.Context, progress.Arguments, cells);
        }

        return ReadMembers(ref reader, ref value, ref progress, cells);
    }

    /// <summary>Whether the constructor has all that it can get, so that this slot's value need not wait.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsReady(ReadLayout<TReader> layout, int index, in Progress progress) =>
        progress.Arguments == layout.Arguments && layout.Slots[index].Parameter is null;

    /// <summary>Reads one member that no body reads. False means that the rest of the object was deferred too.</summary>
    private bool ReadSlot(ref TReader reader, ref T value, ref Progress progress, scoped Span<Cell> cells, int index)
    {
        ReadContext context = reader.Context;
        ReadLayout<TReader> layout = Own.Layout;
        MemberSlot<TReader> slot = layout.Slots[index];
        if (TReader.IsPositional && progress.Plan is not null && reader.MayBeAbsent && reader.ReadAbsent() is not Step.Item and var step)
        {
            progress.Next -= step == Step.Stop ? 1 : 0;
            return step == Step.End || DeferLoop(context, value, in progress, cells, default);
        }

        // An argument that comes again after the constructor has run would get past its checks.
        bool isLate = slot.Parameter is not null && progress is { IsBuilt: true, IsSupplied: false, IsFilled: false };
        if (isLate || (layout.Contract.RefusesRepeatedMembers && slot.EarlyDecoder is not null && progress.Seen.Contains(index)))
        {
            return Fail(context, slot, ObjectFaults.Repeated(slot.Text));
        }

        Cell cell = default;
        Decoder<TReader>? decoder = progress.IsBuilt ? Prepare(ref value, in progress, index, ref cell) : slot.EarlyDecoder;
        if (!progress.IsBuilt && context.IsElaborate && TryInject(context.Options, slot, ref cell))
        {
            decoder = null;
            Store(context, ref value, ref progress, cells, index, ref cell);
        }

        if (decoder is null)
        {
            progress.Seen.Add(index, progress.IsBuilt ? index + 1 : index);
            return Skipper<TReader>.Skip(ref reader) || DeferLoop(context, value, in progress, cells, PathStep.Member(slot.Text));
        }

        return decoder.ReadCell(ref reader, ref cell)
            ? Store(context, ref value, ref progress, cells, index, ref cell)
            : DeferValue(context, value, in progress, cells, index);
    }

    /// <summary>A parameter that has no member, or an abstract type that nothing could identify, is a service if the activator has one.</summary>
    private static bool TryInject(BinaronSerializer options, MemberSlot<TReader> slot, ref Cell cell)
    {
        bool mayBeService = slot.Member is null || (slot is { Parameter.Type.IsAbstract: true, EarlyDecoder: IObjectDecoder<TReader> decoder } && !decoder.IsIdentified(options));
        if (mayBeService && options.ObjectActivator?.GetArgument(slot.Parameter!.Parameter) is { } service)
        {
            cell = Cell.Boxed(service);
            return true;
        }

        return false;
    }

    /// <summary>The decoder for a member of the instance, or null to skip it. The cell gets what the decoder fills or imitates.</summary>
    private Decoder<TReader>? Prepare(ref T value, in Progress progress, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Own.Layout.Slots[index];
        if (slot.Decoder is not { } decoder || (slot.Restoration == Restoration.Set && !slot.WantsInitial) || Existing(ref value, index) is not { } existing)
        {
            return slot.Decoder;
        }

        FillMode? mode = ModeFor(slot, existing);
        if (mode is null && (slot.IsForwarded || (progress.IsSupplied && slot.Restoration == Restoration.Restore && existing is not (string or ValueType or IEnumerable))))
        {
            return null;
        }

        cell = Cell.Boxed(mode is not null || decoder.WantsInitial ? existing : null);
        return mode is null ? decoder : decoder.Filler(mode.Value);
    }

    private static FillMode? ModeFor(MemberSlot<TReader> slot, object existing) => slot.Restoration switch
    {
        Restoration.Populate when slot.Decoder!.CanFill(existing) => FillMode.Add,
        Restoration.Restore when slot.Decoder is not IObjectDecoder<TReader> && slot.Decoder!.CanFill(existing) => FillMode.Replace,
        _ => null,
    };

    private object? Existing(ref T value, int index)
    {
        MemberSlot<TReader> slot = Own.Layout.Slots[index];
        if (slot.Field is { } field)
        {
            return field.GetValue(value) ?? (slot.IsLazy && slot.Member!.Model.GetValue(value!) is not null ? field.GetValue(value) : null);
        }

        Cell cell = default;
        Own.Accessor.Get(ref value, index, ref cell);
        return slot.Decoder!.Box(in cell);
    }

    private bool Store(ReadContext context, ref T value, ref Progress progress, scoped Span<Cell> cells, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Own.Layout.Slots[index];
        if (slot.Member is { RefusesNullOnRead: true } && (progress.IsBuilt ? slot.Decoder : slot.EarlyDecoder)!.Box(in cell) is null)
        {
            return Fail(context, slot, ObjectFaults.NullRefused);
        }

        bool isNew = !progress.Seen.Contains(index);
        progress.Seen.Add(index, index + 1);
        if (progress.IsBuilt)
        {
            return Assign(context, ref value, index, ref cell);
        }

        cells[slot.Cell] = cell;
        progress.Arguments += isNew && slot.Parameter is not null ? 1 : 0;
        progress.HasWaitingMembers |= slot.Parameter is null;
        return true;
    }

    private bool Assign(ReadContext context, ref T value, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Own.Layout.Slots[index];
        if (slot.Field is { } field)
        {
            object boxed = value!;
            object? read = slot.Decoder!.Box(in cell);

            // A reference may name a list whose items are still to come, so they cannot be copied.
            if (read is not IList items || context.Options.PreserveReferences || !WrappedLists.TryFill(boxed, field, items))
            {
                field.SetValue(boxed, read);
            }

            value = (T)boxed;
            return true;
        }

        if (slot.Restoration != Restoration.Set && ReferenceEquals(slot.Decoder!.Box(in cell), Existing(ref value, index)))
        {
            return true;
        }

        Own.Accessor.Set(ref value, index, ref cell);
        return slot.Member!.Model.CanSet || Fail(context, slot, ObjectFaults.NotSettable(_type, slot.Member.Model.Name));
    }

    private bool Build(ReadContext context, ref T value, ref Progress progress, scoped Span<Cell> cells)
    {
        Parts parts = Own;
        if (progress.Arguments != parts.Layout.Contract.Parameters.Count && !SupplyArguments(context, in progress, cells))
        {
            return false;
        }

        value = parts.Accessor.Construct(cells);
        Adopt(context, ref value, ref progress);
        MemberSlot<TReader>[] slots = parts.Layout.Slots;
        for (int i = 0; progress.HasWaitingMembers && i < slots.Length; i++)
        {
            if (slots[i].Parameter is null && progress.Seen.Contains(i) && !AssignWaiting(context, ref value, i, ref cells[slots[i].Cell]))
            {
                return false;
            }
        }

        return true;
    }

    private bool AssignWaiting(ReadContext context, ref T value, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = Own.Layout.Slots[index];
        if ((slot.Restoration != Restoration.Set || slot.WantsInitial) && Existing(ref value, index) is { } existing && slot.Decoder!.Box(in cell) is { } read)
        {
            FillMode? mode = ModeFor(slot, existing);
            if (mode is null && slot.IsForwarded)
            {
                return true;
            }

            cell = Cell.Boxed(slot.Decoder.Transfer(context, read, existing, mode));
        }

        return context.Fault is null ? Assign(context, ref value, index, ref cell) : Fail(context, slot, context.Fault.Message);
    }

    /// <summary>Fills the cells of the parameters that the message did not supply.</summary>
    private bool SupplyArguments(ReadContext context, in Progress progress, scoped Span<Cell> cells)
    {
        ReadLayout<TReader> layout = Own.Layout;
        for (int i = 0; i < layout.ParameterSlots.Length; i++)
        {
            int index = layout.ParameterSlots[i];
            if (index != Unknown && progress.Seen.Contains(index))
            {
                continue;
            }

            ParameterContract parameter = layout.Contract.Parameters[i];
            object? argument = context.Options.ObjectActivator?.GetArgument(parameter.Parameter);
            if (argument is null && (parameter.IsRequired || parameter.Member is { IsRequired: true }))
            {
                return context.Fail(parameter.Member is null ? Problem.Mismatch(ObjectFaults.NoArgument(_type, parameter.Name)) : Faults.Missing(parameter.Name));
            }

            cells[i] = Cell.Boxed(argument ?? parameter.DefaultValue);
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Adopt(ReadContext context, ref T value, ref Progress progress)
    {
        progress.IsBuilt = true;
        if (Own.Layout.Contract.OnDeserializing is { } callback)
        {
            Callback.Invoke(callback, ref value);
        }

        if (progress.Container.Id != 0 && !typeof(T).IsValueType)
        {
            context.Share(progress.Container.Id, value);
        }
    }

    private bool Finish(ReadContext context, ref T value, ref Progress progress, scoped Span<Cell> cells)
    {
        ReadLayout<TReader> layout = Own.Layout;
        for (int i = 0; layout.HasRequired && (!progress.IsFilled || layout.FollowsJsonContract) && i < layout.Slots.Length; i++)
        {
            if (layout.Slots[i].IsRequired && !progress.Seen.Contains(i))
            {
                return context.Fail(Faults.Missing(layout.Slots[i].Text));
            }
        }

        if (!progress.IsBuilt && !Build(context, ref value, ref progress, cells))
        {
            return false;
        }

        if (progress.Extensions is { } entries)
        {
            if (layout.Contract.RefusesRepeatedMembers && ExtensionData.FindRepeated(entries) is { } repeated)
            {
                return context.Fail(ObjectFaults.Repeated(repeated));
            }

            object boxed = value!;
            if (!ExtensionData.Add(layout.Contract.ExtensionData!, boxed, entries))
            {
                return context.Fail(ObjectFaults.NoBag(_type, layout.Contract.ExtensionData!.Model.Name));
            }

            value = (T)boxed;
        }

        if (layout.Contract.OnDeserialized is { } callback)
        {
            Callback.Invoke(callback, ref value);
        }

        if (typeof(T).IsValueType && progress.Container.Id != 0)
        {
            context.Share(progress.Container.Id, value);
        }

        return true;
    }

    /// <summary>Records a fault at a member. The frame is there only for the path.</summary>
    private static bool Fail(ReadContext context, MemberSlot<TReader> slot, string message)
    {
        context.Fail(message);
        return context.Defer(PathStep.Member(slot.Text), static (ref TReader _) => false);
    }
}
