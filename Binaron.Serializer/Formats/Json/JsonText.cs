using System.Buffers;
using System.Text;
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
        // A long text is measured, so that its buffer is neither grown nor three times too large.
        const int ShortText = 16 * 1024;
        int size = text.Length <= ShortText ? 3 * text.Length : text.Length <= int.MaxValue / 3 ? Encoding.UTF8.GetByteCount(text) : text.Length;
        for (; !text.IsEmpty; size = 4)
        {
            Span<byte> free = output.GetSpan(size);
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
