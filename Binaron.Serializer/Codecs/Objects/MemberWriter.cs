using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Writes the members of exactly one type, with all that a lane leaves out: references, identifiers, callbacks and extension data.</summary>
internal sealed class MemberWriter<TWriter, T> : WriteDetour<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly Rules _rules;
    private readonly ObjectContract _contract;
    private readonly bool _isPlain;

    public MemberWriter(Rules rules, ObjectContract contract)
    {
        (_rules, _contract) = (rules, contract);
        Layout = new WriteLayout<TWriter>(rules, contract, this);
        _isPlain = Layout.IsPlain;
    }

    public WriteLayout<TWriter> Layout { get; }

    private static Form UsualForm => TWriter.IsPositional ? Form.Positional : Form.Named;

    private WriteBody<TWriter, T> Body => field ??= Bodies.Writer<TWriter, T>(Layout.Recipe);

    private Accessor<T> Accessor => field ??= Bodies.Accessor<T>(Layout.Recipe.Members, null);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Write(ref TWriter writer, T value, EncodedIdentifier? identifier)
    {
        WriteLayout<TWriter> layout = Layout;
        if (!_isPlain || identifier is null || (TWriter.IsText && layout.HasMember(identifier.Name)) || !writer.TryBeginObject(layout.Shape, in identifier.Bytes))
        {
            return WriteAny(ref writer, value, identifier);
        }

        int result = Body.Write(ref writer, ref value, layout.Slots, 0);
        if (result != Slot.Done)
        {
            return DeferAfter(writer.Context, value, ~result);
        }

        writer.EndObject(UsualForm);
        return true;
    }

    public override bool Write(ref TWriter writer, ref byte owner, int member) => WriteMember(ref writer, ref Unsafe.As<byte, T>(ref owner), member, UsualForm);

    public bool DeferAfter(WriteContext context, T value, int member) => DeferAfter(context, value, UsualForm, member);

    private bool WriteAny(ref TWriter writer, T value, EncodedIdentifier? identifier)
    {
        WriteContext context = writer.Context;
        if (_contract.Fault is { } fault)
        {
            return context.Refuse(Refusal.Describe(_contract.Type, fault));
        }

        if (!typeof(T).IsValueType && context.TracksReferences && context.Track(ref writer, value!) is not Step.Item and var step)
        {
            return step == Step.End;
        }

        string? identifierName = TWriter.IsText ? identifier?.Name : null;
        if (identifierName is not null && Layout.HasMember(identifierName))
        {
            return context.Fail(ObjectFaults.IdentifierClash(_contract.Type, identifierName));
        }

        Callback.Invoke(_contract.OnSerializing, ref value);
        if (_contract.LossCheck?.Invoke(value!) is { } loss)
        {
            return context.Refuse(loss);
        }

        bool hasExtensions = _contract.ExtensionData is { } bag && ExtensionData.HasAny(bag, value!);
        if (hasExtensions && !_rules.FollowsJsonContract && ExtensionData.FindClash(_contract.ExtensionData!, value!, Layout.Shape.Names, identifierName) is { } clash)
        {
            return context.Fail(ObjectFaults.KeyClash(_contract.Type, clash));
        }

        bool isBegun = !hasExtensions && (identifier is null ? writer.TryBeginObject(Layout.Shape) : writer.TryBeginObject(Layout.Shape, in identifier.Bytes));
        Form form = isBegun ? UsualForm : writer.BeginObject(hasExtensions ? null : Layout.Shape, identifier?.Identifier ?? default);
        return form != Form.Failed && WriteFrom(ref writer, value, form, 0);
    }

    /// <summary>Writes the members from <paramref name="index"/> on, and the extension data, which counts as one more.</summary>
    private bool WriteFrom(ref TWriter writer, T value, Form form, int index)
    {
        int count = Layout.Slots.Length;
        if (form == UsualForm && index < count)
        {
            int result = Body.Write(ref writer, ref value, Layout.Slots, index);
            if (result != Slot.Done)
            {
                return DeferAfter(writer.Context, value, form, ~result);
            }

            index = count;
        }

        for (; index < count; index++)
        {
            if (!WriteMember(ref writer, ref value, index, form))
            {
                return DeferAfter(writer.Context, value, form, index);
            }
        }

        if (index == count && form == Form.Named && _contract.ExtensionData is { } bag && !ExtensionData.Write(ref writer, _rules, bag, value!))
        {
            return DeferAfter(writer.Context, value, form, index);
        }

        writer.EndObject(form);
        Callback.Invoke(_contract.OnSerialized, ref value);
        return true;
    }

    private bool WriteMember(ref TWriter writer, ref T owner, int index, Form form)
    {
        WriteSlot<TWriter> slot = Layout.Slots[index];
        Cell cell = default;
        bool isWanted = slot.Member.HoldsNothing is null ? TryGet(ref owner, index, ref cell) : TryGetGuarded(ref owner, index, ref cell);
        bool isNull = isWanted && slot.Encoder.IsNull(in cell, orDefault: slot.Member.Omission == Omission.WhenDefault);
        if (!isWanted || (isNull && slot.OmitsNull))
        {
            if (form == Form.Positional)
            {
                writer.WriteAbsent();
            }

            return true;
        }

        if (form == Form.Named)
        {
            writer.WriteName(in slot.Name);
        }

        return (!isNull || slot.AllowsNull(writer.Context)) && slot.Encoder.WriteCell(ref writer, in cell) && !writer.Context.IsFull;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryGet(ref T owner, int index, ref Cell cell)
    {
        if (Layout.Slots[index].Member.ShouldWrite?.Invoke(owner!) == false)
        {
            return false;
        }

        Accessor.Get(ref owner, index, ref cell);
        return true;
    }

    private bool TryGetGuarded(ref T owner, int index, ref Cell cell)
    {
        try
        {
            return TryGet(ref owner, index, ref cell);
        }
        catch (Exception error) when (Metadata.State.GuardedGetters.MayBeGuard(error) && Layout.Slots[index].Member.HoldsNothing!(owner!))
        {
            return false;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferAfter(WriteContext context, T value, Form form, int index)
    {
        MemberContract? member = index < Layout.Slots.Length ? Layout.Slots[index].Member : null;
        if (member is not null)
        {
            context.Fault?.NoteMember(_contract.Type, member.Model.Name);
        }

        return context.Defer(PathStep.Member(member?.Name), (ref TWriter writer) => WriteFrom(ref writer, value, form, index + 1));
    }
}
