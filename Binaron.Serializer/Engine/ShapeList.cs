using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>The shapes that the message being read has defined, by number.</summary>
internal sealed class ShapeList
{
    private const int KeptLength = 64;

    private Entry[] _entries = new Entry[KeptLength];

    public int Count { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Clear() => Count = 0;

    /// <summary>Lets go of the shapes themselves, after a message that brought its own.</summary>
    public void Release()
    {
        _entries = _entries.Length > KeptLength ? new Entry[KeptLength] : _entries;
        Array.Clear(_entries, 0, Math.Min(Count, KeptLength));
        Count = 0;
    }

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
        }
    }

    private void Grow() => Array.Resize(ref _entries, 2 * Count);

    private struct Entry
    {
        public Shape? Shape;
    }
}
