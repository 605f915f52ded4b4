using System.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>What a <see cref="JsonWireReader"/> has consumed between two items of a container.</summary>
internal enum Gap : byte
{
    Nothing,
    Comma,
    Name,

    /// <summary>The bracket that ends <c>$values</c>.</summary>
    Values,
}

/// <summary>How far a reader has come, beyond what its position says.</summary>
internal struct ReaderPlace
{
    public int Depth;

    /// <summary>The bytes of the unfinished token or comment at the position that need no second look.</summary>
    public int Scanned;

    /// <summary>The characters that an unfinished string has given, or those of a name that awaits its colon.</summary>
    public int Decoded;
    public Gap Gap;
}

/// <summary>The start of an object, where <c>$id</c>, <c>$ref</c> and <c>$values</c> are.</summary>
/// <param name="Offset">Where the object starts.</param>
/// <param name="Kind">What it stands for.</param>
/// <param name="Length">The bytes up to its first ordinary member or element; all of a reference.</param>
/// <param name="Id">The id that it has or refers to.</param>
internal sealed record ObjectHead(long Offset, TokenKind Kind, int Length, string? Id);

/// <summary>The part of a <see cref="JsonWireReader"/> that outlives a pause, and its buffers.</summary>
internal sealed class JsonReaderState : FormatState
{
    private const int KeptChars = 16 * 1024;
    private const int KeptLookaheads = 16;

    private readonly char[] _keptChars = new char[KeptChars];
    private readonly List<IdentifierLookahead> _identifiers = [];

    public JsonReaderState() => Chars = _keptChars;

    public ReaderPlace Place { get; set; }

    /// <summary>Holds the last string or name.</summary>
    public char[] Chars { get; private set; }

    /// <summary>The zero-based line and column of the window's first byte.</summary>
    public (long Line, long Column) WindowStart { get; set; }

    /// <summary>The offset of the current value of JSON Lines.</summary>
    public long MessageStart { get; set; }

    /// <summary>Whether that value is a word or a number, which no mark of its own ends.</summary>
    public bool IsBare { get; set; }

    /// <summary>The offset at which the previous value ended, if it was one of those; otherwise -1.</summary>
    public long BareEnd { get; set; }

    public JsonLookahead Lookahead { get; } = new();

    public ObjectHead? Head { get; set; }

    /// <summary>The <see cref="Container.Id"/> of each <c>$id</c>.</summary>
    public Dictionary<string, int>? Ids { get; set; }

    public IdentifierLookahead LookaheadFor(string name)
    {
        foreach (IdentifierLookahead known in _identifiers)
        {
            if (known.Name == name)
            {
                return known;
            }
        }

        _identifiers.Add(new(name));
        return _identifiers[^1];
    }

    public void GrowChars()
    {
        char[] larger = ArrayPool<char>.Shared.Rent((int)Math.Min(2L * Chars.Length, Array.MaxLength));
        Chars.CopyTo(larger, 0);
        Use(larger);
    }

    public override void Reset()
    {
        Use(_keptChars);
        (Place, WindowStart, MessageStart, Head, Ids) = (default, default, 0, null, null);
        IsBare = false;
        Lookahead.Reset();
        if (_identifiers.Count > KeptLookaheads)
        {
            _identifiers.Clear();
        }

        foreach (IdentifierLookahead lookahead in _identifiers)
        {
            lookahead.Reset();
        }
    }

    private void Use(char[] chars)
    {
        if (Chars != _keptChars)
        {
            ArrayPool<char>.Shared.Return(Chars, clearArray: true);
        }

        Chars = chars;
    }
}
