using System.Buffers;
using System.Text.Unicode;

namespace Binaron.Serializer.Formats.Json;

/// <summary>JSON that comes as UTF-16.</summary>
internal static class JsonText
{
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
        while (!text.IsEmpty)
        {
            Span<byte> free = output.GetSpan(Math.Max(text.Length, 4));
            OperationStatus status = Utf8.FromUtf16(text, free, out int read, out int written, replaceInvalidSequences: false);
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
