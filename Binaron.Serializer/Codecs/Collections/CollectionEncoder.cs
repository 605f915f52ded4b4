using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>What the encoders of sequences and maps share: nulls, refusals and references.</summary>
internal abstract class CollectionEncoder<TWriter, TCollection, TItem>(CollectionKind<TCollection, TItem> kind) : Encoder<TWriter, TCollection>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly bool _isUnusual = kind.Fault is not null || kind.IsNull is not null;

    /// <summary>The runtime type that last passed <see cref="Admits"/>. It is never one that could be unloaded.</summary>
    private Type? _admitted;

    protected CollectionKind<TCollection, TItem> Kind { get; } = kind;

    protected Type Declared { get; } = typeof(TCollection);

    protected Scratch<TItem> Scratch { get; } = new();

    /// <summary>The number of items, or -1 if only enumerating them would tell.</summary>
    protected static int CountOf(object? items) => items switch
    {
        ICollection<TItem> collection => collection.Count,
        IReadOnlyCollection<TItem> collection => collection.Count,
        ICollection collection => collection.Count,
        _ => -1,
    };

    /// <summary>Whether other threads may change the collection, so that only a snapshot has a count.</summary>
    protected static bool IsConcurrent(object items)
    {
        Type? type = items.GetType();
        while (type is not null && type.Namespace != "System.Collections.Concurrent")
        {
            type = type.BaseType;
        }

        return type is not null;
    }

    protected static bool Changed(WriteContext context) => context.Fail("The number of items in a collection changed while it was being written.");

    /// <summary>Refuses a value whose runtime type has more to it than the items that its declared type shows.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    protected bool Admits(WriteContext context, Rules rules, TCollection value)
    {
        if (typeof(TCollection).IsValueType || (value!.GetType() is var type && (ReferenceEquals(type, _admitted) || ReferenceEquals(type, Declared))))
        {
            return true;
        }

        if (LostMembers.DescribeValue(rules, value) is { } fault)
        {
            return context.Refuse(fault);
        }

        _admitted = type.IsCollectible ? null : type;
        return true;
    }

    /// <summary><see cref="Step.Item"/> means that the items are to be written, and <see cref="Step.End"/> that something stands for them.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    protected Step Open(ref TWriter writer, TCollection value) =>
        value is null || _isUnusual || writer.Context.IsElaborate ? OpenUnusual(ref writer, value) : Step.Item;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Step OpenUnusual(ref TWriter writer, TCollection value)
    {
        if (value is null || Kind.IsNull?.Invoke(value) == true)
        {
            writer.WriteNull();
            return Step.End;
        }

        if (Kind.Fault is not null)
        {
            writer.Context.Refuse(Kind.Fault);
            return Step.Stop;
        }

        // Base64 has no place for an id, and one empty array stands in for unrelated collections of many types.
        bool hasIdentity = !typeof(TCollection).IsValueType && !(TWriter.IsText && Kind.IsBytes) && value is not Array { Length: 0 };
        return hasIdentity ? writer.Context.Track(ref writer, value) : Step.Item;
    }
}
