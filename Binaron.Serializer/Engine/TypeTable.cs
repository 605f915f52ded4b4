using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>
/// A map from types that is read without a lock, in a few instructions. It keeps no collectible type loaded. The value of
/// such a type lives as long as the type does, even beyond the table if it refers back to that, unless the table is cleared.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2091", Justification = "The weak table is never asked to create a value.")]
internal sealed class TypeTable<TValue>
    where TValue : class
{
    /// <summary>Open addressing, at most a quarter full, and a power of two long.</summary>
    private volatile Node?[] _nodes = new Node?[8];
    private ConditionalWeakTable<Type, TValue>? _collectible;
    private int _count;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TValue? Find(Type type) => Find(type.TypeHandle.Value) ?? FindCollectible(type);

    /// <summary>Finds no collectible type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TValue? Find(nint handle)
    {
        Node?[] nodes = _nodes;
        int place = Hash(handle) & (nodes.Length - 1);
        return nodes[place] is { } node && node.Handle == handle ? node.Value : FindFurther(nodes, place, handle);
    }

    /// <summary>Returns the value that the table then has, which is an earlier one if there was one.</summary>
    public TValue Add(Type type, TValue value)
    {
        lock (this)
        {
            if (Find(type) is { } earlier)
            {
                return earlier;
            }

            if (type.IsCollectible)
            {
                (_collectible ??= []).Add(type, value);
                return value;
            }

            Node?[] nodes = 4 * ++_count > _nodes.Length ? Grown() : _nodes;
            Insert(nodes, new Node(type.TypeHandle.Value, value));
            _nodes = nodes;
            return value;
        }
    }

    public void Clear()
    {
        lock (this)
        {
            _collectible?.Clear();
            (_nodes, _count) = (new Node?[8], 0);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Hash(nint handle) => (int)(((ulong)handle * 0x9E3779B97F4A7C15) >> 40);

    private static void Insert(Node?[] nodes, Node node)
    {
        int place = Hash(node.Handle);
        while (nodes[place &= nodes.Length - 1] is not null)
        {
            place++;
        }

        nodes[place] = node;
    }

    private Node?[] Grown()
    {
        var nodes = new Node?[4 * _nodes.Length];
        foreach (Node? node in _nodes)
        {
            if (node is not null)
            {
                Insert(nodes, node);
            }
        }

        return nodes;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static TValue? FindFurther(Node?[] nodes, int place, nint handle)
    {
        for (; nodes[place] is { } node; place = (place + 1) & (nodes.Length - 1))
        {
            if (node.Handle == handle)
            {
                return node.Value;
            }
        }

        return null;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private TValue? FindCollectible(Type type) => _collectible is not null && _collectible.TryGetValue(type, out TValue? value) ? value : null;

    private sealed class Node(nint handle, TValue value)
    {
        public readonly nint Handle = handle;
        public readonly TValue Value = value;
    }
}
