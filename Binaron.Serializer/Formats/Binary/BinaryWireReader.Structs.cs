using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

// Reads structs straight into their memory, and shows packed rows as objects to every other decoder. Rows hide the
// frame as a raw array does, and give it back with their last value, so nothing that closes a container knows of them.
internal ref partial struct BinaryWireReader
{
    /// <summary>Stands for packed rows where the kind of a raw array would.</summary>
    private const ScalarKind RowBlock = ScalarKind.Number;

    public static RowFormat? CreateRows(RowStep[] steps, int size) => PackedRows.Create(steps, size);

    public static bool TryUseRows(ReadContext context, RowFormat rows)
    {
        RowCursor cursor = context.FormatState<State>().Rows;
        var packed = (PackedRows)rows;
        cursor.Format = cursor.Matches(packed.Steps) && !(packed.HasDates && context.ConvertsDates) ? packed : null;
        return cursor.Format is not null;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int TryReadComponents<T, TComponent>(Shape shape, scoped Span<T> values)
    {
        ref byte source = ref _in.Position;
        nint available = _in.AvailableAt(ref source);
        int size = ComponentTokens<T, TComponent>.Size;
        if (!BeginsObject(ref source, size, shape))
        {
            return 0;
        }

        int read = values.Length == 1
            ? (ComponentTokens<T, TComponent>.ReadOne(ref source, ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(values))) ? 1 : 0)
            : ComponentTokens<T, TComponent>.Read(ref source, values[..Math.Min(values.Length, (int)available / size)]);
        _in.MoveTo(ref Raw.At(ref source, read * size));
        return read;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryReadVector<T>(out T value)
    {
        ref byte source = ref _in.Position;
        value = default!;
        if (!BeginsObject(ref source, ComponentTokens<T, float>.Size, VectorShape<T>.Shape) || !ComponentTokens<T, float>.ReadVector(ref source, out value))
        {
            return false;
        }

        _in.MoveTo(ref Raw.At(ref source, ComponentTokens<T, float>.Size));
        return true;
    }

    /// <summary>Whether an object of this shape comes next, and the frame has this many bytes for it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly bool BeginsObject(ref byte source, int size, Shape shape) =>
        _in.AvailableAt(ref source) >= size && _at.Depth < _at.FreeDepth && _shapes.IsNear((nuint)source - Tag.NearShape, shape);

    private bool BeginRows(ref Container container)
    {
        ReadOnlySpan<byte> frame = Frame;
        RowCursor cursor = Saved.Rows;
        cursor.Reset();
        int size = 1;
        container.Count = cursor.Left = Count.Read(frame, ref size);
        if (container.Count < 0)
        {
            return Malformed(Tag.Rows);
        }

        int depth = ReadLayout(frame, ref size, cursor, RowFormat.Deepest);
        if (depth == 0 || (container.Count > 0 && !_context.CheckDepth(_at.Depth + depth)))
        {
            return false;
        }

        _in.Advance(size);
        _at.Depth++;
        if (container.Count > 0)
        {
            container.Traits |= Traits.IsPacked;
            _at.Block = RowBlock;
            HideFrame();
        }

        return container.Count > 0 || PayForTokens();
    }

    /// <summary>Reads the layout at <paramref name="offset"/> and moves the offset past it. Returns how deep it nests, or 0 after a fault.</summary>
    private readonly int ReadLayout(ReadOnlySpan<byte> frame, ref int offset, RowCursor cursor, int levelsLeft)
    {
        int size = 1;
        bool isShaped = levelsLeft > 0 && offset < frame.Length && frame[offset] is (>= Tag.NearShape and < Tag.ShortSequence) or Tag.Shape;
        if (!isShaped || ReadShape(frame[offset..], ref size) is not { Names.Length: > 0 } shape)
        {
            Malformed(Tag.Rows);
            return 0;
        }

        offset += size;
        cursor.Steps.Add(new(shape, ScalarKind.None));
        int deepest = 0;
        for (int i = 0; i < shape.Names.Length; i++)
        {
            if (offset < frame.Length && (ScalarKind)frame[offset] is > ScalarKind.None and <= ScalarKind.DateTimeOffset and var kind)
            {
                offset++;
                cursor.Steps.Add(new(null, kind));
                cursor.Width += PackedRows.WidthOf(kind);
            }
            else if (ReadLayout(frame, ref offset, cursor, levelsLeft - 1) is > 0 and int depth)
            {
                deepest = Math.Max(deepest, depth);
            }
            else
            {
                return 0;
            }
        }

        return deepest + 1;
    }

    /// <summary>A row is begun only when all of it is at hand.</summary>
    private TokenKind PeekInRow()
    {
        RowCursor cursor = Saved.Rows;
        if (cursor.Next == 0 && !FindElement(cursor.Width))
        {
            return TokenKind.Stop;
        }

        return cursor.Steps[cursor.Next].Shape is null ? TokenKind.Scalar : TokenKind.Object;
    }

    private bool BeginInRow(ref Container container)
    {
        RowCursor cursor = Saved.Rows;
        bool isNested = cursor.Next > 0;
        container.Kind = TokenKind.Object;
        container.Shape = cursor.Steps[cursor.Next++].Shape;
        container.Count = container.Shape!.Names.Length;
        _at.Depth++;

        // An object inside a row takes no byte of its own.
        return (!isNested && !IsUnpacking) || _context.Budget.SpendOnTokens(new() { Containers = 1, Items = IsUnpacking ? 1 : 0, Scalars = (int)container.Count }, Offset);
    }

    private bool ReadColumn(out Scalar value)
    {
        value = default;
        RowCursor cursor = Saved.Rows;
        ScalarKind kind = cursor.Steps[cursor.Next].Kind;
        ReadOnlySpan<byte> bytes = _in.Rest[..PackedRows.WidthOf(kind)];
        if (bytes.IsEmpty || !PackedRows.AreLegal(kind, bytes, bytes.Length))
        {
            return Malformed(Tag.Rows);
        }

        value = kind == ScalarKind.DateTimeOffset
            ? Scalar.From(kind, RawForms.ToDateTimeOffset(MemoryMarshal.Read<long>(bytes), MemoryMarshal.Read<short>(bytes[sizeof(long)..])))
            : Scalar.FromRaw(kind, bytes);
        TakeElements(bytes.Length);
        return ++cursor.Next < cursor.Steps.Count || EndRows(cursor, 1);
    }

    private int ReadRows<T>(scoped ref Container container, scoped Span<T> structs)
    {
        RowCursor cursor = Saved.Rows;
        int wanted = (int)Math.Min(structs.Length, cursor.Left);
        int copied = 0;
        while (copied < wanted && FindElement(cursor.Width))
        {
            int count = Math.Min(wanted - copied, _at.BlockBytes / cursor.Width);
            ReadOnlySpan<byte> rows = _in.Rest[..(count * cursor.Width)];
            if (!cursor.Format!.Unpack(rows, Raw.Bytes<T>(structs.Slice(copied, count))))
            {
                Malformed(Tag.Rows);
                break;
            }

            TakeElements(rows.Length);
            if (!PayForBulk(rows.Length) || !EndRows(cursor, count))
            {
                break;
            }

            copied += count;
        }

        container.Index += copied;
        return _context.Fault is null ? copied : 0;
    }

    private bool EndRows(RowCursor cursor, int count)
    {
        cursor.Next = 0;
        cursor.Left -= count;
        return cursor.Left > 0 || ShowFrame();
    }

    /// <summary>The layout of the rows that were begun last, and the reader's place in them.</summary>
    private sealed class RowCursor
    {
        private const int KeptSteps = 256;

        public List<RowStep> Steps { get; private set; } = [];

        public int Width { get; set; }

        /// <summary>The rows that have not been read to their end.</summary>
        public long Left { get; set; }

        /// <summary>The step that comes next in the current row.</summary>
        public int Next { get; set; }

        /// <summary>How the rows are copied, if a decoder's structs match them.</summary>
        public PackedRows? Format { get; set; }

        public bool Matches(RowStep[] steps)
        {
            bool matches = steps.Length == Steps.Count;
            for (int i = 0; matches && i < steps.Length; i++)
            {
                (Shape? own, Shape? sent) = (steps[i].Shape, Steps[i].Shape);
                matches = steps[i].Kind == Steps[i].Kind && (own == sent || own!.Names.AsSpan().SequenceEqual(sent!.Names));
            }

            return matches;
        }

        public void Reset()
        {
            Steps = Steps.Count > KeptSteps ? [] : Steps;
            Steps.Clear();
            (Width, Next, Format) = (0, 0, null);
        }
    }
}
