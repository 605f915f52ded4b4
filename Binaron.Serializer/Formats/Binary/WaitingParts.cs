using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// The later parts of a very long value, as the tokens that they came in. In pieces that never move they take no more memory
/// than their bytes, which is what a reader's limits count, until the value turns out to be whole.
/// </summary>
internal sealed class WaitingParts
{
    public const int PieceSize = 1 << 20;

    private readonly List<PooledBuffer> _pieces = [];
    private int _length;

    public void Add(ReadOnlySpan<byte> token, int length)
    {
        if (_pieces.Count == 0 || _pieces[^1].Length + token.Length > PieceSize)
        {
            _pieces.Add(new());
            _pieces[^1].GetSpan(PieceSize);
        }

        token.CopyTo(_pieces[^1].GetSpan(token.Length));
        _pieces[^1].Advance(token.Length);
        _length += length;
    }

    /// <summary>Adds their characters to the text, and forgets them.</summary>
    public void MoveTo(PooledBuffer text)
    {
        text.GetSpan(2 * _length);
        foreach (PooledBuffer piece in _pieces)
        {
            for (ReadOnlySpan<byte> rest = piece.Written; StringToken.Parse(rest) is { Size: > 0 } part; rest = rest[part.Size..])
            {
                part.AppendTo(text, part.Length);
            }
        }

        Reset();
    }

    public void Reset()
    {
        _pieces.ForEach(static piece => piece.Release());
        _pieces.Clear();
        _length = 0;
    }
}
