using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

// The methods named Peek consume nothing. Their positions count from the cursor's, so they survive a refill.
internal ref partial struct Binaron4WireReader
{
    /// <summary>Where the next value's payload starts.</summary>
    private readonly int PayloadStart => _implied == Binaron4Tag.Null ? 1 : 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryRead<T>(out T value)
    {
        value = default!;
        Binaron4Tag tag = Binaron4Tags.Of<T>();
        int start = PayloadStart;
        if (tag == Binaron4Tag.Null || !IsAtHand(tag, start + Unsafe.SizeOf<T>())
            || (typeof(T) == typeof(DateTime) && Context.ConvertsDates) || !TryLoad(start, out value))
        {
            return false;
        }

        Consume(start + Unsafe.SizeOf<T>());
        return true;
    }

    public readonly ReadOnlySpan<byte> PeekText(int longest) => default;

    public readonly void SkipText(int length) => throw new System.Diagnostics.UnreachableException();

    public string? TryReadString()
    {
        int start = PayloadStart + sizeof(int);
        if (!IsAtHand(Binaron4Tag.String, start))
        {
            return null;
        }

        long size = (long)Load<uint>(start - sizeof(int)) * sizeof(char);
        if (size > _input.Available - start || size > Context.Options.MaxValueSize)
        {
            return null;
        }

        string text = new(Chars(start, (int)size));
        Consume(start + (int)size);
        return text;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryReadNull() => _implied == Binaron4Tag.Null && TrySkip((byte)Binaron4Tag.Null);

    public bool ReadScalar(out Scalar value)
    {
        value = default;
        if (!PeekTag(out Binaron4Tag tag, out int start) || !PeekScalar(tag, start, out value, out int end))
        {
            return false;
        }

        Consume(end);
        return true;
    }

    public bool SkipScalar() => ReadScalar(out _);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly bool IsAtHand(Binaron4Tag tag, int size) => _input.Has(size) && (_implied == Binaron4Tag.Null ? Load<Binaron4Tag>(0) : _implied) == tag;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Consume(int size)
    {
        _input.Advance(size);
        _implied = Binaron4Tag.Null;
    }

    /// <summary>False means that the bits are not those of a <typeparamref name="T"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly bool TryLoad<T>(int at, out T value)
    {
        if (typeof(T) == typeof(decimal))
        {
            bool fits = Load<Decimal128>(at).TryGetDecimal(out decimal number);
            value = Raw.Cast<decimal, T>(number);
            return fits;
        }

        if (typeof(T) == typeof(DateTime))
        {
            long ticks = Load<long>(at);
            bool fits = (ulong)ticks <= (ulong)DateTime.MaxValue.Ticks;
            value = Raw.Cast<DateTime, T>(new DateTime(fits ? ticks : 0, DateTimeKind.Utc));
            return fits;
        }

        value = Load<T>(at);
        return typeof(T) != typeof(bool) || Load<byte>(at) <= 1;
    }

    private readonly ReadOnlySpan<char> Chars(int at, int size) => MemoryMarshal.Cast<byte, char>(Raw.Span(ref Raw.At(ref _input.Position, at), size));

    private bool PeekTag(out Binaron4Tag tag, out int start)
    {
        (tag, start) = (_implied, PayloadStart);
        if (!Need(start))
        {
            return false;
        }

        tag = start == 0 ? tag : Load<Binaron4Tag>(0);
        return true;
    }

    private bool PeekIdentifier(out Scalar identifier, out int end)
    {
        identifier = default;
        end = 0;
        if (!Need(2))
        {
            return false;
        }

        Binaron4Tag tag = Load<Binaron4Tag>(1);
        return KindOf(tag) is TokenKind.Null or TokenKind.Scalar
            ? PeekScalar(tag, 2, out identifier, out end)
            : Fail($"Expected a scalar as an object's identifier but found the tag 0x{(byte)tag:X2}.", 1);
    }

    /// <summary>Checks the payload of a null or a scalar, which starts <paramref name="at"/> bytes from here.</summary>
    private bool PeekScalar(Binaron4Tag tag, int at, out Scalar value, out int end)
    {
        if (tag == Binaron4Tag.String)
        {
            return PeekText(at, out value, out end);
        }

        ScalarKind kind = tag.Kind();
        value = default;
        end = at + kind.Width();
        if (!Need(end))
        {
            return false;
        }

        switch (kind)
        {
            case ScalarKind.Decimal when TryLoad(at, out decimal number):
                value = Scalar.From(kind, number);
                return true;
            case ScalarKind.DateTime when TryLoad(at, out DateTime time):
                value = Scalar.From(kind, time);
                return true;
            case ScalarKind.Decimal or ScalarKind.DateTime:
            case ScalarKind.Boolean when !TryLoad(at, out bool _):
                return Fail($"The bytes are not a valid {kind}.", at);
            default:
                value = Scalar.FromRaw(kind, Raw.Span(ref Raw.At(ref _input.Position, at), kind.Width()));
                return true;
        }
    }

    private bool PeekText(int at, out Scalar value, out int end)
    {
        value = default;
        end = at + sizeof(int);
        if (!PeekLength(at, out int length))
        {
            return false;
        }

        if (length == Binaron4Tags.NullLength)
        {
            return true;
        }

        long size = (long)length * sizeof(char);
        int limit = Context.Options.MaxValueSize;
        if (size > limit)
        {
            return Fail(Faults.ValueTooLarge(limit), at);
        }

        if (!Need(end + size))
        {
            return false;
        }

        value = Scalar.FromChars(Chars(end, (int)size));
        end += (int)size;
        return true;
    }

    private bool PeekLength(int at, out int length)
    {
        length = 0;
        if (!Need(at + sizeof(int)))
        {
            return false;
        }

        length = Load<int>(at);
        return length >= Binaron4Tags.NullLength || Fail("A string's length is negative.", at);
    }
}
