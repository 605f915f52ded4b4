using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>The shapes that the message being read has defined, by number.</summary>
internal sealed class ShapeList
{
    private const int KeptLength = 64;
    private const int NearLength = 16;

    private Entry[] _entries = new Entry[KeptLength];

    /// <summary>The first shapes once more, where they take one step less to reach, and how many of them count.</summary>
    private InlineArray16<Shape?> _near;
    private nuint _nearCount;

    public int Count { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Clear() => (Count, _nearCount) = (0, 0);

    /// <summary>Lets go of the shapes themselves, after a message that brought its own.</summary>
    public void Release()
    {
        _entries = _entries.Length > KeptLength ? new Entry[KeptLength] : _entries;
        Array.Clear(_entries, 0, Math.Min(Count, KeptLength));
        _near = default;
        Clear();
    }

    /// <summary>Whether a shape has this number, and it is below 16.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool IsNear(nuint number, Shape shape) => number < _nearCount && Unsafe.Add(ref _near[0], number) == shape;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Shape? Find(int number) => (uint)number < (uint)Count ? _entries[number].Shape : null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(Shape shape)
    {
        if (Count == _entries.Length)
        {
            Grow();
        }

        // Messages of one kind repeat their shapes, so the store and its write barrier are usually spared.
        ref Entry entry = ref _entries[Count++];
        if (entry.Shape != shape)
        {
            entry.Shape = shape;
            if (Count <= NearLength)
            {
                _near[Count - 1] = shape;
            }
        }

        _nearCount = (nuint)Math.Min(Count, NearLength);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Grow() => Array.Resize(ref _entries, 2 * Count);

    private struct Entry
    {
        public Shape? Shape;
    }
}
