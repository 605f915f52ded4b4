using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Encodings.Web;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

internal ref partial struct JsonWireWriter
{
    /// <summary>The whole member, with its name.</summary>
    public static EncodedName EncodeIdentifier(Identifier identifier, JavaScriptEncoder? encoder)
    {
        Scalar value = Scalar.FromObject(identifier.Value!);
        byte[]? text = value.Kind switch
        {
            ScalarKind.String => EncodeName(value.Text, encoder).Bytes[..^1],
            >= ScalarKind.SByte and <= ScalarKind.UInt64 => Encoding.ASCII.GetBytes(ScalarText.ToText(in value)),
            _ => null,
        };
        return text is null ? default : new([.. EncodeName(identifier.Name, encoder).Bytes, .. text]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginObject(Shape shape, in EncodedName identifier)
    {
        if (identifier.Length == 0 || _blockLength == 0 || !TryEnter((byte)'{'))
        {
            return false;
        }

        WriteName(in identifier);
        return true;
    }

    public readonly void WriteNull(bool isAbsent) => throw new NotSupportedException();

    public readonly Spot Spot() => throw new NotSupportedException();

    public readonly bool TryWrite<T>(T value, scoped ref Spot spot) => throw new NotSupportedException();
}
