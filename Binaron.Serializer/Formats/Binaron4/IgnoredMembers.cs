using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>
/// Version 4 carries members that version 5 ignores. Setting them would let a sender get round the attribute, and skipping
/// them would lose what 4.1 stored. So their values are only compared with what the finished object has anyway.
/// </summary>
internal static class IgnoredMembers
{
    /// <summary>Keeps a version 4 contract from setting what the <paramref name="current"/> one does not read, and makes it as strict.</summary>
    public static void Guard(ObjectContract contract, ObjectContract current, Rules rules)
    {
        contract.RefusesUnknownMembers |= current.RefusesUnknownMembers;
        contract.RefusesRepeatedMembers |= current.RefusesRepeatedMembers;
        foreach (MemberContract member in contract.Members)
        {
            MemberContract? namesake = current.Members.Find(other => other.Model == member.Model);
            if (!IsRead(member, contract) || current.ExtensionData?.Model == member.Model)
            {
                continue;
            }

            if (namesake is not null && IsRead(namesake, current))
            {
                member.IsRequired |= namesake.IsRequired;
                member.RefusesNullOnRead |= namesake.RefusesNullOnRead;
            }
            else
            {
                OnlyCompare(contract, member, rules);
            }
        }

        // An argument for an ignored private field is no member of version 4, so 4.1 never stored one.
        foreach (ParameterContract ignored in current.Parameters.FindAll(static parameter => !parameter.IsRead))
        {
            Withhold(contract, parameter => parameter.Member is null && parameter.Parameter == ignored.Parameter);
        }
    }

    private static void OnlyCompare(ObjectContract contract, MemberContract member, Rules rules)
    {
        MemberModel model = member.Model;
        string fault = $"The version 4 message would change {Faults.Name(contract.Type)}.{model.Name}, which version 5 ignores. "
            + "If this is data that 4.1 stored, or the sender is trusted, read it with Format set to WireFormat.Binaron4.";
        member.Restoration = Restoration.Verify;
        member.Verify = (owner, sent) => model.CanGet && AreSame(sent, model.GetValue(owner), rules) ? null : fault;
        member.IsRequired = false;
        Withhold(contract, parameter => parameter.Member == member);
    }

    private static void Withhold(ObjectContract contract, Predicate<ParameterContract> isWithheld)
    {
        if (contract.Parameters.FindIndex(isWithheld) is >= 0 and int index)
        {
            ParameterContract bound = contract.Parameters[index];
            contract.Parameters[index] = new(bound.Parameter, bound.Name, null) { IsRead = false, DefaultValue = bound.DefaultValue };
        }
    }

    private static bool IsRead(MemberContract member, ObjectContract contract) =>
        contract.Parameters.Find(parameter => parameter.Member == member)?.IsRead ?? member.Restoration is not (Restoration.None or Restoration.Verify);

    /// <summary>Whether version 4 would write both alike. What was sent is a finite tree, so this ends whatever the other holds.</summary>
    private static bool AreSame(object? sent, object? held, Rules rules)
    {
        if (sent is null || held is null || !RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            return sent is null && held is null;
        }

        if (sent is DateTime first && held is DateTime second)
        {
            return first.ToUniversalTime() == second.ToUniversalTime();
        }

        // A model's own Equals may look at no more than its key.
        Type type = sent.GetType();
        if (type == held.GetType() && rules.BindingOf(type) is ObjectBinding)
        {
            ObjectContract contract = rules.ContractOf(type);
            return contract.Members.TrueForAll(
                member => !member.Model.CanGet || !IsRead(member, contract) || AreSame(member.Model.GetValue(sent), member.Model.GetValue(held), rules));
        }

        return sent.Equals(held) || (sent is IEnumerable items and not string && held is IEnumerable others and not string && HaveSameItems(items, others, rules));
    }

    private static bool HaveSameItems(IEnumerable sent, IEnumerable held, Rules rules)
    {
        object?[] expected, found;
        try
        {
            expected = [.. sent];
            found = [.. held.Cast<object?>().Take(expected.Length + 1)];
        }
        catch (InvalidOperationException)
        {
            // One of them is a struct that stands for null, such as a default ImmutableArray.
            return false;
        }

        return expected.Length == found.Length && expected.Zip(found).All(pair => AreSame(pair.First, pair.Second, rules));
    }
}
