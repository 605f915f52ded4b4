using System.Runtime;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

internal ref partial struct BinaryWireWriter
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    public bool TryBeginObject(Shape shape)
    {
        long number = _shapes.Find(shape);
        return TryEnter((ulong)number < Tag.NearShapeCount, Tag.NearShape + (int)number) || TryBeginOtherObject(shape, number);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    public bool TryBeginSequence(int count) => TryEnter(count < Tag.ShortSequenceCount, Tag.ShortSequence + count);

    public Form BeginObject(Shape? shape, Identifier identifier)
    {
        if (!Enter() || !WriteIdentifier(identifier))
        {
            return Form.Failed;
        }

        return shape is not null && TryWriteShape(shape, _shapes.Find(shape)) ? Form.Positional : BeginNamed();
    }

    public Form BeginObject(scoped ReadOnlySpan<string> names, Identifier identifier)
    {
        if (!Enter() || !WriteIdentifier(identifier))
        {
            return Form.Failed;
        }

        DataShapes shapes = Saved.Shapes;
        uint hash = DataShapes.Hash(names);
        int number = shapes.Find(names, hash);
        if (number >= 0)
        {
            Cite(number);
            return Form.Positional;
        }

        int room = ShapeDefinitions.Room(names);
        if (room < 0 || _shapes.Count >= DataShapes.Most)
        {
            return BeginNamed();
        }

        foreach (string name in names)
        {
            _context.IsUnusual |= name.Length > WriteContext.LongestUsualName;
        }

        shapes.Add(names, hash, _shapes.Add());
        ref byte target = ref Reserve(room);
        _out.Advance(ShapeDefinitions.Write(ref target, names));
        return Form.Positional;
    }

    public Form BeginMap(long count)
    {
        WriteTag(Tag.Map, count);
        return Enter() ? Form.Counted : Form.Failed;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void EndObject(Form form)
    {
        _at.Depth--;
        if (form == Form.Named)
        {
            WriteTag(Tag.End);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Form BeginSequence(long count, in SequenceInfo info)
    {
        if ((ulong)count >= Tag.ShortSequenceCount || info.OffersBlock)
        {
            return BeginOtherSequence(count, in info);
        }

        WriteTag(Tag.ShortSequence + (int)count);
        return Enter() ? Form.Counted : Form.Failed;
    }

    public readonly void BeginElement(Form form)
    {
    }

    /// <summary>Fills each frame to the last whole element.</summary>
    public int WriteBlock<T>(scoped ReadOnlySpan<T> elements)
    {
        PackedRows? rows = _at.Rows;
        int width = rows is null ? Unsafe.SizeOf<T>() : rows.Width;
        int written = 0;
        do
        {
            Reserve();
            int count = Math.Min(elements.Length - written, (Framing.LargestFrame - _out.Pending) / width);
            Span<byte> bytes = Raw.Bytes(elements.Slice(written, count));
            Span<byte> target = Raw.Span(ref Reserve(count * width), count * width);
            if (rows is null)
            {
                bytes.CopyTo(target);
            }
            else
            {
                rows.Pack(bytes, target);
            }

            _out.Advance(target.Length);
            written += count;
        }
        while (written < elements.Length && !_context.IsFull);
        return written;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void EndSequence(Form form)
    {
        _at.Depth--;
        if (form == Form.Open)
        {
            WriteTag(Tag.End);
        }
    }

    public bool MarkShared(int id)
    {
        WriteTag(Tag.Shared);
        Join();
        return true;
    }

    public void MarkComparer(StringRule rule)
    {
        ref byte target = ref Reserve();
        _out.Advance(ComparerToken.Write(Raw.Span(ref target, ComparerToken.Largest), rule));
        Join();
    }

    public void WriteReference(int id) => WriteTag(Tag.Reference, id);

    /// <summary>Begins a container that has a tag of its own, unless anything else has to be done.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryEnter(bool hasTag, int tag)
    {
        ref byte target = ref _out.Position;
        int depth = _at.Depth;
        if (!hasTag || depth >= _at.FreeDepth || !_out.HasRoomAt(ref target))
        {
            return false;
        }

        target = (byte)tag;
        _out.MoveTo(ref Unsafe.Add(ref target, 1));
        _at.Depth = depth + 1;
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TryBeginOtherObject(Shape shape, long number) => _at.Depth < _at.FreeDepth && TryWriteShape(shape, number) && Enter();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Enter() => _at.Depth++ < _at.FreeDepth || _context.CheckDepth(_at.Depth - 1);

    private Form BeginNamed()
    {
        WriteTag(Tag.NamedObject);
        return Form.Named;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Form BeginOtherSequence(long count, in SequenceInfo info)
    {
        if (!Enter())
        {
            return Form.Failed;
        }

        if (count < 0)
        {
            WriteTag(Tag.OpenSequence);
            return Form.Open;
        }

        _at.Rows = null;
        if (info is { OffersBlock: true, Rows: PackedRows rows })
        {
            return BeginRows(count, rows);
        }

        if (!info.OffersBlock)
        {
            WriteTag(Tag.Sequence, count);
            return Form.Counted;
        }

        ref byte target = ref Reserve();
        target = Tag.RawArray;
        Raw.At(ref target, 1) = (byte)((long)info.Elements | (Math.Min(count, Tag.RawCountFollows) << 5));
        _out.Advance(count < Tag.RawCountFollows ? 2 : Count.Write(ref target, 2, count));
        return Form.Block;
    }

    /// <summary>Cites the shape, or defines it if its number is negative. False means that it cannot have a number.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryWriteShape(Shape shape, long number)
    {
        if (number >= 0)
        {
            Cite((int)number);
            return true;
        }

        if (shape.Definition is not { } definition || _shapes.Count == Framing.Shapes)
        {
            return false;
        }

        ref byte target = ref Reserve(definition.Length);
        Raw.CopyShort(definition, ref target);
        _out.MoveTo(ref Unsafe.Add(ref target, definition.Length));
        _shapes.Add(shape);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Cite(int number)
    {
        if (number < Tag.NearShapeCount)
        {
            WriteTag(Tag.NearShape + number);
            return;
        }

        Raw.Store(ref Reserve(), 0, (ushort)((Tag.FarShape + (number >> 8)) | (number << 8)));
        _out.Advance(2);
    }
}
