using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Takes an object through its stages: values wait in cells, the constructor runs, values go into members, and the object is finished. False means a fault.</summary>
internal sealed class ObjectBuilder<TReader, T>(MemberStore<TReader, T> store)
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly ReadLayout<TReader> _layout = store.Layout;
    private readonly ObjectContract _contract = store.Layout.Contract;

    public void Start(ReadContext context, ref T value, ref ObjectProgress progress)
    {
        if (!progress.HasInstance && (_layout.ParameterSlots.Length > 0 || progress.Origin == Origin.Drafted))
        {
            progress.Cells = context.Cells.Rent(_layout.Cells);
            return;
        }

        value = progress.HasInstance ? value : store.Accessor.Construct([]);
        progress.HasInstance = true;
        Adopt(context, ref value, progress.Container.Id);
    }

    /// <summary>Takes over from a lane that has read its first <paramref name="finished"/> members and has not called the constructor.</summary>
    /// <remarks>The services that it was given are numbered after its <paramref name="early"/> members.</remarks>
    public void TakeSpilled(ReadContext context, ref ObjectProgress progress, int finished, int early)
    {
        for (int i = 0; i < finished; i++)
        {
            if (context.Cells.TryTakeSpilled(i, out Cell cell))
            {
                Wait(ref progress, i, in cell);
            }
        }

        for (int i = 0; i < _layout.ParameterSlots.Length; i++)
        {
            if (context.Cells.TryTakeSpilled(early + i, out Cell service))
            {
                progress.Cells![i] = service;
            }
        }

        context.Cells.ClearSpilled();
    }

    /// <summary>Chooses the decoder for a slot's value, or none to skip it. The cell gets what the decoder fills or imitates.</summary>
    public bool Prepare(ReadContext context, ref T value, ref ObjectProgress progress, int index, ref Cell cell, out Decoder<TReader>? decoder)
    {
        MemberSlot<TReader> slot = _layout.Slots[index];
        bool mayBeService = slot.Member is null && context.Options.ObjectActivator is not null;

        // An argument that comes after the constructor has run would get past its checks.
        bool isLate = slot.Parameter is not null && progress is { HasInstance: true, Origin: Origin.Constructed } && !mayBeService;
        decoder = null;
        if (isLate || (_contract.RefusesRepeatedMembers && slot.EarlyDecoder is not null && progress.Seen.Contains(index)))
        {
            return ObjectFaults.At<TReader>(context, slot.Text, ObjectFaults.Repeated(slot.Text));
        }

        if (progress.HasInstance)
        {
            decoder = store.Prepare(context, ref value, progress.Origin, index, ref cell);
            progress.Seen.Add(index, decoder is null ? index + 1 : index);
        }
        else if (mayBeService && Arguments.FromActivator(context, slot.Parameter!) is { } service)
        {
            Wait(ref progress, index, Cell.Boxed(service));
        }
        else
        {
            decoder = slot.EarlyDecoder;
        }

        return true;
    }

    /// <summary>Puts a value that was read into its member or its cell.</summary>
    public bool Keep(ReadContext context, ref T value, ref ObjectProgress progress, int index, ref Cell cell)
    {
        MemberSlot<TReader> slot = _layout.Slots[index];
        Decoder<TReader> decoder = (progress.HasInstance ? slot.Decoder : slot.EarlyDecoder)!;
        if (slot.Member is { RefusesNullOnRead: true } && decoder.Box(in cell) is null)
        {
            return ObjectFaults.At<TReader>(context, slot.Text, Faults.NullRefused);
        }

        if (slot.IsVerified)
        {
            (progress.Checks ??= []).Add((index, decoder.Box(in cell)));
        }

        if (!progress.HasInstance)
        {
            Wait(ref progress, index, in cell);
            return true;
        }

        progress.Seen.Add(index, index + 1);
        return slot.Restoration == Restoration.Verify || store.Assign(context, ref value, index, ref cell) || ObjectFaults.At<TReader>(context, slot.Text);
    }

    /// <summary>Calls the constructor if it has all that it can get, so that this slot's value need not wait.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool BuildIfReady(ReadContext context, ref T value, ref ObjectProgress progress, int index) =>
        progress.Arguments != _layout.Arguments || _layout.Slots[index].Parameter is not null || progress.Origin == Origin.Drafted || Build(context, ref value, ref progress);

    public bool Finish(ReadContext context, ref T value, ref ObjectProgress progress)
    {
        bool checksRequired = _layout.HasRequired && (progress.Origin != Origin.Populated || _layout.FollowsJsonContract);
        for (int i = 0; checksRequired && i < _layout.Slots.Length; i++)
        {
            if (_layout.Slots[i].IsRequired && !progress.Seen.Contains(i))
            {
                return context.Fail(Faults.Missing(_layout.Slots[i].Text));
            }
        }

        if (progress.Origin == Origin.Drafted)
        {
            context.Share(progress.Container.Id, context.Cells.Draft = DraftOf(progress));
            return true;
        }

        if ((!progress.HasInstance && !Build(context, ref value, ref progress)) || (progress.Extensions is { } entries && !Extend(context, ref value, entries)))
        {
            return false;
        }

        Callback.Invoke(_contract.OnDeserialized, ref value);
        if (progress.Checks is { } checks && !Verify(context, ref value, checks))
        {
            return false;
        }

        if (typeof(T).IsValueType && progress.Container.Id != 0)
        {
            context.Share(progress.Container.Id, value);
        }

        return true;
    }

    /// <summary>Announces a new instance, to its callback and to the references that may follow.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Adopt(ReadContext context, ref T value, int id)
    {
        Callback.Invoke(_contract.OnDeserializing, ref value);
        if (id != 0 && !typeof(T).IsValueType)
        {
            context.Share(id, value);
        }
    }

    private void Wait(ref ObjectProgress progress, int index, in Cell cell)
    {
        MemberSlot<TReader> slot = _layout.Slots[index];
        progress.Arguments += slot.Parameter is not null && !progress.Seen.Contains(index) ? 1 : 0;
        progress.Seen.Add(index, index + 1);
        progress.Cells![slot.Cell] = cell;
    }

    private bool Build(ReadContext context, ref T value, ref ObjectProgress progress)
    {
        Cell[] cells = progress.Cells!;
        for (int i = 0; progress.Arguments != _layout.ParameterSlots.Length && i < _layout.ParameterSlots.Length; i++)
        {
            if ((_layout.ParameterSlots[i] < 0 || !progress.Seen.Contains(_layout.ParameterSlots[i])) && cells[i].Get<object?>() is null)
            {
                if (!Arguments.TryStandIn(context, _contract.Parameters[i], out object? argument))
                {
                    return context.Fail(ObjectFaults.NoArgument(_contract.Type, _contract.Parameters[i]));
                }

                cells[i] = Cell.Boxed(argument);
            }
        }

        value = store.Accessor.Construct(cells);
        return Fill(context, ref value, ref progress);
    }

    /// <summary>Gives a new instance the values that have waited for it, but for those that its constructor took.</summary>
    private bool Fill(ReadContext context, ref T value, ref ObjectProgress progress)
    {
        Cell[] cells = progress.Cells!;
        (progress.HasInstance, progress.Cells) = (true, null);
        Adopt(context, ref value, progress.Container.Id);
        MemberSlot<TReader>[] slots = _layout.Slots;
        for (int i = 0; i < slots.Length; i++)
        {
            MemberSlot<TReader> slot = slots[i];
            if (slot.Parameter is not null && (progress.Origin == Origin.Constructed || slot.Member is null))
            {
                Callback.Invoke(slot.Member?.OnRead is { } onRead && progress.Seen.Contains(i) ? onRead : null, ref value);
            }
            else if (progress.Seen.Contains(i) && slot.Restoration != Restoration.Verify && !store.AssignEarly(context, ref value, i, ref cells[slot.Cell]))
            {
                return ObjectFaults.At<TReader>(context, slot.Text);
            }
        }

        context.Cells.Return(cells, _layout.Cells);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Draft DraftOf(ObjectProgress progress) => (context, initial) =>
    {
        if (progress.HasInstance)
        {
            // A reference has needed it sooner. It is shared then, and so replaces the initial object.
            return context.FindShared(progress.Container.Id);
        }

        object? instance = initial is not null && Proxies.EntityOf(initial.GetType()) == typeof(T) ? initial : null;
        instance ??= context.Options.ObjectActivator is { } activator ? TypeChooser<TReader>.Activate(activator, typeof(T)) : null;
        progress.Origin = instance is null ? Origin.Constructed : Origin.Given;
        var value = (T)instance!;
        bool isReady = instance is not null
            ? Fill(context, ref value, ref progress)
            : _contract.ConstructionFault is not { } fault || context.Refuse(Refusal.Describe(typeof(T), fault));
        return isReady && Finish(context, ref value, ref progress) ? value : null;
    };

    private bool Extend(ReadContext context, ref T value, List<KeyValuePair<string, object?>> entries)
    {
        if (_contract.RefusesRepeatedMembers && ExtensionData.FindRepeated(entries) is { } repeated)
        {
            return context.Fail(ObjectFaults.Repeated(repeated));
        }

        object boxed = value!;
        bool isAdded = ExtensionData.Add(_contract.ExtensionData!, boxed, entries);
        value = (T)boxed;
        return isAdded || context.Fail(ObjectFaults.NoBag(_contract.Type, _contract.ExtensionData!.Model.Name));
    }

    /// <summary>A check may set its member again, so a struct is taken back out of its box.</summary>
    private bool Verify(ReadContext context, ref T value, List<(int Slot, object? Value)> checks)
    {
        object owner = value!;
        foreach ((int index, object? expected) in checks)
        {
            if (_layout.Slots[index].Member!.Verify!(owner, expected) is { } loss)
            {
                return ObjectFaults.At<TReader>(context, _layout.Slots[index].Text, Problem.Unsupported(loss));
            }
        }

        value = (T)owner;
        return true;
    }
}
