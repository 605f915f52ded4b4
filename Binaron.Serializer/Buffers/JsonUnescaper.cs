using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text;

namespace Binaron.Serializer.Buffers;

/// <summary>Why <see cref="JsonUnescaper.Decode"/> returned.</summary>
internal enum TextEnd
{
    /// <summary>At the closing quote.</summary>
    Closed,

    /// <summary>At the end of the bytes, or at an escape or character that they cut short.</summary>
    NeedsInput,
    NeedsRoom,

    /// <summary>At a control character, a bad escape or bytes that are not UTF-8.</summary>
    Invalid,
}

/// <summary>
/// Checks the inside of a JSON string and turns it into UTF-16, in one pass that can stop and go on anywhere.
/// Invariant: nothing outside the given bytes is read, and nothing outside the given characters is written.
/// </summary>
internal static class JsonUnescaper
{
    /// <summary>The characters that one step may write.</summary>
    public const int Step = 16;

    /// <summary>How many bytes at the start are ASCII that stands for itself.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint CountPlain(ref byte text, nint available)
    {
        nint count = 0;
        for (; Vector256.IsHardwareAccelerated && available - count >= 32; count += 32)
        {
            Vector256<sbyte> bytes = Raw.Load<Vector256<sbyte>>(ref text, count);
            uint stops = (Vector256.LessThan(bytes, Vector256.Create((sbyte)' '))
                | Vector256.Equals(bytes, Vector256.Create((sbyte)'"')) | Vector256.Equals(bytes, Vector256.Create((sbyte)'\\'))).ExtractMostSignificantBits();
            if (stops != 0)
            {
                return count + BitOperations.TrailingZeroCount(stops);
            }
        }

        for (; Vector128.IsHardwareAccelerated && available - count >= 16; count += 16)
        {
            uint stops = NotPlain(Raw.Load<Vector128<byte>>(ref text, count));
            if (stops != 0)
            {
                return count + BitOperations.TrailingZeroCount(stops);
            }
        }

        while (count < available && (sbyte)Raw.At(ref text, count) is >= (sbyte)' ' and not ((sbyte)'"' or (sbyte)'\\'))
        {
            count++;
        }

        return count;
    }

    /// <summary>Goes on from the given counts of bytes and characters, and moves them forward. Escaped surrogates need not pair up.</summary>
    public static TextEnd Decode(ReadOnlySpan<byte> bytes, Span<char> chars, ref int bytesRead, ref int charsWritten)
    {
        ref byte source = ref MemoryMarshal.GetReference(bytes);
        ref byte target = ref Unsafe.As<char, byte>(ref MemoryMarshal.GetReference(chars));
        nint read = bytesRead;
        nint written = charsWritten;
        TextEnd end;
        while (true)
        {
            if (read >= bytes.Length || chars.Length - written < Step)
            {
                end = read >= bytes.Length ? TextEnd.NeedsInput : TextEnd.NeedsRoom;
                break;
            }

            uint c = Raw.At(ref source, read);
            if (c == '"')
            {
                end = TextEnd.Closed;
                break;
            }

            ref byte next = ref Raw.At(ref source, read);
            if (c != '\\' && Vector128.IsHardwareAccelerated && bytes.Length - read >= Utf8Blocks.DecodedBytes
                && DecodeBlock(ref next, ref Raw.At(ref target, 2 * written)) is ( > 0 and int taken, int made))
            {
                read += taken;
                written += made;
                continue;
            }

            // A length of 0 means that the bytes end too early, and -1 that they are wrong.
            (int length, c) = c == '\\' ? Unescape(ref next, bytes.Length - read) : c < 0x80 ? (c < ' ' ? -1 : 1, c) : DecodeRune(bytes[(int)read..]);
            if (length <= 0)
            {
                end = length == 0 ? TextEnd.NeedsInput : TextEnd.Invalid;
                break;
            }

            if (c > 0xFFFF)
            {
                Raw.Store(ref target, 2 * written++, (char)(0xD7C0 + (c >> 10)));
                c = 0xDC00 | (c & 0x3FF);
            }

            Raw.Store(ref target, 2 * written++, (char)c);
            read += length;
        }

        (bytesRead, charsWritten) = ((int)read, (int)written);
        return end;
    }

    /// <summary>One bit for each quote, backslash, control character and byte outside ASCII.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static uint NotPlain(Vector128<byte> bytes) =>
        (Vector128.LessThan(bytes.AsSByte(), Vector128.Create((sbyte)' ')).AsByte()
        | Vector128.Equals(bytes, Vector128.Create((byte)'"')) | Vector128.Equals(bytes, Vector128.Create((byte)'\\'))).ExtractMostSignificantBits();

    /// <summary>Decodes up to what ends the string or needs a closer look.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static (int Taken, int Made) DecodeBlock(ref byte source, ref byte target)
    {
        Vector128<byte> bytes = Raw.Load<Vector128<byte>>(ref source);
        return Utf8Blocks.Decode(bytes, ref source, ref target, NotPlain(bytes) & ~bytes.ExtractMostSignificantBits());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static (int Length, uint Value) DecodeRune(ReadOnlySpan<byte> bytes) => Rune.DecodeFromUtf8(bytes, out Rune rune, out int length) switch
    {
        OperationStatus.Done => (length, (uint)rune.Value),
        OperationStatus.NeedMoreData => (0, 0),
        _ => (-1, 0),
    };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static (int Length, uint Value) Unescape(ref byte source, nint available)
    {
        uint letter = available < 2 ? 'u' : (uint)Raw.At(ref source, 1);
        if (letter != 'u')
        {
            uint value = letter switch
            {
                '"' or '\\' or '/' => letter,
                'b' => '\b',
                'f' => '\f',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                _ => 0,
            };
            return (value == 0 ? -1 : 2, value);
        }

        if (available < 6)
        {
            return default;
        }

        // Adding 0x80 - n sets a byte's top bit if it is at least n.
        uint hex = Raw.Load<uint>(ref source, 2);
        uint lower = hex | 0x20202020;
        uint digits = (hex + 0x50505050) & ~(hex + 0x46464646);
        uint letters = (lower + 0x1F1F1F1F) & ~(lower + 0x19191919) & 0x80808080;
        uint nibbles = (hex & 0x0F0F0F0F) + ((letters >> 7) * 9);
        uint pairs = (nibbles << 4) | (nibbles >> 8);
        return (((digits | letters) & ~hex & 0x80808080) == 0x80808080 ? 6 : -1, ((pairs & 0xFF) << 8) | ((pairs >> 16) & 0xFF));
    }
}
