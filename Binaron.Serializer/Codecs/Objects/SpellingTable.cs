using System.Buffers.Binary;
using System.Runtime.CompilerServices;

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

    /// <summary>Open addressing, at most a quarter full, and a power of two long.</summary>
    private volatile Entry?[] _entries = new Entry?[16];
    private int _count;

    public bool HasRoom => _count < MostEntries;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TValue? Find(ReadOnlySpan<byte> spelling)
    {
        ulong hash = Hash(spelling);
        Entry?[] entries = _entries;
        for (int i = 0; i < LongestSearch && entries[Place(hash, i, entries)] is { } entry; i++)
        {
            if (entry.Hash == hash && entry.Bytes.Length == spelling.Length && (spelling.Length <= sizeof(ulong) || spelling.SequenceEqual(entry.Bytes)))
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

            _count += Insert(_entries, new Entry(Hash(spelling), spelling, value)) ? 1 : 0;
        }
    }

    /// <summary>Spellings of one length, if that is at most eight bytes, have different hashes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Hash(ReadOnlySpan<byte> bytes)
    {
        if (bytes.Length < sizeof(uint))
        {
            return bytes[0] | ((ulong)bytes[bytes.Length / 2] << 8) | ((ulong)bytes[^1] << 16);
        }

        if (bytes.Length <= sizeof(ulong))
        {
            return BinaryPrimitives.ReadUInt32LittleEndian(bytes) | ((ulong)BinaryPrimitives.ReadUInt32LittleEndian(bytes[^sizeof(uint)..]) << 32);
        }

        ulong hash = BinaryPrimitives.ReadUInt64LittleEndian(bytes[^sizeof(ulong)..]);
        for (; bytes.Length > sizeof(ulong); bytes = bytes[sizeof(ulong)..])
        {
            hash = (ulong.RotateLeft(hash, 29) * 0x9E3779B97F4A7C15) ^ BinaryPrimitives.ReadUInt64LittleEndian(bytes);
        }

        return hash;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Place(ulong hash, int step, Entry?[] entries) => ((int)(((hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15) >> 40) + step) & (entries.Length - 1);

    /// <summary>Returns whether it took a free place.</summary>
    private static bool Insert(Entry?[] entries, Entry? entry)
    {
        for (int i = 0; entry is not null && i < LongestSearch; i++)
        {
            ref Entry? place = ref entries[Place(entry.Hash, i, entries)];
            if (place is null || place.Bytes.AsSpan().SequenceEqual(entry.Bytes))
            {
                bool wasFree = place is null;
                place = entry;
                return wasFree;
            }
        }

        return false;
    }

    private sealed record Entry(ulong Hash, byte[] Bytes, TValue Value);
}
