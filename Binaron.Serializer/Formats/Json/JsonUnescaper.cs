using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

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
            if (c != '\\' && Vector128.IsHardwareAccelerated && bytes.Length - read >= 18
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

    /// <summary>One bit for each byte that is ASCII or at least <paramref name="first"/>, which is not.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static uint From(Vector128<byte> bytes, byte first) =>
        Vector128.GreaterThan(bytes.AsSByte(), Vector128.Create((sbyte)(first - 1))).ExtractMostSignificantBits();

    /// <summary>
    /// Decodes the characters that start in 16 of 18 bytes, up to the first that needs a closer look: one that ends the string,
    /// an escape, or a lead byte that is or can be followed by something forbidden. It takes nothing if a sequence is broken.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static (int Taken, int Made) DecodeBlock(ref byte source, ref byte target)
    {
        Vector128<byte> first = Raw.Load<Vector128<byte>>(ref source);
        uint high = first.ExtractMostSignificantBits();
        uint stops = (NotPlain(first) & ~high) | 0x10000;
        int count = BitOperations.TrailingZeroCount(stops);
        if ((high & (stops ^ (stops - 1))) == 0)
        {
            Latin1.Widen16(ref source, ref target, 0);
            return (count, count);
        }

        Vector128<byte> second = Raw.Load<Vector128<byte>>(ref source, 1);
        Vector128<byte> third = Raw.Load<Vector128<byte>>(ref source, 2);
        uint starts = From(first, 0xC0);
        uint continuations = (starts ^ 0xFFFF) | ((From(third, 0xC0) ^ 0xFFFF) << 2);
        uint longLeads = From(first, 0xE0) & high;
        stops |= starts & ~From(first, 0xC2);
        if (longLeads != 0)
        {
            // E0 is overlong before A0, and ED is a surrogate from A0 on.
            Vector128<byte> forbidden = Vector128.ConditionalSelect(
                Vector128.LessThan(second.AsSByte(), Vector128.Create(unchecked((sbyte)0xA0))).AsByte(), Vector128.Create((byte)0xE0), Vector128.Create((byte)0xED));
            stops |= (From(first, 0xF0) & high) | Vector128.Equals(first, forbidden).ExtractMostSignificantBits();
        }

        uint inside = (stops ^ (stops - 1)) >> 1;
        starts &= inside;
        longLeads &= inside;
        uint expected = ((starts & high) << 1) | (longLeads << 2);
        if ((continuations & (inside | expected)) != expected)
        {
            return default;
        }

        int lower = BitOperations.PopCount(starts & 0xFF);
        Vector128<ushort> lanes = Combine(Vector128.WidenLower(first), Vector128.WidenLower(second), Vector128.WidenLower(third), longLeads != 0);
        Raw.Store(ref target, 0, LaneShuffles.KeepLanes(lanes, starts & 0xFF));
        lanes = Combine(Vector128.WidenUpper(first), Vector128.WidenUpper(second), Vector128.WidenUpper(third), longLeads != 0);
        Raw.Store(ref target, 2 * lower, LaneShuffles.KeepLanes(lanes, starts >> 8));
        return (BitOperations.PopCount(inside | expected), BitOperations.PopCount(starts));
    }

    /// <summary>In each lane, the character that would start there.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ushort> Combine(Vector128<ushort> first, Vector128<ushort> second, Vector128<ushort> third, bool hasLongLeads)
    {
        Vector128<ushort> payload = Vector128.Create((ushort)0x3F);
        Vector128<ushort> wide = ((first & Vector128.Create((ushort)0x1F)) << 6) | (second & payload);
        if (hasLongLeads)
        {
            wide = Vector128.ConditionalSelect(Vector128.GreaterThan(first.AsInt16(), Vector128.Create((short)0xDF)).AsUInt16(), (wide << 6) | (third & payload), wide);
        }

        return Vector128.ConditionalSelect(Vector128.GreaterThan(first.AsInt16(), Vector128.Create((short)0x7F)).AsUInt16(), wide, first);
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
