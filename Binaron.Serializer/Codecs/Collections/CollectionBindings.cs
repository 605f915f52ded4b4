using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// Binds collections. A source generator has to predict the instantiation for a type C, so it follows from the type
/// alone. The first line that applies wins; "is" includes interfaces, and of several instantiations of one the
/// line is skipped.
/// <code>
/// C is T[]                                          SequenceBinding&lt;C, T&gt;
/// C is any other array of T                         GridBinding&lt;C, T&gt;
/// C is Memory, ReadOnlyMemory, ReadOnlySequence     SequenceBinding&lt;C, T&gt;
/// C is PriorityQueue&lt;E, P&gt; itself                   PriorityQueueBinding&lt;E, P&gt;, which needs ValueTuple&lt;E, P&gt;
/// C is not enumerable, or has [DataContract] or
///     [JsonObject] and no enumerable base class,
///     or derives from such a type and has no Add    none: it is an object
/// C is System.Linq's ILookup or Lookup&lt;K, E&gt;        LookupBinding&lt;C, K, E&gt;, which needs E[]
/// C is IDictionary or IReadOnlyDictionary&lt;K, V&gt;     MapBinding&lt;C, K, V&gt;
/// C is the non-generic IDictionary                  MapBinding&lt;C, object, object&gt;
/// C is IAsyncEnumerable&lt;T&gt;                          AsyncSequenceBinding&lt;C, T&gt;
/// C is IEnumerable&lt;T&gt;                               SequenceBinding&lt;C, T&gt;
/// C is IEnumerable with one public Add(T)           SequenceBinding&lt;C, T&gt;
/// C is IEnumerable                                  SequenceBinding&lt;C, object&gt;
/// </code>
/// Each needs the codecs of its type arguments after C, and a map also that of KeyValuePair&lt;K, V&gt;.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
internal static class CollectionBindings
{
    public static Binding? TryBind(Type type)
    {
        if (type.IsArray)
        {
            return Binding.Create(type.IsSZArray ? typeof(SequenceBinding<,>) : typeof(GridBinding<,>), type, type.GetElementType()!);
        }

        switch (type.IsGenericType ? (type.Namespace, type.Name) : default)
        {
            case ("System.Collections.Generic", "List`1") or ("System", "Memory`1" or "ReadOnlyMemory`1") or ("System.Buffers", "ReadOnlySequence`1"):
                return Binding.Create(typeof(SequenceBinding<,>), type, type.GenericTypeArguments[0]);
            case ("System.Collections.Generic", "Dictionary`2"):
                return Binding.Create(typeof(MapBinding<,,>), [type, .. type.GenericTypeArguments]);
            case ("System.Collections.Generic", "PriorityQueue`2"):
                return Binding.Create(typeof(PriorityQueueBinding<,>), type.GenericTypeArguments);
        }

        Type[] interfaces = type.IsInterface ? [type, .. type.GetInterfaces()] : type.GetInterfaces();
        bool isEnumerable = typeof(IEnumerable).IsAssignableFrom(type) || ArgumentsOf(interfaces, typeof(IAsyncEnumerable<>)) is not null;
        return isEnumerable && !IsMarkedAsObject(type) ? BindEnumerable(type, interfaces) : null;
    }

    private static Binding BindEnumerable(Type type, Type[] interfaces)
    {
        if (type.Namespace == "System.Linq" && ArgumentsOf(interfaces, typeof(ILookup<,>)) is { } grouped)
        {
            return Binding.Create(typeof(LookupBinding<,,>), [type, .. grouped]);
        }

        if ((ArgumentsOf(interfaces, typeof(IDictionary<,>)) ?? ArgumentsOf(interfaces, typeof(IReadOnlyDictionary<,>))) is { } entry)
        {
            return Binding.Create(typeof(MapBinding<,,>), [type, .. entry]);
        }

        if (typeof(IDictionary).IsAssignableFrom(type))
        {
            return Binding.Create(typeof(MapBinding<,,>), type, typeof(object), typeof(object));
        }

        if (ArgumentsOf(interfaces, typeof(IAsyncEnumerable<>)) is [Type produced])
        {
            return Binding.Create(typeof(AsyncSequenceBinding<,>), type, produced);
        }

        if (ArgumentsOf(interfaces, typeof(IEnumerable<>)) is [Type element])
        {
            return element.IsByRefLike ? Refusal.Of(type, "its items are ref structs") : Binding.Create(typeof(SequenceBinding<,>), type, element);
        }

        return SpecializedBindings.TryBind(type) ?? Binding.Create(typeof(SequenceBinding<,>), type, AddedType(type));
    }

    private static Type[]? ArgumentsOf(Type[] interfaces, Type definition) =>
        Array.FindAll(interfaces, candidate => candidate.IsGenericType && candidate.GetGenericTypeDefinition() == definition) is [Type only]
            ? only.GenericTypeArguments
            : null;

    /// <summary>A collection from before generics, such as a <see cref="CollectionBase"/>, names its element type only in its <c>Add</c>.</summary>
    private static Type AddedType(Type type) =>
        Array.FindAll(type.GetMethods(BindingFlags.Instance | BindingFlags.Public), static method => method is { Name: "Add", IsGenericMethod: false }) is [MethodInfo add]
        && add.GetParameters() is [{ ParameterType: { IsByRef: false, IsByRefLike: false, IsPointer: false } added }]
            ? added
            : typeof(object);

    /// <summary>
    /// A type whose base class is a collection keeps its items there, out of reach of any member. One whose base class is an object is
    /// one too, unless it has an <c>Add</c>, through which release 5.0 read it as a collection.
    /// </summary>
    private static bool IsMarkedAsObject(Type type) =>
        type.BaseType?.IsAssignableTo(typeof(IEnumerable)) == true
            ? IsMarkedAsObject(type.BaseType) && type.GetMember("Add").Length == 0
            : !type.IsInterface && type.GetCustomAttributesData().Any(static attribute =>
                attribute.AttributeType.FullName is "System.Runtime.Serialization.DataContractAttribute" or "Newtonsoft.Json.JsonObjectAttribute");
}
