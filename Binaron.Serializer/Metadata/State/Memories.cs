namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// A field that remembers what a member was, such as its first, its last or its highest value. The constructor or a setter fills it,
/// but reading runs these only with what the member is now. It counts as lost, so each value is checked for whether it would come back.
/// </summary>
internal static class Memories
{
    public static bool AreIn(ReadingPath path, int root, Bits restored)
    {
        List<MemberContract> setters = path.Written.FindAll(member => path.SetterOf(member)?.WritesOwn(root) == true);
        bool remembers = setters switch
        {
            [] => IsOriginal(path, root, restored),
            [var only] => Accumulates(path, only, root),
            _ => false,
        };
        return remembers && path.CanReplay(setters);
    }

    /// <summary>Whether the constructor takes it from an argument whose member can then change without it.</summary>
    private static bool IsOriginal(ReadingPath path, int root, Bits restored)
    {
        TypeFlow type = path.Type;
        Value stored = path.Constructor.StoredIn(root);
        bool isComparable = IsScalar(type[root].FieldType) || stored.All(static origin => origin.IsWhole || origin.Kind is Kind.Copy or Kind.SetCopy);
        if (!isComparable || stored.Data.Has(Roots.Code))
        {
            return false;
        }

        // A field that holds the member's very collection follows its items.
        bool followsItems = stored.Any(static origin => origin.IsWhole);
        List<(Routine Routine, Summary Summary)> methods = type.Entries.FindAll(static entry => !entry.Routine.IsConstructor);
        bool isKeptUp = followsItems || methods.Exists(entry => entry.Summary.WritesOwn(root));
        return path.Written.Exists(member =>
            path.ArgumentOf(member) is { IsEmpty: false } argument && type.RootOf(member.Model.BackingField) is not Origin.NoRoot and var own
            && restored.Has(own) && stored.Data.Overlaps(argument | Bits.Of(own)) && MayChange(member.Model, own));

        bool MayChange(MemberModel member, int own) =>
            type[own] is { IsPublic: true, IsInitOnly: false }
            || (!isKeptUp && member.Type.Name is "List`1" or "IList`1" or "ICollection`1" or "HashSet`1" or "Dictionary`2")
            || methods.Exists(entry => !(member.IsInitOnly && ReadingPath.IsAccessor(entry.Routine, member, "set_")) && !entry.Summary.WritesOwn(root)
                && entry.Summary.WritesTo(own).Exists(write => write.Kind == WriteKind.Store || (!write.Is(WriteKind.Peer) && !followsItems)));
    }

    /// <summary>Whether a setter adds its value to what is there, or keeps the value that it replaces.</summary>
    private static bool Accumulates(ReadingPath path, MemberContract member, int root)
    {
        Summary setter = path.SetterOf(member)!;
        Type held = path.Type[root].FieldType;
        int own = path.Type.RootOf(member.Model.BackingField);
        if (own == Origin.NoRoot || held == typeof(bool) || BackingFields.IsCollection(member.Model.Type))
        {
            return false;
        }

        if (held.Name is "List`1" or "Stack`1" or "Queue`1" or "LinkedList`1")
        {
            return !setter.Renewed.Has(root) && setter.WritesTo(root).TrueForAll(write => write.Kind == WriteKind.Change && write.Value.Data.Overlaps(Bits.Of(own) | Bits.Of(path.Assigned)));
        }

        Value stored = setter.StoredIn(root);
        bool keepsOld = setter.Exposed.Has(own) && stored.Data.Has(own) && (stored.Data.Has(path.Assigned) || stored.Any(origin => origin.IsWhole && origin.Root == own));
        return (IsScalar(held) || held == member.Model.Type) && (keepsOld || (stored.Data.Has(path.Assigned) && stored.Uses.Has(root)));
    }

    private static bool IsScalar(Type type) => type.IsValueType || type == typeof(string);
}
