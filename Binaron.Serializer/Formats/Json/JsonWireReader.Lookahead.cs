using System.Globalization;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// What needs more than the next token: whole values, type identifiers and references. Each first gathers its bytes
/// in the window, and then reads them with the window held, so that it never has to pause half way.
/// </summary>
internal ref partial struct JsonWireReader
{
    public bool ReadJson(out ReadOnlySpan<byte> value)
    {
        if (PeekText(int.MaxValue).Length is > 0 and int plain)
        {
            value = _input.Rest[..(plain + 2)];
            SkipText(plain);
            return true;
        }

        value = default;
        int next = NextByte();
        bool isContainer = next is '{' or '[';
        if (next == Stopped || (!isContainer && PeekAny() == TokenKind.Stop))
        {
            return false;
        }

        long offset = Offset;
        int outcome = 0;
        while (isContainer && outcome == 0 && !_input.IsFinal && !State.Lookahead.FindEnd(_input.Rest, offset))
        {
            outcome = Gather(State.Lookahead);
        }

        if (outcome == Stopped || !(isContainer ? SkipHeld() : SkipScalar()))
        {
            return false;
        }

        value = _input.Consumed[^(int)(Offset - offset)..];
        return !isContainer || value.Length <= _maxValueSize || _context.Fail(Faults.ValueTooLarge(_maxValueSize), offset);
    }

    public bool ReadIdentifier(string name, out Scalar identifier)
    {
        identifier = default;
        IdentifierLookahead lookahead = State.LookaheadFor(name);
        long offset = Offset;
        while (!lookahead.Find(_input.Rest, offset, _context.Options.MaxDepth))
        {
            int outcome = Gather(lookahead);
            if (outcome != 0)
            {
                // The object cannot be whole, and skipping it finds out why.
                return outcome == Ended && SkipHeld() && Unexpected(Ended, "");
            }
        }

        int distance = lookahead.Distance(offset, out bool isFirst);
        if (distance == 0)
        {
            return true;
        }

        if (_followsContract && !isFirst && JsonOptions is not { AllowOutOfOrderMetadataProperties: true })
        {
            return _context.Fail($"The type identifier {Faults.Quote(name)} must be the first member, unless AllowOutOfOrderMetadataProperties is set.");
        }

        _isHeld = true;
        Consume(distance);
        if (NextByte() is not ('{' or '[') && !(PeekAny() != TokenKind.Stop && ReadScalar(out identifier)))
        {
            return false;
        }

        if (_followsContract && !(identifier.Kind == ScalarKind.String
            ? JsonText.IndexOfLoneSurrogate(identifier.Chars) < 0
            : identifier.Kind == ScalarKind.Number && int.TryParse(identifier.Digits, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out _)))
        {
            return _context.Fail($"The type identifier {Faults.Quote(name)} must be a string or a 32-bit integer.", offset + distance);
        }

        Rewind(offset);
        return true;
    }

    public bool ReadReference(out int id)
    {
        ObjectHead head = State.Head!;
        id = State.Ids?.GetValueOrDefault(head.Id!) ?? 0;
        Consume(head.Length);
        return true;
    }

    /// <summary>Adds to the window for a lookahead that has run out, as <see cref="More"/> does.</summary>
    private int Gather(JsonLookahead lookahead) =>
        _input.IsFinal || lookahead.Depth > _context.Options.MaxDepth ? Ended : CheckValueSize(_input.Rest.Length) ? More() : Stopped;

    /// <summary>Skips a value that is in the window, or else is broken. References in it are plain members.</summary>
    private bool SkipHeld()
    {
        bool preservesReferences = _preservesReferences;
        (_isHeld, _preservesReferences) = (true, false);
        bool isSkipped = Skipper<JsonWireReader>.Skip(ref this);
        (_isHeld, _preservesReferences) = (false, preservesReferences);
        return isSkipped;
    }

    private void Rewind(long offset)
    {
        _isHeld = false;
        Consume((int)(offset - Offset));
    }

    /// <summary>What the object at the position is, given that references are preserved. Null means stop.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private ObjectHead? PeekHead()
    {
        JsonReaderState state = State;
        long offset = Offset;
        if (state.Head?.Offset == offset)
        {
            return state.Head;
        }

        while (!_input.IsFinal && !state.Lookahead.FindHead(_input.Rest, offset))
        {
            if (Gather(state.Lookahead) == Stopped)
            {
                return null;
            }
        }

        _isHeld = true;
        Consume(1);
        TokenKind kind = ReadHead(out string? id);
        if (_context.Fault is not null)
        {
            return null;
        }

        state.Head = new(offset, kind, id is null ? 1 : (int)(Offset - offset), id);
        Rewind(offset);
        return state.Head;
    }

    /// <summary>The result counts only if no fault was recorded.</summary>
    private TokenKind ReadHead(out string? id)
    {
        id = null;
        bool isReference = PassName("\"$ref\""u8);
        if (!isReference && !PassName("\"$id\""u8))
        {
            return TokenKind.Object;
        }

        int next = NextByte();
        if (!(next == '"' ? ReadString(keeps: true) : Unexpected(next, "an id in quotes")))
        {
            return TokenKind.Stop;
        }

        id = new string(State.Chars, 0, _place.Decoded);
        if (isReference)
        {
            Expect((byte)'}', "'}', since $ref must be the only member of its object,");
            return TokenKind.Reference;
        }

        if (NextByte() == '}' || !Expect((byte)',', "',' or '}'") || (NextByte() == '}' && AllowTrailingComma()) || !PassName("\"$values\""u8))
        {
            return TokenKind.Object;
        }

        Expect((byte)'[', "an array for $values");
        return TokenKind.Sequence;
    }

    private bool PassName(ReadOnlySpan<byte> name)
    {
        if (NextByte() != '"' || !_input.Rest.StartsWith(name))
        {
            return false;
        }

        Consume(name.Length);
        return Expect((byte)':', "':' after the member name");
    }

    /// <summary>Begins the object that <see cref="PeekHead"/> has looked at, once its own level is counted.</summary>
    private bool BeginShared(scoped ref Container container)
    {
        ObjectHead head = State.Head!;
        if (head.Id is not null && !(State.Ids ??= []).TryAdd(head.Id, container.Id = _context.NextId()))
        {
            return _context.Fail($"The $id {Faults.Quote(head.Id)} is given to two objects.");
        }

        if (head.Kind == TokenKind.Sequence)
        {
            (container.Kind, container.Flags) = (TokenKind.Sequence, Wrapped);
            if (!_context.CheckDepth(_place.Depth++))
            {
                return false;
            }
        }

        Consume(head.Length);
        return true;
    }
}
