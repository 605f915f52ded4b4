using System.Buffers;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

// Pausing without a copy between the values of a root sequence, for a destination that keeps the pending bytes where they
// are. Invariant: that destination always offers room for a whole frame, so they are never moved aside.
internal ref partial struct BinaryWireWriter
{
    /// <summary>The bytes of the unfinished frame.</summary>
    public readonly int Pending => _out.Pending;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly void MoveBookmark(scoped ref Bookmark bookmark) => bookmark.Save(in this);

    /// <summary>Goes on at a bookmark. The destination must offer the same bytes as it did there.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Return(WriteContext context, IBufferWriter<byte> destination, scoped in Bookmark bookmark)
    {
        _context = context;
        _shapes = context.Shapes;
        bookmark.Restore(ref this);
        _out.Open(context.Output, destination, Framing.FullFrame);
        _out.Advance(bookmark.Pending);
    }

    public struct Bookmark
    {
        private Progress _at;

        public int Pending { get; private set; }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Save(scoped in BinaryWireWriter writer)
        {
            _at = writer._at;
            Pending = writer.Pending;
        }

        public readonly void Restore(scoped ref BinaryWireWriter writer) => writer._at = _at;
    }
}
