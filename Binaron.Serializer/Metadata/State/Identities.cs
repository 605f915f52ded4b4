using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// Getters that compare with a static object by reference, as <c>IsPaid => Status == Status.Paid</c> does. Reading makes a copy, so where
/// the message shows that the field held the static object, it gets that again.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class Identities
{
    public static void AddTo(ReadingPath path, FieldRoles roles, MemberContract member)
    {
        (TypeFlow type, MemberModel model, Type owner) = (path.Type, member.Model, path.Contract.Type);
        if (member.Restoration != Restoration.None || path.IsRead(member) || member.IsSkippedOnReading || ScalarKinds.Of(model.Type) == ScalarKind.None
            || type.Summarize(model.Getter) is not { Compared.IsEmpty: false } getter
            || getter.Result.Uses.Has(Roots.Ambient) || !roles.Restored.Covers(getter.Result.Uses & type.Fields))
        {
            return;
        }

        List<(FieldInfo Field, FieldInfo[] Statics)> compared = [];
        foreach (int root in getter.Compared & getter.Result.Uses & type.Fields)
        {
            Type held = type[root].FieldType;
            compared.Add((type[root], Array.FindAll([.. StaticsOf(held), .. StaticsOf(owner)], known => held.IsAssignableFrom(known.FieldType))));
        }

        Type? doubtful = getter.Compared.Has(type.FirstArgument) ? owner : compared.Find(static one => one.Statics.Length == 0 || one.Field.FieldType == typeof(object)).Field?.FieldType;
        if (doubtful is not null)
        {
            path.Contract.Doubts.Add(new Doubt(model.Name, StateFaults.MayNotBeIdentical(owner, model.Name, doubtful)));
        }
        else if (compared.Count == 0)
        {
            return;
        }

        member.Restoration = Restoration.Verify;
        member.Verify = (read, value) =>
        {
            if (Verification.Shows(model, read, value))
            {
                return null;
            }

            compared.ForEach(one => Exchange(read, one.Field, one.Statics));
            return Verification.Shows(model, read, value) ? null : StateFaults.NotIdentical(owner, model.Name, doubtful ?? compared[0].Field.FieldType);
        };
    }

    private static FieldInfo[] StaticsOf(Type? level) =>
        level is null ? [] : [.. level.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly), .. StaticsOf(level.BaseType)];

    private static void Exchange(object owner, FieldInfo field, FieldInfo[] statics)
    {
        object? copy = field.GetValue(owner);
        if (statics.Select(static known => known.GetValue(null)).Where(known => Sameness.HoldsSame(known, copy)).Distinct(ReferenceEqualityComparer.Instance).ToArray() is [{ } original])
        {
            field.SetValue(owner, original);
        }
    }
}
