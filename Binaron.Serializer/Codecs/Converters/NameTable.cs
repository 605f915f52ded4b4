using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>
/// Finds an enum's value by its exact name. A name that two values share finds neither.
/// Invariant: nothing outside the text is read, and the table always has a free slot.
/// </summary>
internal sealed class NameTable
{
    /// <summary>The first and the last eight bytes are all of a name up to this length.</summary>
    private const int Covered = 16;

    private readonly Dictionary<string, ulong> _values = [];
    private readonly Slot[] _slots;
    private readonly int _shift;

    public NameTable(Dictionary<ulong, string> names)
    {
        HashSet<string> seen = [];
        foreach ((ulong bits, string name) in names)
        {
            _ = seen.Add(name) ? _values.TryAdd(name, bits) : _values.Remove(name);
        }

        _slots = new Slot[BitOperations.RoundUpToPowerOf2((4 * (uint)_values.Count) + 4)];
        _shift = 64 - BitOperations.Log2((uint)_slots.Length);
        foreach ((string name, ulong bits) in _values)
        {
            if (name.Length > 0 && Ascii.IsValid(name))
            {
                byte[] text = Encoding.ASCII.GetBytes(name);
                (ulong head, ulong tail) = EndsOf(text);
                int index = PlaceOf(head, tail);
                while (_slots[index].Length != 0)
                {
                    index = (index + 1) & (_slots.Length - 1);
                }

                _slots[index] = new(head, tail, text.Length, text, bits);
            }
        }
    }

    public bool TryFind(ReadOnlySpan<char> name, out ulong bits) => _values.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(name, out bits);

    /// <summary>Finds a name that is ASCII. The text is not empty.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryFind(ReadOnlySpan<byte> text, out ulong bits)
    {
        (ulong head, ulong tail) = EndsOf(text);
        Slot[] slots = _slots;
        for (int index = PlaceOf(head, tail); ; index = (index + 1) & (slots.Length - 1))
        {
            ref Slot slot = ref slots[index];
            bits = slot.Bits;
            if (((slot.Head ^ head) | (slot.Tail ^ tail) | (uint)(slot.Length ^ text.Length)) == 0 && (text.Length <= Covered || text.SequenceEqual(slot.Text)))
            {
                return true;
            }

            if (slot.Length == 0)
            {
                return false;
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static (ulong Head, ulong Tail) EndsOf(ReadOnlySpan<byte> text)
    {
        ref byte start = ref MemoryMarshal.GetReference(text);
        nint length = text.Length;
        return length switch
        {
            >= 8 => (Raw.Load<ulong>(ref start), Raw.Load<ulong>(ref start, length - 8)),
            >= 4 => (Raw.Load<uint>(ref start), Raw.Load<uint>(ref start, length - 4)),
            _ => (start | ((ulong)Raw.At(ref start, length >> 1) << 8), Raw.At(ref start, length - 1)),
        };
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int PlaceOf(ulong head, ulong tail) => (int)(((head + (2 * tail)) * 0x9E3779B97F4A7C15) >> _shift);

    private readonly record struct Slot(ulong Head, ulong Tail, int Length, byte[] Text, ulong Bits);
}
