using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>What the encoders of sequences and maps share: nulls, refusals, references and comparers.</summary>
internal abstract class CollectionEncoder<TWriter, TCollection, TItem> : Encoder<TWriter, TCollection>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly bool _isUnusual;

    /// <summary>The runtime type that last passed <see cref="Admits"/>. It is never one that could be unloaded.</summary>
    private Type? _admitted;

    /// <summary>The runtime type that was last asked about, on the same terms.</summary>
    private SourceType<TItem>? _source;

    protected CollectionEncoder(Rules rules, CollectionKind<TCollection, TItem> kind, ComparerCheck<TCollection, TItem>? comparers)
    {
        (Rules, Kind) = (rules, kind);
        bool hasComparers = kind is { Keying: not null, Layout: Layout.Other } && !rules.FollowsJsonContract && (!kind.IsHashed || TWriter.IsPositional);
        ComparerCheck = hasComparers ? comparers ?? new(kind) : null;
        _isUnusual = kind.Fault is not null || kind.IsNull is not null || hasComparers;
    }

    protected Rules Rules { get; }

    protected CollectionKind<TCollection, TItem> Kind { get; }

    /// <summary>Null if no value has a comparer that matters.</summary>
    protected ComparerCheck<TCollection, TItem>? ComparerCheck { get; }

    protected Type Declared { get; } = typeof(TCollection);

    protected Scratch<TItem> Scratch { get; } = new();

    private Encoder<TWriter> Untyped => field ??= With(new(Kind, isUntyped: true));

    public sealed override Encoder<TWriter> ForMember(ObjectContract owner, MemberContract member) =>
        ComparerCheck is null ? this : With(new(Kind, new InitialCollection(Rules, owner, member)));

    /// <summary>A root that is declared as <see cref="object"/> is usually read as its own type.</summary>
    public sealed override bool WriteUntyped(ref TWriter writer, object value) =>
        (ComparerCheck is null || writer.Depth == 0 ? this : Untyped).WriteBoxed(ref writer, value);

    /// <summary>The same encoder for another place in a model.</summary>
    protected abstract Encoder<TWriter> With(ComparerCheck<TCollection, TItem> comparers);

    /// <summary>The number of items, or -1 if only enumerating them would tell.</summary>
    protected static int CountOf(object? items) => items switch
    {
        ICollection<TItem> collection => collection.Count,
        IReadOnlyCollection<TItem> collection => collection.Count,
        ICollection collection => collection.Count,
        _ => -1,
    };

    protected SourceType<TItem> SourceOf(object items)
    {
        Type type = items.GetType();
        if (_source is { } known && ReferenceEquals(known.Type, type))
        {
            return known;
        }

        var source = SourceType<TItem>.Of(type);
        _source = type.IsCollectible && type != Declared ? null : source;
        return source;
    }

    protected static bool Changed(WriteContext context) => context.Fail("The number of items in a collection changed while it was being written.");

    /// <summary>Refuses a value whose runtime type has more to it than the items that its declared type shows.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    protected bool Admits(WriteContext context, TCollection value)
    {
        if (typeof(TCollection).IsValueType || (value!.GetType() is var type && (ReferenceEquals(type, _admitted) || ReferenceEquals(type, Declared))))
        {
            return true;
        }

        if (LostMembers.DescribeValue(Rules, value) is { } fault)
        {
            return context.Refuse(fault);
        }

        _admitted = type.IsCollectible ? null : type;
        return true;
    }

    /// <summary><see cref="Step.Item"/> means that the items are to be written, and <see cref="Step.End"/> that something stands for them.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    protected Step Open(ref TWriter writer, TCollection value) =>
        value is null || _isUnusual || writer.Context.TracksReferences ? OpenUnusual(ref writer, value) : Step.Item;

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
        Step step = hasIdentity ? writer.Context.Track(ref writer, value) : Step.Item;
        return step != Step.Item || typeof(TCollection).IsValueType || ComparerCheck?.Write(ref writer, value) != false ? step : Step.Stop;
    }
}
