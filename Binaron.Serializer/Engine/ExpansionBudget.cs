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

    /// <summary>On an endpoint, an object of one key: just over what its one byte earns, since JSON needs five to nest one.</summary>
    public const int LoneKey = 68;

    private const int Instalment = 1 << 20;

    /// <summary>Text is held about four times over: in a buffer that doubles, in a document's index, and as the result.</summary>
    private const int TextWeight = 4;

    /// <summary>On an endpoint, an object that holds its own kind: nearly what two bytes earn, since JSON spells a name for each.</summary>
    private const int TreeNode = 120;

    /// <summary>A leaf with no names pays for the node above it too, which is free if it has its type's own shape.</summary>
    private const int BareLeaf = 256;

    // What unpacked tokens count besides their bytes, which is about the memory that they take.
    private const int UnpackedContainer = 32;
    private const int UnpackedElement = 32;
    private const int UnpackedString = 24;
    private const int UnpackedScalar = 2;

    private long _granted;
    private long _credit;

    /// <summary>For a compressed message, the bytes of it that have been used.</summary>
    private long? _packedSize;

    private Prices Unpacked => context.Options is { FollowsJsonContract: true, Compression: null } ? Prices.Strict : Prices.Usual;

    /// <summary>What an object with so many names counts, whose absent members take so much memory.</summary>
    public static long CostOfObject(int names, long absentSize) => Math.Max(0, absentSize - (FreeSize * (names + 1L)));

    /// <summary>On an endpoint absent members count nothing, since JSON can leave them out too, at three bytes for each object of a list.</summary>
    public static long CostOfObjectOnEndpoint(int names, bool holdsItsOwnKind) => (holdsItsOwnKind, names) switch
    {
        (false, _) => 0,
        (true, 0) => BareLeaf,
        _ => TreeNode,
    };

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
        return Spend(Unpacked.Byte * bytes, packedSoFar);
    }

    /// <summary>Pays for what unpacked tokens will become. Items whose number is declared count half, as no room is doubled for them.</summary>
    public bool SpendOnTokens(in Tally tally, long offset) => Spend(
        (UnpackedContainer * tally.Containers) + (UnpackedString * tally.Strings) + (UnpackedScalar * tally.Scalars) + (Unpacked.Item / 2 * tally.Items) + (Unpacked.Prose * tally.Prose), offset);

    /// <summary>In a compressed message, pays for items that no <see cref="Tally"/> has.</summary>
    public bool SpendOnItems(long count, long offset) => _packedSize is null || Spend(Unpacked.Item * count, offset);

    /// <summary>Pays for an unpacked element of a raw array that is not copied, but converted or boxed.</summary>
    public bool SpendOnElement(long offset) => Spend(UnpackedElement, offset);

    /// <summary>Pays for unpacked bytes of a block or of a long value, which are gathered in a buffer that doubles.</summary>
    public bool SpendOnBulk(long bytes, long offset) => Spend(Unpacked.Bulk * bytes, offset);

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

    private sealed record Prices(long Byte, long Item, long Prose, long Bulk)
    {
        public static readonly Prices Usual = new(Byte: 1, Item: 8, Prose: 0, Bulk: 0);

        /// <summary>An endpoint has to stay within four times the cost of JSON of the packed size, in which an item takes two bytes.</summary>
        public static readonly Prices Strict = new(Byte: 2, Item: 32, Prose: 2, Bulk: 14);
    }
}
