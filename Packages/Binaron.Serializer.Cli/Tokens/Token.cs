using System.Text;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

internal enum Mark : byte
{
    /// <summary>A scalar or a null.</summary>
    Scalar,
    Reference,

    /// <summary>Some of the elements of a raw array.</summary>
    Block,
    Object,
    Sequence,
    Map,

    /// <summary>The end of its <see cref="Token.Parent"/>.</summary>
    End,
}

/// <summary>One step through a message of any format. Unlike what a reader gives, it stays valid.</summary>
internal sealed class Token
{
    private UInt128 _bits;
    private object? _data;

    public Mark Mark { get; set; }

    /// <summary>The container that it lies in; null for the root.</summary>
    public Token? Parent { get; set; }

    /// <summary>A member's name, or the text of the scalar key that a map's value belongs to.</summary>
    public string? Name { get; set; }

    /// <summary>Its place in a sequence or map.</summary>
    public long Index { get; set; }

    public bool IsKey { get; set; }

    /// <summary>The offset of its first byte, any name included.</summary>
    public long Start { get; init; }

    /// <summary>The offset that follows it. A container's own token is only its header.</summary>
    public long End { get; set; }

    /// <summary>The kind of <see cref="Value"/>, or of the elements of a raw array or block.</summary>
    public ScalarKind Kind { get; set; }

    /// <summary>The number of a shared container, or the one that a reference names.</summary>
    public int Id { get; set; }

    /// <summary>What only a container's token has.</summary>
    public Header? Header { get; set; }

    /// <summary>The token after it, while both wait in a <see cref="Lookahead"/>.</summary>
    public Token? Next { get; set; }

    public bool EndsRoot => Mark == Mark.End ? Parent!.Parent is null : Parent is null && Header is null;

    public Scalar Value
    {
        get => _data switch
        {
            string text => Scalar.FromString(text),
            byte[] digits => Scalar.FromDigits(digits),
            null => Scalar.From(Kind, _bits),
            _ => Scalar.FromObject(_data),
        };
        set
        {
            Kind = value.Kind;
            _data = Kind switch
            {
                ScalarKind.String => value.Text,
                ScalarKind.Number => value.Digits.ToArray(),
                ScalarKind.BigInteger => value.BigInteger,
                _ => null,
            };
            _bits = value.As<UInt128>();
        }
    }

    /// <summary>The memory of a block's elements.</summary>
    public byte[] Elements
    {
        get => (byte[])_data!;
        set => _data = value;
    }

    /// <summary>The tokens that lead to this one, itself first.</summary>
    public IEnumerable<Token> Ancestry
    {
        get
        {
            for (Token? token = this; token is not null; token = token.Parent)
            {
                yield return token;
            }
        }
    }

    public PathStep Step => Name is not null ? PathStep.Member(Name) : Parent?.Mark is Mark.Sequence or Mark.Map && Mark != Mark.End ? PathStep.Element(Index) : default;

    public string Path()
    {
        var path = new StringBuilder("$");
        foreach (Token token in Ancestry.Reverse())
        {
            token.Step.AppendTo(path);
        }

        return path.ToString();
    }

    /// <summary>One element of a block.</summary>
    public Scalar ElementAt(int index) => Scalar.FromRaw(Kind, Elements.AsSpan(index * Kind.Width(), Kind.Width()));
}

/// <summary>What is known about a container when it begins. A <see cref="Lookahead"/> may add to it.</summary>
internal sealed class Header
{
    /// <summary>The number of items, or -1.</summary>
    public long Count { get; set; }

    public string[]? Names { get; set; }

    /// <summary>A boxed scalar.</summary>
    public object? Identifier { get; set; }

    /// <summary>How the container compares strings, if the message says.</summary>
    public StringRule? Comparer { get; init; }

    /// <summary>Whether a sequence's objects are packed rows.</summary>
    public bool IsPacked { get; init; }

    /// <summary>Whether a map has a key that cannot be a name.</summary>
    public bool HasCompositeKeys { get; set; }

    /// <summary>Whether a <see cref="Lookahead"/> is holding it back until its end has come.</summary>
    public bool IsHeld { get; set; }

    /// <summary>Its end, once that has reached a <see cref="Lookahead"/>.</summary>
    public Token? Last { get; set; }
}
