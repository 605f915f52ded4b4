using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Reads version 5. This part keeps the frames. A frame is used only once it has wholly arrived, and the cursor's
/// limit is its end, so a token never waits for input halfway. Inside a raw array, whose bytes are not tokens, the
/// limit is withdrawn so that every fast path declines.
/// Invariant: a tag is loaded only after <c>HasAny</c> or a peek, and the rest of its token only within the frame.
/// </summary>
internal ref partial struct BinaryWireReader : IWireReader
{
    // What NextTag gives in place of a tag.
    private const int Stopped = -1;
    private const int InBlock = 0x100;
    private const int InLongValue = 0x101;

    private InputCursor _in;
    private ReadContext _context;
    private ShapeList _shapes;
    private Progress _at;
    private ref byte _outer;

    public static bool IsPositional => true;

    public static bool IsText => false;

    public readonly ReadContext Context => _context;

    public readonly long Offset => _in.Offset;

    private readonly State Saved => _context.FormatState<State>();

    /// <summary>The rest of the frame, outside a raw array.</summary>
    private readonly ReadOnlySpan<byte> Frame => Raw.Span(ref _in.Position, (int)_in.Available);

    public static EncodedName EncodeName(string name) => default;

    public static Shape CreateShape(string[] names) => ShapeDefinitions.Intern(names);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Open(ReadContext context, ReadOnlySpan<byte> input)
    {
        _in.Open(input);
        Start(context);
    }

    public void Open(ReadContext context, InputSource source)
    {
        _in.Open(source);
        Start(context);
    }

    public void Pause()
    {
        _in.Pause();
        (Saved.Progress, Saved.FrameLeft) = (_at, Math.Max(0, (int)_in.Available));
    }

    public void Resume(ReadContext context, InputSource source)
    {
        _context = context;
        _shapes = context.Shapes;
        _at = Saved.Progress;
        _in.Open(IsUnpacking ? Saved.Unpacker!.Inner : source);
        _in.Limit(Saved.FrameLeft);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool BeginMessage()
    {
        ReadOnlySpan<byte> input = _in.Rest;
        if (input.Length > 3 && input[0] == Framing.Plain && input[2] >= 0x80 && TakesAnyFrame && !_context.Options.Checksum)
        {
            int length = (input[1] | (input[2] << 8)) & Framing.LargestFrame;
            if (length <= input.Length - 3)
            {
                _in.Advance(3);
                _in.Limit(length);
                _at.IsLastFrame = true;
                return true;
            }
        }

        return BeginOtherMessage();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool EndMessage() => (_at.IsLastFrame && _in.Rest.IsEmpty) || ReadEnd();

    public readonly Step NextRoot() => throw new NotSupportedException();

    public readonly (long Line, long Column)? Locate(long offset) => null;

    public bool CanAllocate(in Container container)
    {
        // Each item takes a byte at least. Claims add up, so nested containers cannot count the same bytes twice.
        int width = Math.Max(1, container.Block.Width());
        if ((ulong)container.Count > (ulong)(IsUnpacking && _at.Block == ScalarKind.None ? Tally.PrepaidItems : Array.MaxLength))
        {
            return false;
        }

        long claimed = _at.Claimed + (container.Count * width);
        if (claimed > _in.Offset + _in.Rest.Length && claimed > KnownLength())
        {
            return false;
        }

        _at.Claimed = claimed;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Start(ReadContext context)
    {
        _context = context;
        _shapes = context.Shapes;
        _shapes.Clear();
        _at.FreeDepth = context.FreeDepth;
        _at.ShortStrings = Tag.ShortStringCount;
        _at.LongestString = int.MaxValue;
    }

    /// <summary>The bytes that a file is known to hold from the start of the message, which spares growing a large collection.</summary>
    private readonly long KnownLength() =>
        _in.Source is { IsWaiting: false, Stream: FileStream { CanSeek: true } or MemoryStream } source
            ? Math.Min(_in.Offset + _in.Rest.Length + source.Stream.Length - source.Stream.Position, _context.Options.MaxMessageSize ?? long.MaxValue)
            : 0;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool BeginOtherMessage() => TryBeginChecked() || ReadHeader();

    /// <summary>The short way into a sound message with checksums and no flags, if it is one frame and has arrived.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryBeginChecked()
    {
        ReadOnlySpan<byte> input = _in.Rest;
        if (input is not [Framing.Checked, 0, _, >= 0x80, _, ..] || !TakesAnyFrame)
        {
            return false;
        }

        ReadOnlySpan<byte> frame = input[Framing.FlaggedLength..];
        int length = Framing.LengthOf(frame);
        uint sum = Checksums.Start(0);
        if (length > frame.Length - Checksums.PayloadAt || !Checksums.HasSoundLength(frame) || !Checksums.Holds(frame[..(Checksums.PayloadAt + length)], ref sum))
        {
            return false;
        }

        _in.Advance(Framing.FlaggedLength + Checksums.PayloadAt);
        _in.Limit(length);
        _at.IsLastFrame = true;
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadHeader()
    {
        if (!Fill(1))
        {
            return false;
        }

        byte first = _in.Position;
        if (first is not (Framing.Plain or Framing.Flagged or Framing.Checked))
        {
            return _context.Fail(BinaryFaults.Unrecognised(first));
        }

        _at.HasChecksums = first == Framing.Checked;
        if (!_at.HasChecksums && _context.Options.Checksum)
        {
            return _context.Fail(FrameFaults.NoChecksum);
        }

        int size = first == Framing.Plain ? 1 : Framing.FlaggedLength;
        if (!Fill(size))
        {
            return false;
        }

        byte flags = size == 1 ? default : _in.Rest[1];
        if (flags > Framing.KnownFlags)
        {
            return _context.Fail(BinaryFaults.UnknownFlags(flags));
        }

        (_at.Flags, _at.Sum) = (flags, Checksums.Start(flags));

        // A string that may be shared or too large has to take the slow path.
        _at.LongestString = SharesStrings ? -1 : _context.Options.MaxValueSize;
        _at.ShortStrings = Math.Clamp(_at.LongestString, 0, Tag.ShortStringCount);
        _in.Advance(size);
        _in.Limit(0);
        if (IsUnpacking)
        {
            BeginUnpacking();
        }

        // Waiting for the first frame is left to the first token.
        return NextFrame() || _context.Fault is null;
    }

    /// <summary>Whether the settings set no limit on a message of one frame, nor on any string in it.</summary>
    private readonly bool TakesAnyFrame => _context.Options is { MaxMessageSize: null, MaxValueSize: > Framing.LargestFrame };

    private readonly bool SharesStrings => (_at.Flags & Framing.HasSharedStrings) != 0;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadEnd()
    {
        while (!_in.HasAny && !_at.IsLastFrame)
        {
            if (!NextFrame())
            {
                return false;
            }
        }

        return _in.HasAny ? _context.Fail(BinaryFaults.FrameGoesOn) : _in.Rest.IsEmpty || _context.AllowsSurplus || _context.Fail(Faults.Surplus(_in.Rest.Length));
    }

    /// <summary>The next tag, which stays unconsumed, or <see cref="Stopped"/>, <see cref="InBlock"/> or <see cref="InLongValue"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int NextTag() => _in.HasAny ? _in.Position : NextTagPastLimit();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private int NextTagPastLimit() =>
        _at.Block != ScalarKind.None ? InBlock
        : _at.LongTag != 0 ? InLongValue
        : FindBytes() ? _in.Position
        : Stopped;

    /// <summary>Moves on to a frame that has bytes left.</summary>
    private bool FindBytes()
    {
        while (!_in.HasAny)
        {
            if (_at.IsLastFrame ? !_context.Fail(BinaryFaults.FrameEndsEarly) : !NextFrame())
            {
                return false;
            }
        }

        return true;
    }

    private bool NextFrame()
    {
        if (IsUnpacking)
        {
            return NextInnerFrame();
        }

        bool isTaken = TakeFrame(out bool isLast);
        _at.IsLastFrame = isLast;
        return isTaken;
    }

    /// <summary>Moves into a frame of the input, once it has arrived and passed its checks.</summary>
    private bool TakeFrame(out bool isLast)
    {
        isLast = false;
        int payloadAt = _at.HasChecksums ? Checksums.PayloadAt : Framing.HeaderLength;
        if (!Fill(payloadAt))
        {
            return false;
        }

        if (_at.HasChecksums && !Checksums.HasSoundLength(_in.Rest))
        {
            return _context.Fail(FrameFaults.WrongLength, Offset);
        }

        (int length, bool isMarked) = (Framing.LengthOf(_in.Rest), Framing.IsLast(_in.Rest));
        if (!FitsMessage(payloadAt + length))
        {
            return false;
        }

        if (_context.Options.ReadsCutFrame && !_at.HasChecksums && !_in.Fill(payloadAt + length) && _in.IsFinal && _in.Rest.Length > payloadAt)
        {
            // It then counts as a frame that is not the last, so the missing one is still noticed.
            (length, isMarked) = (_in.Rest.Length - payloadAt, false);
        }

        if (!Fill(payloadAt + length))
        {
            return false;
        }

        if (_at.HasChecksums && !Checksums.Holds(_in.Rest[..(payloadAt + length)], ref _at.Sum))
        {
            return _context.Fail(FrameFaults.WrongChecksum, Offset);
        }

        _in.Advance(payloadAt);
        _in.Limit(length);
        isLast = isMarked;
        return true;
    }

    private readonly bool FitsMessage(int count) =>
        _context.Options.MaxMessageSize is not { } limit || Offset + count <= limit || _context.Fail(Faults.MessageTooLarge(limit), Offset);

    /// <summary>Gets bytes that lie between frames, leaving none before the limit.</summary>
    private bool Fill(int count)
    {
        bool hasThem = _in.Fill(count);
        _in.Limit(0);
        long end = Offset + _in.Rest.Length;
        return hasThem || (_in.IsFinal && _context.Fail(end == 0 ? Faults.Empty : Faults.Truncated, end));
    }

    private readonly bool Malformed(int tag) => _context.Fail(BinaryFaults.BadTag(tag));

    private struct Progress
    {
        /// <summary>The bytes that the containers allocated so far need at the least.</summary>
        public long Claimed;

        public int Depth;
        public int FreeDepth;

        /// <summary>Strings shorter than this take the fastest path.</summary>
        public int ShortStrings;

        /// <summary>The size of the largest string token that needs no further check.</summary>
        public int LongestString;

        /// <summary>Inside a raw array, the bytes that the frame has left.</summary>
        public int BlockBytes;

        /// <summary>The running sum of the frames so far.</summary>
        public uint Sum;

        /// <summary>The kind of the raw array being read.</summary>
        public ScalarKind Block;

        /// <summary>The tag of a value whose parts are being gathered.</summary>
        public byte LongTag;

        public byte Flags;
        public bool HasChecksums;
        public bool IsLastFrame;
    }

    private sealed class State : FormatState
    {
        private const int KeptStrings = 4096;

        public Progress Progress { get; set; }

        public int FrameLeft { get; set; }

        /// <summary>The characters of a value in parts.</summary>
        public PooledBuffer Text { get; } = new();

        public WaitingParts? Parts { get; set; }

        /// <summary>The characters that the value in parts has yet to bring, and its bytes so far.</summary>
        public (long Left, long Size) Long { get; set; }

        public List<string> Strings { get; private set; } = [];

        /// <summary>The message's shapes, if some of them are its own and must not outlive it.</summary>
        public ShapeList? Shapes { get; set; }

        public RowCursor Rows { get; } = new();

        /// <summary>The comparer that was read last.</summary>
        public StringRule Comparer { get; set; }

        public Unpacker? Unpacker { get; set; }

        public override void Reset()
        {
            Unpacker?.Reset();
            Text.Reset();
            Parts?.Reset();
            Rows.Reset();
            Strings = Strings.Count > KeptStrings ? [] : Strings;
            Strings.Clear();
            Shapes?.Release();
            Shapes = null;
        }
    }
}
