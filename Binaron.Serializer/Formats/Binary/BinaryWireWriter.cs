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
        if (context.HasOptions)
        {
            WriteFlags();
        }

        _out.Advance(_at.HeaderAt + Framing.HeaderLength);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Close()
    {
        SealFrame(Framing.LastFrame);
        _out.Commit();
    }

    public void Pause(bool commitAll)
    {
        if (commitAll && _out.Pending > _at.HeaderAt + Framing.HeaderLength)
        {
            NextFrame(0);
        }

        _out.Pause();
        Saved.Progress = _at;
    }

    public void Resume(WriteContext context, IBufferWriter<byte> destination)
    {
        _context = context;
        _shapes = context.Shapes;
        _at = Saved.Progress;
        _out.Resume(context.Output, destination, Framing.FullFrame);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteFlags()
    {
        BinaronSerializer options = _context.Options;
        int flags = (options.PreserveReferences ? Framing.HasReferences : 0) | (options.ShareStrings ? Framing.HasSharedStrings : 0);
        if (flags != 0)
        {
            _out.Position = Framing.Flagged;
            Raw.At(ref _out.Position, _at.HeaderAt++) = (byte)flags;
            _at.ShortStrings = options.ShareStrings ? 0 : Tag.ShortStringCount;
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
        _out.Advance(Framing.HeaderLength);
        (_at.HeaderAt, _at.JoinedAt) = (0, 0);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly void SealFrame(int mark) =>
        Raw.Store(ref _out.Start, _at.HeaderAt, (ushort)((_out.Pending - _at.HeaderAt - Framing.HeaderLength) | mark));

    private struct Progress
    {
        public int Depth;
        public int FreeDepth;

        /// <summary>Strings shorter than this take the fast path; 0 when strings are shared.</summary>
        public int ShortStrings;

        /// <summary>Where the frame's header lies among the pending bytes.</summary>
        public int HeaderAt;

        /// <summary>A number of pending bytes at which the frame must not end.</summary>
        public int JoinedAt;

        /// <summary>Whether the block that was begun last holds <see cref="State.Rows"/>.</summary>
        public bool IsInRows;
    }

    private sealed class State : FormatState
    {
        private const int KeptStrings = 4096;

        public Progress Progress { get; set; }

        public DataShapes Shapes { get; } = new();

        /// <summary>It refers to no type, so it may outlive the message.</summary>
        public PackedRows? Rows { get; set; }

        public Dictionary<string, int> Strings { get; private set; } = [];

        public override void Reset()
        {
            Shapes.Clear();
            Strings = Strings.Count > KeptStrings ? [] : Strings;
            Strings.Clear();
        }
    }
}
