using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// The order of members in which references can be resolved. Arguments go first, since nothing can refer to an object
/// before it is constructed, and computed members last, since nothing can refer to a value that the reader skipped.
/// </summary>
internal static class ReferenceOrder
{
    private enum Stage
    {
        Argument,
        Restored,
        Skipped,
    }

    /// <summary>The contract's own order where that will do, or has to be kept.</summary>
    public static List<MemberContract> Of(Rules rules, ObjectContract contract)
    {
        // The latest stage so far of a member that may hold a reference.
        Stage latest = Stage.Argument;
        foreach (MemberContract member in rules.FollowsJsonContract || !rules.Key.PreservesReferences ? [] : contract.Members)
        {
            Stage stage = StageOf(member);
            bool mayRefer = ScalarKinds.Of(Nullable.GetUnderlyingType(member.Model.Type) ?? member.Model.Type) == ScalarKind.None;
            if (stage < latest && (mayRefer || stage == Stage.Argument))
            {
                return [.. contract.Members.OrderBy(StageOf)];
            }

            latest = mayRefer ? stage : latest;
        }

        return contract.Members;

        Stage StageOf(MemberContract member) =>
            contract.Parameters.Exists(parameter => parameter.Member == member && parameter.IsRead) ? Stage.Argument
            : member.Restoration is Restoration.None or Restoration.Verify ? Stage.Skipped
            : Stage.Restored;
    }

    /// <summary>Whether a reference to an object can come from inside it. Such an object has to exist before its members are read.</summary>
    public static bool MayHoldItself(Rules rules, Type type)
    {
        const int MostTypes = 64;
        HashSet<Type> seen = [type];
        return Holds(type);

        bool Holds(Type owner) => owner.IsAbstract || rules.Key.FactoryBases.Types.Length > 0 || rules.ContractOf(owner) is not { Polymorphism: null, ExtensionData: null } contract
            || contract.Members.Exists(member => Leads(member.Model.Type));

        bool Leads(Type held)
        {
            if (held.IsAssignableFrom(type) || held == typeof(object) || seen.Count > MostTypes)
            {
                return true;
            }

            Type part = PartBinding.PartOf(held);
            return seen.Add(held) && (part != held ? Leads(part) || Array.Exists(held.GenericTypeArguments, Leads) : rules.BindingOf(held) is ObjectBinding && Holds(held));
        }
    }
}
