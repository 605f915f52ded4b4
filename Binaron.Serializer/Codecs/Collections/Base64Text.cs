using System.Buffers;
using System.Buffers.Text;
using System.Text;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Decodes Base64, into a given place or into a rented array.</summary>
internal readonly struct Base64Text : IDisposable
{
    private readonly int _used;

    public Base64Text(ReadOnlySpan<byte> text)
    {
        Bytes = ArrayPool<byte>.Shared.Rent(_used = text.Length);
        Length = Base64.DecodeFromUtf8(text, Bytes.AsSpan(0, _used), out _, out int length) == OperationStatus.Done ? length : -1;
    }

    public Base64Text(scoped in Scalar scalar)
    {
        ReadOnlySpan<char> text = scalar.Kind == ScalarKind.String ? scalar.Chars : default;
        Bytes = ArrayPool<byte>.Shared.Rent(_used = text.Length);
        Length = scalar.Kind == ScalarKind.String
            && Ascii.FromUtf16(text, Bytes, out int length) == OperationStatus.Done
            && Base64.DecodeFromUtf8InPlace(Bytes.AsSpan(0, length), out length) == OperationStatus.Done ? length : -1;
    }

    public byte[] Bytes { get; }

    /// <summary>How many of the <see cref="Bytes"/> there are; -1 if it was not Base64.</summary>
    public int Length { get; }

    /// <summary>The number of bytes that the text gives if it is Base64 without white space; otherwise perhaps 0.</summary>
    public static int LengthOf(ReadOnlySpan<byte> text) => text.IsEmpty || text.Length % 4 != 0 ? 0 : (text.Length / 4 * 3) - text[^2..].Count((byte)'=');

    /// <summary>Whether the text fills exactly these bytes.</summary>
    public static bool TryDecode(ReadOnlySpan<byte> text, Span<byte> bytes) =>
        Base64.DecodeFromUtf8(text, bytes, out _, out int length) == OperationStatus.Done && length == bytes.Length;

    public static string Explain(scoped in Scalar found) => Faults.Mismatch("bytes, as a sequence or as Base64,", ScalarText.Describe(found));

    public void Dispose()
    {
        Bytes.AsSpan(0, _used).Clear();
        ArrayPool<byte>.Shared.Return(Bytes);
    }
}
