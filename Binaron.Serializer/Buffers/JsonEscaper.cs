using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text.Encodings.Web;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Turns UTF-16 into the UTF-8 between a JSON string's quotes, by JSON mode's rule or an encoder's.
/// Invariant: nothing outside the text is read, and the caller provides the room that each method states.
/// </summary>
internal sealed class JsonEscaper
{
    /// <summary>The most bytes that one character becomes.</summary>
    public const int Expansion = 6;

    /// <summary>How far a store may reach past the bytes that count.</summary>
    public const int Overhang = Utf8Blocks.EncodedBytes;

    public static readonly JsonEscaper Native = new(null);

    /// <summary>Most programs use one encoder. It is never a foreign one, whose assembly may have to unload.</summary>
    private static JsonEscaper? s_first;

    // Sets of the numbers below 128: n is a member if bit n / 16 of byte n % 16 is set.
    private readonly Vector128<byte> _plainAscii;
    private readonly Vector128<byte> _plainBlocks;
    private readonly JavaScriptEncoder? _encoder;
    private readonly bool _guardsHtml;
    private readonly bool _escapesAllButAscii;
    private readonly bool _hasShortQuote = true;

    private JsonEscaper(JavaScriptEncoder? encoder, bool guardsHtml = true)
    {
        (_encoder, _guardsHtml) = (encoder, guardsHtml);
        if (encoder is not null)
        {
            if (encoder.GetType() != JavaScriptEncoder.Default.GetType())
            {
                Foreign = encoder;
                return;
            }

            _escapesAllButAscii = encoder == JavaScriptEncoder.Default;
            _hasShortQuote = encoder == JavaScriptEncoder.UnsafeRelaxedJsonEscaping;
        }

        byte[] ascii = new byte[16];
        byte[] blocks = new byte[16];
        for (int n = 0; n < 128; n++)
        {
            bool isEscaped = encoder?.WillEncode(n) ?? (n is < ' ' or '"' or '\\' || (guardsHtml && n is '<' or '>' or '&' or '\''));
            ascii[n % 16] |= (byte)(isEscaped ? 0 : 1 << (n / 16));
            blocks[n % 16] |= (byte)(n >= 8 && IsPlainBlock(n) ? 1 << (n / 16) : 0);
        }

        _plainAscii = Vector128.Create(ascii);
        _plainBlocks = Vector128.Create(blocks);
    }

    /// <summary>Escapes only what JSON requires, for text that is not part of a message.</summary>
    public static JsonEscaper Minimal => field ??= new(null, guardsHtml: false);

    /// <summary>An encoder of the user's own class. Only it knows its escapes, so <see cref="Write"/> must not be used.</summary>
    public JavaScriptEncoder? Foreign { get; }

    /// <summary>One bit for each character that the encoder leaves alone.</summary>
    private uint[] PlainCharacters => field ??= ListPlainCharacters();

    public static JsonEscaper For(JavaScriptEncoder? encoder) =>
        encoder is null ? Native : s_first is { } first && first._encoder == encoder ? first : Find(encoder);

    /// <summary>Writes <c>\uXXXX</c>, and needs room for 8 bytes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void WriteCodeUnit(ref byte target, uint c)
    {
        uint nibbles = (c >> 12) | (c & 0xF00) | ((c & 0xF0) << 12) | ((c & 0xF) << 24);
        uint letters = ((nibbles + 0x06060606) >> 4) & 0x01010101;
        Raw.Store(ref target, 0, '\\' | ('u' << 8) | ((ulong)(nibbles + 0x30303030 + (letters * 7)) << 16));
    }

    /// <summary>Whether a byte is ASCII that needs no escape.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool IsPlainAscii(byte c) => ((Raw.At(ref Unsafe.As<Vector128<byte>, byte>(ref Unsafe.AsRef(in _plainAscii)), c & 15) >> (c >> 4)) & 1) != 0;

    /// <summary>One bit for each of the bytes that is not <see cref="IsPlainAscii"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public uint NotPlain(Vector128<byte> bytes) => Outside(_plainAscii, bytes);

