namespace Binaron.Serializer.Metadata.State;

/// <summary>An immutable set of small numbers. A union that adds nothing gives the same instance, which is how a change is noticed.</summary>
internal sealed class Bits
{
    public static readonly Bits None = new([]);

    private readonly ulong[] _words;

    private Bits(ulong[] words) => _words = words;

    public bool IsEmpty => None.Covers(this);

    public int End => _words.Length * 64;

    public static Bits operator |(Bits left, Bits right)
    {
        if (left.Covers(right))
        {
            return left;
        }

        return right.Covers(left) ? right : Combine(left, right, static (a, b) => a | b);
    }

    public static Bits operator &(Bits left, Bits right) => Combine(left, right, static (a, b) => a & b);

    public static Bits operator -(Bits left, Bits right) => Combine(left, right, static (a, b) => a & ~b);

    public static Bits Of(int index) => Range(index, index + 1);

    public static Bits Range(int start, int end)
    {
        ulong[] words = new ulong[(end + 63) / 64];
        for (int i = start; i < end; i++)
        {
            words[i / 64] |= 1UL << i;
        }

        return new Bits(words);
    }

    public bool Has(int index) => index >= 0 && (Word(index / 64) & (1UL << index)) != 0;

    public bool Overlaps(Bits other) => !(this & other).IsEmpty;

    public bool Covers(Bits other)
    {
        for (int i = 0; i < other._words.Length; i++)
        {
            if ((other._words[i] & ~Word(i)) != 0)
            {
                return false;
            }
        }

        return true;
    }

    public IEnumerator<int> GetEnumerator()
    {
        for (int i = 0; i < End; i++)
        {
            if (Has(i))
            {
                yield return i;
            }
        }
    }

    private static Bits Combine(Bits left, Bits right, Func<ulong, ulong, ulong> combine)
    {
        ulong[] words = new ulong[Math.Max(left._words.Length, right._words.Length)];
        for (int i = 0; i < words.Length; i++)
        {
            words[i] = combine(left.Word(i), right.Word(i));
        }

        return new Bits(words);
    }

    private ulong Word(int index) => index < _words.Length ? _words[index] : 0;
}
