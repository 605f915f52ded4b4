using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Measures white space, numbers and lines. Invariant: no byte outside those given is read.</summary>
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

            if (Vector128.IsHardwareAccelerated && next == '\n' && available - index > 16)
            {
                uint spaces = Vector128.Equals(Raw.Load<Vector128<byte>>(ref text, index + 1), Vector128.Create((byte)' ')).ExtractMostSignificantBits();
                index += BitOperations.TrailingZeroCount(~spaces);
            }
        }

        return index;
    }

    public static bool IsInNumber(byte value) => value is (>= (byte)'0' and <= (byte)'9') or (byte)'-' or (byte)'+' or (byte)'.' or (byte)'e' or (byte)'E';

    /// <summary>The length of the number that starts the text, or -1 if there is none or a part of it lacks digits.</summary>
    public static int MeasureNumber(ReadOnlySpan<byte> text)
    {
        int start = text[0] == '-' ? 1 : 0;
        int end = start < text.Length && text[start] == '0' ? start + 1 : SkipDigits(text, start);
        if ((uint)end < (uint)text.Length && text[end] == '.')
        {
            end = SkipDigits(text, end + 1);
        }

        if ((uint)end < (uint)text.Length && (text[end] | 0x20) == 'e')
        {
            end = SkipDigits(text, end + (end + 1 < text.Length && text[end + 1] is (byte)'+' or (byte)'-' ? 2 : 1));
        }

        return end;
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

    /// <summary>Where the digits from <paramref name="start"/> end, or -1 if there are none.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int SkipDigits(ReadOnlySpan<byte> text, int start)
    {
        int end = start;
        for (int count = 8; count == 8 && text.Length - end >= 8; end += count)
        {
            count = NumberParser.CountDigits(MemoryMarshal.Read<ulong>(text[end..]) ^ 0x3030303030303030);
        }

        while (end < text.Length && char.IsAsciiDigit((char)text[end]))
        {
            end++;
        }

        return end == start ? -1 : end;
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
