using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>
/// Reads the format of Binaron.Serializer 4.1. This part holds the message and its containers.
/// Invariants: every load follows a <c>Has</c> or <see cref="Need"/> that covers it; the cursor's limit never
/// lies past <see cref="BinaronSerializer.MaxMessageSize"/>; and, because the format has no frames, only
/// bytes that a sound message must still have are asked for.
/// </summary>
internal ref partial struct Binaron4WireReader : IWireReader
{
    public const string RunOfZeros = "The input is a run of zeros, as a file is that was never written or has been wiped.";

    private const int BlockFill = 16 * 1024;

    private InputCursor _input;
    private int _depth;
    private long _claimed;

    /// <summary>Set from moving to an element of a homogeneous sequence until that element is consumed.</summary>
    private Binaron4Tag _implied;

    public static bool IsPositional => false;

    public static bool IsText => false;

    public ReadContext Context { get; private set; }

    public readonly long Offset => _input.Offset;

    public readonly bool MayBeAbsent => false;

    public readonly bool HasValue => false;

    private readonly long MaxMessageSize => Context.Options.MaxMessageSize ?? long.MaxValue;

    /// <summary>A reader that asks for version 4 by name may have several nulls stored in a row.</summary>
    private readonly int ShortestRunOfZeros => Context.Options.Format == WireFormat.Binaron4 ? 16 : 2;

    /// <summary>Whether a version 4 message can start with this byte.</summary>
    public static bool Recognises(byte first) => KindOf((Binaron4Tag)first) != TokenKind.Stop;

    public static EncodedName EncodeName(string name) => Binaron4Tags.EncodeName(name);

    public static Shape CreateShape(string[] names) => new(names, null);

    public static Decoder<TReader, T>? FromObject<TReader, T>()
        where TReader : struct, IWireReader, allows ref struct => PropertyDecoder<TReader, T>.Instance;

    public void Open(ReadContext context, ReadOnlySpan<byte> input)
    {
        Context = context;
        _input.Open(input);
        DrawLimit();
    }

    public void Open(ReadContext context, InputSource source)
    {
        Context = context;
        source.IsGreedy = source.Stream!.CanSeek;
        _input.Open(source);
        DrawLimit();
    }

    public readonly void Pause()
    {
        Binaron4State state = Context.FormatState<Binaron4State>();
        (state.Depth, state.Implied, state.Claimed) = (_depth, _implied, _claimed);
        _input.Pause();
    }

    public void Resume(ReadContext context, InputSource source)
    {
        Binaron4State state = context.FormatState<Binaron4State>();
        (_depth, _implied, _claimed) = (state.Depth, state.Implied, state.Claimed);
        Open(context, source);
    }

    public bool BeginMessage()
    {
        // The number of bytes to look at grows with what has been seen.
        while (BytesToRecognise() is var wanted && wanted > _input.Rest.Length && !_input.IsFinal)
        {
            bool isFilled = _input.Fill(wanted);
            DrawLimit();
            if (!isFilled && !_input.IsFinal)
            {
                return false;
            }
        }

        if (JsonLookalike.IsJson(_input.Rest))
        {
            return Context.Fail(Problem.Malformed("The input looks like JSON, not a binary Binaron message.", Advice.ReadAsJson));
        }

        if (_input.Rest.Length >= ShortestRunOfZeros && !_input.Rest[..ShortestRunOfZeros].ContainsAnyExcept((byte)0))
        {
            return Context.Fail(RunOfZeros);
        }

        return Context.Options.AllowVersion4
            || Context.Fail(Problem.Unsupported("The input starts like a version 4 message, and AllowVersion4 is off. Write version 5, or convert it with binaron upgrade."));
    }

    public readonly bool EndMessage()
    {
        int surplus = _input.Rest.Length;
        if (surplus > 0 && _input.Source is { } source)
        {
            if (source.IsGreedy)
            {
                source.Stream!.Seek(-surplus, SeekOrigin.Current);
            }
            else
            {
                HeldBytes.Hold(source.Stream!, _input.Rest[0]);
            }

            return true;
        }

        return surplus == 0 || Context.AllowsSurplus || Context.Fail(Faults.Surplus(surplus));
    }

    public readonly (long Line, long Column)? Locate(long offset) => null;

    public readonly int TryBeginShortSequence() => -1;

    public readonly ReadOnlySpan<byte> TryReadShortBlock(ScalarKind kind) => default;

    public readonly string? TryReadKey(scoped ref Container container) => null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginObject(Shape shape)
    {
        if (_implied != Binaron4Tag.Null || _depth >= Context.FreeDepth || !TrySkip((byte)Binaron4Tag.Object))
        {
            return false;
        }

        _depth++;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryReadName(in EncodedName name, bool isFirst)
    {
        if (!_input.Has(name.Length) || !Raw.Span(ref _input.Position, name.Length).SequenceEqual(name.Bytes))
        {
            return false;
        }

        _input.Advance(name.Length);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryEndObject()
    {
        if (!TrySkip(Binaron4Tags.End))
        {
            return false;
        }

        _depth--;
        return true;
    }

    public TokenKind Peek()
    {
        if (!PeekTag(out Binaron4Tag tag, out int start))
        {
            return TokenKind.Stop;
        }

        if (tag == Binaron4Tag.String)
        {
            return !PeekLength(start, out int length) ? TokenKind.Stop : length == Binaron4Tags.NullLength ? TokenKind.Null : TokenKind.Scalar;
        }

        TokenKind kind = KindOf(tag);
        if (kind == TokenKind.Stop)
        {
            Fail($"0x{(byte)tag:X2} is not a tag of the version 4 format.", 0);
        }

        return kind;
    }

    public bool ReadIdentifier(string name, out Scalar identifier)
    {
        identifier = default;
        return Load<Binaron4Tag>(0) != Binaron4Tag.CustomObject || PeekIdentifier(out identifier, out _);
    }

    public bool Begin(out Container container)
    {
        Binaron4Tag tag = Load<Binaron4Tag>(0);
        container = new() { Kind = KindOf(tag), Count = -1 };
        int end = 1;
        if ((_depth >= Context.FreeDepth && !Context.CheckDepth(_depth))
            || (tag == Binaron4Tag.CustomObject && !PeekIdentifier(out _, out end))
            || (tag is Binaron4Tag.Dictionary or Binaron4Tag.List or Binaron4Tag.HList && !PeekCount(ref container, ref end))
            || (tag is Binaron4Tag.HList or Binaron4Tag.HEnumerable && !PeekElementTag(ref container, ref end)))
        {
            return false;
        }

        _input.Advance(end);
        _depth++;
        return true;
    }

    public Step Next(scoped ref Container container)
    {
        Step step = container.Count < 0 ? PeekMarker() : container.Index < container.Count ? Step.Item : Step.End;
        if (step == Step.Stop)
        {
            return step;
        }

        _input.Advance(container.Count < 0 ? 1 : 0);
        if (step == Step.End)
        {
            _depth--;
            return step;
        }

        container.Index++;
        _implied = (Binaron4Tag)container.Flags;
        return step;
    }

    public Step NextName(scoped ref Container container, out Scalar name)
    {
        name = default;
        Step step = container.Count < 0 ? PeekMarker() : container.Index < container.Count ? Step.Item : Step.End;
        if (step != Step.Item)
        {
            return step == Step.End ? Next(ref container) : step;
        }

        Binaron4Tag tag = Binaron4Tag.String;
        if (container.Kind == TokenKind.Map && !PeekTag(out tag, out _))
        {
            return Step.Stop;
        }

        int end = 0;
        if (tag.Kind() != ScalarKind.None && !PeekScalar(tag, 1, out name, out end))
        {
            return Step.Stop;
        }

        if (name.Kind == ScalarKind.None)
        {
            Fail("Expected a member's name but found null or a container.", 0);
            return Step.Stop;
        }

        _input.Advance(end);
        container.Index++;
        return Step.Item;
    }

    public readonly Step ReadAbsent() => Step.Item;

    public int ReadBlock<T>(scoped ref Container container, scoped Span<T> elements)
    {
        int width = Unsafe.SizeOf<T>();
        int count = (int)Math.Min(elements.Length, container.Count - container.Index);
        if (!_input.Has(width) && !Need(Math.Min((long)count * width, BlockFill)))
        {
            return 0;
        }

        count = (int)Math.Min(count, _input.Available / width);
        Raw.Span(ref _input.Position, count * width).CopyTo(Raw.Bytes<T>(elements[..count]));
        _input.Advance(count * width);
        container.Index += count;
        return count;
    }

    public readonly int TryReadComponents<T, TComponent>(Shape shape, scoped Span<T> values) => 0;

    public bool CanAllocate(in Container container)
    {
        long least = container.Count * Math.Max(1, container.Block.Width());
        if (least < 0 || least > _input.Available || _claimed + least > Offset + _input.Available)
        {
            return false;
        }

        _claimed += least;
        return true;
    }

    [ExcludeFromCodeCoverage]
    public readonly Step NextRoot() => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public readonly bool ReadReference(out int id) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public readonly bool ReadJson(out ReadOnlySpan<byte> value) => throw new UnreachableException();

    private static TokenKind KindOf(Binaron4Tag tag) => tag switch
    {
        Binaron4Tag.Null => TokenKind.Null,
        Binaron4Tag.Object or Binaron4Tag.CustomObject => TokenKind.Object,
        Binaron4Tag.Dictionary => TokenKind.Map,
        Binaron4Tag.List or Binaron4Tag.Enumerable or Binaron4Tag.HList or Binaron4Tag.HEnumerable => TokenKind.Sequence,
        _ => tag.Kind() == ScalarKind.None ? TokenKind.Stop : TokenKind.Scalar,
    };

    /// <summary>What follows a null is waited for only if the stream can be put back. Any other may have nothing more to send.</summary>
    private readonly int BytesToRecognise() =>
        _input.Rest is [0, ..] && _input.Source is { IsGreedy: true } ? ShortestRunOfZeros : JsonLookalike.BytesWanted(_input.Rest);

    private Step PeekMarker()
    {
        if (!Need(1))
        {
            return Step.Stop;
        }

        byte marker = _input.Position;
        if (marker is not (Binaron4Tags.More or Binaron4Tags.End))
        {
            Fail($"Expected 0x01 before an item or 0x00 after the last, but found 0x{marker:X2}.", 0);
            return Step.Stop;
        }

        return marker == Binaron4Tags.More ? Step.Item : Step.End;
    }

    private bool PeekCount(scoped ref Container container, scoped ref int end)
    {
        if (!Need(end + sizeof(int)))
        {
            return false;
        }

        container.Count = Load<int>(end);
        end += sizeof(int);
        return container.Count >= 0 || Fail("A count is negative.", 1);
    }

    private bool PeekElementTag(scoped ref Container container, scoped ref int end)
    {
        if (!Need(end + 1))
        {
            return false;
        }

        Binaron4Tag tag = Load<Binaron4Tag>(end++);
        container.Flags = (byte)tag;
        container.Block = container.Count >= 0 && tag.IsRaw() ? tag.Kind() : ScalarKind.None;
        return tag.Kind() != ScalarKind.None || Fail($"Expected the tag of a scalar for a sequence's elements but found 0x{(byte)tag:X2}.", end - 1);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TrySkip(byte expected)
    {
        if (!_input.HasAny || _input.Position != expected)
        {
            return false;
        }

        _input.Advance(1);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly T Load<T>(int at) => Raw.Load<T>(ref _input.Position, at);

    /// <summary>Makes <paramref name="count"/> bytes available. Earlier spans are void.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Need(long count) => _input.Available >= count || Fetch(count);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Fetch(long count)
    {
        if (Offset + count > MaxMessageSize)
        {
            return Fail(Faults.MessageTooLarge(MaxMessageSize), 0);
        }

        bool isFilled = _input.Fill((int)Math.Min(count, int.MaxValue));
        DrawLimit();
        if (isFilled || !_input.IsFinal)
        {
            return isFilled;
        }

        bool mayBeNull = _implied == Binaron4Tag.String && _input.Rest is [0, ..];
        return Fail(mayBeNull ? Problem.Truncated($"{Faults.Truncated} Or this is a null string in a sequence without a count, which 4.1 wrote unreadably.") : Faults.Truncated, _input.Rest.Length);
    }

    private void DrawLimit() => _input.Limit((nint)Math.Min(_input.Rest.Length, MaxMessageSize - Offset));

    private readonly bool Fail(string message, int at) => Fail(Problem.Malformed(message), at);

    private readonly bool Fail(Problem problem, int at) => Context.Fail(problem, Offset + at);
}
