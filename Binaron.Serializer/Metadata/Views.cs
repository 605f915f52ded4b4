using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Recognises the getters that give all of a collection field's items and nothing else, in a wrapper or a copy.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
internal static class Views
{
    /// <summary>
    /// The field whose items the getter shows. It may test for null, stand in an empty collection, and keep a wrapper in
    /// a second field. A copy that it keeps has a life of its own, and so does not count.
    /// </summary>
    public static FieldInfo? SourceOf(MemberModel member, List<Instruction> body)
    {
        MemberInfo? cache = body.Find(static step => step.Code == Instruction.StoreField)?.Operand;
        if (body.Find(step => step.Code == Instruction.LoadField && step.Operand != cache)?.Operand is not FieldInfo { FieldType.IsValueType: false } source
            || !BackingFields.IsCollection(source.FieldType))
        {
            return null;
        }

        bool isShown = member.Type.IsAssignableFrom(source.FieldType) || IsReadOnlyInterface(member.Type);
        for (int i = 0; i < body.Count; i++)
        {
            bool fits = body[i] switch
            {
                { Code: Instruction.StoreField, Operand: var field } => field == cache,
                { Code: Instruction.LoadField, Operand: var field } => (field == source || field == cache) && body[i - 1].Code == Instruction.LoadThis,
                { Code: Instruction.TypeTest } => IsReadOnlyInterface(member.Type),
                { Operand: MethodBase method } => cache is not null ? IsWrapper(method) : IsView(method) || IsEmpty(method) || (MakesSet(method) && IsSet(source.FieldType)),
                var step => step.IsPlumbing,
            };
            if (!fits)
            {
                return null;
            }

            isShown |= body[i].Operand is MethodBase;
        }

        return isShown ? source : null;
    }

    /// <summary>Whether it wraps or copies a collection, and drops no item.</summary>
    public static bool IsView(MethodBase method) => IsWrapper(method) || method.DeclaringType! switch
    {
        { Namespace: "System.Collections.ObjectModel" } or { Namespace: "System.Collections.Generic", Name: "List`1" or "Dictionary`2" } when method.IsConstructor => true,
        { Namespace: "System", Name: "ReadOnlyMemory`1" } => method.Name is "op_Implicit" or ".ctor",
        { Namespace: "System", Name: "Array" } => method.Name == "Clone",
        { Namespace: "System.Runtime.InteropServices" } => method.Name == "AsImmutableArray",

        // What the compiler makes of a collection expression.
        { Name: "<>z__ReadOnlyArray`1" or "<>z__ReadOnlyList`1" } => method.IsConstructor,
        _ => IsFramework(method) && method.Name is "AsEnumerable" or "AsMemory" or "ToArray" or "ToList" or "ToDictionary"
            or "ToImmutableArray" or "ToImmutableList" or "ToImmutableDictionary",
    };

    private static bool IsWrapper(MethodBase method) =>
        method.IsConstructor
            ? method.DeclaringType is { Namespace: "System.Collections.ObjectModel", Name: var name } && name.StartsWith("ReadOnly", StringComparison.Ordinal)
            : IsFramework(method) && method.Name == "AsReadOnly";

    private static bool IsEmpty(MethodBase method) => IsFramework(method) && method.Name == "Empty";

    private static bool MakesSet(MethodBase method) =>
        IsFramework(method) && (method.IsConstructor ? method.DeclaringType!.Name == "HashSet`1" : method.Name is "ToHashSet" or "ToImmutableHashSet");

    private static bool IsFramework(MethodBase method) =>
        method.DeclaringType!.Namespace is "System" or "System.Linq" or "System.Collections.Generic" or "System.Collections.Immutable";

    private static bool IsSet(Type type) => Array.Exists<Type>([type, .. type.GetInterfaces()], static level => level.Name is "ISet`1" or "IReadOnlySet`1");

    /// <summary>The mutable interfaces do not derive from these, so a getter casts, and whatever is read into them passes the cast.</summary>
    private static bool IsReadOnlyInterface(Type type) => type.Name is "IReadOnlyCollection`1" or "IReadOnlyList`1" or "IReadOnlyDictionary`2";
}
