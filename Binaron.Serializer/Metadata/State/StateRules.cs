using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Makes a contract keep the promise that a value reads back showing the same, or a call throws.</summary>
internal static class StateRules
{
    /// <summary>Completes a contract whose members, constructor and callbacks are chosen.</summary>
    /// <param name="contract">The contract.</param>
    /// <param name="ignored">The members that attributes leave out.</param>
    /// <param name="isVersion4">Whether it is for version 4, whose readers expect every member.</param>
    public static void Apply(ObjectContract contract, List<MemberModel> ignored, bool isVersion4)
    {
        Type type = contract.Type;
        if (contract.Fault is not null || type.IsAbstract)
        {
            return;
        }

        Initials.AddTo(contract);
        if (Proxies.EntityOf(type) is var entity && entity != type)
        {
            contract.LossCheck = ContractBuilder.Build(entity, null, isVersion4 ? RuleSet.Binaron4 : RuleSet.Binaron).LossCheck;
        }
        else if (!IsPlain(contract, ignored) || contract.Members.Exists(Screening.MayThrowOrCompare))
        {
            Analyse(contract, ignored, isVersion4);
        }
    }

    public static bool HasOwnSetter(MemberModel member) =>
        member.Setter is { } setter && (!setter.IsDefined(typeof(CompilerGeneratedAttribute), false) || BackingFields.Automatic(member) is null);

    /// <summary>Whether each field is one member, which no code but the compiler's sets.</summary>
    private static bool IsPlain(ObjectContract contract, List<MemberModel> ignored)
    {
        // The framework's pairs and tuples only keep their arguments, and the fields of a class that was made at run time are its machinery.
        Type type = contract.Type;
        if (type.Assembly.IsDynamic || (type.Assembly == typeof(object).Assembly && (type.Name == "KeyValuePair`2" || typeof(ITuple).IsAssignableFrom(type))))
        {
            return true;
        }

        int fields = 0;
        foreach (MemberContract member in contract.Members)
        {
            if (HasOwnSetter(member.Model))
            {
                return false;
            }

            fields += member.Omission != Omission.Always && IsField(member.Model) ? 1 : 0;
        }

        foreach (MemberModel member in ignored)
        {
            fields += IsField(member) ? 1 : 0;
        }

        return fields + (contract.ExtensionData is { } bag && IsField(bag.Model) ? 1 : 0) == BackingFields.CountFields(type);

        static bool IsField(MemberModel member) => (member.Field ?? BackingFields.Automatic(member)) is not null;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Analyse(ObjectContract contract, List<MemberModel> ignored, bool isVersion4)
    {
        var path = new ReadingPath(contract, TypeFlow.Of(contract.Type));
        var prototypes = new Prototypes(contract);
        path.Written.ForEach(member => WithdrawUnsafe(path, member));

        var roles = new FieldRoles(path, ignored);
        var losses = new LossCheck(path, roles, prototypes);
        foreach (MemberContract member in path.Written)
        {
            AddVerification(path, roles, losses, member, GuardedGetters.Needed(path, roles, prototypes, member.Model));
            Identities.AddTo(path, roles, member);
            if (!isVersion4)
            {
                GuardedGetters.AddTo(path, roles, prototypes, member);
                StandIns.OmitWhereShown(path, prototypes, member);
            }
        }

        Overlaps.AddTo(path, prototypes, mayOmit: !isVersion4);
        path.Written.ForEach(member => StandIns.AddTo(path, member));
        List<(Routine, Summary)> observers = (roles.Lost | roles.Partial).IsEmpty ? [] : Observers.Of(path, roles, ignored);
        Observers.AddTo(path, roles, losses, observers);
        contract.LossCheck = losses.Complete(HeldState.Find(path, roles, prototypes, observers));
    }

    /// <summary>A member is not read into an object that others may hold, nor on trial into a field that another member restores for certain.</summary>
    private static void WithdrawUnsafe(ReadingPath path, MemberContract member)
    {
        if (member.Restoration != Restoration.Restore || BackingFields.Automatic(member.Model) is not null || BackingFields.SourceOf(member.Model) is not { } source)
        {
            return;
        }

        bool isUnsafe = source.Holder is { } holder
            ? !Initials.IsMadeFor(path.Contract, member, holder) || IsRestoredForCertain(holder) || IsComputedLater(holder)
            : source.IsTentative && IsRestoredForCertain(source.Field);
        member.Restoration = isUnsafe ? Restoration.None : member.Restoration;

        // Looking into a Lazy would compute it before the other members are read.
        bool IsComputedLater(FieldInfo field) =>
            path.Constructor.StoredIn(path.Type.RootOf(field)).Uses is var uses && uses.Has(Roots.Code) && uses.Overlaps(path.Type.Fields | path.Bound);

        bool IsRestoredForCertain(FieldInfo? field) =>
            path.Written.Exists(other => other != member && path.IsRead(other) && other.Model.BackingField == field && other.Model.Source is not { IsTentative: true });
    }

    private static void AddVerification(ReadingPath path, FieldRoles roles, LossCheck losses, MemberContract member, Bits needed)
    {
        MemberModel model = member.Model;
        if (member.IsSkippedOnReading)
        {
            return;
        }

        bool isRead = path.IsRead(member);
        Bits uses = path.Shown(model) is { } shown ? roles.Behind(shown.Uses) : roles.Unseen;
        Bits own = Bits.None;
        path.Fed(member).Writes.ForEach(write => own |= Bits.Of(write.Root));
        bool isRestoredWhole = isRead && roles.Restored.Has(path.Type.RootOf(model.BackingField));
        Bits doubtful = isRestoredWhole ? Bits.None : (uses & (isRead ? roles.Lost : roles.Lost | roles.Unseen)) - own;
        if (uses.Has(Roots.Ambient) && !doubtful.Overlaps(path.Type.FieldsWhere(field => path.Constructor.StoredIn(path.Type.RootOf(field)).Data.Has(Roots.Ambient))))
        {
            // What it shows changes by itself, so the reader would refuse even an object that has lost nothing. The writer can tell.
            losses.Add(doubtful, model.Name);
            return;
        }

        bool isCertain = model.CanSet || !path.ArgumentOf(member).IsEmpty;
        if (isRestoredWhole && !isCertain && model.Source is { IsTentative: true, Field: var field })
        {
            doubtful = Bits.Of(path.Type.RootOf(field));
        }
        else if (!isCertain && !isRestoredWhole)
        {
            doubtful |= uses & roles.Partial;
        }

        doubtful |= needed;
        if (doubtful.IsEmpty)
        {
            return;
        }

        var verification = new Verification(path.Contract.Type, member, StateFaults.Describe(path.Type, doubtful));
        member.Verify = verification.Check;
        if (!isRead)
        {
            member.Restoration = Restoration.Verify;
            losses.AddWitness(model);
        }

        if (!isRead || doubtful.Overlaps(roles.Lost))
        {
            path.Contract.Doubts.Add(new Doubt(model.Name, verification.Doubt) { IsDispelled = () => !isRead && losses.AlwaysComeBack(doubtful) });
        }
    }
}
