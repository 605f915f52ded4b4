using System.Collections;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>What an encoder has to know about a collection's runtime type, if its items do not lie side by side.</summary>
internal sealed class SourceType<TItem>(Type type)
{
    private static readonly ConditionalWeakTable<Type, SourceType<TItem>> Known = [];

    public Type Type => type;

    /// <summary>Whether other threads may change it, so that only a snapshot has a count.</summary>
    public bool IsConcurrent { get; } = IsOfConcurrent(type);

    /// <summary>Whether it is a class of the framework that <see cref="Snapshots{T}.TryCopy"/> takes.</summary>
    public bool CanCopy { get; } = type == typeof(HashSet<TItem>) || IsLinear(type);

    public TreeCopier<TItem>? Tree { get; } = ImmutableTrees<TItem>.For(type);

    public static SourceType<TItem> Of(Type type) => Known.GetValue(type, static type => new(type));

    private static bool IsOfConcurrent(Type? type) => type is not null && (type.Namespace == "System.Collections.Concurrent" || IsOfConcurrent(type.BaseType));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool IsLinear(Type type) => type == typeof(Queue<TItem>) || type == typeof(Stack<TItem>) || type == typeof(LinkedList<TItem>);
}

/// <summary>Copies items into a borrowed array, of which nothing else is ever shown.</summary>
internal static class Snapshots<T>
{
    private static readonly bool CanSeekDefault = !typeof(T).IsValueType || ScalarKinds.Of(Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T)) != ScalarKind.None;

    /// <summary>
    /// False means that another thread has removed items. <c>CopyTo</c> does not say how many it stored, so the places are
    /// cleared first, and one that it left out is then a default at either end which the collection does not hold.
    /// </summary>
    public static bool TryCopy(object collection, T[] items, int count)
    {
        Span<T> room = Storage.Of(items)[..count];
        room.Clear();
        if (collection is ICollection<T> typed)
        {
            typed.CopyTo(items, 0);
        }
        else
        {
            ((ICollection)collection).CopyTo(items, 0);
        }

        return room.IsEmpty || !(IsDefault(ref room[0]) || IsDefault(ref room[^1])) || MayHoldDefault(collection);
    }

    /// <summary>Returns how many items the enumerator gave, up to <paramref name="count"/>.</summary>
    public static int Enumerate(IEnumerable<T> collection, T[] items, int count)
    {
        using IEnumerator<T> rest = collection.GetEnumerator();
        int taken = 0;
        while (taken < count && rest.MoveNext())
        {
            items[taken++] = rest.Current;
        }

        return taken;
    }

    private static bool IsDefault(ref T item) => typeof(T).IsValueType ? !Raw.Bytes(MemoryMarshal.CreateReadOnlySpan(ref item, 1)).ContainsAnyExcept((byte)0) : item is null;

    /// <summary>Comparing a user's struct with its default could run code that was never meant for it.</summary>
    private static bool MayHoldDefault(object collection) => !CanSeekDefault || collection switch
    {
        ICollection<T> typed => typed.Contains(default!),
        Queue<T> queue => queue.Contains(default!),
        _ => ((Stack<T>)collection).Contains(default!),
    };
}
