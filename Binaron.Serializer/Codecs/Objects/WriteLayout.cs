using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The members that a contract writes, with their names and encoders in one format.</summary>
internal sealed class WriteLayout<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>The name that was last found to be no member's.</summary>
    private string? _stranger;

    public WriteLayout(Rules rules, ObjectContract contract, WriteDetour<TWriter> detour)
    {
        Contract = contract;
        List<MemberContract> members = contract.Fault is null ? ReferenceOrder.Of(rules, contract).FindAll(static member => member.Omission != Omission.Always) : [];
        string[] names = new string[members.Count];
        Slots = new WriteSlot<TWriter>[members.Count];
        Recipe = new Recipe(new MemberModel[members.Count], new MemberStep[members.Count]);
        for (int i = 0; i < members.Count; i++)
        {
            MemberContract member = members[i];
            Slots[i] = new WriteSlot<TWriter>(member, TWriter.EncodeName(member.Name, rules.NameEncoder), EncoderOf(rules, contract, member), detour, rules.Key.SkipsNulls);
            (names[i], Recipe.Members[i], Recipe.Steps[i]) = (member.Name, member.Model, Slots[i].Step);
        }

        Shape = TWriter.CreateShape(names);
        IsPlain = contract is { Fault: null, ExtensionData: null, LossCheck: null, OnSerializing: null, OnSerialized: null }
            && (contract.Type.IsValueType || !rules.Key.PreservesReferences);
    }

    public ObjectContract Contract { get; }

    public Shape Shape { get; }

    public WriteSlot<TWriter>[] Slots { get; }

    public Recipe Recipe { get; }

    /// <summary>Whether there is nothing to do but to write the members.</summary>
    public bool IsPlain { get; }

    public bool HasMember(string name) => !ReferenceEquals(name, _stranger) && Find(name);

    private static Encoder<TWriter> EncoderOf(Rules rules, ObjectContract contract, MemberContract member)
    {
        Encoder<TWriter> encoder = rules.BindMember(member, member.Model.Type)?.CreateEncoder<TWriter>(rules) ?? rules.Encoder<TWriter>(member.Model.Type);
        if (encoder is not IObjectEncoder<TWriter> objects)
        {
            return encoder.ForMember(contract, member);
        }

        bool mayBeDerived = member is { Restoration: Restoration.Restore, Model.Type: { IsSealed: false, IsAbstract: false } };
        return mayBeDerived ? objects.Expecting(member) : encoder;
    }

    private bool Find(string name)
    {
        bool isFound = Array.IndexOf(Shape.Names, name) >= 0;
        _stranger = isFound ? null : name;
        return isFound;
    }
}
