using System.Reflection;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Metadata.State;

/// <summary>What is said about state that would be lost. Nothing here holds a value, which may be private.</summary>
internal static class StateFaults
{
    public static string NotWritten(Type type, FieldInfo field, string observer) =>
        $"This {Faults.Name(type)} cannot be serialized: {Describe(field)} would be lost. No member carries it, but {observer} shows it. {WayOut(type, field)}";

    public static string MayNotBeWritten(Type type, FieldInfo field, string observer) =>
        $"No member of {Faults.Name(type)} carries {Describe(field)}, but {observer} shows it, so writing throws once it has been changed. {WayOut(type, field)}";

    public static string Unseen(Type type, FieldInfo field) =>
        $"This {Faults.Name(type)} cannot be serialized: {Describe(field)} may be lost. A Native AOT program has no IL to show what that is for, and the source "
        + $"generator has not seen the code of {Faults.Name(field.DeclaringType!)}. Add [assembly: BinaronSerializable] for it in its own assembly. {WayOut(type, field)}";

    public static string NotRestored(Type type, string member, (string Text, FieldInfo First) fields) =>
        $"The {Faults.Name(type)} that was read does not show the message's {member}, which depends on {fields.Text}. Reading does not restore that. {WayOut(type, fields.First)}";

    public static string MayNotBeRestored(Type type, string member, (string Text, FieldInfo First) fields) =>
        $"{Faults.Name(type)}.{member} depends on {fields.Text}, which reading does not restore, so reading throws unless it shows the same anyway. {WayOut(type, fields.First)}";

    public static string Overwritten(Type type, string member, FieldInfo field) =>
        $"The {Faults.Name(type)} that was read does not show the message's {member}, because other members set {Describe(field)} too. "
        + $"If the type is yours, mark all but one of them with [IgnoreDataMember]. {ForOthers(type)}";

    public static string NotIdentical(Type type, string member, Type compared) =>
        $"The {Faults.Name(type)} that was read does not show the message's {member}, which compares with a static {Faults.Name(compared)} by reference. {ForCopies(member, compared)}";

    public static string MayNotBeIdentical(Type type, string member, Type compared) =>
        $"{Faults.Name(type)}.{member} compares with a static {Faults.Name(compared)} by reference, so reading a copy of that one throws. {ForCopies(member, compared)}";

    public static (string Text, FieldInfo First) Describe(TypeFlow type, Bits roots)
    {
        List<FieldInfo> fields = [];
        foreach (int root in roots)
        {
            fields.Add(type[root]);
        }

        return (string.Join(" and ", fields.Select(Describe)), fields[0]);
    }

    public static string NameOf(Routine routine)
    {
        string name = routine.Name[(routine.Name.LastIndexOf('.') + 1)..];
        return name.StartsWith("get_", StringComparison.Ordinal) ? $"the property {name[4..]}" : $"{name}()";
    }

    public static string NameOf(FieldInfo field) => field.Name.StartsWith('<') ? BackingFields.PlainName(field.Name).ToString() : field.Name;

    private static bool IsCaptured(FieldInfo field) => field.Name.EndsWith(">P", StringComparison.Ordinal);

    private static string Describe(FieldInfo field) => field.Name switch
    {
        _ when IsCaptured(field) => $"its constructor's parameter {NameOf(field)}",
        ['<', ..] => $"its property {NameOf(field)}",
        _ => $"its field {field.Name}",
    };

    private static string WayOut(Type type, FieldInfo field) =>
        $"If the type is yours, {(IsCaptured(field) ? $"keep {NameOf(field)} in a field and mark that" : $"mark {NameOf(field)}")} with [JsonInclude] to carry it, "
        + $"or with [IgnoreDataMember] to leave it out. {ForOthers(type)}";

    private static string ForCopies(string member, Type compared) =>
        $"Compare by value, convert {Faults.Name(compared)} with a Surrogate that gives the static one, or leave {member} out with [IgnoreDataMember].";

    private static string ForOthers(Type type) => $"If it is not, convert it with a Surrogate, or let it travel as its fields with Surrogate.Fields(typeof({Faults.Name(type)})).";
}
