using System.Buffers;
using System.Buffers.Text;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json.Serialization;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Scalars, strings and Base64.</summary>
internal ref partial struct JsonWireWriter
{
    /// <summary>The most memory that is asked of the destination at once. It suits a pipe's segments.</summary>
    private const int Piece = 3 * 1024;

    /// <summary>The most that is written at once where the destination has offered more.</summary>
    private const int LargestPiece = 32 * 1024;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void WriteNull()
    {
        Raw.Store(ref _output.Reserve(), 0, MemoryMarshal.Read<uint>("null"u8));
        _output.Advance(4);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWrite<T>(T value)
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
        {
            return false;
        }

        ref byte target = ref _output.Reserve();
        int length = typeof(T) == typeof(bool) ? JsonScalarFormatter.Write(ref target, Raw.Cast<T, bool>(value))
            : typeof(T) == typeof(int) && Raw.Cast<T, uint>(value) < 100 ? NumberFormatter.WriteTiny(ref target, Raw.Cast<T, uint>(value))
            : JsonScalarFormatter.Write(ref target, value);
        _output.MoveTo(ref Unsafe.Add(ref target, (uint)length));
        return length != 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool WriteString(string value)
    {
        WriteText(value);
        return true;
    }

    public bool WriteScalar(scoped in Scalar value, ScalarStyle style)
    {
        switch (value.Kind)
        {
            case ScalarKind.Int32 or ScalarKind.Int64 when style == ScalarStyle.Key:
                WriteKey(value.Kind == ScalarKind.Int32 ? value.As<int>() : value.As<long>());
                return true;
            case ScalarKind.None:
                WriteNull();
                return true;
            case ScalarKind.String or ScalarKind.Char:
                char single = value.As<char>();
                ReadOnlySpan<char> text = value.Kind == ScalarKind.String ? value.Chars : new ReadOnlySpan<char>(in single);
                if (style == ScalarStyle.Key)
                {
                    WriteKey(text);
                }
                else
                {
                    WriteText(text);
                }

                return true;
        }

        if (style == ScalarStyle.Key)
        {
            Separate();
        }

        bool isNumber = value.Kind is (>= ScalarKind.SByte and <= ScalarKind.Decimal) or ScalarKind.BigInteger or ScalarKind.Number;
        bool addsQuotes = value.Kind == ScalarKind.Boolean ? style == ScalarStyle.Key : isNumber && style is ScalarStyle.Quoted or ScalarStyle.Key;
        if (addsQuotes)
        {
            Put((byte)'"');
        }

        if (!WriteBare(value, style))
        {
            return false;
        }

        if (addsQuotes)
        {
            Put((byte)'"');
        }

        if (style == ScalarStyle.Key)
        {
            Put((byte)':');
            PadName();
        }

        return true;
    }

    public void WriteJson(scoped ReadOnlySpan<byte> value)
    {
        while (!value.IsEmpty)
        {
            int length = Math.Min(value.Length, Piece);
            value[..length].CopyTo(Raw.Span(ref _output.Reserve(length), length));
            _output.Advance(length);
            value = value[length..];
        }
    }

    /// <summary>Only bytes are announced as a block.</summary>
    public int WriteBlock<T>(scoped ReadOnlySpan<T> elements)
    {
        ReadOnlySpan<byte> bytes = Raw.Bytes(elements);
        int done = 0;
        while (done < bytes.Length && (done == 0 || !_context.IsFull))
        {
            int room = (int)Math.Clamp(_output.Free - (2 * OutputCursor.Slack), Piece, LargestPiece);
            int whole = Math.Min(bytes.Length - done, room / 4 * 3) / 3 * 3;
            if (_place.CarryLength == 0 && whole > 0)
            {
                WriteBase64(bytes.Slice(done, whole));
                done += whole;
                continue;
            }

            _place.Carry |= (uint)bytes[done++] << (8 * _place.CarryLength++);
            if (_place.CarryLength == 3)
            {
                WriteCarry();
            }
        }

        return done;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteKey(long key)
    {
        Separate();
        ref byte target = ref _output.Reserve();
        target = (byte)'"';
        int length = NumberFormatter.Write(ref Raw.At(ref target, 1), key);
        Raw.Store(ref target, length + 1, MemoryMarshal.Read<uint>("\":  "u8));
        _output.Advance(length + (_layout is null ? 3 : 4));
    }

    private void EndBase64()
    {
        WriteCarry();
        Put((byte)'"');
    }

    private void WriteCarry()
    {
        uint carry = _place.Carry;
        WriteBase64(MemoryMarshal.AsBytes(new ReadOnlySpan<uint>(in carry))[.._place.CarryLength]);
        (_place.Carry, _place.CarryLength) = (0, 0);
    }

    private void WriteBase64(scoped ReadOnlySpan<byte> bytes)
    {
        int length = Base64.GetMaxEncodedToUtf8Length(bytes.Length);
        Base64.EncodeToUtf8(bytes, Raw.Span(ref _output.Reserve(length), length), out _, out _);
        _output.Advance(length);
    }

    /// <summary>Writes anything but text, without the quotes that its style adds.</summary>
    private bool WriteBare(scoped in Scalar value, ScalarStyle style)
    {
        switch (value.Kind)
        {
            case ScalarKind.Number:
                WriteJson(value.Digits);
                return true;
            case ScalarKind.BigInteger:
                WriteJson(Encoding.ASCII.GetBytes(value.BigInteger.ToString(CultureInfo.InvariantCulture)));
                return true;
            case ScalarKind.Boolean when style == ScalarStyle.Key:
                WriteJson(value.As<bool>() ? "True"u8 : "False"u8);
                return true;
        }

        ref byte target = ref _output.Reserve();
        int length = JsonScalarFormatter.WriteScalar(ref target, value);
        if (length == 0)
        {
            return WriteNonFinite(value, style);
        }

        _output.Advance(length);
        if (style == ScalarStyle.Untyped && !_followsContract && value.Kind is >= ScalarKind.Half and <= ScalarKind.Double
            && !Raw.Span(ref target, length).ContainsAny((byte)'.', (byte)'E'))
        {
            WriteJson(".0"u8);
        }

        return true;
    }

    private bool WriteNonFinite(scoped in Scalar value, ScalarStyle style)
    {
        double number = value.Kind switch
        {
            ScalarKind.Half => (double)value.As<Half>(),
            ScalarKind.Single => value.As<float>(),
            _ => value.As<double>(),
        };
        const JsonNumberHandling AllowsNames = JsonNumberHandling.AllowNamedFloatingPointLiterals | JsonNumberHandling.WriteAsString;
        if (_followsContract && style != ScalarStyle.Quoted && ((_context.Options.JsonOptions?.NumberHandling ?? 0) & AllowsNames) == 0)
        {
            return _context.Fail($"The number {number.ToString(CultureInfo.InvariantCulture)} has no form in JSON. Set JsonNumberHandling.AllowNamedFloatingPointLiterals.");
        }

        ReadOnlySpan<byte> name = double.IsNaN(number) ? "\"NaN\""u8 : number > 0 ? "\"Infinity\""u8 : "\"-Infinity\""u8;
        WriteJson(style is ScalarStyle.Quoted or ScalarStyle.Key ? name[1..^1] : name);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteText(scoped ReadOnlySpan<char> text)
    {
        if (_output.Free < (nint)text.Length + 2 || text is [>= '\x80', ..])
        {
            WriteOtherText(text);
            return;
        }

        ref byte target = ref _output.Position;
        target = (byte)'"';
        nint plain = _escaper.CopyPlain(text, ref Raw.At(ref target, 1));
        if (plain == text.Length)
        {
            Raw.At(ref target, plain + 1) = (byte)'"';
            _output.Advance(plain + 2);
            return;
        }

        _output.Advance(plain + 1);
        WriteEscaped(text[(int)plain..]);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteOtherText(scoped ReadOnlySpan<char> text)
    {
        Put((byte)'"');
        WriteEscaped(text);
    }

    /// <summary>Writes the rest of a string, and its closing quote.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteEscaped(scoped ReadOnlySpan<char> text)
    {
        if (_escaper.Foreign is not null || ((long)text.Length * JsonEscaper.Expansion) + JsonEscaper.Overhang > _output.Free)
        {
            WriteInPieces(text);
            return;
        }

        ref byte target = ref _output.Position;
        ref byte end = ref Raw.At(ref target, _escaper.Write(text, ref target, _followsContract));
        end = (byte)'"';
        _output.MoveTo(ref Unsafe.Add(ref end, 1));
    }

    /// <summary>As <see cref="WriteEscaped"/>, however little room there is.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteInPieces(scoped ReadOnlySpan<char> text)
    {
        if (_escaper.Foreign is { } encoder)
        {
            WriteForeign(text, encoder);
            return;
        }

        const int SmallestPiece = 16;
        while (!text.IsEmpty)
        {
            ref byte target = ref _output.Reserve(SmallestPiece * JsonEscaper.Expansion);
            int length = (int)Math.Min((nuint)text.Length, (nuint)(_output.Free - JsonEscaper.Overhang) / JsonEscaper.Expansion);
            length -= length < text.Length && char.IsHighSurrogate(text[length - 1]) ? 1 : 0;
            _output.Advance(_escaper.Write(text[..length], ref target, _followsContract));
            text = text[length..];
        }

        Put((byte)'"');
    }

    private void WriteForeign(scoped ReadOnlySpan<char> text, JavaScriptEncoder encoder)
    {
        // An encoder replaces lone surrogates, so JSON mode keeps them from it.
        while (!_followsContract && JsonText.IndexOfLoneSurrogate(text) is >= 0 and int lone)
        {
            WriteEncoded(text[..lone], encoder);
            JsonEscaper.WriteCodeUnit(ref _output.Reserve(), text[lone]);
            _output.Advance(JsonEscaper.Expansion);
            text = text[(lone + 1)..];
        }

        WriteEncoded(text, encoder);
        Put((byte)'"');
    }

    private unsafe void WriteEncoded(scoped ReadOnlySpan<char> text, JavaScriptEncoder encoder)
    {
        int first;
        fixed (char* start = text)
        {
            first = text.IsEmpty ? -1 : encoder.FindFirstCharacterToEncode(start, text.Length);
        }

        WriteUtf8(first < 0 ? text : text[..first]);
        Span<char> encoded = stackalloc char[256];
        for (text = first < 0 ? default : text[first..]; !text.IsEmpty;)
        {
            encoder.Encode(text, encoded, out int read, out int written);
            WriteUtf8(read > 0 ? encoded[..written] : throw new InvalidOperationException("The JavaScriptEncoder made no progress."));
            text = text[read..];
        }
    }

    private void WriteUtf8(scoped ReadOnlySpan<char> text)
    {
        for (OperationStatus status = OperationStatus.DestinationTooSmall; status != OperationStatus.Done;)
        {
            ref byte target = ref _output.Reserve();
            status = System.Text.Unicode.Utf8.FromUtf16(text, Raw.Span(ref target, (int)_output.Free), out int read, out int written);
            _output.Advance(written);
            text = text[read..];
        }
    }
}
