using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The members that a contract writes, and the runs of them that a body can take.</summary>
internal sealed class WriteLayout<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>The name that was last found to be no member's.</summary>
    private string? _stranger;

    public WriteLayout(Rules rules, ObjectContract contract, List<MemberContract> order)
    {
        Contract = contract;
        List<MemberContract> members = contract.Fault is null ? order.FindAll(static member => member.Omission != Omission.Always) : [];
        string[] names = new string[members.Count];
        Slots = new WriteSlot<TWriter>[members.Count];
        Models = new MemberModel[members.Count];
        for (int i = 0; i < members.Count; i++)
        {
            MemberContract member = members[i];
            Encoder<TWriter> encoder = rules.BindMember(member, member.Model.Type)?.CreateEncoder<TWriter>(rules) ?? rules.Encoder<TWriter>(member.Model.Type);
            Slots[i] = new WriteSlot<TWriter>(member, TWriter.EncodeName(member.Name, rules.NameEncoder), encoder);
            (names[i], Models[i]) = (member.Name, member.Model);
        }

        Shape = TWriter.CreateShape(names);
        IsPlain = contract is { Fault: null, Polymorphism: null, ExtensionData: null, OnSerializing: null, OnSerialized: null }
            && members.Count > 0 && EndOfRun(0) == members.Count;
    }

    public ObjectContract Contract { get; }

    public Shape Shape { get; }

    public WriteSlot<TWriter>[] Slots { get; }

    public MemberModel[] Models { get; }

    /// <summary>Whether one body writes all there is to write.</summary>
    public bool IsPlain { get; }

    public bool HasMember(string name)
    {
        if (ReferenceEquals(name, _stranger))
        {
            return false;
        }

        bool isFound = Array.IndexOf(Shape.Names, name) >= 0;
        _stranger = isFound ? null : name;
        return isFound;
    }

    /// <summary>The first member from <paramref name="start"/> on that a body cannot write.</summary>
    public int EndOfRun(int start)
    {
        int end = start;
        while (end < Slots.Length && Slots[end] is { Encoder.AllowsShortcut: true, Member: var member }
            && (member.Omission != Omission.WhenDefault || !member.Model.Type.IsValueType || Nullable.GetUnderlyingType(member.Model.Type) is not null))
        {
            end++;
        }

        return Bodies.Reach(Contract.Type, Models, start, end, isSetting: false);
    }
}
