using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>A link to an owner of another type comes back if the owner sets it in code that reading runs.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class ParentLinks
{
    public static bool IsSetByOwner(FieldInfo link)
    {
        Type type = link.FieldType;
        if (!type.IsClass || link.IsInitOnly || type.Assembly != link.DeclaringType!.Assembly || BackingFields.IsCollection(type))
        {
            return false;
        }

        (TypeFlow owner, string key) = (TypeFlow.Of(type), TypeFlow.KeyOf(link));

        // A constructor without parameters meets the children that are read only through a handler.
        Summary? plain = owner.Summarize(type.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, Type.EmptyTypes));
        return (plain is not null && plain.Adopted.Contains(key) && plain.Writes.Exists(static write => write.Value.Data.Has(Roots.Code)))
            || owner.Entries.Exists(entry => entry.Summary.Adopted.Contains(key)
                && (entry.Routine.IsConstructor ? plain is null : entry.Routine is { IsSetter: true, Parameters: [_] } || Writers.MayBeCallback(entry.Routine)));
    }
}
