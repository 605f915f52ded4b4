using System.Buffers;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

/// <summary>JSON that comes or goes as UTF-16.</summary>
internal static class JsonText
{
    /// <summary>
    /// Decodes what the writer wrote. The base library validates a text to learn its length, which for other scripts than
    /// Latin takes nearly as long as decoding it; counting the bytes that begin a character does not.
    /// </summary>
    public static string Decode(ReadOnlySpan<byte> utf8)
    {
        const sbyte LastContinuation = -65;
        const byte LastOfThreeBytes = 0xEF;
        int length = 0;
        ReadOnlySpan<Vector128<byte>> blocks = MemoryMarshal.Cast<byte, Vector128<byte>>(utf8);
        foreach (Vector128<byte> block in blocks)
        {
            uint starts = Vector128.GreaterThan(block.AsSByte(), Vector128.Create(LastContinuation)).ExtractMostSignificantBits();
            uint pairs = Vector128.GreaterThan(block, Vector128.Create(LastOfThreeBytes)).ExtractMostSignificantBits();
            length += BitOperations.PopCount(starts | (pairs << 16));
        }

        foreach (byte last in utf8[(blocks.Length * Vector128<byte>.Count)..])
        {
            length += ((sbyte)last > LastContinuation ? 1 : 0) + (last > LastOfThreeBytes ? 1 : 0);
        }

        // Only a converter's raw text can be ill-formed.
        string text = new('\0', length);
        return Transcoder.TryFill(MemoryMarshal.AsMemory(text.AsMemory()).Span, utf8) ? text : Encoding.UTF8.GetString(utf8);
    }

    public static int IndexOfLoneSurrogate(ReadOnlySpan<char> text)
    {
        int index = 0;
        while (text[index..].IndexOfAnyInRange('\uD800', '\uDFFF') is >= 0 and int distance)
        {
            index += distance;
            if (index + 1 == text.Length || !char.IsSurrogatePair(text[index], text[index + 1]))
            {
                return index;
            }

            index += 2;
        }

        return -1;
    }

    /// <summary>
    /// Transcodes to UTF-8. A lone surrogate becomes the three bytes that UTF-8 forbids for it, so that the reader
    /// refuses it with its line, column and path.
    /// </summary>
    public static void Transcode(ReadOnlySpan<char> text, IBufferWriter<byte> output)
    {
        // A long text is measured, so that its buffer is neither grown nor three times too large.
        const int ShortText = 16 * 1024;
        int size = text.Length <= ShortText ? 3 * text.Length : text.Length <= int.MaxValue / 3 ? Encoding.UTF8.GetByteCount(text) : text.Length;
        for (; !text.IsEmpty; size = 4)
        {
            Span<byte> free = output.GetSpan(size);
            OperationStatus status = Transcoder.ToUtf8(text, free, out int read, out int written);
            output.Advance(written);
            if (status == OperationStatus.InvalidData)
            {
                char lone = text[read++];
                output.Write([(byte)0xED, (byte)(0x80 | ((lone >> 6) & 0x3F)), (byte)(0x80 | (lone & 0x3F))]);
            }

            text = text[read..];
        }
    }
}
