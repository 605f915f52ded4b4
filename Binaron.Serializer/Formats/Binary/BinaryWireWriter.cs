using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Encodings.Web;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Writes version 5. This part keeps the frames: the pending bytes are always one unfinished frame. Every token
/// begins with a check for room, and a frame ends only there, so the bytes do not depend on the destination.
/// Invariant: every store follows a <c>Reserve</c>, and stays within what was reserved and the cursor's slack.
/// </summary>
internal ref partial struct BinaryWireWriter : IWireWriter
{
    private OutputCursor _out;
    private WriteContext _context;
    private ShapeIndex _shapes;
    private Progress _at;

    public static bool IsPositional => true;

    public static bool IsText => false;

    public readonly WriteContext Context => _context;

    public readonly int Depth => _at.Depth;

    private readonly State Saved => _context.FormatState<State>();

    /// <summary>Whether the frames go to the <see cref="Packer"/>, and only from there to the destination.</summary>
    private readonly bool IsPacking => _context.Options.Compression is not null;

    /// <summary>The bytes of a frame before its payload.</summary>
    private readonly int PayloadAt => Framing.HeaderLength + _at.ChecksLength;

    public static EncodedName EncodeName(string name, JavaScriptEncoder? encoder) => new(MemoryMarshal.AsBytes(name.AsSpan()).ToArray());

    public static Shape CreateShape(string[] names) => ShapeDefinitions.Intern(names);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Open(WriteContext context, IBufferWriter<byte> destination)
    {
        _context = context;
        _shapes = context.Shapes;
        _shapes.Clear();
        _out.Open(context.Output, destination, Framing.FullFrame);
        _out.Position = Framing.Plain;
        _at.FreeDepth = context.FreeDepth;
        _at.ShortStrings = Tag.ShortStringCount;
        _at.HeaderAt = 1;
        if (context.Options is { Checksum: true } or { Compression: not null } or { ShareStrings: true } || context.TracksReferences)
        {
            WriteHeader(destination);
            return;
        }

        _out.Advance(1 + Framing.HeaderLength);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Close()
    {
        if (_at.IsWrapped)
        {
            CloseWrapped();
            return;
        }

        WriteLength(Framing.HeaderLength, Framing.LastFrame);
        _out.Commit();
    }

    public void Pause(bool commitAll)
    {
        if (commitAll && _out.Pending > _at.HeaderAt + PayloadAt)
        {
            NextFrame(0);
        }

        _out.Pause();
        Saved.Progress = _at;
        if (commitAll && IsPacking)
        {
            Saved.Packer!.Flush();
        }
    }

    public void Resume(WriteContext context, IBufferWriter<byte> destination)
    {
        _context = context;
        _shapes = context.Shapes;
        _at = Saved.Progress;
        _out.Resume(context.Output, IsPacking ? Saved.Packer! : destination, Framing.FullFrame);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteHeader(IBufferWriter<byte> destination)
    {
        BinaronSerializer options = _context.Options;
        if (options.Compression is { } level)
        {
            Packer packer = Saved.Packer ??= new();
            packer.Open(destination, level);
            _out.Open(_context.Output, packer, Framing.FullFrame);
            _out.Position = Framing.Plain;
            _at.IsWrapped = true;
        }

        int flags = (options.PreserveReferences ? Framing.HasReferences : 0) | (options.ShareStrings ? Framing.HasSharedStrings : 0);
        if (flags != 0 || options.Checksum)
        {
            _out.Position = options.Checksum ? Framing.Checked : Framing.Flagged;
            Raw.At(ref _out.Position, _at.HeaderAt++) = (byte)flags;
            _at.ShortStrings = options.ShareStrings ? 0 : Tag.ShortStringCount;
        }

        if (options.Checksum)
        {
            (_at.IsWrapped, _at.ChecksLength, _at.Sum) = (true, Checksums.Length, Checksums.Start(flags));
        }

        _out.Advance(_at.HeaderAt + PayloadAt);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void CloseWrapped()
    {
        SealFrame(Framing.LastFrame);
        _out.Commit();
        if (IsPacking)
        {
            Saved.Packer!.Finish();
        }
    }

    /// <summary>Where the next token goes, with the cursor's slack free.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private ref byte Reserve()
    {
        ref byte target = ref _out.Position;
        if (!_out.HasRoomAt(ref target))
        {
            MakeRoom(0);
            target = ref _out.Position;
        }

        return ref target;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private ref byte Reserve(int size)
    {
        if (!_out.HasRoom || _out.Free < size)
        {
            MakeRoom(size);
        }

        return ref _out.Position;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void WriteTag(int tag)
    {
        ref byte target = ref Reserve();
        target = (byte)tag;
        _out.MoveTo(ref Unsafe.Add(ref target, 1));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void WriteTag(int tag, long count)
    {
        ref byte target = ref Reserve();
        target = (byte)tag;
        _out.Advance(Count.Write(ref target, 1, count));
    }

    /// <summary>Keeps the next token in the frame of the one just written.</summary>
    private void Join() => _at.JoinedAt = _out.Pending;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void MakeRoom(int size)
    {
        if (_out.Pending >= Framing.FullFrame && _out.Pending != _at.JoinedAt)
        {
            NextFrame(Framing.LargestFrame);
        }

        _out.Extend(size);
    }

    private void NextFrame(int room)
    {
        SealFrame(0);
        _out.Renew(room);
        _out.Advance(PayloadAt);
        (_at.HeaderAt, _at.JoinedAt) = (0, 0);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void SealFrame(int mark)
    {
        WriteLength(PayloadAt, mark);
        if (_at.ChecksLength != 0)
        {
            _at.Sum = Checksums.Seal(Raw.Span(ref _out.Start, _out.Pending)[_at.HeaderAt..], _at.Sum);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly void WriteLength(int payloadAt, int mark) => Raw.Store(ref _out.Start, _at.HeaderAt, (ushort)((_out.Pending - _at.HeaderAt - payloadAt) | mark));

    private struct Progress
    {
        public int Depth;
        public int FreeDepth;

        /// <summary>Strings shorter than this take the fast path; 0 when strings are shared.</summary>
        public int ShortStrings;

        /// <summary>A number of pending bytes at which the frame must not end.</summary>
        public int JoinedAt;

        /// <summary>The running sum of the frames so far.</summary>
        public uint Sum;

        /// <summary>Where the frame's header lies among the pending bytes.</summary>
        public byte HeaderAt;

        /// <summary>The bytes that checksums add to it.</summary>
        public byte ChecksLength;

        /// <summary>Whether the message has checksums or is compressed.</summary>
        public bool IsWrapped;

        /// <summary>How the block that was begun last is packed; null for a raw array.</summary>
        public PackedRows? Rows;
    }

    private sealed class State : FormatState
    {
        private const int KeptStrings = 4096;

        public Progress Progress { get; set; }

        public DataShapes Shapes { get; } = new();

        public Dictionary<string, int> Strings { get; private set; } = [];

        public Packer? Packer { get; set; }

        public override void Reset()
        {
            Packer?.Reset();
            Shapes.Clear();
            Strings = Strings.Count > KeptStrings ? [] : Strings;
            Strings.Clear();
        }
    }
}
