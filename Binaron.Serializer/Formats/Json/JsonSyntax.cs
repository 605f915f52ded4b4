using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Measures white space and lines. Invariant: no byte outside those given is read.</summary>
internal static class JsonSyntax
{
    /// <summary>Where the white space from <paramref name="index"/> ends.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint SkipSpace(ref byte text, nint index, nint available)
    {
        for (; index < available && Raw.At(ref text, index) is <= (byte)' ' and byte next; index++)
        {
            if (next is not ((byte)' ' or (byte)'\n' or (byte)'\r' or (byte)'\t'))
            {
                break;
            }

            if (Vector256.IsHardwareAccelerated && next == '\n' && available - index > 32)
            {
                uint spaces = Vector256.Equals(Raw.Load<Vector256<byte>>(ref text, index + 1), Vector256.Create((byte)' ')).ExtractMostSignificantBits();
                index += BitOperations.TrailingZeroCount(~spaces);
            }
        }

        return index;
    }

    /// <summary>The line and column that follow <paramref name="text"/>. Columns count characters, unless they count bytes.</summary>
    public static (long Line, long Column) Advance((long Line, long Column) start, ReadOnlySpan<byte> text, bool countsBytes)
    {
        int lineStart = text.LastIndexOf((byte)'\n') + 1;
        if (lineStart > 0)
        {
            start = (start.Line + text[..lineStart].Count((byte)'\n'), 0);
            text = text[lineStart..];
        }

        return (start.Line, start.Column + text.Length - (countsBytes ? 0 : CountContinuations(text)));
    }

    private static int CountContinuations(ReadOnlySpan<byte> text)
    {
        const sbyte FirstLead = unchecked((sbyte)0xC0);
        int count = 0;
        for (; Vector256.IsHardwareAccelerated && text.Length >= 32; text = text[32..])
        {
            count += BitOperations.PopCount(Vector256.LessThan(Vector256.Create(text).AsSByte(), Vector256.Create(FirstLead)).ExtractMostSignificantBits());
        }

        foreach (byte value in text)
        {
            count += (sbyte)value < FirstLead ? 1 : 0;
        }

        return count;
    }
}
