using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>The collections whose storage the loops reach without an adapter.</summary>
internal enum Layout : byte
{
    Other,

    /// <summary>Every value that is written is an array of the items, and an array is what is read.</summary>
    Array,

    /// <summary>Every value that is written is a <see cref="List{T}"/>, and one is read.</summary>
    List,

    /// <summary>An interface of <see cref="List{T}"/>: anything is written, and a list is read.</summary>
    ListInterface,
}

/// <summary>Makes a collection from its items. <paramref name="initial"/> only lends its comparer.</summary>
internal delegate TCollection Builder<out TCollection, TItem>(ReadOnlySpan<TItem> items, object? initial);

/// <summary>Puts items into a collection that exists.</summary>
internal delegate void Filler<TItem>(object target, ReadOnlySpan<TItem> items, FillMode mode);

/// <summary>All that the loops know about one collection type, in any format. A map's items are its pairs.</summary>
internal sealed record CollectionKind<TCollection, TItem>
{
    public Layout Layout { get; init; }

    /// <summary>The items of a collection that keeps them side by side.</summary>
    public Func<TCollection, ReadOnlyMemory<TItem>>? Memory { get; init; }

    /// <summary>The items of a collection that does not enumerate them itself.</summary>
    public Func<TCollection, IEnumerable<TItem>>? Items { get; init; }

    /// <summary>Whether a struct stands for null. A struct that has this reads null as its default.</summary>
    public Func<TCollection, bool>? IsNull { get; init; }

    /// <summary>Whether it is an array or memory of bytes.</summary>
    public bool IsBytes { get; init; }

    /// <summary>Null when values can only be written.</summary>
    public Builder<TCollection, TItem>? Build { get; init; }

    /// <summary>Makes an empty instance, like the initial one, to be filled later so that its items may refer to it. Null if there is none.</summary>
    public Func<object?, object?>? Create { get; init; }

    /// <summary>Beyond this many items, an instance that was built empty is given up unless something refers to it.</summary>
    public int MostFilled { get; init; } = int.MaxValue;

    public bool KeepsComparer { get; init; }

    /// <summary>Null if no value is a set, a map or a priority queue.</summary>
    public Keying<TItem>? Keying { get; init; }

    /// <summary>Whether no value is sorted.</summary>
    public bool IsHashed { get; init; }

    /// <summary>Of a map: how many different keys there are among these entries, by the keys' own equality.</summary>
    public Func<ReadOnlySpan<TItem>, int>? CountKeys { get; init; }

    public Func<object, bool> CanFill { get; init; } = static _ => false;

    public Filler<TItem>? Fill { get; init; }

    /// <summary>Why no value can be written or read.</summary>
    public string? Fault { get; init; }

    /// <summary>As <see cref="Binding.FindFaults"/> gives them.</summary>
    public (string? Unwritable, string? Unreadable) Faults => (Fault, Build is null ? CustomKinds.DescribeUnbuildable(typeof(TCollection)) : null);
}

/// <summary>Thrown by an adapter when a collection cannot hold what was read. The decoder turns it into a fault.</summary>
internal sealed class UnfitItemsException(string message, Exception? cause = null) : Exception(message, cause);
