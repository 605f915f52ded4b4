using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The names that a contract reads, in the order in which it writes them, and what reading them involves.</summary>
internal sealed class ReadLayout<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly int[]?[] _reaches = new int[(int)Origin.Drafted + 1][];

    public ReadLayout(Rules rules, ObjectContract contract, ReadDetour<TReader> detour)
    {
        (Rules, Contract) = (rules, contract);
        List<MemberContract> all = contract.Fault is null ? ReferenceOrder.Of(rules, contract) : [];
        List<ParameterContract> parameters = contract.Fault is null ? contract.Parameters : [];
        List<MemberContract> members = all.FindAll(static member => member.Omission != Omission.Always);
        string[] names = [.. members.ConvertAll(static member => member.Name)];
        members.AddRange(all.FindAll(static member => member.Omission == Omission.Always));

        List<MemberSlot<TReader>> slots = [];
        Recipe = new Recipe(new MemberModel[members.Count], new MemberStep[members.Count]);
        int cells = parameters.Count;
        foreach (MemberContract member in members)
        {
            int position = parameters.FindIndex(parameter => parameter.Member == member);
            var slot = new MemberSlot<TReader>(rules, contract, member, position < 0 ? null : parameters[position], position < 0 ? cells++ : position, detour);
            (Recipe.Members[slots.Count], Recipe.Steps[slots.Count]) = (member.Model, slot.Step);
            HasRequired |= slot.IsRequired;
            slots.Add(slot);
        }

        ParameterSlots = new int[parameters.Count];
        for (int i = 0; i < parameters.Count; i++)
        {
            if (parameters[i] is { IsRead: true, Member: null })
            {
                slots.Add(new MemberSlot<TReader>(rules, contract, null, parameters[i], i, detour));
            }

            ParameterSlots[i] = slots.FindIndex(slot => slot.Parameter == parameters[i]);
            Arguments += ParameterSlots[i] < 0 ? 0 : 1;
        }

        Shape = TReader.CreateShape(names);
        Slots = [.. slots];
        Cells = cells;
    }

    public Rules Rules { get; }

    public ObjectContract Contract { get; }

    /// <summary>The shape that the same contract writes.</summary>
    public Shape Shape { get; }

    /// <summary>The members that are written, then the other members, then the parameters that have none.</summary>
    public MemberSlot<TReader>[] Slots { get; }

    /// <summary>For the body, which has all the slots that are members.</summary>
    public Recipe Recipe { get; }

    /// <summary>The cells that reading needs while there is no instance.</summary>
    public int Cells { get; }

    /// <summary>The parameters that a message can supply.</summary>
    public int Arguments { get; }

    public bool HasRequired { get; }

    /// <summary>The slot of each parameter, or -1 if no message can supply it.</summary>
    public int[] ParameterSlots { get; }

    /// <summary>
    /// Whether the last of several values for one member wins, as in System.Text.Json. Otherwise an exact name beats the others.
    /// </summary>
    public bool FollowsJsonContract => Rules.FollowsJsonContract;

    public Plan OwnPlan => field ??= Plan.Identity(Shape);

    public MemberNames<TReader> Names => field ??= new(this);

    /// <summary>For each slot, the first one from there on that a body cannot read into an instance of this origin.</summary>
    public int[] ReachOf(Origin origin) => _reaches[(int)origin] ?? FindReach(origin);

    private int[] FindReach(Origin origin)
    {
        int[] reach = new int[Slots.Length + 1];
        for (int i = Slots.Length; i >= 0; i--)
        {
            // A body would not notice a repeat.
            reach[i] = i < Recipe.Members.Length && !Contract.RefusesRepeatedMembers && Slots[i].SuitsBody(origin) ? reach[i + 1] : i;
        }

        return _reaches[(int)origin] = reach;
    }
}
