using System.Numerics;
using System.Runtime.InteropServices;
using SharpFuzz.Common;

namespace Fuzzing;

/// <summary>The counters that SharpFuzz's instrumentation keeps for each branch, and what they have shown so far.</summary>
internal sealed unsafe class Coverage
{
    private const int Size = 1 << 16;

    /// <summary>For each counter, one bit for each power of two that it has reached.</summary>
    private readonly byte[] _seen = new byte[Size];

    public int Edges => Size - _seen.AsSpan().Count((byte)0);

    public static void Attach() => Trace.SharedMem = (byte*)NativeMemory.AllocZeroed(Size);

    /// <summary>Forgets what has run since the counters were last looked at.</summary>
    public static void Clear() => NativeMemory.Clear(Trace.SharedMem, Size);

    /// <summary>Whether the last input reached a branch, or took one a number of times, that no other has. Clears the counters.</summary>
    public bool HasGrown()
    {
        bool hasGrown = false;
        var counters = new Span<byte>(Trace.SharedMem, Size);
        for (int i = 0, skip; (skip = counters[i..].IndexOfAnyExcept((byte)0)) >= 0;)
        {
            i += skip;
            byte bit = (byte)(1 << BitOperations.Log2(counters[i]));
            hasGrown |= (_seen[i] & bit) == 0;
            _seen[i] |= bit;
            counters[i] = 0;
        }

        Trace.PrevLocation = 0;
        return hasGrown;
    }
}
