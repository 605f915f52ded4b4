using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>JSON's grammar of numbers, which the number token of version 5 follows too.</summary>
internal static class NumberGrammar
{
    public static bool Uses(byte value) => value is (>= (byte)'0' and <= (byte)'9') or (byte)'-' or (byte)'+' or (byte)'.' or (byte)'e' or (byte)'E';

    /// <summary>The length of the number that starts the text, or -1 if there is none or a part of it lacks digits.</summary>
    public static int Measure(ReadOnlySpan<byte> text)
    {
        int start = text is [(byte)'-', ..] ? 1 : 0;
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

    /// <summary>The digits of a number, with those of its exponent.</summary>
    public static int CountDigits(ReadOnlySpan<byte> text) => text.Length - text.CountAny("+-.eE"u8);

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
}
