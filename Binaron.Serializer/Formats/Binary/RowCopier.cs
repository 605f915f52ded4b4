using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Copies rows of one size to rows of another, each byte from a fixed place in its row or else zero. It moves 16 bytes
/// at a time, in ascending order, so a piece's surplus is overwritten by the next one.
/// Invariant: the rows whose pieces would reach beyond either span are copied byte by byte.
/// </summary>
internal sealed class RowCopier
{
    public const int Zero = -1;

    private const int PieceSize = 16;

    private readonly int[] _sources;
    private readonly int _sourceSize;
    private readonly Piece[]? _pieces;
    private readonly int _lastRows;

    /// <param name="sources">For each byte of a target row, its place in a source row, or <see cref="Zero"/>.</param>
    /// <param name="sourceSize">The bytes of a source row.</param>
    public RowCopier(int[] sources, int sourceSize)
    {
        (_sources, _sourceSize) = (sources, sourceSize);
        if (sources.SequenceEqual(Enumerable.Range(0, sourceSize)))
        {
            return;
        }

        List<Piece> pieces = [];
        for (int start = 0; start < sources.Length;)
        {
            Piece piece = Cut(sources, ref start);
            pieces.Add(piece);
            _lastRows = Math.Max(_lastRows, (int)Math.Max((piece.From + PieceSize - 1) / sourceSize, (piece.To + PieceSize - 1) / sources.Length));
        }

        _pieces = [.. pieces];
    }

    /// <summary>The two spans hold the same whole number of rows.</summary>
    public void Copy(ReadOnlySpan<byte> source, Span<byte> target)
    {
        if (_pieces is null)
        {
            source.CopyTo(target);
            return;
        }

        int rows = Math.Min(source.Length / _sourceSize, target.Length / _sources.Length);
        int shuffled = Math.Max(0, rows - _lastRows);
        ref byte from = ref MemoryMarshal.GetReference(source);
        ref byte to = ref MemoryMarshal.GetReference(target);
        if (_pieces.Length <= 3)
        {
            ShuffleFew(ref from, ref to, shuffled, _pieces);
        }
        else
        {
            Shuffle(ref from, ref to, shuffled, _pieces);
        }

        for (int row = shuffled; row < rows; row++)
        {
            for (int i = 0; i < _sources.Length; i++)
            {
                target[(row * _sources.Length) + i] = _sources[i] == Zero ? default : source[(row * _sourceSize) + _sources[i]];
            }
        }
    }

    /// <summary>Takes as many bytes from <paramref name="start"/> on as one load can supply.</summary>
    private static Piece Cut(int[] sources, ref int start)
    {
        int to = start, least = int.MaxValue, most = 0;
        for (; start < sources.Length && start < to + PieceSize; start++)
        {
            if (sources[start] is not Zero and int place)
            {
                if (Math.Max(most, place) - Math.Min(least, place) >= PieceSize)
                {
                    break;
                }

                (least, most) = (Math.Min(least, place), Math.Max(most, place));
            }
        }

        int from = Math.Min(least, most);
        Span<byte> order = stackalloc byte[PieceSize];
        for (int i = 0; i < order.Length; i++)
        {
            order[i] = (byte)(to + i < start && sources[to + i] != Zero ? sources[to + i] - from : byte.MaxValue);
        }

        return new(Vector128.Create<byte>(order), from, to);
    }

    /// <summary>Keeps the pieces of a small struct in registers. Moving one twice does no harm.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void ShuffleFew(ref byte source, ref byte target, int rows, Piece[] pieces)
    {
        (Piece first, Piece second, Piece third) = (pieces[0], pieces[pieces.Length / 2], pieces[^1]);
        (nint sourceSize, nint targetSize) = (_sourceSize, _sources.Length);
        for (int left = pieces.Length == 3 ? rows : 0; left > 0; left--)
        {
            first.Move(ref source, ref target);
            second.Move(ref source, ref target);
            third.Move(ref source, ref target);
            source = ref Raw.At(ref source, sourceSize);
            target = ref Raw.At(ref target, targetSize);
        }

        for (int left = pieces.Length == 3 ? 0 : rows; left > 0; left--)
        {
            first.Move(ref source, ref target);
            second.Move(ref source, ref target);
            source = ref Raw.At(ref source, sourceSize);
            target = ref Raw.At(ref target, targetSize);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void Shuffle(ref byte source, ref byte target, int rows, Piece[] pieces)
    {
        (nint sourceSize, nint targetSize) = (_sourceSize, _sources.Length);
        for (; rows > 0; rows--)
        {
            foreach (ref readonly Piece piece in pieces.AsSpan())
            {
                piece.Move(ref source, ref target);
            }

            source = ref Raw.At(ref source, sourceSize);
            target = ref Raw.At(ref target, targetSize);
        }
    }

    private readonly record struct Piece(Vector128<byte> Order, nint From, nint To)
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Move(ref byte source, ref byte target)
        {
            // The portable shuffle spends three more instructions on indices that an order never has.
            Vector128<byte> bytes = Raw.Load<Vector128<byte>>(ref source, From);
            Raw.Store(ref target, To, Ssse3.IsSupported ? Ssse3.Shuffle(bytes, Order) : Vector128.Shuffle(bytes, Order));
        }
    }
}
