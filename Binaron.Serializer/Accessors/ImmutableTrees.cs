using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Copies an immutable collection's items to an array from an index on, in the order of its enumerator, and returns the index that follows.</summary>
internal delegate int TreeCopier<TItem>(object collection, TItem[] items, int index);

/// <summary>
/// Walks the trees of System.Collections.Immutable directly, since their enumerators take longer than writing the items does.
/// It relies on private fields. Where they are not as expected, or no code can be emitted, the enumerators are used.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "Nothing is emitted in a program that is trimmed.")]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "Nothing is emitted in a program that is trimmed.")]
[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = "Nothing is emitted in a program that is trimmed.")]
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = "Nothing is emitted in a native program.")]
internal static class ImmutableTrees<TItem>
{
    /// <summary>Null for any other type.</summary>
    public static TreeCopier<TItem>? For(Type type)
    {
        bool isTree = type.Namespace == "System.Collections.Immutable"
            && type.Name is "ImmutableList`1" or "ImmutableSortedSet`1" or "ImmutableHashSet`1" or "ImmutableDictionary`2" or "ImmutableSortedDictionary`2";
        return isTree && Trimming.CanEmit ? Create(type) : null;
    }

    private static TreeCopier<TItem>? Create(Type type)
    {
        if (Field(type, "_root") is not { } root || EmitWalk(root.FieldType) is not { } walk)
        {
            return null;
        }

        DynamicMethod copy = Define(typeof(object), out ILGenerator il);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Castclass, type);
        il.Emit(OpCodes.Ldfld, root);
        Descend(il, walk);
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Ret);
        return copy.CreateDelegate<TreeCopier<TItem>>();
    }

    /// <summary>An empty node has no children. Any other has its left items, its own, and its right ones.</summary>
    private static DynamicMethod? EmitWalk(Type node)
    {
        if (node.IsValueType || Field(node, "_left") is not { } left || Field(node, "_right") is not { } right || left.FieldType != node || right.FieldType != node)
        {
            return null;
        }

        DynamicMethod walk = Define(node, out ILGenerator il);
        (Label again, Label end) = (il.DefineLabel(), il.DefineLabel());
        il.MarkLabel(again);
        Load(il, left);
        il.Emit(OpCodes.Brfalse, end);
        Load(il, left);
        Descend(il, walk);
        if (!EmitOwnItems(il, node))
        {
            return null;
        }

        Load(il, right);
        il.Emit(OpCodes.Starg_S, (byte)0);
        il.Emit(OpCodes.Br, again);
        il.MarkLabel(end);
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Ret);
        return walk;
    }

    private static bool EmitOwnItems(ILGenerator il, Type node)
    {
        (FieldInfo? key, FieldInfo? value) = (Field(node, "_key"), Field(node, "_value"));
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldarg_2);
        if (key is not null && value is null && key.FieldType == typeof(TItem))
        {
            Load(il, key);
            Store(il);
            return true;
        }

        if (key is null || value is null)
        {
            return false;
        }

        if (typeof(TItem).Name == "KeyValuePair`2" && typeof(TItem).GenericTypeArguments.SequenceEqual([key.FieldType, value.FieldType]))
        {
            Load(il, key);
            Load(il, value);
            il.Emit(OpCodes.Newobj, typeof(TItem).GetConstructor([key.FieldType, value.FieldType])!);
            Store(il);
            return true;
        }

        // The value is a bucket: one item, and a tree of the others that have its hash code.
        if (!value.FieldType.IsValueType || Field(value.FieldType, "_firstValue") is not { } first || first.FieldType != typeof(TItem)
            || Field(value.FieldType, "_additionalElements") is not { } others || EmitWalk(others.FieldType) is not { } walk)
        {
            return false;
        }

        Load(il, value, first);
        Store(il);
        Load(il, value, others);
        Descend(il, walk);
        return true;
    }

    private static FieldInfo? Field(Type type, string name) => type.GetField(name, BindingFlags.Instance | BindingFlags.NonPublic);

    private static DynamicMethod Define(Type source, out ILGenerator il)
    {
        var method = new DynamicMethod("CopyTree", typeof(int), [source, typeof(TItem[]), typeof(int)], typeof(ImmutableTrees<>).Module, skipVisibility: true);
        il = method.GetILGenerator();
        return method;
    }

    /// <summary>Loads a field of the node, or a field of that field.</summary>
    private static void Load(ILGenerator il, FieldInfo field, FieldInfo? inner = null)
    {
        il.Emit(OpCodes.Ldarg_0);
        if (inner is not null)
        {
            il.Emit(OpCodes.Ldflda, field);
        }

        il.Emit(OpCodes.Ldfld, inner ?? field);
    }

    /// <summary>Copies the items of the node that is on the stack, and moves the index on.</summary>
    private static void Descend(ILGenerator il, DynamicMethod walk)
    {
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Call, walk);
        il.Emit(OpCodes.Starg_S, (byte)2);
    }

    /// <summary>Stores the item that is on the stack above the array and the index, and moves the index on.</summary>
    private static void Store(ILGenerator il)
    {
        il.Emit(OpCodes.Stelem, typeof(TItem));
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Ldc_I4_1);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Starg_S, (byte)2);
    }
}
