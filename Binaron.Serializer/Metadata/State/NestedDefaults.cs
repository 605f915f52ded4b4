using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// The shared objects that an initializer puts inside a new one, as in <c>new() { Theme = Themes.Light }</c>. The inner type's code does not
/// show them, so they are noted when the outer member is first populated, which is before anything inside it is.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class NestedDefaults
{
    private const int Deepest = 8;

    private static readonly ConditionalWeakTable<object, object?> Shared = [];

    public static bool Holds(object held) => Shared.TryGetValue(held, out _);

    /// <summary>What two new objects have in common is shared.</summary>
    public static void Find(ObjectContract contract, FieldInfo field)
    {
        var prototypes = new Prototypes(contract);
        Compare(field.GetValue(prototypes.Create(null)), field.GetValue(prototypes.Create(null)), new(ReferenceEqualityComparer.Instance), 0);
    }

    private static void Compare(object? first, object? second, HashSet<object> seen, int depth)
    {
        if (first?.GetType() is not { IsPrimitive: false } type || type != second?.GetType() || BackingFields.IsCollection(type) || first is string or Delegate or Pointer)
        {
            return;
        }

        if (first == second)
        {
            Shared.TryAdd(first, null);
            return;
        }

        for (Type? level = depth < Deepest && seen.Add(first) ? type : null; level is not null; level = level.BaseType)
        {
            foreach (FieldInfo field in level.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly))
            {
                Compare(field.GetValue(first), field.GetValue(second), seen, depth + 1);
            }
        }
    }
}
