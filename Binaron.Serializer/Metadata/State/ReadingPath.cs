using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>The code that runs when an object is read under one contract, and the members that feed it.</summary>
internal sealed class ReadingPath
{
    public ReadingPath(ObjectContract contract, TypeFlow type)
    {
        (Contract, Type) = (contract, type);
        Written = contract.Members.FindAll(static member => member.Omission != Omission.Always);
        if (contract.ExtensionData is { } bag)
        {
            Written.Add(bag);
        }

        Constructor = type.Summarize(contract.Constructor) ?? new Summary();
        foreach (MemberContract member in Written)
        {
            Bound |= ArgumentOf(member);
        }
    }

    public ObjectContract Contract { get; }

    public TypeFlow Type { get; }

    /// <summary>The members that a message holds, in its order.</summary>
    public List<MemberContract> Written { get; }

    public Summary Constructor { get; }

    /// <summary>The constructor's arguments that a message supplies.</summary>
    public Bits Bound { get; } = Bits.None;

    /// <summary>A setter's argument.</summary>
    public int Assigned => Type.FirstArgument + 1;

    /// <summary>The constructor's argument that takes a member's value, if any.</summary>
    public Bits ArgumentOf(MemberContract member) =>
        Contract.Parameters.Find(parameter => parameter.Member == member && parameter.IsRead) is { } bound ? ArgumentOf(bound) : Bits.None;

    public Bits ArgumentOf(ParameterContract parameter) => Bits.Of(Type.FirstArgument + 1 + parameter.Parameter.Position);

    public bool IsRead(MemberContract member) => member.Restoration is not (Restoration.None or Restoration.Verify) || !ArgumentOf(member).IsEmpty;

    /// <summary>What a member gives; null if its code cannot be seen.</summary>
    public Value? Shown(MemberModel member) =>
        (member.Field ?? BackingFields.Automatic(member)) is { } field ? Value.Of(Kind.Whole, Type.RootOf(field)) : Type.Summarize(member.Getter)?.Result;

    /// <summary>What reading does with a member's value, if it runs a setter that somebody wrote.</summary>
    public Summary? SetterOf(MemberContract member) =>
        member.Restoration == Restoration.Set && ArgumentOf(member).IsEmpty && StateRules.HasOwnSetter(member.Model) ? Type.Summarize(member.Model.Setter) : null;

    /// <summary>Whether the constructor and these members' setters leave their arguments as they are, and so can be run on a value's own members.</summary>
    public bool CanReplay(List<MemberContract> setters) =>
        setters.Select(member => SetterOf(member)!).Append(Constructor).All(summary => !summary.Writes.Exists(write => write.Root >= Type.FirstArgument || write.Is(WriteKind.Peer)));

    /// <summary>The writes that depend on a member's value, and the argument that it comes in.</summary>
    public (List<Write> Writes, Bits Argument) Fed(MemberContract member)
    {
        Summary? setter = SetterOf(member);
        Bits argument = setter is null ? ArgumentOf(member) : Bits.Of(Assigned);
        return ((setter ?? Constructor).Writes.FindAll(write => Type.Fields.Has(write.Root) && !write.Is(WriteKind.Peer) && write.Value.Uses.Overlaps(argument)), argument);
    }

    /// <summary>Whether a routine is an accessor of the member, or of one that it overrides.</summary>
    public static bool IsAccessor(Routine routine, MemberModel member, string prefix) =>
        routine.Name == prefix + member.Name && routine.Parameters.Length == (prefix == "set_" ? 1 : 0)
        && member.Declarations.Exists(declaration => declaration is PropertyInfo && Routine.NameOf(declaration.DeclaringType!) == routine.Owner);
}
