using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>What shows a field besides the members: equality, text, an interface, and a method's result or its refusal.</summary>
internal static class Observers
{
    /// <summary>The public routines, in the order in which an error would best name them.</summary>
    public static List<(Routine, Summary)> Of(ReadingPath path, FieldRoles roles, List<MemberModel> ignored)
    {
        TypeFlow type = path.Type;
        List<MemberModel> members = [.. path.Written.Select(static member => member.Model), .. ignored];
        List<(Routine, Summary)> found =
        [
            .. type.Entries
                .Where(entry => entry.Routine is { IsConstructor: false } routine && routine.Is(Traits.Public) && type.IsLevel(routine.Owner)
                    && !members.Exists(member => ReadingPath.IsAccessor(routine, member, "get_")))
                .OrderBy(static entry => entry.Routine.Name is not (nameof(Equals) or nameof(ToString))),
        ];
        foreach (Routine extension in roles.Lost.Overlaps(InternalFields(type)) ? type.FindExtensions() : [])
        {
            found.AddRange(type.Summarize(extension, TypeFlow.NoSelf) is { } summary ? [(extension, summary)] : []);
        }

        return found;
    }

    public static void AddTo(ReadingPath path, FieldRoles roles, LossCheck losses, List<(Routine Routine, Summary Summary)> observers)
    {
        Bits subscribers = path.Type.FieldsWhere(Services.HoldsSubscribers);
        observers.ForEach(observer => losses.Add(roles.Behind(ShownBy(path.Type, observer.Routine, observer.Summary)) - subscribers, StateFaults.NameOf(observer.Routine)));
        if (path.Contract.Type.IsValueType && !observers.Exists(static observer => observer.Routine is { Name: nameof(Equals), Parameters: ["Object"] }))
        {
            losses.Add(roles.Lost, "Equals()");
        }

        // That an object is disposed, busy, or frozen against its setters is no part of its value. A copy starts open.
        Bits closing = subscribers;
        foreach ((Routine routine, Summary summary) in observers)
        {
            closing |= routine.IsSetter ? summary.Checks : Bits.None;
            summary.Writes.ForEach(write => closing |= StateFaults.NameOf(routine) is "Dispose()" or "DisposeAsync()" || IsRaisedAndLowered(write) ? Bits.Of(write.Root) : Bits.None);
        }

        observers.ForEach(observer => losses.Add(roles.Behind(observer.Summary.Checks) - closing - Latches(observer.Summary), $"whether {StateFaults.NameOf(observer.Routine)} throws"));
    }

    /// <summary>A result can also be left in an argument, such as a writer or an out parameter.</summary>
    public static Bits ShownBy(TypeFlow type, Routine routine, Summary summary)
    {
        Bits uses = summary.Result.Uses;
        summary.Writes.ForEach(write => uses |= write.Root >= type.FirstArgument && !routine.IsSetter ? write.Value.Data : Bits.None);
        return uses;
    }

    /// <summary>The flags that a routine raises to spare itself some work or its checks the next time.</summary>
    public static Bits Latches(Summary summary) =>
        summary.Writes.Where(static write => write.Guard.Has(write.Root) && write.Value.Origins is [{ Kind: Kind.Constant, Text: "1" }])
            .Aggregate(Bits.None, static (all, write) => all | Bits.Of(write.Root));

    private static bool IsRaisedAndLowered(Write write) =>
        write.Value.Origins.Length == 2 && write.Value.Any(static origin => origin.IsDefault) && write.Value.Any(static origin => origin is { Kind: Kind.Constant, Text: "1" });

    private static Bits InternalFields(TypeFlow type) => type.FieldsWhere(field => field.IsAssembly || field.IsFamilyOrAssembly || type.Entries.Exists(entry => IsInternalGetter(entry.Routine, field)));

    private static bool IsInternalGetter(Routine routine, FieldInfo field) => !routine.Is(Traits.Public) && routine.Name == "get_" + StateFaults.NameOf(field);
}
