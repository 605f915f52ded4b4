using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

internal ref partial struct JsonWireReader
{
    public readonly ReadOnlySpan<byte> PeekIdentifier(scoped in EncodedName name, out int length)
    {
        length = 0;
        ReadOnlySpan<byte> text = Raw.Span(ref _input.Position, (int)Math.Max(0, _input.Available));
        if (text.IsEmpty || text[0] != '{' || _place.Depth >= _freeDepth)
        {
            return default;
        }

        int start = PassSpace(text, 1);
        if (!text[start..].StartsWith(name.Bytes) || (start = PassSpace(text, start + name.Length)) == text.Length)
        {
            return default;
        }

        // What is no valid token is never found among the identifiers that have been read.
        int end = start + 1;
        if (text[start] == '"')
        {
            end += (int)JsonUnescaper.CountPlain(ref Raw.At(ref _input.Position, end), text.Length - end);
            end = end < text.Length && text[end] == '"' ? end + 1 : text.Length;
        }

        while (text[start] != '"' && end < text.Length && char.IsAsciiDigit((char)text[end]))
        {
            end++;
        }

        int next = PassSpace(text, end);
        bool hasMembers = next < text.Length && text[next] == ',';
        next = hasMembers ? PassSpace(text, next + 1) : next;
        if (next == text.Length || text[next] != (hasMembers ? '"' : '}') || text[start] is not ((byte)'"' or (byte)'-' or (>= (byte)'0' and <= (byte)'9')))
        {
            return default;
        }

        length = next;
        return text[start..end];
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void PassIdentifier(int length)
    {
        _input.Advance(length);
        _isOpened = true;
    }

    public int TryBeginShared(Shape shape) => TryBeginObject(shape) ? 0 : -1;

    public readonly bool TryReadAbsent() => false;

    public readonly Spot Spot() => throw new NotSupportedException();

    public readonly bool TryRead<T>(out T value, scoped ref Spot spot) => throw new NotSupportedException();

    public readonly Shape? PeekShape() => null;

    public readonly int PeekMember(int index, out Scalar value) => throw new NotSupportedException();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int PassSpace(ReadOnlySpan<byte> text, int index)
    {
        while (index < text.Length && text[index] is <= (byte)' ' and ((byte)' ' or (byte)'\n' or (byte)'\r' or (byte)'\t'))
        {
            index++;
        }

        return index;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryBeginOpened()
    {
        if (!_isOpened)
        {
            return false;
        }

        _isOpened = false;
        _place.Depth++;
        return true;
    }
}
