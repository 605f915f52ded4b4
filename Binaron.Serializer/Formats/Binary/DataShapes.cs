using System.Runtime.InteropServices;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>The shapes that one message has defined for names that are data, such as a dictionary's keys.</summary>
internal sealed class DataShapes
{
    /// <summary>Data leaves the last numbers to types, whose objects are slower without one.</summary>
    public const int Most = Framing.Shapes - 512;

    private const int Buckets = 1024;
    private const int LongestChain = 32;
    private const int KeptNames = 4096;

    private readonly int[] _buckets = new int[Buckets];
    private readonly List<Entry> _entries = [];
    private List<string> _names = [];

    public static uint Hash(ReadOnlySpan<string> names)
    {
        uint hash = 0;
        foreach (string name in names)
        {
            hash = ShapeDefinitions.Hash(hash, MemoryMarshal.AsBytes(name.AsSpan()));
        }

        return hash;
    }

    /// <summary>The shape's number, or -1. Names chosen to collide are merely not found, and so are defined again.</summary>
    public int Find(ReadOnlySpan<string> names, uint hash)
    {
        for (int next = _buckets[hash % Buckets], steps = 0; next > 0 && steps < LongestChain; steps++)
        {
            Entry entry = _entries[next - 1];
            if (entry.Hash == hash && CollectionsMarshal.AsSpan(_names).Slice(entry.Start, entry.Length).SequenceEqual(names))
            {
                return entry.Number;
            }

            next = entry.Next;
        }

        return -1;
    }

    public void Add(ReadOnlySpan<string> names, uint hash, int number)
    {
        _entries.Add(new Entry(hash, _names.Count, names.Length, number, _buckets[hash % Buckets]));
        _buckets[hash % Buckets] = _entries.Count;
        _names.AddRange(names);
    }

    public void Clear()
    {
        foreach (Entry entry in _entries)
        {
            _buckets[entry.Hash % Buckets] = 0;
        }

        _entries.Clear();
        _names = _names.Count > KeptNames ? [] : _names;
        _names.Clear();
    }

    private readonly record struct Entry(uint Hash, int Start, int Length, int Number, int Next);
}
