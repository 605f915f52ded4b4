using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text.Json;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// Reads JSON. This part holds the message and the fast paths.
/// Invariant: the fast paths look only up to the cursor's limit. It is drawn in to the position whenever a token or
/// gap may be half read, so they never start on it again, and <see cref="Consume"/> lets it out.
/// </summary>
internal ref partial struct JsonWireReader : IWireReader
{
    /// <summary>The fast paths do not check limits on digits and sizes as low as this.</summary>
    private const int LongestFastScalar = 64;

    /// <summary>The most characters that a string can have.</summary>
    private const int LongestString = 0x3FFFFFDF;

    private InputCursor _input;
    private ReadContext _context;
    private JsonReaderState? _state;
    private ReaderPlace _place;
    private int _freeDepth;
    private int _maxValueSize;
    private bool _hasLowLimits;
    private bool _followsContract;
    private bool _preservesReferences;

    /// <summary>Whether the window must stay as it is, because the reader will come back to a place in it.</summary>
    private bool _isHeld;

    /// <summary>Whether the brace and the identifier of the object that is begun next have been consumed.</summary>
    private bool _isOpened;

    public static bool IsPositional => false;

    public static bool IsText => true;

    public readonly ReadContext Context => _context;

    public readonly long Offset => _input.Offset;

    public readonly bool MayBeAbsent => false;

    public readonly bool HasValue => _input.HasAny && _input.Position != 'n';

    private JsonReaderState State => _state ??= _context.FormatState<JsonReaderState>();

    private readonly JsonSerializerOptions? JsonOptions => _context.Options.JsonOptions;

    public static EncodedName EncodeName(string name) => JsonWireWriter.EncodeName(name, null);

    public static Shape CreateShape(string[] names) => new(names, null);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Open(ReadContext context, ReadOnlySpan<byte> input)
    {
        _input.Open(input);
        Attach(context);
    }

    public void Open(ReadContext context, InputSource source)
    {
        source.ReadAhead(Math.Min(context.Options.MaxValueSize, context.Options.MaxMessageSize ?? long.MaxValue));
        _input.Open(source);
        Attach(context);
    }

    public void Pause()
    {
        _input.Pause();
        State.Place = _place;
    }

    public void Resume(ReadContext context, InputSource source)
    {
        Open(context, source);
        _place = State.Place;
        _input.Limit(0);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool BeginMessage() => (_input.HasAny && _input.Position < 0xEF && _context.Options.MaxMessageSize is null) || BeginText();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool EndMessage() => (_input.Rest.IsEmpty && (_input.Source is null || (_input.IsFinal && _context.Options.MaxMessageSize is null))) || EndText();

    public Step NextRoot()
    {
        if (!CheckMessageSize(Offset))
        {
            return Step.Stop;
        }

        if (State.MessageStart != long.MaxValue)
        {
            State.BareEnd = State.IsBare ? Offset : -1;
        }

        // The space between values belongs to none of them.
        State.MessageStart = long.MaxValue;
        int next = NextByte();
        if (next < 0)
        {
            return next == Ended ? Step.End : Step.Stop;
        }

        State.IsBare = next is not ('{' or '[' or '"');
        if (State.IsBare && Offset == State.BareEnd)
        {
            Unexpected(next, "a line break or a space after the value");
            return Step.Stop;
        }

        (State.MessageStart, State.Ids) = (Offset, null);
        return Step.Item;
    }

    public (long Line, long Column)? Locate(long offset)
    {
        ReadOnlySpan<byte> consumed = _input.Consumed;
        long index = offset - Offset + consumed.Length;
        if (index < 0)
        {
            return null;
        }

        (long Line, long Column) place = JsonSyntax.Advance(State.WindowStart, consumed[..(int)Math.Min(index, consumed.Length)], _followsContract);
        place = JsonSyntax.Advance(place, _input.Rest[..(int)Math.Clamp(index - consumed.Length, 0, _input.Rest.Length)], _followsContract);
        return (place.Line + 1, Math.Max(place.Column, 0) + 1);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryRead<T>(out T value)
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>() || (typeof(T) == typeof(DateTime) && _context.ConvertsDates))
        {
            value = default!;
            return false;
        }

        ref byte text = ref _input.Position;
        nint length = JsonScalarParser.Read(ref text, _input.AvailableAt(ref text), out value);
        _input.MoveTo(ref Unsafe.Add(ref text, length));
        return length != 0;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public string? TryReadString()
    {
        nint available = _input.Available - 1;
        if (available <= 0 || _input.Position != '"')
        {
            return null;
        }

        ref byte text = ref Raw.At(ref _input.Position, 1);
        nint length = JsonUnescaper.CountPlain(ref text, available);
        if (length == available || length > _maxValueSize)
        {
            return null;
        }

        if (Raw.At(ref text, length) != '"')
        {
            return TryDecodeString();
        }

        _input.MoveTo(ref Unsafe.Add(ref text, length + 1));
        return Latin1.ToText(ref text, length);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly ReadOnlySpan<byte> PeekText(int longest)
    {
        nint available = Math.Min(_input.Available - 1, Math.Min(longest, _maxValueSize));
        if (available <= 0 || _input.Position != '"')
        {
            return default;
        }

        ref byte text = ref Raw.At(ref _input.Position, 1);
        nint length = JsonUnescaper.CountPlain(ref text, available);
        return length < available && Raw.At(ref text, length) == '"' ? Raw.Span(ref text, (int)length) : default;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void SkipText(int length) => _input.Advance(length + 2);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryReadNull()
    {
        if (!_input.Has(4) || Raw.Load<uint>(ref _input.Position) != MemoryMarshal.Read<uint>("null"u8))
        {
            return false;
        }

        _input.Advance(4);
        return true;
    }

    public readonly int TryBeginShortSequence() => -1;

    public readonly ReadOnlySpan<byte> TryReadShortBlock(ScalarKind kind) => default;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginObject(Shape shape)
    {
        if (!_input.HasAny || _input.Position != '{' || _place.Depth >= _freeDepth)
        {
            return TryBeginOpened();
        }

        _input.Advance(1);
        _place.Depth++;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryReadName(in EncodedName name, bool isFirst)
    {
        ref byte text = ref _input.Position;
        nint comma = isFirst ? 0 : 1;
        if (_input.AvailableAt(ref text) >= EncodedName.HeadLength + 2 && (isFirst || text == ',') && HeadMatches(ref Raw.At(ref text, comma), name)
            && Raw.At(ref text, comma + name.Length) > ' ')
        {
            _input.MoveTo(ref Unsafe.Add(ref text, comma + name.Length));
            return true;
        }

        return TryReadSpacedName(name, isFirst);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryEndObject() => TryClose((byte)'}');

    public readonly Step ReadAbsent() => Step.Item;

    /// <summary>No container of this format is a block.</summary>
    public readonly int ReadBlock<T>(scoped ref Container container, scoped Span<T> elements) => throw new System.Diagnostics.UnreachableException();

    public readonly int TryReadComponents<T, TComponent>(Shape shape, scoped Span<T> values) => 0;

    public readonly bool CanAllocate(in Container container) => false;

    /// <summary>Whether the 32 bytes at <paramref name="text"/> start with the whole of the name.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool HeadMatches(ref byte text, in EncodedName name) =>
        Vector256.IsHardwareAccelerated && name.Length <= EncodedName.HeadLength
        && (~Vector256.Equals(Raw.Load<Vector256<byte>>(ref text), name.Head).ExtractMostSignificantBits() & name.Mask) == 0;

    /// <summary>Also serves long names, and the last bytes of the window.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TryReadSpacedName(in EncodedName name, bool isFirst)
    {
        ref byte text = ref _input.Position;
        nint available = _input.Available;
        nint index = FindItem(ref text, available, isFirst ? 0 : 1);
        if (index < 0)
        {
            return false;
        }

        ref byte start = ref Raw.At(ref text, index);
        bool matches = available - index >= 16 && name.Length <= 16
            ? (~Vector128.Equals(Raw.Load<Vector128<byte>>(ref start), name.Head.GetLower()).ExtractMostSignificantBits() & name.Mask) == 0
            : available - index >= name.Length && Raw.Span(ref start, name.Length).SequenceEqual(name.Bytes);
        if (matches)
        {
            _input.Advance(JsonSyntax.SkipSpace(ref text, index + name.Length, available));
        }

        return matches;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryClose(byte bracket)
    {
        if (!_input.HasAny || (_input.Position != bracket && !TryReach(bracket)))
        {
            return false;
        }

        _input.Advance(1);
        _place.Depth--;
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TryReach(byte bracket)
    {
        _input.Advance(JsonSyntax.SkipSpace(ref _input.Position, 0, _input.Available));
        return _input.HasAny && _input.Position == bracket;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Attach(ReadContext context)
    {
        _context = context;
        BinaronSerializer options = context.Options;
        _followsContract = options.FollowsJsonContract;
        _preservesReferences = options.PreserveReferences;
        _freeDepth = _preservesReferences ? 0 : context.FreeDepth;
        _maxValueSize = Math.Min(options.MaxValueSize, LongestString);
        _hasLowLimits = Math.Min(options.MaxDigits, _maxValueSize) < LongestFastScalar;
        if (_hasLowLimits)
        {
            _input.Limit(0);
        }
    }

    /// <summary>Deals with a byte order mark.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool BeginText()
    {
        while (_input.Rest is [] or [0xEF or 0xFE or 0xFF] or [0xEF, 0xBB] && More() is var outcome and not Ended)
        {
            if (outcome == Stopped)
            {
                return false;
            }
        }

        // System.Text.Json allows the UTF-8 mark in a stream only, and knows no UTF-16.
        ReadOnlySpan<byte> text = _input.Rest;
        InputSource? source = _input.Source;
        if (text is [0xEF, 0xBB, 0xBF, ..] && (!_followsContract || source is not null))
        {
            State.WindowStart = (0, _followsContract ? -3 : -1);
            Consume(3);
        }
        else if (text is [0xFF, 0xFE, ..] or [0xFE, 0xFF, ..] && !_followsContract)
        {
            if (source is null)
            {
                _input.Open(Utf16Input.Convert(text));
            }
            else
            {
                source.Replace(Utf16Input.Open(text, _input.IsFinal ? Stream.Null : source.Stream!));
                _input.Open(source);
            }

            Consume(0);
        }
        else
        {
            Consume(0);
        }

        return source is not null || CheckMessageSize(Offset + _input.Rest.Length);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool EndText()
    {
        int next = NextByte();
        return next == Ended ? CheckMessageSize(Offset) : Unexpected(next, "the end of the input after the JSON value");
    }

    private readonly bool CheckMessageSize(long end) =>
        _context.Options.MaxMessageSize is not { } limit || end - (_state?.MessageStart ?? 0) <= limit || _context.Fail(Faults.MessageTooLarge(limit));
}
