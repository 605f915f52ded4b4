using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// The adapters of collections that the library does not know. One is built by its <c>[CollectionBuilder]</c>, else by
/// a parameterless constructor and <c>Add</c>, else by a constructor that takes its items.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2060", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = "Generated code instantiates the builder method of a registered collection.")]
internal static class CustomKinds
{
    private const BindingFlags Public = BindingFlags.Instance | BindingFlags.Public;

    private delegate TCollection SpanFactory<out TCollection, TItem>(ReadOnlySpan<TItem> items);

    public static string DescribeUnbuildable(Type type) =>
        $"The collection {Faults.Name(type)} can be written but not read: it has neither a parameterless constructor and an Add method, "
        + "nor a constructor that takes its items, nor a [CollectionBuilder]. Read it as a List or a Dictionary, or convert it with a Surrogate.";

    public static CollectionKind<TCollection, T> Sequence<TCollection, T>(Rules rules)
    {
        Type type = typeof(TCollection);
        var methods = AddMethods<T>.Find(type);
        var kind = new CollectionKind<TCollection, T>
        {
            CanFill = target => (target is not ICollection<T> && methods is not null && !type.IsValueType) || Sequences<T>.CanFill(target),
            Fill = (target, items, mode) => (target is not ICollection<T> && methods is not null ? methods.Fill : (Filler<T>)Sequences<T>.Fill)(target, items, mode),
        };
        return Complete(
            rules,
            kind,
            target => target is ICollection<T> collection ? !collection.IsReadOnly : methods is not null || Sequences<T>.CanFill(target),
            FromItems<TCollection, T, List<T>>(Sequences<T>.ToList)
                ?? FromItems<TCollection, T, T[]>(static (items, _) => items.ToArray())
                ?? FromItems<TCollection, T, HashSet<T>>(Sequences<T>.ToHashSet),
            initial => (object?)Comparers.Equality<T>(initial) ?? Comparers.Order<T>(initial));
    }

    public static CollectionKind<TMap, KeyValuePair<TKey, TValue>> Map<TMap, TKey, TValue>(Rules rules)
        where TKey : notnull =>
        Complete<TMap, KeyValuePair<TKey, TValue>>(
            rules,
            new() { CanFill = static target => target is not ValueType && Maps<TKey, TValue>.CanFill(target), Fill = Maps<TKey, TValue>.Fill },
            Maps<TKey, TValue>.CanFill,
            FromItems<TMap, KeyValuePair<TKey, TValue>, Dictionary<TKey, TValue>>(Maps<TKey, TValue>.ToDictionary),
            static initial => (object?)Comparers.Equality<TKey, TValue>(initial) ?? Comparers.Order<TKey, TValue>(initial));

    /// <summary>Calls a type's parameterless constructor, of any visibility. Null if it has none.</summary>
    public static Func<object>? Parameterless(Type type) =>
        !type.IsAbstract && type.GetConstructor(Public | BindingFlags.NonPublic, Type.EmptyTypes) is { } constructor ? () => Construct(constructor) : null;

    private static CollectionKind<TCollection, TItem> Complete<TCollection, TItem>(
        Rules rules, CollectionKind<TCollection, TItem> kind, Func<object, bool> accepts, Builder<TCollection, TItem>? fromItems, Func<object?, object?> comparerOf)
    {
        Type type = typeof(TCollection);
        kind = kind with { Fault = LostMembers.Describe(rules, type, typeof(IEnumerable<TItem>)) };
        if (FromBuilder<TCollection, TItem>() is { } builder)
        {
            return kind with { Build = builder };
        }

        if (Parameterless(type) is not { } construct)
        {
            return kind with { Build = fromItems };
        }

        ConstructorInfo[] withComparer = Array.FindAll(type.GetConstructors(), static constructor =>
            constructor.GetParameters() is [{ ParameterType.Name: "IEqualityComparer`1" or "IComparer`1" }]);

        object? Create(object? initial)
        {
            object? comparer = withComparer.Length == 0 ? null : comparerOf(initial);
            object empty = Array.Find(withComparer, constructor => constructor.GetParameters()[0].ParameterType.IsInstanceOfType(comparer)) is { } chosen
                ? Construct(chosen, comparer)
                : construct();
            return accepts(empty) ? empty : null;
        }

        return kind with
        {
            KeepsComparer = withComparer.Length > 0,
            Create = type.IsValueType ? null : Create,
            Build = (items, initial) =>
            {
                if (Create(initial) is not { } collection)
                {
                    return fromItems is null ? throw new UnfitItemsException(DescribeUnbuildable(type)) : fromItems(items, initial);
                }

                kind.Fill!(collection, items, FillMode.Replace);
                return (TCollection)collection;
            },
        };
    }

