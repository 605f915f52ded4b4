using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Objects and arrays.</summary>
internal ref partial struct JsonWireReader
{
    /// <summary>In <see cref="Container.Flags"/>: the array is the <c>$values</c> of an object that ends with it.</summary>
    private const byte Wrapped = 1;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TokenKind Peek() => _input.HasAny && _input.Position == '[' ? TokenKind.Sequence : PeekAny();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Begin(out Container container)
    {
        container = new() { Count = -1, Kind = _input.Position == '[' ? TokenKind.Sequence : TokenKind.Object };
        if (_place.Depth >= _freeDepth || !_input.HasAny)
        {
            return BeginChecked(ref container);
        }

        _input.Advance(1);
        _place.Depth++;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Step Next(scoped ref Container container)
    {
        if (_input.Has(2) && _input.Position == ',' && container.Index != 0 && Raw.At(ref _input.Position, 1) is > (byte)' ' and not ((byte)']' or (byte)'/'))
        {
            _input.Advance(1);
            container.Index++;
            return Step.Item;
        }

        return NextElement(ref container);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public Step NextName(scoped ref Container container, out Scalar name)
    {
        if (TryPassName(ref container, out ReadOnlySpan<byte> ascii))
        {
            Span<char> chars = State.Chars.AsSpan(0, ascii.Length);
            Latin1.Widen(ref MemoryMarshal.GetReference(ascii), ref MemoryMarshal.GetReference(chars), chars.Length);
            name = Scalar.FromChars(chars);
            return Step.Item;
        }

        name = default;
        return TryEndObject() ? Step.End : NextOtherName(ref container, out name);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public string? TryReadKey(scoped ref Container container) =>
        TryPassName(ref container, out ReadOnlySpan<byte> ascii) ? Latin1.ToText(ref MemoryMarshal.GetReference(ascii), ascii.Length) : null;

    /// <summary>The usual name is plain ASCII, and at hand with its colon.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryPassName(scoped ref Container container, out ReadOnlySpan<byte> ascii)
    {
        ref byte text = ref _input.Position;
        nint available = _input.AvailableAt(ref text);
        nint start = FindItem(ref text, available, container.Index) + 1;
        if (start > 0 && Raw.At(ref text, start - 1) == '"' && !_preservesReferences)
        {
            nint length = JsonUnescaper.CountPlain(ref Raw.At(ref text, start), available - start);
            if (length <= LongestFastScalar && available - start - length >= 2 && Raw.Load<ushort>(ref text, start + length) == ('"' | (':' << 8)))
            {
                ascii = Raw.Span(ref Raw.At(ref text, start), (int)length);
                _input.MoveTo(ref Unsafe.Add(ref text, JsonSyntax.SkipSpace(ref text, start + length + 2, available)));
                container.Index++;
                return true;
            }
        }

        ascii = default;
        return false;
    }

    /// <summary>Where an item may start after white space and the comma that it needs, or -1 if nothing at hand is there.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint FindItem(ref byte text, nint available, long items)
    {
        if (items != 0 && (available <= 0 || text != ','))
        {
            return -1;
        }

        nint index = JsonSyntax.SkipSpace(ref text, items == 0 ? 0 : 1, available);
        return index < available ? index : -1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Step NextOtherName(scoped ref Container container, out Scalar name)
    {
        name = default;
        if (_place.Gap != Gap.Name)
        {
            int next = PassComma(container.Index, (byte)'}');
            if (next == Closed)
            {
                return Step.End;
            }

            if (!(next == '"' ? ReadName() : Unexpected(next, "a member name in double quotes")))
            {
                return Step.Stop;
            }

            _place.Gap = Gap.Name;
        }

        if (!Expect((byte)':', "':' after the member name"))
        {
            return Step.Stop;
        }

        _input.Advance(JsonSyntax.SkipSpace(ref _input.Position, 0, _input.Available));
        name = Scalar.FromChars(State.Chars.AsSpan(0, _place.Decoded));
        _place.Gap = Gap.Nothing;
        container.Index++;
        return Step.Item;
    }

    private TokenKind PeekAny()
    {
        int next = NextByte();
        switch (next)
        {
            case '"' or '-' or (>= '0' and <= '9') or 't' or 'f':
                return TokenKind.Scalar;
            case '{':
                return _preservesReferences ? PeekHead()?.Kind ?? TokenKind.Stop : TokenKind.Object;
            case '[':
                return TokenKind.Sequence;
            case 'n':
                return TokenKind.Null;
            default:
                NoValue(next);
                return TokenKind.Stop;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void NoValue(int next)
    {
        if (next == Ended && _place.Depth == 0)
        {
            _context.Fail(Faults.Empty);
        }
        else if (next >= 0 && _place.Depth == 0 && Offset <= 1 && JsonFaults.Recognize(_input.Rest) is { } diagnosis)
        {
            _context.Fail(diagnosis);
        }
        else
        {
            Unexpected(next, "a JSON value");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool BeginChecked(scoped ref Container container)
    {
        if (!_context.CheckDepth(_place.Depth))
        {
            return false;
        }

        _place.Depth++;
        if (_preservesReferences && container.Kind == TokenKind.Object)
        {
            return BeginShared(ref container);
        }

        Consume(1);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Step NextElement(scoped ref Container container)
    {
        nint start = FindItem(ref _input.Position, _input.Available, container.Index);
        if (start >= 0 && Raw.At(ref _input.Position, start) is not ((byte)']' or (byte)'/'))
        {
            _input.Advance(start);
            container.Index++;
            return Step.Item;
        }

        return container.Flags != Wrapped && TryClose((byte)']') ? Step.End : NextOtherElement(ref container);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Step NextOtherElement(scoped ref Container container)
    {
        if (_place.Gap != Gap.Values)
        {
            int next = PassComma(container.Index, (byte)']');
            if (next >= 0)
            {
                _place.Gap = Gap.Nothing;
                container.Index++;
                return Step.Item;
            }

            if (next != Closed || container.Flags != Wrapped)
            {
                return next == Closed ? Step.End : Step.Stop;
            }

            _place.Gap = Gap.Values;
        }

        if (!Expect((byte)'}', "'}' after $values"))
        {
            return Step.Stop;
        }

        _place.Gap = Gap.Nothing;
        _place.Depth--;
        return Step.End;
    }

    /// <summary>Gives the first byte of the container's next item, or closes it (<see cref="Closed"/>), or gives <see cref="Stopped"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int PassComma(long items, byte bracket)
    {
        int next = NextByte();
        if (next != bracket && items != 0 && _place.Gap == Gap.Nothing)
        {
            if (next != ',')
            {
                Unexpected(next, bracket == '}' ? "',' or '}'" : "',' or ']'");
                return Stopped;
            }

            Consume(1);
            _place.Gap = Gap.Comma;
            next = NextByte();
        }

        if (next != bracket)
        {
            return next >= 0 || Unexpected(next, "") ? next : Stopped;
        }

        if (_place.Gap == Gap.Comma && !AllowTrailingComma())
        {
            return Stopped;
        }

        Consume(1);
        _place.Gap = Gap.Nothing;
        _place.Depth--;
        return Closed;
    }

    private readonly bool AllowTrailingComma() => JsonOptions is { AllowTrailingCommas: true } || _context.Fail(JsonFaults.TrailingComma);

    private bool ReadName()
    {
        long offset = _preservesReferences ? Offset : 0;
        if (!ReadString(keeps: true))
        {
            return false;
        }

        // An escaped name is longer than its characters and two quotes.
        return !_preservesReferences || Offset - offset != _place.Decoded + 2 || State.Chars.AsSpan(0, _place.Decoded) is not ("$ref" or "$values")
            || _context.Fail("$ref must be the only member of its object, and $values must follow $id.", offset);
    }
}
