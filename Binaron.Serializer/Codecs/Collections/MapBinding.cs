using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

internal class MapBinding<TMap, TKey, TValue> : Binding, ICollectionBinding
    where TKey : notnull
{
    private CollectionKind<TMap, KeyValuePair<TKey, TValue>>? _kind;

    public override Outline Describe(Rules rules, Type type) =>
        new MapOutline(new(rules.ForKeys, typeof(TKey)), new(rules, typeof(TValue)), new(rules, typeof(KeyValuePair<TKey, TValue>)));

    public override (string? Unwritable, string? Unreadable) FindFaults(Rules rules) => KindOf(rules).Faults;

    public sealed override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new MapEncoder<TWriter, TMap, TKey, TValue>(rules, KindOf(rules));

    public sealed override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new MapDecoder<TReader, TMap, TKey, TValue>(rules, KindOf(rules));

    public object? CreateEmpty(Rules rules) => KindOf(rules).Build is { } build ? build([], null) : null;

    protected virtual CollectionKind<TMap, KeyValuePair<TKey, TValue>> CreateKind(Rules rules) =>
        MapKinds<TMap, TKey, TValue>.Create(rules) with { Keying = new MapKeying<TKey, TValue>() };

    private CollectionKind<TMap, KeyValuePair<TKey, TValue>> KindOf(Rules rules) => _kind ??= CreateKind(rules) with { CountKeys = Maps<TKey, TValue>.CountKeys };
}

/// <summary>A lookup is a map from each key to its elements.</summary>
internal sealed class LookupBinding<TLookup, TKey, TElement> : MapBinding<TLookup, TKey, TElement[]>
    where TKey : notnull
{
    protected override CollectionKind<TLookup, KeyValuePair<TKey, TElement[]>> CreateKind(Rules rules) => new()
    {
        Items = static lookup => ((ILookup<TKey, TElement>)lookup!).Select(static group => KeyValuePair.Create(group.Key, group.ToArray())),
        Build = Build,
        KeepsComparer = true,
        IsHashed = true,
        Keying = new LookupKeying<TKey, TElement>(),
    };

    /// <summary>A lookup's buckets cannot be foreseen, so many keys always get the seeded comparer in place of the default.</summary>
    private static TLookup Build(ReadOnlySpan<KeyValuePair<TKey, TElement[]>> entries, object? initial)
    {
        Dictionary<TKey, TElement[]> groups = Maps<TKey, TElement[]>.ToDictionary(entries, null);
        IEqualityComparer<TKey>? comparer = (initial as Carried)?.Comparer as IEqualityComparer<TKey> ?? LookupKeying<TKey, TElement>.EqualityOf(initial)
            ?? (HashGuard<TKey, TKey>.Applies(groups.Count) ? SeededComparer<TKey>.Instance : null);
        ILookup<TKey, TElement> lookup = groups
            .SelectMany(static group => group.Value ?? [], static (group, element) => KeyValuePair.Create(group.Key, element))
            .ToLookup(static pair => pair.Key, static pair => pair.Value, comparer);
        return lookup is TLookup declared ? declared : throw new UnfitItemsException("An empty Lookup cannot be created. Declare it as ILookup.");
    }
}

/// <summary>Reads a map or an object into a sequence of pairs. It is bound only when a message has one in that place.</summary>
internal sealed class PairsBinding<TCollection, TKey, TValue> : SequenceBinding<TCollection, KeyValuePair<TKey, TValue>>
    where TKey : notnull
{
    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new MapDecoder<TReader, TCollection, TKey, TValue>(rules, KindOf(rules));
}