    private static Builder<TCollection, TItem>? FromItems<TCollection, TItem, TArgument>(Builder<TArgument, TItem> gather)
    {
        ConstructorInfo? chosen = typeof(TCollection).IsAbstract ? null : Array.Find(typeof(TCollection).GetConstructors(), static constructor =>
            constructor.GetParameters() is [var only] && only.ParameterType != typeof(object) && only.ParameterType.IsAssignableFrom(typeof(TArgument)));

        // A stack's constructor pushes what it is given, and the items come in the order in which they pop.
        return chosen is null ? null
            : typeof(TCollection).IsAssignableTo(typeof(Stack<TItem>)) ? (items, initial) => (TCollection)Construct(chosen, gather(Sequences<TItem>.Reversed(items), initial))
            : (items, initial) => (TCollection)Construct(chosen, gather(items, initial));
    }

    private static Builder<TCollection, TItem>? FromBuilder<TCollection, TItem>()
    {
        Type type = typeof(TCollection);
        if (type.GetCustomAttribute<CollectionBuilderAttribute>(false) is not { } attribute)
        {
            return null;
        }

        foreach (MethodInfo candidate in attribute.BuilderType.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
        {
            if (candidate.Name == attribute.MethodName && candidate.GetGenericArguments().Length == type.GenericTypeArguments.Length
                && candidate.GetParameters() is [{ ParameterType.Name: "ReadOnlySpan`1" }])
            {
                // The language defines a generic collection's builder as a generic method, so no binding can stand in for this.
                MethodInfo method = candidate.IsGenericMethod ? candidate.MakeGenericMethod(type.GenericTypeArguments) : candidate;
                if (Delegate.CreateDelegate(typeof(SpanFactory<TCollection, TItem>), method, throwOnBindFailure: false) is SpanFactory<TCollection, TItem> create)
                {
                    return (items, _) => create(items);
                }
            }
        }

        return null;
    }

    private static object Construct(ConstructorInfo constructor, params object?[] arguments) => constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null);

    /// <summary>The methods that a collection initializer would use.</summary>
    private sealed class AddMethods<T>(MethodInvoker add, MethodInfo? clear)
    {
        /// <summary>An <c>Add</c> that returns the collection's own type may leave the instance as it was.</summary>
        public static AddMethods<T>? Find(Type type) =>
            type.GetMethod("Add", 0, Public | BindingFlags.ExactBinding, [typeof(T)]) is { } add
            && !(add.ReturnType != typeof(T) && add.ReturnType.IsAssignableTo(typeof(IEnumerable<T>)))
                ? new(MethodInvoker.Create(add), type.GetMethod("Clear", 0, Public, Type.EmptyTypes))
                : null;

        public void Fill(object target, ReadOnlySpan<T> items, FillMode mode)
        {
            if (mode == FillMode.Replace && ((IEnumerable)target).Cast<object>().Any())
            {
                _ = (clear ?? throw new UnfitItemsException($"The collection {Faults.Name(target.GetType())} holds items already and has no Clear method."))
                    .Invoke(target, BindingFlags.DoNotWrapExceptions, null, null, null);
            }

            foreach (T item in items)
            {
                if (item is null && target is CollectionBase)
                {
                    throw new UnfitItemsException($"The collection {Faults.Name(target.GetType())} cannot hold null.");
                }

                add.Invoke(target, (object?)item);
            }
        }
    }
}
