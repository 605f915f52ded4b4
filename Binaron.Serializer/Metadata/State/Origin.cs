namespace Binaron.Serializer.Metadata.State;

/// <summary>How a value relates to a root, which is a field or a parameter, or where else it comes from.</summary>
internal enum Kind : byte
{
    /// <summary>The root's own value.</summary>
    Whole,

    /// <summary>A reference to the root, which also stands for its value.</summary>
    Address,

    /// <summary>The root's value if it is of some type.</summary>
    Tested,

    /// <summary>A wrapper that shows all of the root's items.</summary>
    View,

    /// <summary>A new collection of all of the root's items.</summary>
    Copy,

    /// <summary>A new set of the root's items, which are all of them only if the root is a set.</summary>
    SetCopy,

    /// <summary>A new collection into which only the root's items were put, unchanged and unchosen. They are probably all of them.</summary>
    Gathered,

    /// <summary>An enumerator of the root.</summary>
    Cursor,

    /// <summary>One of the root's items.</summary>
    Item,

    /// <summary>A member of the root's object.</summary>
    Part,

    /// <summary>What the root gives, which is a parameter that holds a delegate.</summary>
    Result,

    /// <summary>The same field of another instance.</summary>
    Peer,

    /// <summary>The instance that is being analysed.</summary>
    Self,

    /// <summary>A literal, or a static value, which its text names.</summary>
    Constant,

    /// <summary>An empty collection that anybody may hold.</summary>
    Empty,

    /// <summary>A new object that was given nothing but literals.</summary>
    Blank,

    /// <summary>Any other new object.</summary>
    Fresh,

    /// <summary>Something within a new object.</summary>
    Inside,

    /// <summary>A static object, or a new one that holds a static collection.</summary>
    Shared,

    /// <summary>A static collection.</summary>
    SharedItems,

    /// <summary>Anything else that was computed.</summary>
    Other,
}

/// <summary>One of the things that a value may be.</summary>
/// <param name="Kind">What it is.</param>
/// <param name="Root">The field or parameter, for the kinds up to <see cref="Kind.Peer"/>.</param>
/// <param name="Site">The step that made it, which tells one new object from another.</param>
/// <param name="Text">A literal, or the name of a static.</param>
internal sealed record Origin(Kind Kind, int Root = Origin.NoRoot, Step? Site = null, string? Text = null)
{
    public const int NoRoot = -1;

    /// <summary>Starts the text of a static value, which is not known, though it is the same for all instances.</summary>
    public const char Symbol = '@';

    public bool IsWhole => Kind is Kind.Whole or Kind.Address;

    /// <summary>Whether it is an object that the routine made.</summary>
    public bool IsNew => Kind is Kind.Blank or Kind.Fresh or Kind.Copy or Kind.SetCopy or Kind.Gathered;

    /// <summary>Whether changing it changes the root's object.</summary>
    public bool IsAlias => Kind is Kind.Whole or Kind.Address or Kind.Tested or Kind.View or Kind.Item or Kind.Part;

    public bool IsNull => this is { Kind: Kind.Constant, Text: null };

    public bool IsDefault => this is { Kind: Kind.Constant, Text: null or Literals.Zero };

    /// <summary>What a test, a view, a copy, an enumerator, an item or a member of it is.</summary>
    public Origin Derive(Kind how, Step site)
    {
        bool hasAllItems = IsWhole || Kind is Kind.View or Kind.Copy;
        bool isPartialCopy = Kind is Kind.SetCopy or Kind.Gathered;
        return how switch
        {
            Kind.Whole or Kind.Address => this,
            Kind.Tested => IsWhole ? new(Kind.Tested, Root) : this,
            Kind.View => IsWhole ? new(Kind.View, Root) : this,
            Kind.Copy or Kind.SetCopy or Kind.Gathered when hasAllItems => new(how, Root, site),
            Kind.Copy when isPartialCopy => new(Kind, Root, site),
            Kind.Copy or Kind.SetCopy or Kind.Gathered => new(Kind is Kind.Empty or Kind.Blank || IsNull ? Kind.Blank : Kind.Fresh, Site: site),
            Kind.Cursor when hasAllItems || Kind == Kind.Cursor => new(Kind.Cursor, Root),
            Kind.Item when hasAllItems || Kind == Kind.Cursor => new(Kind.Item, Root),
            _ when IsNew || Kind == Kind.Inside => new(Kind.Inside, Site: Site),
            Kind.Part or Kind.Item when IsAlias => new(Kind.Part, Root),
            _ when Kind is Kind.Shared or Kind.SharedItems => this,
            _ => new(Kind.Other, Site: site),
        };
    }
}

/// <summary>What a variable may hold, and what that depends on.</summary>
/// <param name="origins">What it may be.</param>
/// <param name="data">The roots that it is computed from.</param>
/// <param name="uses">Those, and the roots that decide which path is taken.</param>
internal sealed class Value(Origin[] origins, Bits data, Bits uses)
{
    public static readonly Value None = new([], Bits.None, Bits.None);

    public Origin[] Origins { get; } = origins;

    public Bits Data { get; } = data;

    public Bits Uses { get; } = uses;

    public static Value Of(Origin origin) => new([origin], Bits.None, Bits.None);

    public static Value Of(Kind kind, int root) => new([new(kind, root)], Bits.Of(root), Bits.Of(root));

    public bool Has(Kind kind) => Array.Exists(Origins, origin => origin.Kind == kind);

    public bool All(Predicate<Origin> holds) => Array.TrueForAll(Origins, holds);

    public bool Any(Predicate<Origin> holds) => Array.Exists(Origins, holds);

    /// <summary>The same instance, if the other adds nothing.</summary>
    public Value Or(Value other)
    {
        Origin[] all = Origins;
        foreach (Origin origin in other.Origins)
        {
            all = Array.IndexOf(all, origin) < 0 ? [.. all, origin] : all;
        }

        (Bits anyData, Bits anyUses) = (Data | other.Data, Uses | other.Uses);
        return all == Origins && anyData == Data && anyUses == Uses ? this : new Value(all, anyData, anyUses);
    }

    /// <summary>Something else that depends on the same.</summary>
    public Value As(params Origin[] others) => new(others, Data, Uses);

    public Value From(Bits more) => new(Origins, Data | more, Uses | more);

    public Value From(Value other) => new(Origins, Data | other.Data, Uses | other.Uses);

    public Value Under(Bits guard) => Uses.Covers(guard) ? this : new Value(Origins, Data, Uses | guard);

    public Value Derive(Kind how, Step site)
    {
        // Null has no items and no members.
        bool looksInside = how is Kind.Cursor or Kind.Item or Kind.Part && !All(static origin => origin.IsNull);
        Origin[] derived = Array.ConvertAll(looksInside ? Array.FindAll(Origins, static origin => !origin.IsNull) : Origins, origin => origin.Derive(how, site));
        return how == Kind.Item ? As(derived).From(Bits.Of(Roots.Item)) : As(derived);
    }
}

/// <summary>The roots that are no field or parameter. The type's fields follow them, and then a routine's arguments.</summary>
internal static class Roots
{
    /// <summary>The clock, chance, or a static counter.</summary>
    public const int Ambient = 0;

    /// <summary>The content of some item, and not only how many there are.</summary>
    public const int Item = 1;

    /// <summary>A delegate, which looks at its fields when it is called.</summary>
    public const int Code = 2;

    public const int FirstField = 3;
}
