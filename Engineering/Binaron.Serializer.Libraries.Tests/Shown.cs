using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text.Json;

namespace Binaron.Serializer.Libraries.Tests;

/// <summary>What a caller can see of a value, as text: its type, its <c>ToString</c>, its items and its public members.</summary>
internal static class Shown
{
    private const int Deepest = 5;

    public static string Of(object? value) => Of(value, 0);

    /// <summary>A type's own equality counts, but not the compiler's, which compares collections by reference.</summary>
    public static bool AreEqual(object? value, object? copy) =>
        value?.GetType().GetMethod(nameof(Equals), [typeof(object)]) is not { } equals
        || equals.DeclaringType!.Assembly == typeof(object).Assembly
        || equals.IsDefined(typeof(System.Runtime.CompilerServices.CompilerGeneratedAttribute))
        || value.Equals(copy);

    private static string Of(object? value, int depth)
    {
        if (value is null or string or JsonElement or MemberInfo or Uri || value.GetType().IsPrimitive || value is Enum
            || (value is IFormattable && value.GetType().Assembly == typeof(object).Assembly))
        {
            return Convert.ToString(value ?? "null", CultureInfo.InvariantCulture)!;
        }

        if (depth == Deepest)
        {
            return "...";
        }

        Type type = value.GetType();
        string items = value is IEnumerable all ? Try(() => string.Join(", ", all.Cast<object?>().Select(item => Of(item, depth + 1)))) : "";
        if (value is IEnumerable && (type.IsArray || type.Name.StartsWith('<') || type.Namespace!.StartsWith("System", StringComparison.Ordinal)))
        {
            return $"[{items}]";
        }

        IEnumerable<string> properties = type.GetProperties(BindingFlags.Instance | BindingFlags.Public)
            .Where(property => property is { CanRead: true, PropertyType.IsByRefLike: false, Name: not "Capacity" } && property.GetIndexParameters().Length == 0)
            .Select(property => $"{property.Name}={Try(() => Of(property.GetValue(value), depth + 1))}");
        IEnumerable<string> fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public).Select(field => $"{field.Name}={Of(field.GetValue(value), depth + 1)}");
        return $"{type.Name} '{(depth == 0 ? Try(value.ToString) : "")}' [{items}] {{{string.Join(", ", properties.Concat(fields))}}}";
    }

    private static string Try(Func<string?> show)
    {
        try
        {
            return show() ?? "null";
        }
        catch (Exception error)
        {
            return error.GetBaseException().GetType().Name;
        }
    }
}
