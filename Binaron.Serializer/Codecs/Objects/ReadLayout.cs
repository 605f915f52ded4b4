using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The names that a contract reads, in the order in which it writes them, and what reading them involves.</summary>
internal sealed class ReadLayout<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    public ReadLayout(Rules rules, ObjectContract contract)
    {
        Contract = contract;
        List<MemberContract> members = contract.Fault is null ? contract.Members : [];
        List<ParameterContract> parameters = contract.Fault is null ? contract.Parameters : [];
        List<MemberSlot<TReader>> slots = [];
        Cells = parameters.Count;
        foreach (MemberContract member in members)
        {
            if (member.Omission != Omission.Always)
            {
                Add(rules, slots, member);
            }
        }

        string[] names = new string[slots.Count];
        for (int i = 0; i < names.Length; i++)
        {
            names[i] = slots[i].Text;
        }

        foreach (MemberContract member in members)
        {
            if (member.Omission == Omission.Always)
            {
                Add(rules, slots, member);
            }
        }

        Models = new MemberModel[slots.Count];
        for (int i = 0; i < Models.Length; i++)
        {
            Models[i] = slots[i].Member!.Model;
            HasRequired |= slots[i].IsRequired;
            Arguments += slots[i].Parameter is null ? 0 : 1;
        }

        for (int i = 0; i < parameters.Count; i++)
        {
            if (parameters[i] is { IsRead: true, Member: null } parameter)
            {
                slots.Add(MemberSlot<TReader>.Create(rules, null, parameter, i));
                Arguments++;
            }
        }

        Shape = TReader.CreateShape(names);
        Slots = [.. slots];
        Cells = parameters.Count == 0 ? 0 : Cells;
        FollowsJsonContract = rules.WritesDeclaredTypes;
        ParameterSlots = new int[parameters.Count];
        for (int i = 0; i < parameters.Count; i++)
        {
            ParameterSlots[i] = slots.FindIndex(slot => slot.Parameter == parameters[i]);
        }
    }

    public ObjectContract Contract { get; }

    /// <summary>The shape that the same contract writes.</summary>
    public Shape Shape { get; }

    /// <summary>The members that are written, then the other members, then the parameters that have none.</summary>
    public MemberSlot<TReader>[] Slots { get; }

    /// <summary>The model of each slot that is a member.</summary>
    public MemberModel[] Models { get; }

    /// <summary>The cells that reading needs until there is an instance; 0 if the constructor takes nothing.</summary>
    public int Cells { get; private set; }

    /// <summary>The parameters that a message can supply.</summary>
    public int Arguments { get; }

    public bool HasRequired { get; }

    /// <summary>The slot of each parameter, or -1 if no message can supply it.</summary>
    public int[] ParameterSlots { get; }

    /// <summary>
    /// Whether the last of several values for one member wins, as in System.Text.Json. Otherwise an exact name beats
    /// the others, and the constructor runs as soon as it has its arguments.
    /// </summary>
    public bool FollowsJsonContract { get; }

    /// <summary>The plan for another shape than its own that was wanted last.</summary>
    public Plan? RecentPlan { get; set; }

    public MemberNames<TReader> Names => field ??= new(this);

    /// <summary>Whether an instance needs only its constructor and one body.</summary>
    public bool IsPlain =>
        Contract is { Fault: null, ConstructionFault: null, Polymorphism: null, OnDeserializing: null, OnDeserialized: null, Parameters.Count: 0 }
        && Slots.Length > 0 && Slots.Length == Shape.Names.Length && EndOfRun(0) == Slots.Length;

    /// <summary>The first slot from <paramref name="start"/> on that a body cannot read.</summary>
    public int EndOfRun(int start)
    {
        int end = start;
        while (end < Models.Length && Slots[end].IsDirect && !Contract.RefusesRepeatedMembers)
        {
            end++;
        }

        return end == start ? end : Bodies.Reach(Contract.Type, Models, start, end, isSetting: true);
    }

    private void Add(Rules rules, List<MemberSlot<TReader>> slots, MemberContract member)
    {
        int position = Contract.Parameters.FindIndex(parameter => parameter.Member == member);
        slots.Add(MemberSlot<TReader>.Create(rules, member, position < 0 ? null : Contract.Parameters[position], position < 0 ? Cells++ : position));
    }
}
