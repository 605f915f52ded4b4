using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Text that is JSON already, and needs only to be copied.</summary>
internal ref partial struct JsonWireWriter
{
    public static EncodedName EncodeText(string text, JavaScriptEncoder? encoder) =>
        JsonText.IndexOfLoneSurrogate(text) < 0 ? new(EncodeName(text, encoder).Bytes[..^1]) : default;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWriteText(in EncodedName text)
    {
        if ((uint)(text.Length - 1) >= EncodedName.HeadLength)
        {
            return false;
        }

        ref byte target = ref _output.Reserve();
        Raw.Store(ref target, 0, text.Head);
        _output.MoveTo(ref Unsafe.Add(ref target, (uint)text.Length));
        return true;
    }

    public bool TryWriteJson(scoped ReadOnlySpan<byte> value)
    {
        bool isContainer = value[0] is (byte)'{' or (byte)'[';
        bool hasText = isContainer || value[0] == '"';
        if (value.Length > Piece || (hasText && _escaper != JsonEscaper.Native) || (isContainer && _blockLength == 0))
        {
            return false;
        }

        ref byte target = ref _output.Reserve(value.Length);
        if (!hasText)
        {
            Raw.CopyShort(value, ref target);
            _output.Advance(value.Length);
            return true;
        }

        int length = JsonCompactor.Copy(value, ref target, _freeDepth - _place.Depth);
        _output.Advance(length);
        return length != 0;
    }
}
