using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// What the decoders of sequences and maps share. Items are gathered in scratch memory as they arrive, and the
/// collection is built or filled when all are there, so it is allocated once and at its final size.
/// </summary>
internal abstract partial class CollectionDecoder<TReader, TCollection, TItem>(Rules rules, CollectionKind<TCollection, TItem> kind, FillMode? fillMode)
    : Decoder<TReader, TCollection>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly Scratch<TItem> _scratch = new();
    private readonly bool _mayMerge = fillMode is null ? kind.KeepsComparer || kind.CountKeys is not null : fillMode == FillMode.Replace;
    private Decoder<TReader>? _adding;
    private Decoder<TReader>? _replacing;

    public sealed override bool WantsInitial => Kind.KeepsComparer;

    protected Rules Rules { get; } = rules;

    protected CollectionKind<TCollection, TItem> Kind { get; } = kind;

    /// <summary>Null unless this reads into the instance that is passed in.</summary>
    protected FillMode? Mode { get; } = fillMode;

    /// <summary>Why nothing but null can be read.</summary>
    protected string? Fault { get; } = kind.Fault ?? (kind.Build is null && fillMode is null ? CustomKinds.DescribeUnbuildable(typeof(TCollection)) : null);

    public sealed override bool CanFill(object instance) => Kind.CanFill(instance);

    public sealed override Decoder<TReader> Filler(FillMode mode) =>
        mode == FillMode.Add ? _adding ??= Copy(mode) : _replacing ??= Copy(mode);

    public sealed override object Transfer(ReadContext context, object read, object existing, FillMode? mode)
    {
        if (mode is null && !Kind.KeepsComparer)
        {
            return read;
        }

        var filler = (CollectionDecoder<TReader, TCollection, TItem>)(mode is null ? this : Filler(mode.Value));
        var collection = (TCollection)read;
        TItem[] items = [.. Kind.Items?.Invoke(collection) ?? (IEnumerable<TItem>)read];
        var progress = new Progress { Value = (TCollection)existing, Comparer = filler.TakesComparer(existing) ? Kind.Keying!.ComparerOf(read, out _) as StringComparer : null };
        return filler.Assemble(context, in progress, items, ref collection) ? collection! : read;
    }

    /// <summary>Another decoder of the same collection.</summary>
    protected abstract CollectionDecoder<TReader, TCollection, TItem> Copy(FillMode? mode);

    /// <summary>Deals with a token that does not begin this collection, and with any token if there is a <see cref="Fault"/>.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    protected bool ReadUnusual(ref TReader reader, TokenKind token, ref TCollection value)
    {
        if (token == TokenKind.Null && Kind.IsNull is not null)
        {
            value = default!;
            return reader.SkipScalar() || Retry(ref reader, value);
        }

        return Fault is null || token is TokenKind.Stop or TokenKind.Null ? ReadOther(ref reader, token, ref value) : reader.Context.Refuse(Fault);
    }

    /// <summary>Deals with the prefixes of the container that has just begun. False means a fault.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    protected bool Prepare(ReadContext context, ref Progress progress)
    {
        if (TReader.IsPositional && (progress.Container.Traits & Traits.HasComparer) != 0 && !TakeComparer(context, ref progress))
        {
            return false;
        }

        if (progress.Container.Id != 0)
        {
            ShareEarly(context, ref progress);
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TakeComparer(ReadContext context, ref Progress progress) =>
        !TakesComparer(progress.Value) || (progress.Comparer = StringComparers.Find(context, TReader.ComparerOf(context))) is not null;

    /// <summary>Whether a message's comparer counts. That of the <paramref name="initial"/> collection wins, unless it is the default.</summary>
    private bool TakesComparer(object? initial) =>
        Mode is null && Kind is { KeepsComparer: true, Keying: { HasStrings: true } keying } && !Rules.FollowsJsonContract
        && (initial is null || keying.ComparerOf(initial, out _) is null);

    /// <summary>Makes a shared collection known before its items are read, if it can exist without them.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void ShareEarly(ReadContext context, ref Progress progress)
    {
        if (Mode is null && Kind.Create?.Invoke(progress.Model) is { } empty)
        {
            (progress.Value, progress.IsEarly) = ((TCollection)empty, true);
        }

        if (Mode is not null || progress.IsEarly)
        {
            context.Share(progress.Container.Id, progress.Value);
        }
    }

    /// <summary>Makes room in scratch memory for one more item.</summary>
    protected bool Grow(ref TReader reader, scoped ref Progress progress)
    {
        // One byte can be a large struct, as a null or with no members. The room doubles, and the result is a copy.
        ReadContext context = reader.Context;
        int surplus = Unsafe.SizeOf<TItem>() - ExpansionBudget.FreeSize;
        if (!TReader.IsText && surplus > 0 && !context.Budget.Spend(2L * progress.Count * surplus, reader.Offset))
        {
            return false;
        }

        bool isUnpaid = TReader.IsPositional && progress is { Count: >= Tally.PrepaidItems, Container: { Count: >= 0, Block: ScalarKind.None } }
            && (progress.Container.Traits & Traits.IsPacked) == 0;
        if (isUnpaid && !context.Budget.SpendOnItems(progress.Count, reader.Offset))
        {
            return false;
        }

        if (progress.Count == Array.MaxLength)
        {
            return context.Fail(Problem.Limit($"A collection has more than {Array.MaxLength} items, which is all that an array can hold."));
        }

        progress.Items = _scratch.Grow(progress.Items, progress.Count, context.Spares);
        return true;
    }

    /// <summary>Turns the items in scratch memory into the result.</summary>
    protected bool Finish(ReadContext context, ref Progress progress, ref TCollection value)
    {
        if (!Assemble(context, in progress, Storage.Of(progress.Items)[..progress.Count], ref value))
        {
            return false;
        }

        _scratch.Return(progress.Items, progress.Count, context.Spares);
        return true;
    }

    protected bool Assemble(ReadContext context, in Progress progress, ReadOnlySpan<TItem> items, ref TCollection value)
    {
        if (context.HasCitations && MayHoldIncomplete(in progress, items))
        {
            return AssembleOnCycle(context, progress, items, ref value);
        }

        return Construct(context, in progress, items, ref value) && HasAll(context, progress.Container.Kind, items, value);
    }

    private bool Construct(ReadContext context, in Progress progress, ReadOnlySpan<TItem> items, ref TCollection value)
    {
        try
        {
            if (Mode is null && (!progress.IsEarly || (items.Length > Kind.MostFilled && !context.IsCited(progress.Container.Id))))
            {
                value = Kind.Build!(items, Kind.KeepsComparer ? progress.Model : null);
            }
            else
            {
                value = progress.Value;
                Kind.Fill!(value!, items, Mode ?? FillMode.Replace);
            }
        }
        catch (UnfitItemsException unfit)
        {
            return context.Fail(Problem.Mismatch(unfit.Message), cause: unfit.InnerException);
        }

        if (progress.Container.Id != 0)
        {
            context.Share(progress.Container.Id, value);
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool HasAll(ReadContext context, TokenKind token, ReadOnlySpan<TItem> items, TCollection value)
    {
        int kept = _mayMerge && items.Length > 1 ? (value as ICollection<TItem>)?.Count ?? (value as IDictionary)?.Count ?? items.Length : items.Length;
        return kept >= items.Length || AllowMerged(context, token, items, value, kept);
    }

    /// <summary>
    /// A set or map that holds fewer items than came has merged some. That loses nothing if they were mere repeats, and
    /// System.Text.Json's rules allow any. No writer repeats a key in a binary map.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool AllowMerged(ReadContext context, TokenKind token, ReadOnlySpan<TItem> items, TCollection value, int kept)
    {
        if (Kind.CountKeys is not { } countKeys)
        {
            return Rules.FollowsJsonContract || value is not ISet<TItem> || Sequences<TItem>.CountDistinct(items) <= kept
                || context.Fail(Problem.Mismatch("Two different items are equal to the set that they are read into, so one of them would be lost."));
        }

        bool allowsRepeats = token != TokenKind.Map && Rules.JsonOptions is not { AllowDuplicateProperties: false };
        return (allowsRepeats && (Rules.FollowsJsonContract || countKeys(items) <= kept))
            || context.Fail(Problem.Mismatch("Two keys are equal to the dictionary that they are read into, so one of their values would be lost."));
    }

    /// <summary>How far a read has come, in a form that outlives a pause.</summary>
    protected struct Progress
    {
        public Container Container;

        /// <summary>The instance to fill, or the one whose comparer is kept.</summary>
        public TCollection Value;

        /// <summary>The message's comparer, if it counts.</summary>
        public StringComparer? Comparer;

        /// <summary>Scratch memory, or the result itself if <see cref="IsExact"/>.</summary>
        public TItem[]? Items;

        /// <summary>The result, in place of <see cref="Items"/>.</summary>
        public List<TItem>? List;
        public int Count;

        /// <summary>Whether the result was allocated for the declared number of items.</summary>
        public bool IsExact;

        /// <summary>Whether <see cref="Value"/> is the result, built empty.</summary>
        public bool IsEarly;

        /// <summary>What lends the result its comparer.</summary>
        public readonly object? Model => Comparer is null ? Value : new Carried(Comparer, Value);
    }
}
