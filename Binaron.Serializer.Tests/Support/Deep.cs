using System.Collections;
using System.Collections.Immutable;
using System.Globalization;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Binaron.Serializer.Tests.Support;

/// <summary>
/// Compares object graphs, more strictly than <c>Equals</c>: types, the kind of a date, the scale of a decimal and the sign
/// of a zero all count. A model is compared by its fields, private ones too. A framework collection is compared by its
/// items only, in order unless it is a set or a dictionary. Cycles are fine.
/// </summary>
public sealed class Deep
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Dictionary<object, object> _paired = new(ReferenceEqualityComparer.Instance);

    private Deep()
    {
    }

    /// <summary>Throws if the two differ, and says where.</summary>
    public static void Equal<T>(T expected, T actual)
    {
        if (Difference(expected, actual) is { } difference)
        {
            throw new CheckException(difference);
        }
    }

    /// <summary>The first difference, with its path, or null.</summary>
    public static string? Difference(object? expected, object? actual) => new Deep().Compare(expected, actual) is { } difference ? "$" + difference : null;

    private static bool IsFramework(Type type) =>
        type.Namespace is { } name && (name.StartsWith("System", StringComparison.Ordinal) || name.StartsWith("Microsoft", StringComparison.Ordinal));

    private static bool IsCollection(object value) => value is IEnumerable and not (string or JsonNode);

    private static string Show(object? value) => value switch
    {
        null => "null",
        DateTime or DateTimeOffset or TimeOnly => $"{value.GetType().Name} {((IFormattable)value).ToString("O", CultureInfo.InvariantCulture)}",
        _ => string.Create(CultureInfo.InvariantCulture, $"{value.GetType().Name} {(IsCollection(value) ? "" : value)}"),
    };

    private static string Differs(object? expected, object? actual) => $": expected {Show(expected)} but found {Show(actual)}";

    private static bool? AreSameScalars(object expected, object actual) => (expected, actual) switch
    {
        (double a, double b) => a.Equals(b) && (double.IsNaN(a) || double.IsNegative(a) == double.IsNegative(b)),
        (float a, float b) => AreSameScalars((double)a, (double)b),
        (Half a, Half b) => AreSameScalars((double)a, (double)b),
        (decimal a, decimal b) => a == b && a.Scale == b.Scale,
        (DateTime a, DateTime b) => a == b && a.Kind == b.Kind,
        (DateTimeOffset a, DateTimeOffset b) => a.EqualsExact(b),
        (Uri a, Uri b) => a.OriginalString == b.OriginalString && a.IsAbsoluteUri == b.IsAbsoluteUri,
        (JsonElement a, JsonElement b) => a.ValueKind == b.ValueKind && (a.ValueKind == JsonValueKind.Undefined || JsonElement.DeepEquals(a, b)),
        (JsonDocument a, JsonDocument b) => JsonElement.DeepEquals(a.RootElement, b.RootElement),
        (JsonNode a, JsonNode b) => JsonNode.DeepEquals(a, b),
        (System.Text.StringBuilder a, System.Text.StringBuilder b) => a.Equals(b),
        _ => null,
    };

    /// <summary>The items of a collection; null for a default <see cref="ImmutableArray{T}"/> or <see cref="ArraySegment{T}"/>, which has none.</summary>
    private static List<object?>? ItemsOf(object collection) =>
        collection.GetType() is { IsValueType: true, Name: "ImmutableArray`1" or "ArraySegment`1" } type && collection.Equals(Activator.CreateInstance(type))
            ? null
            : [.. ((IEnumerable)collection).Cast<object?>()];

    private static bool IsUnordered(Type type) =>
        type.Name.StartsWith("ConcurrentBag", StringComparison.Ordinal)
        || (!type.Name.Contains("Sorted", StringComparison.Ordinal) && !type.Name.Contains("Ordered", StringComparison.Ordinal)
            && Array.Exists(type.GetInterfaces(), face => face.Name is "IDictionary" or "IDictionary`2" or "IReadOnlyDictionary`2" or "ISet`1" or "IReadOnlySet`1"));

    private static string Lengths(object value) =>
        value is Array { Rank: > 1 } array ? string.Join('x', Enumerable.Range(0, array.Rank).Select(array.GetLength)) : "";

    private string? Compare(object? expected, object? actual)
    {
        if (expected is null || actual is null)
        {
            return expected == actual ? null : Differs(expected, actual);
        }

        Type type = expected.GetType();
        if (AreSameScalars(expected, actual) is { } areSame)
        {
            return areSame ? null : Differs(expected, actual);
        }

        // What an interface was filled with is the serializer's choice, and compilers make collections of their own.
        bool byItems = IsCollection(expected) && IsCollection(actual) && (type.IsArray || IsFramework(type) || type.Name.StartsWith('<'));
        if (!byItems && type != actual.GetType())
        {
            return Differs(expected, actual);
        }

        if (type == typeof(Lock))
        {
            return null;
        }

        if (type.IsPrimitive || type.IsEnum || expected is string)
        {
            return expected.Equals(actual) ? null : Differs(expected, actual);
        }

        if (!type.IsValueType)
        {
            if (_paired.TryGetValue(expected, out object? earlier) && earlier == actual)
            {
                return null;
            }

            _paired[expected] = actual;
        }

        return byItems ? CompareItems(expected, actual)
            : type.Name is "Memory`1" or "ReadOnlyMemory`1" && IsFramework(type) ? CompareItems(ToArray(expected), ToArray(actual))
            : IsFramework(type) && !type.IsGenericType && expected is not DictionaryEntry && type != typeof(object) ? expected.Equals(actual) ? null : Differs(expected, actual)
            : CompareFields(expected, actual);

        static object ToArray(object memory) => memory.GetType().GetMethod("ToArray")!.Invoke(memory, null)!;
    }

    private string? CompareFields(object expected, object actual)
    {
        for (Type? level = expected.GetType(); level is not null; level = level.BaseType)
        {
            if (IsFramework(level) && typeof(IEnumerable).IsAssignableFrom(level))
            {
                return CompareItems(expected, actual);
            }

            foreach (FieldInfo field in level.GetFields(Declared))
            {
                if (Compare(field.GetValue(expected), field.GetValue(actual)) is { } difference)
                {
                    return $".{field.Name.TrimStart('<').Split('>')[0]}{difference}";
                }
            }
        }

        return null;
    }

    private string? CompareItems(object expected, object actual)
    {
        (List<object?>? left, List<object?>? right) = (ItemsOf(expected), ItemsOf(actual));
        if (left?.Count != right?.Count || Lengths(expected) != Lengths(actual))
        {
            return $": expected {left?.Count} items {Lengths(expected)} but found {right?.Count} {Lengths(actual)}";
        }

        for (int i = 0; i < left?.Count; i++)
        {
            if (Compare(left[i], right![i]) is not { } difference)
            {
                continue;
            }

            int match = IsUnordered(expected.GetType()) ? right.FindIndex(i, item => new Deep().Compare(left[i], item) is null) : -1;
            if (match < 0)
            {
                return $"[{i}]{difference}";
            }

            (right[i], right[match]) = (right[match], right[i]);
        }

        return null;
    }
}
