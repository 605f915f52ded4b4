using System.Globalization;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// Compares a collection's comparer with the one that a reader would give it in one place of a model. A string comparer that
/// the reader would lack is written, and an order or an equality that it would lose is refused.
/// </summary>
/// <param name="kind">The declared collection, which has a <see cref="CollectionKind{TCollection, TItem}.Keying"/>.</param>
/// <param name="member">Null for a root or an element.</param>
/// <param name="isUntyped">Whether the place is declared as <see cref="object"/>, where items are read in the order of the message.</param>
internal sealed class ComparerCheck<TCollection, TItem>(CollectionKind<TCollection, TItem> kind, InitialCollection? member = null, bool isUntyped = false)
{
    private readonly Keying<TItem> _keying = kind.Keying!;
    private Expectation? _expected;

    private string WayOut => member is null
        ? "Hold it in a member that is initialized with a collection that has the same comparer, or copy its items to a list."
        : "Initialize the member with a collection that has the same comparer, or declare it as a list.";

    /// <summary>Whether this is known to be the comparer that the reader gets anyway.</summary>
    public bool IsExpected(object comparer) => ReferenceEquals(comparer, _expected?.Comparer);

    /// <summary>Precedes the container. False means that the collection was refused.</summary>
    public bool Write<TWriter>(ref TWriter writer, object collection)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        object? comparer = _keying.ComparerOf(collection, out bool isSorted);
        if ((comparer is null && !isSorted) || (_expected ??= Expect()) is not { Sample: { } sample } expected || Equals(comparer, expected.Comparer))
        {
            return true;
        }

        StringRule? rule = TWriter.IsPositional && kind.KeepsComparer && _keying.HasStrings ? StringRule.Of(comparer) : null;
        bool isTaken = rule is not null && expected.Comparer is null && !expected.IsFilled;
        if (isSorted && expected.IsSorted && !isUntyped && !isTaken && !KeepsOrder(collection, comparer, sample, expected.Comparer))
        {
            return writer.Context.Refuse(
                $"The {Faults.Name(typeof(TCollection))} is sorted by {Describe(comparer)}, and a reader would get another order, that of {Describe(expected.Comparer)}. {WayOut}");
        }

        if (TWriter.IsPositional && !isSorted && !isUntyped && rule is null && !KeepsEquality(collection, comparer!, expected.Comparer))
        {
            return writer.Context.Refuse(
                $"The {Faults.Name(typeof(TCollection))} finds its keys by {Describe(comparer)}, and a reader would use {Describe(expected.Comparer)}. {WayOut}");
        }

        if (rule is { } carried && (expected.IsSorted || carried.Options != CompareOptions.Ordinal))
        {
            writer.MarkComparer(carried);
        }

        return true;
    }

    private static string Describe(object? comparer) => comparer switch
    {
        null => "the default comparer",
        _ when StringRule.Of(comparer) is { } rule => $"the string comparer {rule}",
        _ => $"the comparer of {Faults.Name(comparer.GetType())}",
    };

    /// <summary>A member's own comparer wins. Comparing by identity, as Entity Framework does, or by structure, as F# does, finds every key that a copy has.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool KeepsEquality(object collection, object comparer, object? expected) =>
        expected is not null || comparer is ReferenceEqualityComparer || StringRule.Of(comparer) is not null
        || comparer.GetType().FullName?.Contains("HashIdentity", StringComparison.Ordinal) == true || _keying.HashesAsUsual(collection, comparer);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool KeepsOrder(object collection, object? comparer, object sample, object? expected)
    {
        try
        {
            return _keying.KeepsOrder(collection, sample);
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            // Either the keys have no order of their own, or a comparer of the same class looks into its owner, which is empty here.
            return comparer?.GetType() == expected?.GetType();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Expectation Expect()
    {
        if (member is { IsRead: false } || kind.Build is null)
        {
            return new(null, null, IsSorted: false, IsFilled: false);
        }

        object? initial = member?.Find(Like);
        bool isFilled = initial is not null && member!.IsFilled && kind.CanFill(initial);
        object? sample = isFilled && !kind.KeepsComparer ? initial : InitialCollection.Try(() => Like(initial));
        bool isSorted = false;
        return new(sample, sample is null ? null : _keying.ComparerOf(sample, out isSorted), isSorted, isFilled);

        object? Like(object? model) => kind.Build([], kind.KeepsComparer ? model : null);
    }

    /// <param name="Sample">A collection like the one that is read; null if none is.</param>
    /// <param name="Comparer">Its own comparer, which wins over a message's.</param>
    /// <param name="IsSorted">Whether it orders its items itself.</param>
    /// <param name="IsFilled">Whether it exists before the message is read, so that it cannot take a comparer from there.</param>
    private sealed record Expectation(object? Sample, object? Comparer, bool IsSorted, bool IsFilled);
}
