using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Unicode;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// One string token: at most <see cref="Framing.LongestPart"/> characters when written, as Latin-1, UTF-16 or UTF-8.
/// Invariants: a target has <see cref="Room"/> bytes free, and a parsed token lies inside the span it came from.
/// </summary>
internal readonly ref struct StringToken
{
    /// <summary>Below this length UTF-8 saves too little to pay for its time.</summary>
    private const int ShortestUtf8 = 48;

    private readonly ReadOnlySpan<byte> _text;
    private readonly int _tag;

    private StringToken(int tag, ReadOnlySpan<byte> text, int size)
    {
        _tag = tag;
        _text = text;
        Size = size;
    }

    /// <summary>The bytes of the whole token; 0 if it is malformed or cut off.</summary>
    public int Size { get; }

    public int Length => _tag switch
    {
        Tag.Utf16Byte or Tag.Utf16Word => _text.Length / 2,
        Tag.Utf8 => Encoding.UTF8.GetCharCount(_text),
        _ => _text.Length,
    };

    public static int Room(int length) => (2 * length) + 3;

    /// <summary>Returns the size of the token.</summary>
    public static int Write(ref byte target, ReadOnlySpan<char> text)
    {
        int length = text.Length;
        int header = length < Tag.ShortStringCount ? 1 : length <= byte.MaxValue ? 2 : 3;
        Raw.At(ref target, 1) = (byte)length;
        Raw.At(ref target, 2) = (byte)(length >> 8);
        if (!Latin1.TryNarrow(ref MemoryMarshal.GetReference(text), ref Raw.At(ref target, header), length))
        {
            return WriteWide(ref target, text);
        }

        target = (byte)(header == 1 ? Tag.ShortString + length : Tag.Latin1Byte + header - 2);
        return header + length;
    }

    /// <summary>As <see cref="Write"/>, for text that is not Latin-1.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int WriteWide(ref byte target, ReadOnlySpan<char> text)
    {
        // UTF-8 is used if it saves a quarter, which also keeps it inside the room.
        if (text.Length >= ShortestUtf8 && IsMostlyAscii(text)
            && Utf8.FromUtf16(text, Raw.Span(ref Raw.At(ref target, 3), text.Length * 3 / 2), out _, out int size, replaceInvalidSequences: false) == OperationStatus.Done)
        {
            target = Tag.Utf8;
            Raw.Store(ref target, 1, (ushort)size);
            return 3 + size;
        }

        int header = text.Length <= byte.MaxValue ? 2 : 3;
        target = (byte)(Tag.Utf16Byte + header - 2);
        Raw.Store(ref target, 1, (ushort)text.Length);
        MemoryMarshal.AsBytes(text).CopyTo(Raw.Span(ref Raw.At(ref target, header), 2 * text.Length));
        return header + (2 * text.Length);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static StringToken Parse(ReadOnlySpan<byte> input)
    {
        int tag = input.IsEmpty ? Tag.Null : input[0];
        int header = tag < Tag.Latin1Byte ? 1 : tag is Tag.Latin1Byte or Tag.Utf16Byte ? 2 : 3;
        if (!Tag.IsString(tag) || input.Length < header)
        {
            return default;
        }

        int count = header == 1 ? tag - Tag.ShortString : header == 2 ? input[1] : input[1] | (input[2] << 8);
        int size = header + (tag is Tag.Utf16Byte or Tag.Utf16Word ? 2 * count : count);
        return size > input.Length || (tag == Tag.Utf8 && !Utf8.IsValid(input[header..size])) ? default : new(tag, input[header..size], size);
    }

    /// <summary>Adds its characters, of which there are <paramref name="length"/>.</summary>
    public void AppendTo(PooledBuffer text, int length)
    {
        CopyTo(MemoryMarshal.Cast<byte, char>(text.GetSpan(2 * length)[..(2 * length)]));
        text.Advance(2 * length);
    }

    /// <summary>Fills exactly <see cref="Length"/> characters.</summary>
    public void CopyTo(Span<char> target)
    {
        switch (_tag)
        {
            case Tag.Utf16Byte or Tag.Utf16Word:
                _text.CopyTo(MemoryMarshal.AsBytes(target));
                break;
            case Tag.Utf8:
                Encoding.UTF8.GetChars(_text, target);
                break;
            default:
                Latin1.Widen(ref MemoryMarshal.GetReference(_text), ref MemoryMarshal.GetReference(target[.._text.Length]), _text.Length);
                break;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public string ToText() => _tag switch
    {
        Tag.Utf16Byte or Tag.Utf16Word => new string(MemoryMarshal.Cast<byte, char>(_text)),
        Tag.Utf8 => Encoding.UTF8.GetString(_text),
        _ => Latin1.ToText(ref MemoryMarshal.GetReference(_text), _text.Length),
    };

    /// <summary>Looks at eight characters spread over the text, so that text in another script is not transcoded in vain.</summary>
    private static bool IsMostlyAscii(ReadOnlySpan<char> text)
    {
        int others = 0;
        int step = text.Length / 8;
        for (int i = 0; i < 8; i++)
        {
            others += char.IsAscii(text[i * step]) ? 0 : 1;
        }

        return others <= 2;
    }
}
