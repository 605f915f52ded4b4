using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// Copies JSON without its white space, provided that JSON mode would spell all else in it the same way.
/// Invariant: the text has passed a JSON reader, nothing outside it is read, and the target has room for it and one block more.
/// </summary>
internal static class JsonCompactor
{
    private const int Block = 16;

    /// <summary>Returns the length, or 0 for a comment, a trailing comma, another way of escaping, or more than <paramref name="levels"/> of nesting.</summary>
    public static int Copy(ReadOnlySpan<byte> json, ref byte target, int levels)
    {
        ref byte source = ref MemoryMarshal.GetReference(json);
        nint read = 0, written = 0;
        while (read < json.Length)
        {
            byte next = Raw.At(ref source, read++);
            Raw.At(ref target, written) = next;
            if (next == '"')
            {
                nint length = CopyString(json, read, ref Raw.At(ref target, written + 1));
                if (length == 0)
                {
                    return 0;
                }

                (read, written) = (read + length, written + length);
            }
            else if ((next | 0x20) == '}')
            {
                if (Raw.At(ref target, written - 1) == ',')
                {
                    return 0;
                }

                levels++;
            }
            else if (next == '/' || ((next | 0x20) == '{' && --levels < 0))
            {
                return 0;
            }

            written += next > ' ' ? 1 : 0;
        }

        return (int)written;
    }

    /// <summary>Copies the rest of a string with its closing quote, and returns that length or 0.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint CopyString(ReadOnlySpan<byte> json, nint start, ref byte target)
    {
        ref byte source = ref Raw.At(ref MemoryMarshal.GetReference(json), start);
        nint available = json.Length - start;
        nint done = 0;
        while (true)
        {
            if (available - done >= Block)
            {
                Vector128<byte> bytes = Raw.Load<Vector128<byte>>(ref source, done);
                Raw.Store(ref target, done, bytes);
                uint stops = JsonEscaper.Native.NotPlain(bytes);
                done += BitOperations.TrailingZeroCount(stops | (1 << Block));
                if (stops == 0)
                {
                    continue;
                }
            }

            byte next = Raw.At(ref target, done) = Raw.At(ref source, done);
            if (next == '"')
            {
                return done + 1;
            }

            int length = JsonEscaper.Native.IsPlainAscii(next) ? 1 : CopyCharacter(json[(int)(start + done)..], ref Raw.At(ref target, done));
            if (length == 0)
            {
                return 0;
            }

            done += length;
        }
    }

    /// <summary>Copies a short escape, or a character outside ASCII that needs none, and returns its length or 0.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int CopyCharacter(ReadOnlySpan<byte> text, ref byte target)
    {
        int length = 2;
        bool isKept = text[0] == '\\'
            ? text[1] is not ((byte)'u' or (byte)'/')
            : Rune.DecodeFromUtf8(text, out Rune rune, out length) == OperationStatus.Done && !rune.IsAscii && rune.Value is not (0x2028 or 0x2029);
        text[..length].CopyTo(Raw.Span(ref target, length));
        return isKept ? length : 0;
    }
}
