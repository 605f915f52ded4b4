using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// A getter such as <c>_timeout ?? Default</c> writes its stand-in, and reading then stores that. Where a flag in the message,
/// such as <c>IsCustom => _timeout is not null</c>, says that the field held nothing, it is emptied again.
/// </summary>
internal static class StandIns
{
    public static void AddTo(ReadingPath path, MemberContract flag)
    {
        if (flag.Model.Type != typeof(bool) || flag.Verify is not null || path.IsRead(flag) || flag.IsSkippedOnReading || path.Shown(flag.Model) is not { } shown)
        {
            return;
        }

        List<(MemberModel Member, FieldInfo Field)> behind = [];
        foreach (int root in shown.Uses & path.Type.Fields)
        {
            if (path.Written.Find(member => StandsIn(path, member, root)) is { } member)
            {
                behind.Add((member.Model, path.Type[root]));
            }
        }

        if (behind.Count > 0)
        {
            flag.Restoration = Restoration.Verify;
            flag.Verify = (owner, value) =>
            {
                behind.ForEach(pair => EmptyIfUnseen(owner, pair.Member, pair.Field, () => Verification.Shows(flag.Model, owner, value)));
                return null;
            };
        }
    }

    /// <summary>Where a public method looks at the field itself, no flag travels. The member is then left out while its field is empty.</summary>
    public static void OmitWhereShown(ReadingPath path, Prototypes prototypes, MemberContract member)
    {
        foreach (int root in member.IsRequired || path.Shown(member.Model) is not { } shown ? Bits.None : shown.Data & path.Type.Fields)
        {
            FieldInfo field = path.Type[root];
            if (StandsIn(path, member, root) && IsShownByMethod(path, root))
            {
                member.WriteOnlyIf(owner => field.GetValue(owner) is not null || member.Model.GetValue(owner) is null || field.GetValue(prototypes.Initial) is not null);
            }
        }
    }

    private static bool IsShownByMethod(ReadingPath path, int root) => path.Type.Entries.Exists(entry =>
        entry.Routine is { IsConstructor: false, Body: { } body } routine && routine.Is(Traits.Public) && !routine.Name.StartsWith("get_", StringComparison.Ordinal)
        && entry.Summary.Result.Uses.Has(root) && Array.Exists(body, step => step.Op is Op.Load or Op.Address && step.Text == TypeFlow.KeyOf(path.Type[root])));

    private static bool StandsIn(ReadingPath path, MemberContract member, int root) =>
        path.Type[root].FieldType is var held && (!held.IsValueType || Nullable.GetUnderlyingType(held) is not null)
        && member.Model.BackingField is null && path.SetterOf(member)?.StoredIn(root).Data.Has(path.Assigned) == true
        && path.Shown(member.Model) is { } shown && shown.Data.Has(root);

    /// <summary>The field stays empty only if that puts the flag right and leaves the member as it was read.</summary>
    private static void EmptyIfUnseen(object owner, MemberModel member, FieldInfo field, Func<bool> isRight)
    {
        if (!isRight())
        {
            (object? held, object? shown) = (field.GetValue(owner), member.GetValue(owner));
            field.SetValue(owner, null);
            if (!isRight() || !Verification.Shows(member, owner, shown))
            {
                field.SetValue(owner, held);
            }
        }
    }
}
