using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Restores a read-only wrapper through the owner's list that it wraps. A new wrapper would leave that list empty.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class WrappedLists
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>False if <paramref name="field"/> holds no wrapper of a list in another of the owner's fields.</summary>
    public static bool TryFill(object owner, FieldInfo field, IList items)
    {
        // A wrapper that is declared covariantly may be read with items that its list cannot hold.
        if (field.GetValue(owner) is not IList { IsReadOnly: true } wrapper || !wrapper.GetType().GenericTypeArguments.SequenceEqual(field.FieldType.GenericTypeArguments))
        {
            return false;
        }

        for (Type? level = field.DeclaringType; level is not null; level = level.BaseType)
        {
            foreach (FieldInfo other in level.GetFields(Declared))
            {
                if (!other.FieldType.IsValueType && other.GetValue(owner) is IList list && Wraps(wrapper, list))
                {
                    list.Clear();
                    foreach (object? item in items)
                    {
                        list.Add(item);
                    }

                    return true;
                }
            }
        }

        return false;
    }

    /// <summary>The framework's wrappers do not show their list, but have its <see cref="ICollection.SyncRoot"/>.</summary>
    private static bool Wraps(IList wrapper, IList list) =>
        wrapper.GetType().Namespace == "System.Collections.ObjectModel"
        && list.GetType().Namespace is "System.Collections.Generic" or "System.Collections.ObjectModel"
        && !list.IsReadOnly && list.SyncRoot == wrapper.SyncRoot;
}