    /// <summary>
    /// Copies ASCII that needs no escape, and returns how much: all of the text, or some start of it. It needs room
    /// for the text's length.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public nint CopyPlain(ReadOnlySpan<char> text, ref byte target)
    {
        ref byte source = ref Unsafe.As<char, byte>(ref MemoryMarshal.GetReference(text));
        nint length = text.Length;
        Vector128<byte> plain = _plainAscii;
        Vector128<byte> bytes;

        // Every length is covered by loads that overlap, so none reaches past the text.
        if (length > 16)
        {
            for (nint done = 0; ; done = Math.Min(done + 16, length - 16))
            {
                bytes = Narrow(Raw.Load<Vector128<ushort>>(ref source, 2 * done), Raw.Load<Vector128<ushort>>(ref source, (2 * done) + 16));
                if (Outside(plain, bytes) != 0)
                {
                    return done;
                }

                Raw.Store(ref target, done, bytes);
                if (done == length - 16)
                {
                    return length;
                }
            }
        }

        if (length >= 8)
        {
            bytes = Narrow(Raw.Load<Vector128<ushort>>(ref source), Raw.Load<Vector128<ushort>>(ref source, (2 * length) - 16));
            Raw.Store(ref target, 0, bytes.AsUInt64().ToScalar());
            Raw.Store(ref target, length - 8, bytes.AsUInt64().GetElement(1));
        }
        else if (length >= 4)
        {
            Vector128<ushort> ends = Vector128.Create(Raw.Load<ulong>(ref source), Raw.Load<ulong>(ref source, (2 * length) - 8)).AsUInt16();
            bytes = Narrow(ends, ends);
            Raw.Store(ref target, 0, bytes.AsUInt32().ToScalar());
            Raw.Store(ref target, length - 4, bytes.AsUInt32().GetElement(1));
        }
        else if (length >= 2)
        {
            Vector128<ushort> ends = Vector128.Create(Raw.Load<uint>(ref source) | ((ulong)Raw.Load<uint>(ref source, (2 * length) - 4) << 32)).AsUInt16();
            bytes = Narrow(ends, ends);
            Raw.Store(ref target, 0, bytes.AsUInt16().ToScalar());
            Raw.Store(ref target, length - 2, bytes.AsUInt16().GetElement(1));
        }
        else if (length == 1)
        {
            Vector128<ushort> only = Vector128.Create(Raw.Load<ushort>(ref source));
            bytes = Narrow(only, only);
            target = bytes.ToScalar();
        }
        else
        {
            return 0;
        }

        return Outside(plain, bytes) == 0 ? length : 0;
    }

    /// <summary>Writes any text and returns the bytes. It needs <see cref="Expansion"/> for each character, and <see cref="Overhang"/>.</summary>
    public int Write(ReadOnlySpan<char> text, ref byte target, bool replacesLoneSurrogates)
    {
        ref byte source = ref Unsafe.As<char, byte>(ref MemoryMarshal.GetReference(text));
        nint length = text.Length;
        nint read = 0;
        nint written = 0;
        while (read < length)
        {
            if (Vector128.IsHardwareAccelerated && length >= 8)
            {
                // The last block overlaps the one before it, whose bytes it then writes again.
                nint start = Math.Min(read, length - 8);
                int overlap = (int)(read - start);
                Vector128<ushort> chars = Raw.Load<Vector128<ushort>>(ref source, 2 * start);
                Vector128<byte> keys = Narrow(chars, chars >>> 4);
                uint stops = Outside(_plainAscii, keys) & (Outside(_plainBlocks, keys) >> 8) & 0xFF;
                if (stops == 0)
                {
                    written = WriteBlock(ref target, written, chars, keys, 0, overlap, 8);
                    read = start + 8;
                    continue;
                }

                uint longs = _escapesAllButAscii ? 0 : Utf8Blocks.AtLeast(chars, 0x800);
                stops ^= longs == 0 ? 0 : PlainAmong(longs, chars, ref Raw.At(ref source, 2 * start));
                if (stops == 0)
                {
                    written = WriteBlock(ref target, written, chars, keys, longs, overlap, 8);
                    read = start + 8;
                    continue;
                }

                if (BitOperations.TrailingZeroCount(stops) is var count && count > overlap)
                {
                    written = WriteBlock(ref target, written, chars, keys, longs, overlap, count);
                    read = start + count;
                }
            }

            // Where the vectors take nothing outside ASCII, a run of it is not offered to them.
            uint c = Raw.Load<char>(ref source, 2 * read);
            do
            {
                read++;
                ref byte next = ref Raw.At(ref target, written);
                if (c < 0x80)
                {
                    written += WriteAscii(ref next, c);
                    break;
                }

                if (c - 0xD800 >= 0x800)
                {
                    written += WriteBasic(ref next, c);
                }
                else if (c < 0xDC00 && read < length && char.IsLowSurrogate(Raw.Load<char>(ref source, 2 * read)))
                {
                    written += WritePair(ref next, c, Raw.Load<char>(ref source, 2 * read++));
                }
                else
                {
                    WriteCodeUnit(ref next, replacesLoneSurrogates ? 0xFFFD : c);
                    written += Expansion;
                }
            }
            while ((length < 8 || _escapesAllButAscii) && read < length && (c = Raw.Load<char>(ref source, 2 * read)) >= 0x80);
        }

        return (int)written;
    }

