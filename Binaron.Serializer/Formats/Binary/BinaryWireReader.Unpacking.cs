using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

// In a compressed message the cursor lies in the inner frames, so tokens are read as in any other. It visits the outer
// frames only to fetch one, and returns to them for good at the end, which then looks like an empty last frame.
// Invariant: for input in memory, _outer is its first byte and Unpacker.OuterLength its length.
internal ref partial struct BinaryWireReader
{
    private readonly bool IsUnpacking => (_at.Flags & Framing.IsCompressed) != 0;

    /// <summary>Called just past the header.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void BeginUnpacking()
    {
        Unpacker unpacker = Saved.Unpacker ??= new();
        unpacker.Open(_in.Source, _in.Consumed.Length + _in.Rest.Length);
        _outer = ref Raw.At(ref _in.Position, -_in.Consumed.Length);
        EnterInner(unpacker);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool NextInnerFrame()
    {
        Unpacker unpacker = Saved.Unpacker!;
        if (unpacker.HasLastInnerFrame)
        {
            return EndUnpacking(unpacker);
        }

        if (!FillInner(unpacker, Framing.HeaderLength))
        {
            return false;
        }

        int length = Framing.LengthOf(_in.Rest);
        if (!FitsMessage(Framing.HeaderLength + length) || !FillInner(unpacker, Framing.HeaderLength + length))
        {
            return false;
        }

        unpacker.HasLastInnerFrame = Framing.IsLast(_in.Rest);
        _in.Advance(Framing.HeaderLength);
        _in.Limit(length);
        return _at.Block != ScalarKind.None || PayForTokens();
    }

    /// <summary>In a compressed message, pays for the tokens from here to the frame's end or the next block, unless that has been done.</summary>
    private readonly bool PayForTokens()
    {
        if (!IsUnpacking || Offset < Saved.Unpacker!.PaidUpTo)
        {
            return true;
        }

        Tally tally = TokenTally.Of(Frame, out int length);
        Saved.Unpacker.PaidUpTo = Offset + length;
        return _context.Budget.SpendOnTokens(in tally, Offset);
    }

    /// <summary>In a compressed message, pays for an item that is not in a count of the tokens.</summary>
    private readonly bool PayForItem() => !IsUnpacking || _context.Budget.SpendOnItems(1, Offset);

    private readonly bool PayForBulk(int bytes) => !IsUnpacking || _context.Budget.SpendOnBulk(bytes, Offset);

    private bool FillInner(Unpacker unpacker, int count)
    {
        while (_in.Rest.Length < count)
        {
            if (unpacker.IsFinished)
            {
                return _context.Fail(FrameFaults.PackedEndsEarly);
            }

            if (!Unpack(unpacker))
            {
                return false;
            }
        }

        return true;
    }

    /// <summary>After the last inner frame, the Deflate stream and the outer frames must end too, and together.</summary>
    private bool EndUnpacking(Unpacker unpacker)
    {
        while (true)
        {
            if (!_in.Rest.IsEmpty || (unpacker.IsFinished && unpacker.HasUnread))
            {
                return _context.Fail(FrameFaults.PackedGoesOn);
            }

            if (unpacker.IsFinished && unpacker.HasLastOuterFrame)
            {
                EnterOuter(unpacker);
                _at.Flags &= unchecked((byte)~Framing.IsCompressed);
                _at.IsLastFrame = true;
                return true;
            }

            if (!(unpacker.IsFinished ? FetchOuterFrame(unpacker) : Unpack(unpacker)))
            {
                return false;
            }
        }
    }

    /// <summary>Takes one step: expands a piece, finds the stream's end, or fetches an outer frame.</summary>
    private bool Unpack(Unpacker unpacker)
    {
        unpacker.Inner.Fill(_in.Consumed.Length, 0);
        unpacker.Inner.Position = 0;
        bool isValid = unpacker.TryInflate(out ReadOnlySpan<byte> piece);
        OpenBetweenFrames(unpacker.Inner);
        if (!isValid)
        {
            return _context.Fail(FrameFaults.NotDeflate);
        }

        if (piece.IsEmpty && !unpacker.IsFinished)
        {
            return unpacker.HasLastOuterFrame ? _context.Fail(FrameFaults.PackedEndsEarly) : FetchOuterFrame(unpacker);
        }

        _context.Options.UnpackedTap?.Write(piece);
        return _context.Budget.SpendOnUnpacking(piece.Length, unpacker.OuterOffset);
    }

    private bool FetchOuterFrame(Unpacker unpacker)
    {
        EnterOuter(unpacker);
        bool isFetched = TakeFrame(out bool isLast);
        if (isFetched)
        {
            unpacker.Add(Frame);
            _in.Advance(_in.Available);
            (unpacker.OuterOffset, unpacker.HasLastOuterFrame) = (Offset, isLast);
        }

        EnterInner(unpacker);
        return isFetched;
    }

    private void EnterInner(Unpacker unpacker)
    {
        if (unpacker.Outer is not null)
        {
            _in.Pause();
        }

        OpenBetweenFrames(unpacker.Inner);
    }

    private void EnterOuter(Unpacker unpacker)
    {
        _in.Pause();
        if (unpacker.Outer is { } source)
        {
            OpenBetweenFrames(source);
            return;
        }

        _in = default;
        _in.Open(Raw.Span(ref _outer, unpacker.OuterLength));
        _in.Advance((int)unpacker.OuterOffset);
        _in.Limit(0);
    }

    private void OpenBetweenFrames(InputSource source)
    {
        _in.Open(source);
        _in.Limit(0);
    }
}
