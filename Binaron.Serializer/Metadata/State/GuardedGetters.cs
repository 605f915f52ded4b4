using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Getters that throw in some states, as a result's <c>Value</c> does after a failure.</summary>
internal static class GuardedGetters
{
    /// <summary>The lost fields without which a member's getter throws. A check that a new object passes, such as of whether it is disposed, needs none.</summary>
    public static Bits Needed(ReadingPath path, FieldRoles roles, Prototypes prototypes, MemberModel member) =>
        (roles.Behind(ChecksOf(path, member)) & roles.Lost) is { IsEmpty: false } lost && Throws(member, prototypes.Initial) ? lost : Bits.None;

    /// <summary>Lets a member be left out while its getter throws and its field holds nothing, since the reader's object then does the same.</summary>
    public static void AddTo(ReadingPath path, FieldRoles roles, Prototypes prototypes, MemberContract member)
    {
        MemberModel model = member.Model;
        Bits checks = ChecksOf(path, model);
        if (!checks.IsEmpty && !path.IsRead(member) && member.Verify is null && roles.Restored.Covers(checks))
        {
            // It is computed, and all that makes it throw comes back.
            member.HoldsNothing = static _ => true;
            return;
        }

        if (checks.IsEmpty || member.IsRequired || FieldOf(path, model) is not { } field)
        {
            return;
        }

        Bits argument = path.ArgumentOf(member);
        Value stored = path.Constructor.StoredIn(path.Type.RootOf(field));
        bool startsEmpty = stored.All(origin => origin.IsDefault || (origin.IsWhole && argument.Has(origin.Root)))
            || (!stored.Uses.Overlaps(path.Bound - argument) && HoldsNothing(prototypes.Initial));
        if (startsEmpty && (!roles.Behind(checks).Overlaps(roles.Lost) || Throws(model, prototypes.Initial)))
        {
            member.HoldsNothing = HoldsNothing;
        }

        bool HoldsNothing(object owner) => field.GetValue(owner) is not { } held || (IsPlainStruct(field) && Sameness.IsDefault(held));
    }

    /// <summary>Whether an exception can be a getter's own answer to its object's state, and not a failure of something else.</summary>
    public static bool MayBeGuard(Exception error) =>
        error is not (ObjectDisposedException or OutOfMemoryException or OperationCanceledException or IOException or TimeoutException or TypeInitializationException or BinaronException);

    /// <summary>The field that it gives, which may be another member's.</summary>
    private static FieldInfo? FieldOf(ReadingPath path, MemberModel member) =>
        member.BackingField ?? (path.Shown(member)?.Origins is [{ IsWhole: true, Root: var root }] && path.Type.Fields.Has(root) ? path.Type[root] : null);

    private static bool IsPlainStruct(FieldInfo field) => field.FieldType.IsValueType && Nullable.GetUnderlyingType(field.FieldType) is null;

    private static Bits ChecksOf(ReadingPath path, MemberModel member) =>
        member.Field is null && BackingFields.Automatic(member) is null && path.Type.Summarize(member.Getter) is { } getter ? getter.Checks & path.Type.Fields : Bits.None;

    private static bool Throws(MemberModel member, object owner)
    {
        try
        {
            member.GetValue(owner);
            return false;
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return true;
        }
    }
}
