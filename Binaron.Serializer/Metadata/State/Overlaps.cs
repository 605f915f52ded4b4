using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Keeps members from undoing each other when their setters store in the same field.</summary>
internal static class Overlaps
{
    /// <summary>Completes the members of a contract.</summary>
    /// <param name="path">The contract, and what reading runs.</param>
    /// <param name="prototypes">Its new objects.</param>
    /// <param name="mayOmit">Whether a member can be left out of a message.</param>
    public static void AddTo(ReadingPath path, Prototypes prototypes, bool mayOmit)
    {
        List<MemberContract> set = path.Written.FindAll(member => path.SetterOf(member) is not null);
        foreach (MemberContract member in path.Written)
        {
            int root = path.Type.RootOf(member.Model.BackingField);
            List<MemberContract> later = set.FindAll(other => path.Written.IndexOf(other) > path.Written.IndexOf(member) || !path.ArgumentOf(member).IsEmpty);
            if (set.Contains(member) && root == Origin.NoRoot)
            {
                AddAlternative(path, member, mayOmit);
                AddPresence(path, prototypes, member, mayOmit);
            }

            if (path.IsRead(member) && member.Verify is null && path.Contract.OnDeserialized is null && (later.Exists(other => Undoes(path, other, root)) || AwaitsLater(path, member, root)))
            {
                // A setter that stamps the time, counts a version, clears a choice or clamps to a limit runs as written, and this member is then set again.
                member.Verify = (owner, value) =>
                {
                    SetAgain(member.Model, owner, value);
                    return null;
                };
            }
            else if (member.Verify is null && LockOf(path, member, root) is { } flag)
            {
                member.Verify = (owner, value) =>
                {
                    if (flag.GetValue(owner) is true)
                    {
                        flag.SetValue(owner, false);
                        SetAgain(member.Model, owner, value);
                        flag.SetValue(owner, true);
                    }

                    return null;
                };
            }
        }
    }

    /// <summary>The flag of another member, which may be read first, that decides whether a setter stores anything.</summary>
    private static FieldInfo? LockOf(ReadingPath path, MemberContract member, int root) =>
        path.SetterOf(member)?.WritesTo(root) is [{ Kind: WriteKind.Store, Value.Origins: [{ IsWhole: true }] } store]
            ? path.Written.Find(other => other != member && path.IsRead(other) && other.Model.BackingField is { } field && field.FieldType == typeof(bool)
                && store.Guard.Has(path.Type.RootOf(field)))?.Model.BackingField
            : null;

    /// <summary>Another name for the same field stores what is there already.</summary>
    private static bool Undoes(ReadingPath path, MemberContract other, int root) =>
        path.SetterOf(other)!.StoredIn(root) is { Origins.Length: > 0 } stored
        && !(path.Type.RootOf(other.Model.BackingField) == root && stored.All(origin => origin.IsWhole && origin.Root == path.Assigned));

    /// <summary>Whether what a setter stores depends on a member that is set after it.</summary>
    private static bool AwaitsLater(ReadingPath path, MemberContract member, int root)
    {
        Bits shown = root == Origin.NoRoot ? path.Shown(member.Model)?.Uses ?? Bits.None : Bits.Of(root);
        List<Write> stores = path.SetterOf(member)?.Writes.FindAll(write => write.Kind == WriteKind.Store && shown.Has(write.Root)) ?? [];
        return path.Written.Skip(path.Written.IndexOf(member) + 1).Any(other =>
            path.IsRead(other) && path.ArgumentOf(other).IsEmpty && path.Type.RootOf(other.Model.BackingField) is not Origin.NoRoot and var limit
            && stores.Exists(write => write.Root != limit && write.Value.Uses.Has(limit)));
    }

    /// <summary>The field that takes a setter's value as it is.</summary>
    private static FieldInfo? TargetOf(ReadingPath path, MemberContract member) =>
        path.SetterOf(member)?.Writes.Find(write => write.Kind == WriteKind.Store && path.Type.Fields.Has(write.Root)
            && write.Value.Any(origin => origin.IsWhole && origin.Root == path.Assigned) && path.Shown(member.Model)?.Uses.Has(write.Root) == true) is { } store
            ? path.Type[store.Root]
            : null;

    /// <summary>Of the members of a one-of, only that which shows what the field holds is written.</summary>
    private static void AddAlternative(ReadingPath path, MemberContract member, bool mayOmit)
    {
        FieldInfo? field = TargetOf(path, member);
        List<MemberContract> carriers = field is null ? [] : path.Written.FindAll(other => path.IsRead(other) && (TargetOf(path, other) ?? other.Model.BackingField) == field);
        if (field is null || carriers.Count < 2)
        {
            return;
        }

        MemberModel model = member.Model;
        if (mayOmit && !member.IsRequired)
        {
            member.WriteOnlyIf(owner => IsHeld(member, owner) || (field.GetValue(owner) is not null && !carriers.Exists(other => IsHeld(other, owner))));
        }

        member.Verify = (owner, value) =>
        {
            // A message that has them all, as 5.0 wrote it, ends with the defaults of those that are not set.
            if (!Verification.Shows(model, owner, value) && field.GetValue(owner) is var held && (held is null or "" || (held is ValueType && Sameness.IsDefault(held))))
            {
                model.SetValue(owner, value);
            }

            return Verification.Shows(model, owner, value) ? null : StateFaults.Overwritten(path.Contract.Type, model.Name, field);
        };

        bool IsHeld(MemberContract carrier, object owner) => Equals(carrier.Model.GetValue(owner), field.GetValue(owner));
    }

    /// <summary>Setting a member to its stand-in would make it present, so it is left out while its <c>Has</c> member says that it is not.</summary>
    private static void AddPresence(ReadingPath path, Prototypes prototypes, MemberContract member, bool mayOmit)
    {
        MemberModel model = member.Model;
        if (mayOmit && !member.IsRequired && path.Written.Find(other => other.Model.Name == "Has" + model.Name && other.Model.Type == typeof(bool) && !other.Model.CanSet) is { } has)
        {
            member.WriteOnlyIf(owner => has.Model.GetValue(owner) is true || !Verification.Shows(model, prototypes.Initial, model.GetValue(owner)));
        }
    }

    private static void SetAgain(MemberModel member, object owner, object? value)
    {
        bool canTake = member.Setter is not null || value is null || member.BackingField?.FieldType.IsInstanceOfType(value) == true;
        if (canTake && !Verification.Shows(member, owner, value))
        {
            member.SetValue(owner, value);
        }
    }
}
