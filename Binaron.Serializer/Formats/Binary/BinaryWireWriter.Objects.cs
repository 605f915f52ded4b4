using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

internal ref partial struct BinaryWireWriter
{
    /// <summary>The slack holds this much, and the shape's number.</summary>
    private const int LongestFastIdentifier = OutputCursor.Slack - 2;

    public static EncodedName EncodeIdentifier(Identifier identifier, JavaScriptEncoder? encoder)
    {
        Scalar value = Scalar.FromObject(identifier.Value!);
        if (value.Kind == ScalarKind.BigInteger || (value.Kind == ScalarKind.String && value.Chars.Length > LongestFastIdentifier))
        {
            return default;
        }

        byte[] bytes = new byte[1 + StringToken.Room(LongestFastIdentifier) + OutputCursor.Slack];
        bytes[0] = Tag.Identifier;
        int length = 1 + (value.Kind == ScalarKind.String ? StringToken.Write(ref bytes[1], value.Chars) : ScalarTokenWriter.Write(ref bytes[1], in value));

        // A local time is spelled by the zone that the machine is in at that moment.
        return length > LongestFastIdentifier || value.Kind == ScalarKind.DateTime ? default : new(bytes[..length]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginObject(Shape shape, in EncodedName identifier)
    {
        long number = _shapes.Find(shape);
        ref byte target = ref _out.Position;
        int length = identifier.Length;
        if (length == 0 || _at.Depth >= _at.FreeDepth || !_out.HasRoomAt(ref target))
        {
            return false;
        }

        if (length <= EncodedName.HeadLength)
        {
            Raw.Store(ref target, 0, identifier.Head);
        }
        else
        {
            identifier.Bytes.CopyTo(Raw.Span(ref target, length));
        }

        if (number < 0)
        {
            return TryDefineAfter(length, shape);
        }

        bool isNear = number < Tag.NearShapeCount;
        Raw.Store(ref target, length, isNear ? (ushort)(Tag.NearShape + number) : (ushort)((Tag.FarShape + (number >> 8)) | (number << 8)));
        _out.MoveTo(ref Unsafe.Add(ref target, length + (isNear ? 1 : 2)));
        _at.Depth++;
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void WriteNull(bool isAbsent) => WriteTag(Tag.Null + (isAbsent ? Tag.Absent - Tag.Null : 0));

    /// <summary>Takes the prefix that has been stored, and defines the shape in the same frame.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool TryDefineAfter(int prefix, Shape shape)
    {
        if (shape.Definition is null || _shapes.Count == Framing.Shapes)
        {
            return false;
        }

        _out.Advance(prefix);
        Join();
        return TryWriteShape(shape, -1) && Enter();
    }
}
