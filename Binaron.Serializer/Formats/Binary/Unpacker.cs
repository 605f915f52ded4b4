using System.Diagnostics.CodeAnalysis;
using System.IO.Compression;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>Expands the payloads of a compressed message's outer frames, a piece at a time, and keeps a reader's place in both.</summary>
[SuppressMessage("Design", "CA1001", Justification = "Reset disposes of the inflater, and the queue holds nothing to dispose of.")]
internal sealed class Unpacker
{
    private const int Piece = Framing.FullFrame;

    private readonly PackedBytes _packed = new();
    private DeflateStream? _inflater;

    /// <summary>The inner frames. Its offsets count the header too.</summary>
    public InputSource Inner { get; } = new();

    /// <summary>The source of the outer frames, or null if they are in memory.</summary>
    public InputSource? Outer { get; private set; }

    /// <summary>For outer frames in memory, the length of the input.</summary>
    public int OuterLength { get; private set; }

    /// <summary>The bytes of the message that have been taken.</summary>
    public long OuterOffset { get; set; }

    /// <summary>The offset in the inner frames before which all tokens have been counted against the budget.</summary>
    public long PaidUpTo { get; set; }

    public bool HasLastOuterFrame { get; set; }

    public bool HasLastInnerFrame { get; set; }

    /// <summary>Whether the Deflate stream's final block has ended.</summary>
    public bool IsFinished { get; private set; }

    /// <summary>Whether bytes were added that the Deflate stream has not needed.</summary>
    public bool HasUnread => !_packed.Unread.IsEmpty;

    public void Open(InputSource? outer, int outerLength)
    {
        (Outer, OuterLength, OuterOffset, PaidUpTo) = (outer, outerLength, Framing.FlaggedLength, 0);
        Inner.OpenFed(Framing.FlaggedLength);
        _inflater = new DeflateStream(_packed, CompressionMode.Decompress, leaveOpen: true);
    }

    public void Add(ReadOnlySpan<byte> payload) => _packed.Write(payload);

    /// <summary>
    /// Adds a piece to <see cref="Inner"/> and returns it. It is empty if the stream <see cref="IsFinished"/> or needs
    /// more input. False means that the stream is invalid.
    /// </summary>
    public bool TryInflate(out ReadOnlySpan<byte> piece)
    {
        piece = default;
        if (_packed.IsStarved)
        {
            return true;
        }

        try
        {
            Span<byte> room = Inner.Fed.GetSpan(Piece)[..Piece];
            piece = room[.._inflater!.Read(room)];
            Inner.Fed.Advance(piece.Length);
            IsFinished = piece.IsEmpty && !_packed.IsStarved;
            return true;
        }
        catch (InvalidDataException)
        {
            // With the runtime's strict validation, running out of input is thrown too, and the inflater can go on.
            return _packed.IsStarved;
        }
    }

    public void Reset()
    {
        _packed.WipeFilled();
        _inflater?.Dispose();
        _packed.Reset();
        Inner.Reset();
        (_inflater, Outer) = (null, null);
        HasLastOuterFrame = HasLastInnerFrame = IsFinished = false;
    }
}
