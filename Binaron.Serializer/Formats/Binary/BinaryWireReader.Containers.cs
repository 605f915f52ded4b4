using System.Runtime;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

internal ref partial struct BinaryWireReader
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    public bool TryBeginObject(Shape shape)
    {
        ref byte source = ref _in.Position;
        int depth = _at.Depth;
        if (!_in.HasAnyAt(ref source) || depth >= _at.FreeDepth)
        {
            return false;
        }

        if (!_shapes.IsNear((nuint)source - Tag.NearShape, shape))
        {
            return TryBeginOtherObject(shape);
        }

        _in.MoveTo(ref Unsafe.Add(ref source, 1));
        _at.Depth = depth + 1;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int TryBeginShortSequence()
    {
        ref byte source = ref _in.Position;
        int count = _in.HasAnyAt(ref source) ? source - Tag.ShortSequence : -1;
        if ((uint)count >= Tag.ShortSequenceCount || _at.Depth >= _at.FreeDepth)
        {
            return -1;
        }

        _in.MoveTo(ref Unsafe.Add(ref source, 1));
        _at.Depth++;
        return count;
    }

    public ReadOnlySpan<byte> TryReadShortBlock(ScalarKind kind)
    {
        ReadOnlySpan<byte> frame = _in.HasAny ? Frame : default;
        if (frame.Length < 3 || frame[0] != Tag.RawArray || (frame[1] & 31) != (int)kind || _at.Depth >= _at.FreeDepth)
        {
            return default;
        }

        // A count that follows is one byte if it is below 128.
        (int header, int count) = frame[1] >> 5 < Tag.RawCountFollows ? (2, frame[1] >> 5) : (3, (sbyte)frame[2]);
        int size = count * kind.Width();
        if (size <= 0 || size > frame.Length - header || !ScalarTokenReader.AreLegal(kind, frame.Slice(header, size)))
        {
            return default;
        }

        _in.Advance(header + size);
        return frame.Slice(header, size);
    }

    public static StringRule ComparerOf(ReadContext context) => context.FormatState<State>().Comparer;

    public readonly bool TryReadName(in EncodedName name, bool isFirst) => false;

    public readonly string? TryReadKey(scoped ref Container container) => null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryEndObject()
    {
        _at.Depth--;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TokenKind Peek() => _in.HasAny && Tag.KindOf(_in.Position) is not TokenKind.Stop and var kind ? kind : PeekFurther();

    public bool ReadIdentifier(string name, out Scalar identifier)
    {
        identifier = default;
        if (_at.Block == RowBlock)
        {
            return true;
        }

        ReadOnlySpan<byte> frame = Frame;
        int offset = frame[0] == Tag.Shared ? 1 : 0;
        return frame[offset++] != Tag.Identifier || ParseIdentifier(frame, ref offset, out identifier);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Step Next(scoped ref Container container)
    {
        if (container.Index < container.Count)
        {
            container.Index++;
            return Step.Item;
        }

        if (container.Count < 0 || container.Block != ScalarKind.None)
        {
            return NextOrEnd(ref container);
        }

        _at.Depth--;
        return Step.End;
    }

    public Step NextName(scoped ref Container container, out Scalar name)
    {
        name = default;
        if (container.Shape is { } shape)
        {
            while (container.Index < container.Count)
            {
                Step step = MayBeAbsent ? ReadAbsent() : Step.Item;
                if (step == Step.Stop)
                {
                    return step;
                }

                string cited = shape.Names[container.Index++];
                if (step == Step.Item)
                {
                    name = Scalar.FromString(cited);
                    return _context.Budget.TrySpend(cited.Length) || _context.Budget.Spend(cited.Length, Offset) ? step : Step.Stop;
                }
            }

            return Next(ref container);
        }

        Step next = Next(ref container);
        if (next != Step.Item)
        {
            return next;
        }

        TokenKind kind = Peek();
        if (kind == TokenKind.Scalar && ReadScalar(out name))
        {
            return container.Kind == TokenKind.Map || name.Kind == ScalarKind.String ? next : NotAName(ScalarText.Describe(name));
        }

        container.Index--;
        return kind is TokenKind.Stop or TokenKind.Scalar ? Step.Stop : NotAName(Faults.Describe(kind));
    }

    public int ReadBlock<T>(scoped ref Container container, scoped Span<T> elements)
    {
        if (_at.Block == RowBlock)
        {
            return ReadRows(ref container, elements);
        }

        int wanted = (int)Math.Min(elements.Length, container.Count - container.Index);
        int copied = 0;
        while (copied < wanted && FindElement(Unsafe.SizeOf<T>()))
        {
            int count = Math.Min(wanted - copied, _at.BlockBytes / Unsafe.SizeOf<T>());
            ReadOnlySpan<byte> bytes = _in.Rest[..(count * Unsafe.SizeOf<T>())];
            if (!ScalarTokenReader.AreLegal(_at.Block, bytes))
            {
                Malformed(Tag.RawArray);
                break;
            }

            if (!PayForBulk(bytes.Length))
            {
                break;
            }

            bytes.CopyTo(Raw.Bytes<T>(elements.Slice(copied, count)));
            TakeElements(bytes.Length);
            copied += count;
        }

        container.Index += copied;
        return _context.Fault is null ? copied : 0;
    }

    private readonly Step NotAName(string found)
    {
        _context.Fail(Faults.Mismatch("a name", found));
        return Step.Stop;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TryBeginOtherObject(Shape shape)
    {
        ReadOnlySpan<byte> frame = Frame;
        int size = 2;
        if (frame[0] == Tag.Shape)
        {
            // The shape of a type holds nothing of a message, so it need not be released.
            if (shape.Definition is not { } definition || !Raw.StartsWithShort(frame, definition) || _shapes.Count >= _context.Options.MaxShapes)
            {
                return false;
            }

            _shapes.Add(shape);
            size = definition.Length;
        }
        else if (frame[0] is < Tag.FarShape or >= Tag.ShortSequence || frame.Length < 2 || _shapes.Find(FarNumber(frame)) != shape)
        {
            return false;
        }

        _in.Advance(size);
        _at.Depth++;
        return true;
    }

    private static int FarNumber(ReadOnlySpan<byte> token) => ((token[0] - Tag.FarShape) << 8) | token[1];

    /// <summary>Looks past the end of a frame, and past prefixes, which it checks.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private TokenKind PeekFurther()
    {
        if (_at.Block == RowBlock)
        {
            return PeekInRow();
        }

        int tag = NextTag();
        if (tag is Stopped or InBlock or InLongValue)
        {
            return tag == Stopped ? TokenKind.Stop : TokenKind.Scalar;
        }

        int offset = 0;
        if (!ParsePrefixes(ref offset))
        {
            return TokenKind.Stop;
        }

        TokenKind kind = Tag.KindOf(Frame[offset]);
        return kind != TokenKind.Stop || Malformed(tag) ? kind : TokenKind.Stop;
    }

    /// <summary>Moves the offset to the value's own tag, which is then known to be in the frame.</summary>
    private readonly bool ParsePrefixes(ref int offset)
    {
        ReadOnlySpan<byte> frame = Frame;
        if (frame[0] == Tag.Shared && (_at.Flags & Framing.HasReferences) == 0)
        {
            return _context.Fail(BinaryFaults.Undeclared("references"));
        }

        offset = frame[0] == Tag.Shared ? 1 : 0;
        bool isIdentified = offset < frame.Length && frame[offset] == Tag.Identifier;
        if (offset < frame.Length && frame[offset] == Tag.Comparer)
        {
            int size = ComparerToken.Measure(frame[offset..]);
            if (size == 0)
            {
                return Malformed(Tag.Comparer);
            }

            offset += size;
        }

        offset += isIdentified ? 1 : 0;
        if (isIdentified && !SkipIdentifier(frame, ref offset))
        {
            return false;
        }

        TokenKind kind = offset < frame.Length ? Tag.KindOf(frame[offset]) : TokenKind.Stop;
        return offset == 0 || kind == TokenKind.Object || (!isIdentified && kind is TokenKind.Sequence or TokenKind.Map) || _context.Fail(BinaryFaults.Misplaced);
    }

    private readonly bool SkipIdentifier(ReadOnlySpan<byte> frame, ref int offset)
    {
        int size = StringToken.Parse(frame[offset..]).Size;
        offset += size;
        return size != 0 || ParseIdentifier(frame, ref offset, out _);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Begin(out Container container)
    {
        container = default;
        if (_at.Depth >= _at.FreeDepth && !_context.CheckDepth(_at.Depth))
        {
            return false;
        }

        if (_at.Block == RowBlock)
        {
            return BeginInRow(ref container);
        }

        if (_in.Position >= Tag.Identifier)
        {
            TakePrefixes(ref container);
            if (_in.Position == Tag.Rows)
            {
                container.Kind = TokenKind.Sequence;
                return BeginRows(ref container);
            }
        }

        ReadOnlySpan<byte> frame = Frame;
        int tag = frame[0];
        int size = 1;
        container.Kind = Tag.KindOf(tag);
        if (tag is Tag.NamedObject or Tag.OpenSequence)
        {
            container.Count = -1;
        }
        else if (container.Kind == TokenKind.Object)
        {
            if ((container.Shape = ReadShape(frame, ref size)) is null)
            {
                return false;
            }

            container.Count = container.Shape.Names.Length;
        }
        else if ((container.Count = ReadCount(frame, ref size, ref container.Block)) < 0)
        {
            return Malformed(tag);
        }

        _in.Advance(size);
        _at.Depth++;
        if (container.Block != ScalarKind.None)
        {
            _at.Block = container.Block;
            HideFrame();
        }

        return true;
    }

    /// <summary>Consumes the prefixes that a peek has checked.</summary>
    private void TakePrefixes(ref Container container)
    {
        container.Id = _in.Position == Tag.Shared ? _context.NextId() : 0;
        if (Frame[(container.Id == 0 ? 0 : 1)..] is [Tag.Comparer, ..] token)
        {
            container.Traits = Traits.HasComparer;
            Saved.Comparer = ComparerToken.Read(token, Saved.Comparer);
        }

        int offset = 0;
        ParsePrefixes(ref offset);
        _in.Advance(offset);
    }

    private static long ReadCount(ReadOnlySpan<byte> frame, ref int size, ref ScalarKind block)
    {
        if (frame[0] != Tag.RawArray)
        {
            return frame[0] < Tag.Int32 ? frame[0] - Tag.ShortSequence : Count.Read(frame, ref size);
        }

        int packed = frame.Length > 1 ? frame[size++] : 0;
        block = (ScalarKind)(packed & 31);
        return block is ScalarKind.None or > ScalarKind.Guid ? -1 : packed >> 5 < Tag.RawCountFollows ? packed >> 5 : Count.Read(frame, ref size);
    }

    private readonly Shape? ReadShape(ReadOnlySpan<byte> frame, ref int size)
    {
        if (frame[0] != Tag.Shape)
        {
            size = frame[0] < Tag.FarShape ? 1 : 2;
            int number = size == 1 ? frame[0] - Tag.NearShape : frame.Length > 1 ? FarNumber(frame) : -1;
            return _shapes.Find(number) ?? NoShape(number < 0 ? BinaryFaults.BadTag(frame[0]) : BinaryFaults.Undefined("shape", number));
        }

        long length = Count.Read(frame, ref size);
        if (length < 0 || length > frame.Length - size || ShapeDefinitions.Parse(frame[..(size + (int)length)], size) is not { } shape)
        {
            return NoShape(BinaryFaults.BadTag(Tag.Shape));
        }

        if (_shapes.Count >= _context.Options.MaxShapes)
        {
            return NoShape(BinaryFaults.TooManyShapes(_context.Options.MaxShapes));
        }

        Saved.Shapes = _shapes;
        _shapes.Add(shape);
        size += (int)length;
        return shape;
    }

    private readonly Shape? NoShape(string message) => NoShape(Problem.Malformed(message));

    private readonly Shape? NoShape(Problem problem)
    {
        _context.Fail(problem);
        return null;
    }

    /// <summary>Ends a raw array, or moves on in a container that has an end mark.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private Step NextOrEnd(scoped ref Container container)
    {
        if (container.Block != ScalarKind.None)
        {
            if (!ShowFrame())
            {
                return Step.Stop;
            }
        }
        else if (NextTag() is var tag && tag != Tag.End)
        {
            container.Index += tag == Stopped ? 0 : 1;
            return tag != Stopped && PayForItem() ? Step.Item : Step.Stop;
        }
        else
        {
            _in.Advance(1);
        }

        _at.Depth--;
        return Step.End;
    }

    private void HideFrame()
    {
        _at.BlockBytes = (int)_in.Available;
        _in.Limit(0);
    }

    private bool ShowFrame()
    {
        _at.Block = ScalarKind.None;
        _in.Limit(_at.BlockBytes);
        return PayForTokens();
    }

    /// <summary>Moves to a frame that holds a whole element of the raw array, or a whole row.</summary>
    private bool FindElement(int width)
    {
        if (_at.BlockBytes == 0)
        {
            if (!FindBytes())
            {
                return false;
            }

            HideFrame();
        }

        return _at.BlockBytes >= width || Malformed(_at.Block == RowBlock ? Tag.Rows : Tag.RawArray);
    }

    private void TakeElements(int size)
    {
        _in.Advance(size);
        _in.Limit(0);
        _at.BlockBytes -= size;
    }

    private bool ReadElement(out Scalar value)
    {
        value = default;
        int width = _at.Block.Width();
        if (!FindElement(width) || !(ScalarTokenReader.ReadRaw(_at.Block, _in.Rest[..width], out value) || Malformed(Tag.RawArray)))
        {
            return false;
        }

        TakeElements(width);
        return !IsUnpacking || _context.Budget.SpendOnElement(Offset);
    }
}