    /// <summary>
    /// Writes <paramref name="count"/> plain characters, of which <paramref name="overlap"/> end at <paramref name="written"/> already,
    /// and returns where they end. <paramref name="ascii"/> starts with their bytes if they have one each.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint WriteBlock(ref byte target, nint written, Vector128<ushort> chars, Vector128<byte> ascii, uint longs, int overlap, int count)
    {
        uint wide = Utf8Blocks.AtLeast(chars, 0x80);
        written -= Utf8Blocks.SizeOf(overlap, wide, longs);
        if (wide == 0)
        {
            Raw.Store(ref target, written, ascii);
        }
        else
        {
            Utf8Blocks.Encode(chars, wide, longs, ref Raw.At(ref target, written));
        }

        return written + Utf8Blocks.SizeOf(count, wide, longs);
    }

    private static JsonEscaper Find(JavaScriptEncoder encoder)
    {
        JsonEscaper escaper = Encoders.Escapers.GetValue(encoder, static key => new(key));
        if (s_first is null && escaper.Foreign is null)
        {
            s_first = escaper;
        }

        return escaper;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Narrow(Vector128<ushort> first, Vector128<ushort> second) => Vector128.NarrowWithSaturation(first, second);

    /// <summary>One bit for each of the bytes that is not in the set.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static uint Outside(Vector128<byte> set, Vector128<byte> bytes)
    {
        Vector128<byte> rows = Vector128.ShuffleNative(set, bytes & Vector128.Create((byte)15));
        Vector128<byte> bits = Vector128.ShuffleNative(Vector128.Create(0x8040201008040201, 0).AsByte(), bytes >>> 4);
        return Vector128.Equals(rows & bits, Vector128<byte>.Zero).ExtractMostSignificantBits();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsPlain(uint[] characters, uint c) => ((characters[c >> 5] >> (int)c) & 1) != 0;

    /// <summary>Those of the characters of three bytes that need no escape.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private uint PlainAmong(uint longs, Vector128<ushort> chars, ref byte source)
    {
        if (_encoder is null)
        {
            uint separators = Vector128.Equals(chars | Vector128<ushort>.One, Vector128.Create((ushort)0x2029)).ExtractMostSignificantBits();
            return longs & ~(separators | Utf8Blocks.Surrogates(chars));
        }

        uint[] characters = PlainCharacters;
        uint plain = 0;
        for (int i = 7; i >= 0; i--)
        {
            plain += plain + (IsPlain(characters, Raw.Load<char>(ref source, 2 * i)) ? 1u : 0);
        }

        return longs & plain;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private uint[] ListPlainCharacters()
    {
        uint[] characters = new uint[(char.MaxValue + 1) / 32];
        for (int c = 0; c <= char.MaxValue; c++)
        {
            characters[c / 32] |= char.IsSurrogate((char)c) || _encoder!.WillEncode(c) ? 0 : 1u << c;
        }

        return characters;
    }

    /// <summary>Whether none of the 16 characters from <c>16 * block</c> is escaped.</summary>
    private bool IsPlainBlock(int block)
    {
        for (int c = 16 * block; _encoder is not null && c < 16 * (block + 1); c++)
        {
            if (_encoder.WillEncode(c))
            {
                return false;
            }
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int WriteAscii(ref byte target, uint c)
    {
        if (IsPlainAscii((byte)c))
        {
            target = (byte)c;
            return 1;
        }

        uint letter = c < 14 ? "\0\0\0\0\0\0\0\0btn\0fr"u8[(int)c] : c == '\\' || (c == '"' && _hasShortQuote) ? c : 0;
        if (letter == 0)
        {
            WriteCodeUnit(ref target, c);
            return Expansion;
        }

        Raw.Store(ref target, 0, (ushort)('\\' | (letter << 8)));
        return 2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int WriteBasic(ref byte target, uint c)
    {
        if (_encoder is null ? c - 0x2028 < 2 && _guardsHtml : _escapesAllButAscii || !IsPlain(PlainCharacters, c))
        {
            WriteCodeUnit(ref target, c);
            return Expansion;
        }

        if (c < 0x800)
        {
            Raw.Store(ref target, 0, (ushort)(0x80C0 | (c >> 6) | ((c & 0x3F) << 8)));
            return 2;
        }

        Raw.Store(ref target, 0, 0x8080E0 | (c >> 12) | ((c & 0xFC0) << 2) | ((c & 0x3F) << 16));
        return 3;
    }

    private int WritePair(ref byte target, uint high, uint low)
    {
        if (_encoder is null)
        {
            return new System.Text.Rune((char)high, (char)low).EncodeToUtf8(Raw.Span(ref target, 4));
        }

        // The framework's encoders escape everything beyond the basic plane.
        WriteCodeUnit(ref target, high);
        WriteCodeUnit(ref Raw.At(ref target, Expansion), low);
        return 2 * Expansion;
    }

    /// <summary>Apart, so that a call without an encoder builds none of this.</summary>
    private static class Encoders
    {
        public static readonly ConditionalWeakTable<JavaScriptEncoder, JsonEscaper> Escapers = [];
    }
}
