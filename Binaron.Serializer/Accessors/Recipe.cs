using System.Reflection;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>All that decides the code of a lane, a body or an accessor. Contracts with equal recipes share that code.</summary>
/// <param name="Members">The members, in the order of their slots.</param>
/// <param name="Steps">One for each member.</param>
internal sealed record Recipe(MemberModel[] Members, MemberStep[] Steps)
{
    /// <summary>In <see cref="Places"/>, a parameter that takes no member's value.</summary>
    public const int Supplied = -1;

    /// <summary>Null for an object that starts as zeros.</summary>
    public ConstructorInfo? Constructor { get; init; }

    /// <summary>For each of the constructor's parameters, the member whose value it takes.</summary>
    public int[] Places { get; init; } = [];

    /// <summary>Whether a reading lane serves senders with more or fewer members, as its slots describe them.</summary>
    public bool Adapts { get; init; }

    /// <summary>Whether a reading lane hands the complete object to its owner.</summary>
    public bool Finishes { get; init; }

    /// <summary>How many members are read before the constructor can run.</summary>
    public int Early
    {
        get
        {
            int early = 0;
            foreach (int place in Places)
            {
                early = Math.Max(early, place + 1);
            }

            return early;
        }
    }

    public bool IsAlike(Recipe other)
    {
        bool isAlike = Constructor == other.Constructor && Adapts == other.Adapts && Finishes == other.Finishes
            && Members.Length == other.Members.Length && Places.AsSpan().SequenceEqual(other.Places);
        for (int i = 0; isAlike && i < Members.Length; i++)
        {
            isAlike = Members[i] == other.Members[i] && (Steps.Length == 0 || Steps[i] == other.Steps[i]);
        }

        return isAlike;
    }
}
