using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

internal ref partial struct BinaryWireReader
{
    /// <summary>The most characters that a string can have.</summary>
    private const int LongestText = 0x3FFFFFDF;

    public readonly bool MayBeAbsent
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => !_in.HasAny || _in.Position == Tag.Absent;
    }

    public readonly bool HasValue
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            ref byte source = ref _in.Position;
            return _in.HasAnyAt(ref source) && (uint)(source - Tag.Null) > Tag.Absent - Tag.Null;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly Spot Spot() => new() { At = ref _in.Position };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryRead<T>(out T value)
    {
        if (Vectors.Has<T>())
        {
            return TryReadVector(out value);
        }

        Spot spot = Spot();
        return TryRead(out value, ref spot);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryRead<T>(out T value, scoped ref Spot spot)
    {
        ref byte source = ref spot.At;
        nint available = _in.AvailableAt(ref source);
        if (available <= 0 || (typeof(T) == typeof(DateTime) && _context.ConvertsDates))
        {
            value = default!;
            return false;
        }

        nint size = ScalarTokenReader.Read(ref source, available, out value);
        spot.At = ref Unsafe.Add(ref source, size);
        _in.MoveTo(ref spot.At);
        if (typeof(T) == typeof(DateTime) && size == 0)
        {
            DateTime local = ReadOwnLocalTime();
            value = Unsafe.BitCast<DateTime, T>(local);
            spot.At = ref Unsafe.AsRef(in _in.Position);
            return LocalTime.IsLocal(local);
        }

        return size != 0;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public string? TryReadString()
    {
        ref byte source = ref _in.Position;
        nint available = _in.AvailableAt(ref source);
        if (available <= 0)
        {
            return null;
        }

        nint length = (nint)source - Tag.ShortString;
        if ((uint)length >= (uint)_at.ShortStrings || length >= available)
        {
            return Tag.IsString(source) || source == Tag.StringReference ? TryReadOtherString() : null;
        }

        _in.MoveTo(ref Unsafe.Add(ref source, length + 1));
        return Latin1.ToText(ref Raw.At(ref source, 1), length);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly ReadOnlySpan<byte> PeekText(int longest)
    {
        ref byte source = ref _in.Position;
        nint available = _in.AvailableAt(ref source);
        int length = available > 0 ? source - Tag.ShortString : -1;
        return (uint)length < (uint)_at.ShortStrings && length < available && length < longest ? Raw.Span(ref Raw.At(ref source, 1), length) : default;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void SkipText(int length) => _in.Advance(length + 1);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryReadNull()
    {
        ref byte source = ref _in.Position;
        if (!_in.HasAnyAt(ref source) || source != Tag.Null)
        {
            return false;
        }

        _in.MoveTo(ref Unsafe.Add(ref source, 1));
        return true;
    }

    public Step ReadAbsent()
    {
        int tag = NextTag();
        if (tag != Tag.Absent)
        {
            return tag == Stopped ? Step.Stop : Step.Item;
        }

        _in.Advance(1);
        return Step.End;
    }

    public bool ReadScalar(out Scalar value)
    {
        value = default;
        int tag = NextTag();
        switch (tag)
        {
            case Stopped:
                return false;
            case InBlock:
                return _at.Block == RowBlock ? ReadColumn(out value) : ReadElement(out value);
            case InLongValue or Tag.LongString or Tag.BigInteger or Tag.Number:
                return ReadLong(tag, out value);
            case Tag.StringReference:
                return ReadSharedString(isSkipped: false, out value);
            case Tag.Null:
                return TryReadNull();
            case var _ when Tag.IsString(tag):
                return ReadString(out value);
            default:
                int size = ScalarTokenReader.Read(Frame, out value);
                _in.Advance(size);
                return size != 0 || Malformed(tag);
        }
    }

    public bool SkipScalar()
    {
        int tag = NextTag();
        if ((uint)tag <= byte.MaxValue && Tag.PlainSizeOf(tag) is > 0 and int plain && plain <= _in.Available)
        {
            _in.Advance(plain);
            return true;
        }

        if (tag is Tag.Reference or Tag.StringReference)
        {
            return tag == Tag.Reference ? ReadReferenceNumber(out _) : ReadSharedString(isSkipped: true, out _);
        }

        int size = Tag.IsString(tag) ? StringToken.Parse(Frame).Size : 0;
        if (size == 0 || size > _at.LongestString)
        {
            return ReadScalar(out _);
        }

        _in.Advance(size);
        return true;
    }

    public bool ReadReference(out int id)
    {
        id = 0;
        return _context.Options.PreserveReferences ? ReadReferenceNumber(out id) : _context.Fail(Problem.Mismatch(BinaryFaults.ReferencesOff));
    }

    public readonly bool ReadJson(out ReadOnlySpan<byte> value) => throw new NotSupportedException();

    /// <summary>Reads a local time of this machine's zone. It declines with a time of no kind, so that the caller's can stay in a register.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private DateTime ReadOwnLocalTime()
    {
        if (!ScalarTokenReader.TryReadLocalTime(Frame, out DateTime clock, out int minutes) || LocalTime.OffsetOf(clock) != minutes)
        {
            return default;
        }

        _in.Advance(1 + RawForms.WidthWithOffset);
        return clock;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private string? TryReadOtherString()
    {
        var token = StringToken.Parse(Frame);
        if (token.Size == 0 || token.Size > _at.LongestString)
        {
            return SharesStrings ? TryReadSharedString(token) : null;
        }

        _in.Advance(token.Size);
        return token.ToText();
    }

    private string? TryReadSharedString(scoped StringToken token)
    {
        if (_in.Position == Tag.StringReference)
        {
            if (FindSharedString(out int size) is not { } cited || !_context.Budget.TrySpend(cited.Length))
            {
                return null;
            }

            _in.Advance(size);
            return cited;
        }

        if (token.Size == 0 || token.Size > _context.Options.MaxValueSize)
        {
            return null;
        }

        string text = token.ToText();
        _in.Advance(token.Size);
        List<string> strings = Saved.Strings;
        if (Framing.IsShareable(text.Length) && strings.Count < Framing.SharedStrings)
        {
            strings.Add(text);
        }

        return text;
    }

    private bool ReadString(out Scalar value)
    {
        string? text = TryReadString();
        value = text is null ? default : Scalar.FromString(text);
        return text is not null
            || (StringToken.Parse(Frame).Size == 0 ? Malformed(_in.Position) : _context.Fail(Faults.ValueTooLarge(_context.Options.MaxValueSize)));
    }

    /// <summary>The string that the next token cites, if the message has given it, and the size of that token.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly string? FindSharedString(out int size)
    {
        size = 1;
        long number = Count.Read(Frame, ref size);
        List<string> strings = Saved.Strings;
        return (ulong)number < (ulong)strings.Count ? strings[(int)number] : null;
    }

    private bool ReadSharedString(bool isSkipped, out Scalar value)
    {
        value = default;
        if (FindSharedString(out int size) is not { } text)
        {
            size = 1;
            return _context.Fail(SharesStrings ? BinaryFaults.Undefined("string", Count.Read(Frame, ref size)) : BinaryFaults.Undeclared("shared strings"));
        }

        value = Scalar.FromString(text);
        _in.Advance(size);
        return isSkipped || _context.Budget.Spend(text.Length, Offset);
    }

    private bool ReadReferenceNumber(out int id)
    {
        int size = 1;
        long number = Count.Read(Frame, ref size);
        id = (int)number;
        if ((_at.Flags & Framing.HasReferences) == 0 || number is < 1 or > int.MaxValue)
        {
            return number is < 1 or > int.MaxValue ? Malformed(Tag.Reference) : _context.Fail(BinaryFaults.Undeclared("references"));
        }

        _in.Advance(size);
        return true;
    }

    /// <summary>Gathers the parts of a value. It stops only at the end of a frame, where no fast path can take a part for a string.</summary>
    private bool ReadLong(int tag, out Scalar value)
    {
        value = default;
        State state = Saved;
        int limit = _context.Options.MaxValueSize;
        if (tag != InLongValue)
        {
            int size = 1;
            state.Long = (Count.Read(Frame, ref size), 0);
            if (state.Long.Left < 1 || state.Long.Left > Math.Min(limit, LongestText))
            {
                return state.Long.Left < 1 ? Malformed(tag) : _context.Fail(Faults.ValueTooLarge(Math.Min(limit, LongestText)));
            }

            state.Text.Reset();
            _in.Advance(size);
            _at.LongTag = (byte)tag;
        }

        while (state.Long.Left > 0)
        {
            if (!FindBytes())
            {
                return false;
            }

            var part = StringToken.Parse(Frame);
            int length = part.Length;
            if (part.Size == 0 || length > state.Long.Left)
            {
                return Malformed(_at.LongTag);
            }

            state.Long = (state.Long.Left - length, state.Long.Size + part.Size);
            if (state.Long.Size > limit)
            {
                return _context.Fail(Faults.ValueTooLarge(limit));
            }

            if (!PayForBulk(part.Size))
            {
                return false;
            }

            if (state.Text.Length < WaitingParts.PieceSize)
            {
                part.AppendTo(state.Text, length);
            }
            else
            {
                (state.Parts ??= new()).Add(Frame[..part.Size], length);
            }

            _in.Advance(part.Size);
        }

        state.Parts?.MoveTo(state.Text);
        (tag, _at.LongTag) = (_at.LongTag, 0);
        return Interpret(tag, MemoryMarshal.Cast<byte, char>(state.Text.Written), out value);
    }

    private readonly bool Interpret(int tag, ReadOnlySpan<char> text, out Scalar value)
    {
        value = Scalar.FromChars(text);
        if (tag == Tag.LongString)
        {
            return true;
        }

        if (text.ContainsAnyExceptInRange('\0', '\u00FF'))
        {
            return Malformed(tag);
        }

        byte[] bytes = new byte[text.Length];
        Encoding.Latin1.GetBytes(text, bytes);
        int limit = _context.Options.MaxDigits;

        // A byte holds at least 2.408 digits; the first may hold only the sign, and the second one bit.
        long digits = tag != Tag.Number ? ((bytes.Length - 2) * 2408L / 1000) + 1
            : NumberGrammar.Measure(bytes) == bytes.Length ? NumberGrammar.CountDigits(bytes) : 0;
        if (digits > limit)
        {
            return _context.Fail(Faults.TooManyDigits(limit));
        }

        value = tag == Tag.Number ? Scalar.FromDigits(bytes) : Scalar.From(ScalarKind.BigInteger, new BigInteger(bytes));
        return tag != Tag.Number || digits > 0 || Malformed(tag);
    }

    /// <summary>Reads the identifier at <paramref name="offset"/> in the frame, without consuming it, and moves the offset past it.</summary>
    private readonly bool ParseIdentifier(ReadOnlySpan<byte> frame, scoped ref int offset, out Scalar value)
    {
        value = default;
        int tag = offset < frame.Length ? frame[offset] : Tag.Null;
        if (tag != Tag.BigInteger && !Tag.IsString(tag))
        {
            int size = tag == Tag.Null ? 0 : ScalarTokenReader.Read(frame[offset..], out value);
            offset += size;
            return size != 0 || Malformed(Tag.Identifier);
        }

        offset += tag == Tag.BigInteger ? 1 : 0;
        long length = tag == Tag.BigInteger ? Count.Read(frame, ref offset) : -1;
        var token = StringToken.Parse(frame[offset..]);
        offset += token.Size;
        if (token.Size == 0 || (tag == Tag.BigInteger && (length < 1 || length != token.Length)))
        {
            return Malformed(Tag.Identifier);
        }

        string text = token.ToText();
        value = Scalar.FromString(text);
        return tag != Tag.BigInteger || Interpret(tag, text, out value);
    }
}
