using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// Recognises accessors and constructors that do nothing but move values to or from fields, so that nobody can tell whether they ran.
/// A value is followed by its name: the number of an argument, of which the instance is 0, or the name of the field that it came from.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class PlainCode
{
    private const string This = "0";
    private const string Default = "";

    /// <summary>The field that a member is, or that its getter only returns.</summary>
    public static FieldInfo? FieldOf(MemberModel member)
    {
        if (member.Field is not null || member.Getter is not { } getter)
        {
            return member.Field;
        }

        Dictionary<string, string> stores = [];
        string? result = IsGenerated(getter) ? null : Follow(RoutineOf(getter), [This], stores, mayCall: false);
        FieldInfo? field = result is null ? null : Array.Find(getter.DeclaringType!.GetFields(BindingFlags.Instance | BindingFlags.NonPublic), field => NameOf(field) == result);
        field ??= IsGenerated(getter) ? member.BackingField : null;
        return stores.Count == 0 && field?.FieldType == member.Type ? field : null;
    }

    /// <summary>Whether setting a member only stores the value in its <see cref="FieldOf"/>.</summary>
    public static bool StoresOnly(MemberModel member) =>
        FieldOf(member) is { } field && (member.Setter is not { } setter || IsGenerated(setter) || Stores(setter, [field]));

    /// <summary>Whether a method does nothing but store each of its arguments in the field at the same place.</summary>
    public static bool Stores(MethodBase method, FieldInfo[] fields)
    {
        string[] arguments = [.. Enumerable.Range(0, fields.Length + 1).Select(static number => $"{number}")];
        Dictionary<string, string> stores = [];
        return Follow(RoutineOf(method), arguments, stores, mayCall: true) is not null
            && stores.Count == fields.Length && fields.Index().All(field => stores.GetValueOrDefault(NameOf(field.Item)) == arguments[field.Index + 1]);
    }

    private static bool IsGenerated(MethodInfo accessor) => accessor.IsDefined(typeof(CompilerGeneratedAttribute), inherit: false);

    private static Routine? RoutineOf(MethodBase method) => TypeFlow.Of(method.DeclaringType!).RoutineOf(method);

    private static string NameOf(FieldInfo field) => $"{Routine.NameOf(field.DeclaringType!)}.{field.Name}";

    /// <summary>Records what a routine stores in the instance's fields, and gives its result. Null if it does anything else, or cannot be seen.</summary>
    private static string? Follow(Routine? routine, string[] arguments, Dictionary<string, string> stores, bool mayCall)
    {
        if (routine?.Body is not { } steps || routine.Arity != arguments.Length)
        {
            return null;
        }

        var values = arguments.Index().ToDictionary();
        for (int at = 0; at < steps.Length; at++)
        {
            Step step = steps[at];
            string?[] operands = Array.ConvertAll(step.Arguments, values.GetValueOrDefault);
            switch (step.Op, operands)
            {
                case (Op.Move, [{ } moved]):
                    values[step.Target] = moved;
                    break;
                case (Op.Constant, _) when step.Text is null:
                    values[step.Target] = Default;
                    break;
                case (Op.Load, [This]) when stores.Count == 0:
                    values[step.Target] = step.Text!;
                    break;
                case (Op.Store, [This, { } stored]):
                    stores[step.Text!] = stored;
                    break;
                case (Op.Assign, [This, Default]) when stores.Count == 0:
                case (Op.Call or Op.Dispatch, [This, { } set]) when mayCall && Follow(step.Callee, [This, set], stores, mayCall: false) is not null:
                case (Op.Jump, _) when step.Labels[0] == at + 1:
                    break;
                case (Op.Return, _):
                    return operands is [var result] ? result : Default;
                default:
                    return null;
            }
        }

        return Default;
    }
}
