using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Writes a class or struct as its members.</summary>
/// <param name="rules">The rules.</param>
/// <param name="order">The contract's members, if they are to go in another order than its own.</param>
internal sealed class ObjectEncoder<TWriter, T>(Rules rules, List<MemberContract>? order = null) : WriteLaneOwner<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly Type _type = typeof(T);

    private static Form UsualForm => TWriter.IsPositional ? Form.Positional : Form.Named;

    private DerivedEncoders<TWriter> Derived => field ??= new(rules, _type);

    private Parts Own => field ??= new Parts(new WriteLayout<TWriter>(rules, Contract, order ?? Contract.Members));

    /// <summary>The encoder for calls that preserve references.</summary>
    private ObjectEncoder<TWriter, T> Referring => field ??= order is null && ReferenceOrder.Of(rules, Contract) is { } members ? new(rules, members) : this;

    private ObjectContract Contract => field ??= rules.ContractOf(_type);

    public override bool Write(ref TWriter writer, T value) => Fastest is var lane && lane != this ? lane.Write(ref writer, value) : WriteAny(ref writer, value);

    public override bool WriteDerived(ref TWriter writer, object value, Type declared, Identifier identifier) =>
        WriteExact(ref writer, (T)value, declared, identifier);

    public override bool DeferAfter(WriteContext context, T value, int member) => DeferAfter(context, value, UsualForm, member);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public override bool WriteAny(ref TWriter writer, T value)
    {
        if (!typeof(T).IsValueType && value is null)
        {
            writer.WriteNull();
            return true;
        }

        if (Fastest == this && (typeof(T).IsValueType || value!.GetType() == _type) && Own.Layout is { IsPlain: true } layout)
        {
            Fastest = Bodies.WriteLane<TWriter, T>(layout.Models).For(this, layout.Shape, layout.Slots);
            return Fastest.Write(ref writer, value);
        }

        Identifier identifier = default;
        if (!typeof(T).IsValueType && (value!.GetType() != _type || Contract.Polymorphism is not null))
        {
            if (Derived.Choose(writer.Context, value.GetType(), out identifier) is not { } encoder)
            {
                return false;
            }

            if (encoder != this)
            {
                return encoder.WriteDerived(ref writer, value, _type, identifier);
            }
        }

        return WriteExact(ref writer, value, _type, identifier);
    }

    /// <summary>Writes the members of this type, whatever the value's runtime type.</summary>
    private bool WriteExact(ref TWriter writer, T value, Type declared, Identifier identifier)
    {
        WriteContext context = writer.Context;
        Parts parts = Own;
        ObjectContract contract = parts.Layout.Contract;
        if (contract.Fault is { } fault)
        {
            return context.Refuse(Refusal.Describe(_type, fault));
        }

        if (context.IsElaborate)
        {
            if (context.Options.PreserveReferences && Referring != this)
            {
                return Referring.WriteExact(ref writer, value, declared, identifier);
            }

            Step step = typeof(T).IsValueType ? Step.Item : context.Track(ref writer, value!);
            if (step != Step.Item || !Identifiers.Provide(context, rules, declared, typeof(T).IsValueType ? _type : value!.GetType(), ref identifier))
            {
                return step == Step.End;
            }
        }

        string? identifierName = TWriter.IsText && identifier.Value is not null ? identifier.Name : null;
        if (identifierName is not null && parts.Layout.HasMember(identifierName))
        {
            return context.Fail(ObjectFaults.IdentifierClash(_type, identifierName));
        }

        Callback.Invoke(contract.OnSerializing, ref value);
        bool hasExtensions = contract.ExtensionData is { } bag && ExtensionData.HasAny(bag, value!);
        if (hasExtensions && !rules.FollowsJsonContract && ExtensionData.FindClash(contract.ExtensionData!, value!, parts.Layout.Shape.Names, identifierName) is { } clash)
        {
            return context.Fail(ObjectFaults.KeyClash(_type, clash));
        }

        Form form = writer.BeginObject(hasExtensions ? null : parts.Layout.Shape, identifier);
        return form != Form.Failed && WriteMembers(ref writer, value, form, 0);
    }

    private bool WriteMembers(ref TWriter writer, T value, Form form, int index)
    {
        Parts parts = Own;
        WriteSlot<TWriter>[] slots = parts.Layout.Slots;
        while (index < slots.Length)
        {
            if (form == UsualForm && parts.RunAt(index) is { } run)
            {
                int stopped = run.Body.Write(ref writer, ref value, run.Slots, index - run.Start);
                if (stopped >= 0)
                {
                    return DeferAfter(writer.Context, value, form, run.Start + stopped);
                }

                index = run.Start + run.Slots.Length;
                continue;
            }

            Cell cell = default;
            parts.Accessor.Get(ref value, index, ref cell);
            if (!WriteMember(ref writer, slots[index], in cell, form) || writer.Context.IsFull)
            {
                return DeferAfter(writer.Context, value, form, index);
            }

            index++;
        }

        // The step after the last member is the extension data.
        ObjectContract contract = parts.Layout.Contract;
        if (index == slots.Length && form == Form.Named && contract.ExtensionData is { } bag && !ExtensionData.Write(ref writer, rules, bag, value!))
        {
            return DeferAfter(writer.Context, value, form, index);
        }

        writer.EndObject(form);
        Callback.Invoke(contract.OnSerialized, ref value);
        return true;
    }

    private static bool WriteMember(ref TWriter writer, WriteSlot<TWriter> slot, in Cell cell, Form form)
    {
        bool isNull = slot.Encoder.IsNull(in cell, orDefault: slot.Member.Omission == Omission.WhenDefault);
        if (isNull && slot.OmitsNull(writer.Context))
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

        return (!isNull || slot.AllowsNull(writer.Context)) && slot.Encoder.WriteCell(ref writer, in cell);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferAfter(WriteContext context, T value, Form form, int index)
    {
        MemberContract? member = index < Own.Layout.Slots.Length ? Own.Layout.Slots[index].Member : null;
        if (member is not null)
        {
            context.Fault?.NoteMember(_type, member.Model.Name);
        }

        return context.Defer(PathStep.Member(member?.Name), (ref TWriter writer) => WriteMembers(ref writer, value, form, index + 1));
    }

    private sealed record Run(WriteBody<TWriter, T> Body, WriteSlot<TWriter>[] Slots, int Start);

    /// <summary>What the type needs for writing. It is built on first use, so a type may contain itself.</summary>
    private sealed class Parts(WriteLayout<TWriter> layout)
    {
        private Run?[]? _runs;

        public WriteLayout<TWriter> Layout => layout;

        public Accessor<T> Accessor => field ??= Bodies.Accessor<T>(layout.Models, null);

        public Run? RunAt(int index) => (_runs ??= CreateRuns())[index];

        private Run?[] CreateRuns()
        {
            var runs = new Run?[layout.Slots.Length];
            for (int start = 0, end; start < runs.Length; start = Math.Max(end, start + 1))
            {
                if ((end = layout.EndOfRun(start)) > start)
                {
                    Array.Fill(runs, new Run(Bodies.Writer<TWriter, T>(layout.Models[start..end]), layout.Slots[start..end], start), start, end - start);
                }
            }

            return runs;
        }
    }
}
