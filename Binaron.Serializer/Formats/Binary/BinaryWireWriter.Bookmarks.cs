using System.Buffers;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

// Pausing without a copy, for a destination that keeps the pending bytes where they are.
internal ref partial struct BinaryWireWriter
{
    /// <summary>Stops between two values. The destination must always have offered room for a whole frame.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly Bookmark Leave() => new(in this);

    /// <summary>Goes on at a bookmark. The destination must offer the same bytes as it did then, and room for a whole frame.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Return(WriteContext context, IBufferWriter<byte> destination, scoped in Bookmark bookmark)
    {
        _context = context;
        _shapes = context.Shapes;
        bookmark.Restore(ref this);
        _out.Open(context.Output, destination, Framing.FullFrame);
        _out.Advance(bookmark.Pending);
    }

    public readonly struct Bookmark
    {
        private readonly Progress _at;

        public Bookmark(scoped in BinaryWireWriter writer) => (_at, Pending) = (writer._at, writer._out.Pending);

        /// <summary>The bytes of the unfinished frame.</summary>
        public int Pending { get; }

        public void Restore(scoped ref BinaryWireWriter writer) => writer._at = _at;
    }
}
