using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>
/// Bounds what a binary message expands into, where a few bytes stand for many: a cited name or string, an unpacked byte,
/// text that is made from it, an object that it leaves empty. The bound grows with the bytes read so far, so memory and
/// streams agree on it. Credit is handed out in instalments, which makes paying one subtraction, and each instalment
/// is an occasion to notice that the call was cancelled.
/// </summary>
internal sealed class ExpansionBudget(ReadContext context)
{
    /// <summary>An object or item that takes no more memory than this is not worth counting.</summary>
    public const int FreeSize = 32;

    private const int Instalment = 1 << 20;

    /// <summary>Text is held about four times over: in a buffer that doubles, in a document's index, and as the result.</summary>
    private const int TextWeight = 4;

    /// <summary>An unpacked byte can be a whole object, and an endpoint has to stay near the cost of JSON of the packed size.</summary>
    private const int UnexpectedPackingWeight = 32;

    /// <summary>Just over what two bytes earn on an endpoint.</summary>
    private const int BareObject = 136;

    private long _granted;
    private long _credit;

    /// <summary>For a compressed message, the bytes of it that have been used.</summary>
    private long? _packedSize;

    /// <summary>
    /// What an object with so many names counts, whose absent members take so much memory. On an endpoint, one that can be a single
    /// byte counts more than that byte earns, since JSON would need several for it.
    /// </summary>
    public static long CostOfObject(int names, long absentSize, bool isOnEndpoint) =>
        Math.Max(absentSize - (FreeSize * (names + 1L)), isOnEndpoint && names < 2 ? BareObject / (names + 1) : 0);

    /// <summary>For a fast path: pays if there is credit at hand, and otherwise changes nothing.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TrySpend(int bytes)
    {
        if (_credit < bytes)
        {
            return false;
        }

        _credit -= bytes;
        return true;
    }

    /// <summary>False means that the fault has been recorded. <paramref name="offset"/> is the reader's.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Spend(long bytes, long offset) => (_credit -= bytes) >= 0 || Renew(offset);

    /// <summary>Pays for JSON text that was made from the message.</summary>
    public bool SpendOnText(long bytes, long offset) => Spend(TextWeight * bytes, offset);

    /// <summary>Pays for bytes that were unpacked. From then on the message's size is <paramref name="packedSoFar"/>.</summary>
    public bool SpendOnUnpacking(long bytes, long packedSoFar)
    {
        context.NeedsReset();
        _packedSize = packedSoFar;
        bool isExpected = !context.Options.FollowsJsonContract || context.Options.Compression is not null;
        return Spend(isExpected ? bytes : UnexpectedPackingWeight * bytes, packedSoFar);
    }

    public void Reset() => (_granted, _credit, _packedSize) = (0, 0, null);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Renew(long offset)
    {
        context.NeedsReset();
        context.Source.ThrowIfCancelled();
        BinaronSerializer options = context.Options;
        long spent = _granted - _credit;
        double left = options.ExpansionAllowance + ((double)options.MaxExpansion * (_packedSize ?? offset)) - spent;
        if (left < 0)
        {
            return context.Fail(Problem.Limit(
                $"The message expands to more than MaxExpansion ({options.MaxExpansion}) times its size, beyond the ExpansionAllowance ({options.ExpansionAllowance} bytes). Raise either if you trust the sender.",
                nameof(options.MaxExpansion)));
        }

        _credit = (long)Math.Min(left, Instalment);
        _granted = spent + _credit;
        return true;
    }
}
