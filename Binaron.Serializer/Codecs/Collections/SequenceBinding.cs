using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

internal class SequenceBinding<TCollection, T> : Binding, ICollectionBinding
{
    private CollectionKind<TCollection, T>? _kind;

    public override Outline Describe(Rules rules, Type type) =>
        new SequenceOutline(new(rules, typeof(T)), IsBytes: KindOf(rules).IsBytes) { HasNull = KindOf(rules).IsNull is not null };

    public override (string? Unwritable, string? Unreadable) FindFaults(Rules rules) => KindOf(rules).Faults;

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new SequenceEncoder<TWriter, TCollection, T>(rules, KindOf(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new SequenceDecoder<TReader, TCollection, T>(rules, KindOf(rules));

    public object? CreateEmpty(Rules rules) => KindOf(rules).Build is { } build ? build([], null) : null;

    protected CollectionKind<TCollection, T> KindOf(Rules rules) => _kind ??= CreateKind(rules);

    protected virtual CollectionKind<TCollection, T> CreateKind(Rules rules) => SequenceKinds<TCollection, T>.Create(rules);
}

internal sealed class AsyncSequenceBinding<TCollection, T> : SequenceBinding<TCollection, T>
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new AsyncSequenceEncoder<TWriter, TCollection, T>(rules, KindOf(rules));

    protected override CollectionKind<TCollection, T> CreateKind(Rules rules) =>
        typeof(TCollection) == typeof(IAsyncEnumerable<T>)
            ? new() { Build = static (items, _) => (TCollection)items.ToArray().ToAsyncEnumerable() }
            : base.CreateKind(rules);
}

/// <summary>A priority queue is its elements with their priorities, in the order of its heap, which pushing them restores.</summary>
internal sealed class PriorityQueueBinding<TElement, TPriority> : SequenceBinding<PriorityQueue<TElement, TPriority>, (TElement, TPriority)>
{
    protected override CollectionKind<PriorityQueue<TElement, TPriority>, (TElement, TPriority)> CreateKind(Rules rules) => new()
    {
        Items = static queue => queue.UnorderedItems,
        Build = static (items, initial) =>
        {
            var queue = new PriorityQueue<TElement, TPriority>(items.Length, (initial as PriorityQueue<TElement, TPriority>)?.Comparer);
            Fill(queue, items, FillMode.Add);
            return queue;
        },
        KeepsComparer = true,
        Keying = new PriorityKeying<TElement, TPriority>(),
        CanFill = static _ => true,
        Fill = Fill,
    };

    private static void Fill(object target, ReadOnlySpan<(TElement, TPriority)> items, FillMode mode)
    {
        var queue = (PriorityQueue<TElement, TPriority>)target;
        if (mode == FillMode.Replace)
        {
            queue.Clear();
        }

        try
        {
            foreach ((TElement element, TPriority priority) in items)
            {
                queue.Enqueue(element, priority);
            }
        }
        catch (Exception error) when (Comparers.IsUnordered<TPriority>(error, queue.Comparer))
        {
            throw Comparers.Unordered<TPriority>(error);
        }
    }
}
