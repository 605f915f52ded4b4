using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The part of a <see cref="ReadLayout{TReader}"/> that a lane reads: the written members, as they come from this or a similar type.</summary>
internal sealed class LaneLayout<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly ReadLayout<TReader> _layout;

    private LaneLayout(ReadLayout<TReader> layout, ReadDetour<TReader> detour)
    {
        _layout = layout;
        int count = layout.Shape.Names.Length;
        Recipe = new Recipe(new MemberModel[count], new MemberStep[count])
        {
            Constructor = layout.Contract.Constructor,
            Places = new int[layout.ParameterSlots.Length],
            Finishes = layout.Contract.OnDeserialized is not null,
        };
        for (int i = 0; i < Recipe.Places.Length; i++)
        {
            Recipe.Places[i] = (uint)layout.ParameterSlots[i] < (uint)count ? layout.ParameterSlots[i] : Recipe.Supplied;
        }

        Slots = new ReadSlot<TReader>[count + 1];
        for (int i = 0, early = Recipe.Early; i < count; i++)
        {
            Slots[i] = i < early ? layout.Slots[i].Early() : layout.Slots[i];
            (Recipe.Members[i], Recipe.Steps[i]) = (layout.Recipe.Members[i], Slots[i].Step);
        }

        Slots[count] = new ReadSlot<TReader>("", detour) { IsEnd = true };
    }

    public Recipe Recipe { get; }

    public ReadSlot<TReader>[] Slots { get; }

    /// <summary>Null if the type has something that only the general loop keeps track of.</summary>
    public static LaneLayout<TReader>? Of(ReadLayout<TReader> layout, ReadDetour<TReader> detour)
    {
        bool suits = layout.Contract is { Fault: null, ConstructionFault: null, OnDeserializing: null };
        for (int i = 0; suits && i < layout.Slots.Length; i++)
        {
            MemberSlot<TReader> slot = layout.Slots[i];
            suits = i < layout.Shape.Names.Length
                ? !slot.IsVerified && !slot.WatchesForNull(Origin.Constructed) && (slot.Parameter is null || slot.Member!.OnRead is null)
                : !slot.IsRequired && (slot.Parameter is null || CanBeSupplied(layout, slot.Parameter));
        }

        return suits ? new(layout, detour) : null;
    }

    /// <summary>
    /// The slots with which an adapting lane follows a plan. Null unless the sender has the members in the same order and
    /// lacks none that is required, and its other values only have to be passed over.
    /// </summary>
    public ReadSlot<TReader>[]? SlotsFor(Plan plan)
    {
        bool passesStrangers = _layout.Contract is { ExtensionData: null, RefusesUnknownMembers: false };
        var slots = new ReadSlot<TReader>[Slots.Length];
        int next = 0, firstStranger = 0;
        for (int place = 0; place <= plan.Slots.Length; place++)
        {
            bool isEnd = place == plan.Slots.Length;
            int slot = isEnd ? Slots.Length - 1 : plan.Slots[place];
            if (slot == MemberNames<TReader>.Unknown && passesStrangers)
            {
                continue;
            }

            if (slot < next || (!isEnd && slot >= Slots.Length - 1))
            {
                return null;
            }

            for (; next < slot; next++)
            {
                if (Slots[next].IsRequired)
                {
                    return null;
                }

                slots[next] = Slots[next].Copy();
                slots[next].Step |= MemberStep.Missing;
            }

            slots[slot] = Slots[slot].Copy();
            slots[slot].Strangers = firstStranger < place ? plan.Shape.Names[firstStranger..place] : null;
            (next, firstStranger) = (slot + 1, place + 1);
        }

        return slots;
    }

    /// <summary>A shape shows that the message lacks a parameter which is not written. Among names it may come at any time, unless a service takes its place.</summary>
    private static bool CanBeSupplied(ReadLayout<TReader> layout, ParameterContract parameter) =>
        (layout.Rules.Key.HasActivator && parameter.Member is null) || (TReader.IsPositional && !parameter.IsRequired);
}
