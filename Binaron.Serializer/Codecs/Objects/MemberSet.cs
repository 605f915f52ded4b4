using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The members of one object that have been read. It allocates only for a type of more than 128.</summary>
internal struct MemberSet
{
    private const int Inline = 128;

    private ulong _low;
    private ulong _high;
    private HashSet<int>? _rest;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool Contains(int index) => index < Inline ? (((index < 64 ? _low : _high) >> index) & 1) != 0 : _rest?.Contains(index) == true;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(int from, int to)
    {
        if (to < 64)
        {
            _low |= (1UL << to) - (1UL << from);
        }
        else
        {
            AddHigh(from, to);
        }
    }

    private void AddHigh(int from, int to)
    {
        for (int index = from; index < to; index++)
        {
            _low |= index < 64 ? 1UL << index : 0;
            _high |= index is >= 64 and < Inline ? 1UL << index : 0;
            _ = index >= Inline && (_rest ??= []).Add(index);
        }
    }
}
