using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// Finds values by the bytes with which a message spells an identifier, in a time that does not depend on their number.
/// Senders choose the spellings, so it is bounded, and so is each search. It is read without a lock.
/// </summary>
internal sealed class SpellingTable<TValue>
    where TValue : class
{
    private const int MostEntries = 16 * 1024;
    private const int LongestSearch = 8;
    private const int LongestSpelling = 256;
    private const ulong Mixer = 0x9E3779B97F4A7C15;

    /// <summary>Open addressing, at most a quarter full, and a power of two long.</summary>
    private volatile Entry?[] _entries = new Entry?[16];
    private int _count;

    public bool HasRoom => _count < MostEntries;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TValue? Find(ReadOnlySpan<byte> spelling)
    {
        var key = new Key(spelling);
        Entry?[] entries = _entries;
        for (int i = 0; i < LongestSearch && entries[Place(key, i, entries)] is { } entry; i++)
        {
            if (entry.Key.Is(key) && (spelling.Length <= Key.LongestWhole || spelling.SequenceEqual(entry.Bytes)))
            {
                return entry.Value;
            }
        }

        return null;
    }

    public void Set(byte[] spelling, TValue value)
    {
        lock (this)
        {
            if (!HasRoom || spelling.Length > LongestSpelling)
            {
                return;
            }

            if (4 * _count >= _entries.Length)
            {
                var grown = new Entry?[4 * _entries.Length];
                Array.ForEach(_entries, entry => Insert(grown, entry));
                _entries = grown;
            }

            _count += Insert(_entries, new Entry(new(spelling), spelling, value)) ? 1 : 0;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Place(Key key, int step, Entry?[] entries)
    {
        ulong mixed = (key.Head * Mixer) + key.Tail;
        return ((int)(((mixed ^ (mixed >> 32)) * Mixer) >> 40) + step) & (entries.Length - 1);
    }

    /// <summary>Returns whether it took a free place.</summary>
    private static bool Insert(Entry?[] entries, Entry? entry)
    {
        for (int i = 0; entry is not null && i < LongestSearch; i++)
        {
            ref Entry? place = ref entries[Place(entry.Key, i, entries)];
            if (place is null || place.Bytes.AsSpan().SequenceEqual(entry.Bytes))
            {
                bool wasFree = place is null;
                place = entry;
                return wasFree;
            }
        }

        return false;
    }

    private sealed record Entry(Key Key, byte[] Bytes, TValue Value);

    /// <summary>A short spelling whole, as its first and last bytes. The middle of a longer one is mixed in.</summary>
    private readonly struct Key
    {
        public const int LongestWhole = 2 * sizeof(ulong);

        public readonly ulong Head;
        public readonly ulong Tail;
        private readonly int _length;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Key(ReadOnlySpan<byte> bytes)
        {
            _length = bytes.Length;
            if (bytes.Length < sizeof(uint))
            {
                (Head, Tail) = (bytes[0] | ((ulong)bytes[bytes.Length / 2] << 8), bytes[^1]);
            }
            else if (bytes.Length < sizeof(ulong))
            {
                (Head, Tail) = (MemoryMarshal.Read<uint>(bytes), MemoryMarshal.Read<uint>(bytes[^sizeof(uint)..]));
            }
            else
            {
                (Head, Tail) = (MemoryMarshal.Read<ulong>(bytes), MemoryMarshal.Read<ulong>(bytes[^sizeof(ulong)..]));
                for (int at = sizeof(ulong); at < bytes.Length - sizeof(ulong); at += sizeof(ulong))
                {
                    Head = (ulong.RotateLeft(Head, 29) * Mixer) ^ MemoryMarshal.Read<ulong>(bytes[at..]);
                }
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Is(Key other) => Head == other.Head && Tail == other.Tail && _length == other._length;
    }
}
