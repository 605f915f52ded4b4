using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

internal ref partial struct BinaryWireReader
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly ReadOnlySpan<byte> PeekIdentifier(scoped in EncodedName name, out int length)
    {
        length = 0;
        if (_in.Available < 3 || _in.Position != Tag.Identifier)
        {
            return default;
        }

        ReadOnlySpan<byte> frame = Frame[1..];
        int tag = frame[0];
        int size = (uint)(tag - Tag.ShortString) < Tag.ShortStringCount ? tag - Tag.ShortString + 1 : tag < Tag.ShortString ? 1 : SizeOfIdentifier(frame);
        if (size <= 0 || size >= frame.Length || Tag.KindOf(frame[size]) != TokenKind.Object)
        {
            return default;
        }

        length = size + 1;
        return frame[..size];
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void PassIdentifier(int length) => _in.Advance(length);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int TryBeginShared(Shape shape)
    {
        if (_in.Available < 2 || _in.Position != Tag.Shared || (_at.Flags & Framing.HasReferences) == 0)
        {
            return TryBeginObject(shape) ? 0 : -1;
        }

        _in.Advance(1);
        if (TryBeginObject(shape))
        {
            return _context.NextId();
        }

        _in.Advance(-1);
        return -1;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryReadAbsent()
    {
        ref byte source = ref _in.Position;
        if (!_in.HasAnyAt(ref source) || source != Tag.Absent)
        {
            return false;
        }

        _in.MoveTo(ref Unsafe.Add(ref source, 1));
        return true;
    }

    public readonly Shape? PeekShape()
    {
        int offset = 0;
        if (!_in.HasAny || !ParsePrefixes(ref offset))
        {
            return null;
        }

        ReadOnlySpan<byte> frame = Frame[offset..];
        if (frame[0] != Tag.Shape)
        {
            bool isFar = frame[0] is >= Tag.FarShape and < Tag.ShortSequence && frame.Length > 1;
            return frame[0] is >= Tag.NearShape and < Tag.FarShape ? _shapes.Find(frame[0] - Tag.NearShape) : isFar ? _shapes.Find(FarNumber(frame)) : null;
        }

        int size = 1;
        long length = Count.Read(frame, ref size);
        return length < 0 || length > frame.Length - size ? null : ShapeDefinitions.Parse(frame[..(size + (int)length)], size);
    }

    /// <summary>0 if the token is not a scalar or does not end in the frame.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int SizeOfIdentifier(ReadOnlySpan<byte> token)
    {
        if (Tag.IsString(token[0]))
        {
            return StringToken.Parse(token).Size;
        }

        return Tag.KindOf(token[0]) == TokenKind.Scalar && token[0] < Tag.Latin1Byte ? ScalarTokenReader.Read(token, out _) : 0;
    }
}
