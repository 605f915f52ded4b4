using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The names that a contract reads, in the order in which it writes them, and what reading them involves.</summary>
internal sealed class ReadLayout<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly (int Start, int End)[] _runs;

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
        FollowsJsonContract = rules.FollowsJsonContract;
        _runs = FindRuns();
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

    /// <summary>Whether any member may be missing, and an unknown one only has to be skipped.</summary>
    public bool IsLenient => !HasRequired && Contract is { ExtensionData: null, RefusesUnknownMembers: false };

    /// <summary>The slot of each parameter, or -1 if no message can supply it.</summary>
    public int[] ParameterSlots { get; }

    /// <summary>
    /// Whether the last of several values for one member wins, as in System.Text.Json. Otherwise an exact name beats the others.
    /// </summary>
    public bool FollowsJsonContract { get; }

    /// <summary>The plan for another shape than its own that was wanted last.</summary>
    public Plan? RecentPlan { get; set; }

    public MemberNames<TReader> Names => field ??= new(this);

    /// <summary>Whether the written members are all there is: first the constructor's parameters, if any, and then one run.</summary>
    public bool IsPlain
    {
        get
        {
            int parameters = Contract.Parameters.Count;
            bool isPlain = Contract is { OnDeserializing: null, OnDeserialized: null, RefusesRepeatedMembers: false }
                && Slots.Length > 0 && Slots.Length == Shape.Names.Length && parameters <= Slots.Length;
            for (int i = 0; isPlain && i < Slots.Length; i++)
            {
                isPlain = i < parameters ? Slots[i].IsDirectArgument : _runs[i] == (parameters, Slots.Length);
            }

            return isPlain;
        }
    }

    /// <summary>The slots that the body which reads this one reads; none if no body can. Parameters are kept apart from other members.</summary>
    public (int Start, int End) RunAround(int index) => _runs[index];

    /// <summary>The slots for a <see cref="ReadLane{TReader, T}"/>, if the layout <see cref="IsPlain"/>.</summary>
    public ReadSlot<TReader>[] LaneSlots()
    {
        var slots = new ReadSlot<TReader>[Slots.Length];
        for (int i = 0; i < slots.Length; i++)
        {
            MemberSlot<TReader> slot = Slots[i];
            slots[i] = slot.Parameter is not { } parameter ? slot
                : new ReadSlot<TReader>(slot.Text) { Decoder = slot.EarlyDecoder, IsRequired = slot.IsRequired || parameter.IsRequired, Default = parameter.DefaultValue };
        }

        return slots;
    }

    private (int Start, int End)[] FindRuns()
    {
        var runs = new (int Start, int End)[Slots.Length];
        for (int start = 0, end = 0; start < Models.Length && !Contract.RefusesRepeatedMembers; start = end = Math.Max(end, start + 1))
        {
            while (end < Models.Length && Slots[end].IsDirect && Slots[end].Parameter is null == Slots[start].Parameter is null)
            {
                end++;
            }

            end = end == start ? end : Bodies.Reach(Contract.Type, Models, start, end, isSetting: true);
            for (int i = start; i < end; i++)
            {
                runs[i] = (start, end);
            }
        }

        return runs;
    }

    private void Add(Rules rules, List<MemberSlot<TReader>> slots, MemberContract member)
    {
        int position = Contract.Parameters.FindIndex(parameter => parameter.Member == member);
        slots.Add(MemberSlot<TReader>.Create(rules, member, position < 0 ? null : Contract.Parameters[position], position < 0 ? Cells++ : position));
    }
}
