namespace Binaron.Serializer.Engine;

/// <summary>How a writer chose to lay out the container that it has just begun.</summary>
internal enum Form : byte
{
    /// <summary>A fault was recorded.</summary>
    Failed,

    /// <summary>An object's values follow in its shape's order, without names.</summary>
    Positional,

    /// <summary>Each value of an object or map is preceded by a name.</summary>
    Named,

    /// <summary>Exactly the announced number of elements follow, or of keys and values.</summary>
    Counted,

    /// <summary>Any number of elements follow.</summary>
    Open,

    /// <summary>As <see cref="Open"/>, inside an envelope of the format's own.</summary>
    Wrapped,

    /// <summary>The elements go through <see cref="IWireWriter.WriteBlock"/>.</summary>
    Block,
}

/// <summary>Variations of a scalar's text. Binary formats ignore them.</summary>
internal enum ScalarStyle : byte
{
    Plain,

    /// <summary>In an <see cref="object"/> slot, where a whole floating-point number keeps a fraction: <c>3.0</c>.</summary>
    Untyped,

    /// <summary>A number in quotes.</summary>
    Quoted,

    /// <summary>A name in a <see cref="Form.Named"/> map.</summary>
    Key,
}

/// <summary>What a reader has in front of it.</summary>
internal enum TokenKind : byte
{
    /// <summary>A fault was recorded, or the pump has to wait for input.</summary>
    Stop,
    Null,
    Scalar,
    Object,
    Sequence,
    Map,
    Reference,
}

/// <summary>The result of moving on inside a container.</summary>
internal enum Step : byte
{
    /// <summary>A fault was recorded, or the pump has to wait for input. The call can be repeated.</summary>
    Stop,
    Item,

    /// <summary>The container has ended and is closed.</summary>
    End,
}

/// <summary>What a writer may need to know about a sequence.</summary>
/// <param name="Elements">The kind of every element, if the element type is a scalar or enum with the built-in codec.</param>
/// <param name="IsEnum">Whether the element type is an enum.</param>
/// <param name="IsCollection">Whether the declared type implements the non-generic <see cref="System.Collections.ICollection"/>.</param>
/// <param name="IsTyped">Whether the declared type implements <see cref="ICollection{T}"/>.</param>
/// <param name="OffersBlock">Whether the codec can hand over spans of elements, which have a raw form.</param>
/// <param name="IsBytes">Whether it is an array or memory of bytes, which text formats write as Base64.</param>
internal readonly record struct SequenceInfo(ScalarKind Elements, bool IsEnum, bool IsCollection, bool IsTyped, bool OffersBlock, bool IsBytes)
{
    /// <summary>How the elements are packed, if they are structs that are offered as a block.</summary>
    public RowFormat? Rows { get; init; }
}

/// <summary>What a reader has found out about a container, and can say more of until it begins another.</summary>
[Flags]
internal enum Traits : byte
{
    None = 0,

    /// <summary>See <see cref="IWireReader.ComparerOf"/>.</summary>
    HasComparer = 1,

    /// <summary>See <see cref="IWireReader.TryUseRows"/>.</summary>
    IsPacked = 2,
}

/// <summary>An object's type identifier: a boxed scalar, or null for none, and the name that text formats give it.</summary>
internal readonly record struct Identifier(string Name, object? Value)
{
    public const string DefaultName = "$type";
}

/// <summary>An object, sequence or map that a reader has begun. Codecs read its fields and only the reader changes them.</summary>
internal struct Container
{
    /// <summary>The names of a positional object.</summary>
    public Shape? Shape;

    /// <summary>The declared number of items, or -1. It is a claim: see <see cref="IWireReader.CanAllocate"/>.</summary>
    public long Count;

    /// <summary>The number of items moved to so far.</summary>
    public long Index;

    /// <summary>The number under which the result must be given to <see cref="ReadContext.Share"/>, or 0.</summary>
    public int Id;

    public TokenKind Kind;

    /// <summary>The kind of the elements when <see cref="IWireReader.ReadBlock"/> can copy them.</summary>
    public ScalarKind Block;

    public Traits Traits;

    /// <summary>For the format's own use.</summary>
    public byte Flags;
}
