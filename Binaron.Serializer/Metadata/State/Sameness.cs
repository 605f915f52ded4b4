using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Compares two values by their content. A pair that is met again counts as the same, so cycles end.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2072", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class Sameness(bool comparesFields)
{
    private static readonly ConditionalWeakTable<Type, ObjectContract> Contracts = [];

    private readonly Dictionary<object, object> _met = new(ReferenceEqualityComparer.Instance);

    /// <summary>Whether what an object shows is what was read from a message.</summary>
    public static bool ShowsSame(object? shown, object? read) => IsPlainlySame(shown, read) || new Sameness(comparesFields: false).IsSame(shown, read);

    /// <summary>Whether two private objects hold the same.</summary>
    public static bool HoldsSame(object? left, object? right) =>
        IsPlainlySame(left, right) || (right is null && left is ValueType && IsDefault(left)) || new Sameness(comparesFields: true).IsSame(left, right);

    /// <summary>Whether a dictionary has all of another's entries, and perhaps more.</summary>
    public static bool HoldsAll(IDictionary all, IDictionary some) => some.Keys.Cast<object>().All(key => all.Contains(key) && HoldsSame(some[key], all[key]));

    public static bool IsDefault(object value) => RuntimeHelpers.Equals(value, RuntimeHelpers.GetUninitializedObject(value.GetType()));

    /// <summary>A model's own equality may look at its key alone.</summary>
    private static bool IsPlainlySame(object? left, object? right) => ReferenceEquals(left, right) || (left is not null && IsScalar(left) && left.Equals(right));

    private static bool IsScalar(object value) => value is string or Enum or bool or char or Uri or Version || (value is IFormattable && value.GetType().Assembly == typeof(object).Assembly);

    /// <summary>A value in an <c>object</c> slot can come back from JSON as another kind of number, or as its text.</summary>
    private static bool IsSameScalar(object shown, object read)
    {
        if (shown.GetType() == read.GetType())
        {
            return shown.Equals(read);
        }

        string? text = Convert.ToString(read, CultureInfo.InvariantCulture);
        return shown switch
        {
            Enum named => named.ToString() == text || named.ToString("D") == text,
            DateTime time => DateTime.TryParse(text, CultureInfo.InvariantCulture, DateTimeStyles.RoundtripKind, out DateTime parsed) && parsed == time,
            DateTimeOffset time => DateTimeOffset.TryParse(text, CultureInfo.InvariantCulture, DateTimeStyles.None, out DateTimeOffset parsed) && parsed == time,
            decimal number => decimal.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out decimal parsed) && parsed == number,
            DateOnly day => day.ToString("O", CultureInfo.InvariantCulture) == text,
            _ => Convert.ToString(shown, CultureInfo.InvariantCulture) == text,
        };
    }

    private bool IsSame(object? left, object? right)
    {
        if (left is null || right is null || ReferenceEquals(left, right))
        {
            return ReferenceEquals(left, right);
        }

        if (IsScalar(left) || IsScalar(right))
        {
            return IsSameScalar(left, right);
        }

        if (_met.TryGetValue(left, out object? other) && other == right)
        {
            return true;
        }

        _met[left] = right;
        if (!RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            return false;
        }

        return (left, right) switch
        {
            (StringBuilder text, StringBuilder same) => text.Equals(same),
            (IDictionary entries, IDictionary<string, object?> untyped) => entries.Count == untyped.Count
                && entries.Keys.Cast<object>().All(key => untyped.TryGetValue(Convert.ToString(key, CultureInfo.InvariantCulture)!, out object? value) && IsSame(entries[key], value)),
            (IEnumerable items, IEnumerable same) => HasSameItems(items, same),
            _ when left.GetType() != right.GetType() => !comparesFields && HasSameMembers(left, right),
            _ when left.GetType().Name is "Memory`1" or "ReadOnlyMemory`1" => IsSame(ArrayOf(left), ArrayOf(right)),
            _ => comparesFields ? HasSameFields(left, right) : HasSameMembers(left, right),
        };

        static object? ArrayOf(object memory) => memory.GetType().GetMethod(nameof(Memory<>.ToArray))?.Invoke(memory, null) ?? memory.ToString();
    }

    private bool HasSameItems(IEnumerable left, IEnumerable right)
    {
        // An array that is `default` cannot be enumerated.
        (bool isLeftUnset, bool isRightUnset) = (left is ValueType && IsDefault(left), right is ValueType && IsDefault(right));
        if (isLeftUnset || isRightUnset)
        {
            return isLeftUnset == isRightUnset;
        }

        if (left is IDictionary entries && right is IDictionary others)
        {
            return entries.Count == others.Count && entries.Keys.Cast<object>().All(key => others.Contains(key) && IsSame(entries[key], others[key]));
        }

        List<object?> items = [.. left.Cast<object?>()], same = [.. right.Cast<object?>()];
        bool hasNoOrder = Array.Exists(left.GetType().GetInterfaces(), static own => own.Name is "ISet`1" or "IReadOnlySet`1" or "IReadOnlyDictionary`2");
        return items.Count == same.Count && (items.Zip(same).All(pair => IsSame(pair.First, pair.Second)) || (hasNoOrder && items.ToHashSet().SetEquals(same)));
    }

    /// <summary>A native program keeps no fields for reflection that it was not asked to, so there a type that shows none cannot be compared.</summary>
    private bool HasSameFields(object left, object right)
    {
        int count = 0;
        for (Type? level = left.GetType(); level is not null; level = level.BaseType)
        {
            foreach (FieldInfo field in level.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly))
            {
                count++;
                if (!field.FieldType.IsSubclassOf(typeof(Delegate)) && !IsSame(field.GetValue(left), field.GetValue(right)))
                {
                    return false;
                }
            }
        }

        return count > 0 || CompiledRoutine.IsAvailable || left.GetType() == typeof(object) || left.Equals(right);
    }

    /// <summary>Compares what travels and is read back. A computed member follows from the others, or has been checked when its own object was read.</summary>
    private bool HasSameMembers(object shown, object read)
    {
        ObjectContract contract = Contracts.GetValue(shown.GetType(), static type => ContractBuilder.Build(type, null, RuleSet.Binaron));
        if (read is IDictionary<string, object?> untyped)
        {
            return contract.Members.TrueForAll(member => member.Omission == Omission.Always
                || (untyped.FirstOrDefault(entry => entry.Key.Equals(member.Name, StringComparison.OrdinalIgnoreCase)).Value is var value && IsSame(member.Model.GetValue(shown), value)));
        }

        List<MemberContract> carried = contract.Members.FindAll(member => member.Omission != Omission.Always
            && (member.Restoration != Restoration.None || contract.Parameters.Exists(parameter => parameter.Member == member)));
        if (shown.GetType() != read.GetType())
        {
            return false;
        }

        // What travels by a converter or a surrogate may have no members that carry it.
        bool isOpaque = contract.Fault is not null || contract.LossCheck is not null || (carried.Count == 0 && BackingFields.CountFields(contract.Type) > 0);
        return isOpaque
            ? shown.Equals(read) || new Sameness(comparesFields: true).IsSame(shown, read) || (shown is System.Text.Json.JsonElement && shown.ToString() == read.ToString())
            : carried.TrueForAll(member => IsSame(member.Model.GetValue(shown), member.Model.GetValue(read)));
    }
}
