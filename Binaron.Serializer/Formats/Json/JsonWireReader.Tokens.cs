using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Scalars, white space and comments, in input that may end or pause at any byte. A token stays in the window until it is whole.</summary>
internal ref partial struct JsonWireReader
{
    // What stands in for a byte. Stopped means a fault, or a wait for input.
    private const int Ended = -1;
    private const int Stopped = -2;
    private const int Closed = -3;

    public bool ReadScalar(out Scalar value)
    {
        value = default;
        switch (_input.Position)
        {
            case (byte)'"':
                if (!ReadString(keeps: true))
                {
                    return false;
                }

                value = Scalar.FromChars(State.Chars.AsSpan(0, _place.Decoded));
                return true;
            case (byte)'t':
                value = Scalar.From(ScalarKind.Boolean, true);
                return ReadWord("true"u8);
            case (byte)'f':
                value = Scalar.From(ScalarKind.Boolean, false);
                return ReadWord("false"u8);
            case (byte)'n':
                return ReadWord("null"u8);
            default:
                int length = MeasureNumber();
                if (length <= 0)
                {
                    return false;
                }

                value = Scalar.FromDigits(_input.Rest[..length]);
                Consume(length);
                return true;
        }
    }

    public bool SkipScalar()
    {
        switch (_input.Position)
        {
            case (byte)'"' when PeekText(int.MaxValue).Length is > 0 and int plain:
                SkipText(plain);
                return true;
            case (byte)'"':
                return ReadString(keeps: false);
            case (byte)'{':
                return ReadReference(out _);
            case (byte)'t' or (byte)'f' or (byte)'n':
                return ReadScalar(out _);
            case var _ when MeasureNumber() is > 0 and int length:
                Consume(length);
                return true;
            default:
                return false;
        }
    }

    /// <summary>Passes whole tokens, and opens the fast paths again.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Consume(int count)
    {
        _input.Advance(count);
        _input.Limit(_hasLowLimits ? 0 : _input.Rest.Length);
        _place.Scanned = 0;
    }

    /// <summary>Adds to the window, and gives 0, <see cref="Ended"/> or <see cref="Stopped"/>. Earlier spans are void.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private int More()
    {
        if (_isHeld || _input.IsFinal)
        {
            return Ended;
        }

        JsonReaderState state = State;
        if (!CheckMessageSize(Offset + _input.Rest.Length))
        {
            return Stopped;
        }

        state.WindowStart = JsonSyntax.Advance(state.WindowStart, _input.Consumed, _followsContract);
        bool hasGrown = _input.Fill(_input.Rest.Length + 1);
        _input.Limit(0);
        return hasGrown ? 0 : _input.IsFinal ? Ended : Stopped;
    }

    /// <summary>As <see cref="More"/>, where the input must not end.</summary>
    private bool NeedMore() => More() is var outcome && (outcome == 0 || Unexpected(outcome, ""));

    /// <summary>Passes white space and comments, and gives the byte after them, <see cref="Ended"/> or <see cref="Stopped"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int NextByte() => _input.HasAny && _input.Position is > (byte)' ' and not (byte)'/' and byte next ? next : PassSpace();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private int PassSpace()
    {
        while (true)
        {
            int spaces = (int)JsonSyntax.SkipSpace(ref _input.Position, 0, _input.Rest.Length);
            if (spaces > 0)
            {
                Consume(spaces);
            }

            if (_input.Rest.IsEmpty)
            {
                if (More() is not 0 and int outcome)
                {
                    return outcome;
                }
            }
            else if (_input.Position != '/')
            {
                return _input.Position;
            }
            else if (!PassComment())
            {
                return Stopped;
            }
        }
    }

    private bool PassComment()
    {
        if (JsonOptions is null or { ReadCommentHandling: JsonCommentHandling.Disallow })
        {
            return _context.Fail(JsonFaults.Comment);
        }

        if (_followsContract && _place.Gap == Gap.Name)
        {
            return _context.Fail("A comment cannot stand between a name and its colon.");
        }

        while (true)
        {
            ReadOnlySpan<byte> text = _input.Rest;
            if (text is [_, not ((byte)'/' or (byte)'*'), ..])
            {
                return _context.Fail("A comment must start with // or /*.");
            }

            bool isLine = text is [_, (byte)'/', ..];
            int start = Math.Min(Math.Max(_place.Scanned, 2), text.Length);
            int index = isLine ? text[start..].IndexOfAny((byte)'\r', (byte)'\n') : text[start..].IndexOf("*/"u8);
            if (index >= 0 || (isLine && _input.IsFinal))
            {
                Consume(index < 0 ? text.Length : start + index + (isLine ? 0 : 2));
                return true;
            }

            _place.Scanned = text.Length - 1;
            int outcome = CheckValueSize(text.Length) ? More() : Stopped;
            if (outcome != 0 && !(isLine && outcome == Ended && _input.IsFinal))
            {
                return Unexpected(outcome, "");
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Expect(byte mark, string description)
    {
        int next = NextByte();
        if (next != mark)
        {
            return Unexpected(next, description);
        }

        Consume(1);
        return true;
    }

    /// <summary>Reports what <see cref="NextByte"/> gave, unless that was a stop. Returns false.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private readonly bool Unexpected(int next, string expected) => next switch
    {
        Stopped => false,
        Ended => _context.Fail(Faults.Truncated, Offset + _input.Rest.Length),
        _ => _context.Fail(JsonFaults.Unexpected(expected, _input.Rest)),
    };

    private readonly bool CheckValueSize(long size) => size <= _maxValueSize || _context.Fail(Faults.ValueTooLarge(_maxValueSize));

    private bool ReadWord(ReadOnlySpan<byte> word)
    {
        while (!_input.Rest.StartsWith(word))
        {
            if (!word.StartsWith(_input.Rest))
            {
                return _context.Fail(JsonFaults.BadWord(word));
            }

            if (!NeedMore())
            {
                return false;
            }
        }

        Consume(word.Length);
        return true;
    }

    /// <summary>Checks the number at the position and gives its length, or 0 to stop.</summary>
    private int MeasureNumber()
    {
        ReadOnlySpan<byte> text = _input.Rest;
        int length = _place.Scanned == 0 ? NumberGrammar.Measure(text) : -1;
        return (uint)length < (uint)text.Length && length < LongestFastScalar && !_hasLowLimits && !NumberGrammar.Uses(text[length]) ? length : GatherNumber();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private int GatherNumber()
    {
        // Two signs, a point and an exponent's letter are all that a number has besides digits.
        int maxDigits = _context.Options.MaxDigits;
        long longest = Math.Min(maxDigits + 4L, _maxValueSize);
        int outcome = 0;
        while (outcome == 0)
        {
            ReadOnlySpan<byte> rest = _input.Rest;
            while (_place.Scanned < rest.Length && NumberGrammar.Uses(rest[_place.Scanned]))
            {
                _place.Scanned++;
            }

            outcome = _place.Scanned < rest.Length || _place.Scanned > longest ? Ended : More();
        }

        if (outcome == Stopped)
        {
            return 0;
        }

        ReadOnlySpan<byte> text = _input.Rest[.._place.Scanned];
        bool isValid = CheckValueSize(text.Length)
            && (text.Length <= maxDigits || NumberGrammar.CountDigits(text) <= maxDigits || _context.Fail(Faults.TooManyDigits(maxDigits)))
            && (NumberGrammar.Measure(text) == text.Length || _context.Fail(JsonFaults.BadNumber(text)));
        return isValid ? text.Length : 0;
    }

    /// <summary>Consumes a string. If it is kept, it is the first <see cref="ReaderPlace.Decoded"/> of the state's characters.</summary>
    private bool ReadString(bool keeps)
    {
        if (_place.Scanned == 0)
        {
            (_place.Scanned, _place.Decoded) = (1, 0);
        }

        while (true)
        {
            switch (Decode(ref _place.Scanned, ref _place.Decoded, keeps))
            {
                case TextEnd.Closed when keeps && BreaksContract(_place.Decoded):
                    return _context.Fail(JsonFaults.LoneSurrogate);
                case TextEnd.Closed:
                    Consume(_place.Scanned + 1);
                    return true;
                case TextEnd.Invalid:
                    return _context.Fail(JsonFaults.InString(_input.Rest[_place.Scanned..]), Offset + _place.Scanned);
                default:
                    if (!CheckValueSize(_input.Rest.Length - 1) || !NeedMore())
                    {
                        return false;
                    }

                    break;
            }
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private string? TryDecodeString()
    {
        (int read, int written) = (1, 0);
        if (Decode(ref read, ref written, keeps: true) != TextEnd.Closed || BreaksContract(written))
        {
            return null;
        }

        _input.Advance(read + 1);
        return new string(_state!.Chars.AsSpan(0, written));
    }

    /// <summary>Goes on with the string at the position, within the window and <see cref="BinaronSerializer.MaxValueSize"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private TextEnd Decode(scoped ref int read, scoped ref int written, bool keeps)
    {
        JsonReaderState state = State;
        ReadOnlySpan<byte> text = _input.Rest;
        text = text[..Math.Min(text.Length, _maxValueSize + 2)];
        if (!keeps && read < text.Length)
        {
            read += (int)JsonUnescaper.CountPlain(ref Raw.At(ref _input.Position, read), text.Length - read);
        }

        TextEnd end;
        while ((end = JsonUnescaper.Decode(text, state.Chars, ref read, ref written)) == TextEnd.NeedsRoom)
        {
            if (keeps)
            {
                state.GrowChars();
            }
            else
            {
                written = 0;
            }
        }

        return end;
    }

    /// <summary>System.Text.Json refuses an escaped surrogate that lacks its partner. In a value that it is given whole, that is for it to say.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly bool BreaksContract(int length) => _followsContract && !_isHeld && JsonText.IndexOfLoneSurrogate(_state!.Chars.AsSpan(0, length)) >= 0;
}
