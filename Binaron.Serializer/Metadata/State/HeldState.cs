using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>A field of a private object whose collection a member forwards. Reading fills the collection, and restores nothing else of that object.</summary>
internal sealed class HeldState(Prototypes prototypes, FieldInfo holder, FieldInfo inner, Type owner, string observer)
{
    public Doubt Doubt => new(StateFaults.NameOf(holder), StateFaults.MayNotBeWritten(owner, holder, observer));

    /// <summary>Whether a field's object has nothing but the collections that are read into it.</summary>
    public static bool IsAllForwarded(ReadingPath path, FieldInfo holder) =>
        path.Written.Count(member => path.IsRead(member) && BackingFields.Forwarder(member.Model) == holder) is > 0 and var count
        && TypeFlow.Of(holder.FieldType) is var held && BackingFields.CountFields(holder.FieldType) == count
        && held.FieldsWhere(static field => !BackingFields.IsCollection(field.FieldType)).IsEmpty;

    /// <summary>The fields that an observer shows and no member does.</summary>
    public static List<HeldState> Find(ReadingPath path, FieldRoles roles, Prototypes prototypes, List<(Routine Routine, Summary Summary)> observers)
    {
        List<HeldState> found = [];
        foreach (int root in roles.Partial)
        {
            FieldInfo holder = path.Type[root];
            if (!path.Constructor.StoredIn(root).Uses.IsEmpty || Annotations.Of(holder.DeclaringType!).IsOptIn)
            {
                continue;
            }

            var held = TypeFlow.Of(holder.FieldType);
            Bits known = Bits.None;
            path.Written.ForEach(member => known |= path.Type.Summarize(member.Model.Getter) is { } getter ? ReadBy(held, getter) : Bits.None);

            // One that changes the object may only be filling a cache.
            foreach ((Routine routine, Summary summary) in observers.Where(observer => !observer.Summary.WritesOwn(root)))
            {
                foreach (int inner in Observers.ShownBy(path.Type, routine, summary).Has(root) ? ReadBy(held, summary) - known : Bits.None)
                {
                    known |= Bits.Of(inner);
                    found.Add(new(prototypes, holder, held[inner], path.Contract.Type, StateFaults.NameOf(routine)));
                }
            }
        }

        return found;
    }

    public string? Check(object value) =>
        Sameness.HoldsSame(Inside(value), Inside(prototypes.InitialLike(value))) ? null : StateFaults.NotWritten(owner, holder, observer);

    private static Bits ReadBy(TypeFlow held, Summary summary) =>
        held.Entries.Where(entry => summary.Reached.Contains(entry.Routine.Name) && entry.Summary.Writes.Count == 0)
            .Aggregate(held.FieldsWhere(field => summary.Reached.Contains(TypeFlow.KeyOf(field))), (all, entry) => all | (entry.Summary.Result.Uses & held.Fields));

    private object? Inside(object value) => holder.GetValue(value) is { } held ? inner.GetValue(held) : null;
}
