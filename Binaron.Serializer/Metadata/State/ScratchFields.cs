using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Whatever looks at a scratch field has emptied or overwritten it first, so it carries nothing from one call to the next.</summary>
internal static class ScratchFields
{
    /// <summary>The fields whose values pass through it. Null if it is no scratch field.</summary>
    public static Bits? SourcesOf(ReadingPath path, int root)
    {
        TypeFlow type = path.Type;
        FieldInfo field = type[root];

        // A struct's own equality looks at every field.
        bool isOutOfReach = (field.IsPrivate || field.IsFamily) && !path.Contract.Type.IsValueType;
        if (!isOutOfReach || path.Written.Exists(member => member.Model.Field == field || (type.Summarize(member.Model.Getter) is { } getter && Sees(getter))))
        {
            return null;
        }

        Bits? sources = null;
        foreach ((Routine routine, Summary summary) in type.Entries)
        {
            if (Sees(summary) || summary.Writes.Exists(write => SharesObject(routine, write)))
            {
                return null;
            }

            foreach (Write write in routine.IsConstructor ? [] : summary.WritesTo(root))
            {
                sources = (sources ?? Bits.None) | (write.Value.Uses & type.Fields);
            }
        }

        return sources;

        bool Sees(Summary summary) => summary.Exposed.Has(root) || summary.Escaped.Has(root);

        bool SharesObject(Routine routine, Write write) =>
            !field.FieldType.IsValueType && field.FieldType != typeof(string) && write.Root != root && type.Fields.Has(write.Root)
            && (routine.IsConstructor ? write.Value.Data.Has(root) : write.Value.Any(origin => origin.Root == root));
    }
}
