using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Writes a class or struct as its members.</summary>
/// <param name="rules">The rules.</param>
/// <param name="order">The contract's members, if they are to go in another order than its own.</param>
internal sealed class ObjectEncoder<TWriter, T>(Rules rules, List<MemberContract>? order = null) : Encoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly Type _type = typeof(T);
    private readonly bool _isSealed = typeof(T).IsSealed;

    /// <summary>The body of all members, once the type is known to need nothing else. It is set after the two below.</summary>
    private volatile WriteBody<TWriter, T>? _whole;
    private WriteSlot<TWriter>[] _slots = [];
    private Shape _shape = null!;

    private static Form UsualForm => TWriter.IsPositional ? Form.Positional : Form.Named;

    private DerivedEncoders<TWriter> Derived => field ??= new(rules, _type);

    private Parts Own => field ??= new Parts(rules, Contract, order ?? Contract.Members);

    /// <summary>The encoder for calls that preserve references.</summary>
    private ObjectEncoder<TWriter, T> Referring => field ??= order is null && ReferenceOrder.Of(rules, Contract) is { } members ? new(rules, members) : this;

    private ObjectContract Contract => field ??= rules.ContractOf(_type);

    public override bool Write(ref TWriter writer, T value)
    {
        if (_whole is not { } whole || (!typeof(T).IsValueType && (value is null || (!_isSealed && !ReferenceEquals(value.GetType(), _type))))
            || !writer.TryBeginObject(_shape))
        {
            return WriteAny(ref writer, value);
        }

        int stopped = whole.Write(ref writer, ref value, _slots, 0);
        if (stopped >= 0)
        {
            return DeferAfter(writer.Context, value, UsualForm, stopped);
        }

        writer.EndObject(UsualForm);
        return true;
    }

    public override bool WriteDerived(ref TWriter writer, object value, Type declared, Identifier identifier) =>
        WriteExact(ref writer, (T)value, declared, identifier);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool WriteAny(ref TWriter writer, T value)
    {
        if (!typeof(T).IsValueType && value is null)
        {
            writer.WriteNull();
            return true;
        }

        if (_whole is null && (typeof(T).IsValueType || value!.GetType() == _type) && Own.IsPlain)
        {
            (_slots, _shape) = (Own.Layout.Slots, Own.Layout.Shape);
            _whole = Own.RunAt(0)!.Body;
            return Write(ref writer, value);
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
        if (hasExtensions && !rules.WritesDeclaredTypes && ExtensionData.FindClash(contract.ExtensionData!, value!, parts.Layout.Shape.Names, identifierName) is { } clash)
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
    private sealed class Parts
    {
        private readonly Run?[] _runs;

        public Parts(Rules rules, ObjectContract contract, List<MemberContract> order)
        {
            Layout = new WriteLayout<TWriter>(rules, contract, order);
            IsPlain = Layout.IsPlain;
            _runs = new Run?[Layout.Slots.Length];
            for (int start = 0, end; start < _runs.Length; start = Math.Max(end, start + 1))
            {
                if ((end = Layout.EndOfRun(start)) > start)
                {
                    var run = new Run(Bodies.Writer<TWriter, T>(Layout.Models[start..end]), Layout.Slots[start..end], start);
                    Array.Fill(_runs, run, start, end - start);
                }
            }
        }

        public WriteLayout<TWriter> Layout { get; }

        public bool IsPlain { get; }

        public Accessor<T> Accessor => field ??= Bodies.Accessor<T>(Layout.Models, null);

        public Run? RunAt(int index) => _runs[index];
    }
}
