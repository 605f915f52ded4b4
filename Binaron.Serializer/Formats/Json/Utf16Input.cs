using System.Text;

namespace Binaron.Serializer.Formats.Json;

/// <summary>Gives UTF-16 that follows a byte order mark as UTF-8.</summary>
internal static class Utf16Input
{
    /// <summary>Stands for half a character. JSON holds it nowhere, so the reader refuses it with its line, column and path.</summary>
    public const char Broken = '\u001A';

    public static byte[] Convert(ReadOnlySpan<byte> input) => Encoding.UTF8.GetBytes(EncodingOf(input).GetString(input[2..]));

    /// <summary>Gives the bytes that were read already, and then the <paramref name="rest"/>, which is left open.</summary>
    public static Stream Open(ReadOnlySpan<byte> start, Stream rest) => Encoding.CreateTranscodingStream(new Rewound(start[2..].ToArray(), rest), EncodingOf(start), Encoding.UTF8);

    private static Encoding EncodingOf(ReadOnlySpan<byte> input) =>
        Encoding.GetEncoding(input[0] == 0xFE ? "utf-16BE" : "utf-16", EncoderFallback.ExceptionFallback, new DecoderReplacementFallback(Broken.ToString()));

    private sealed class Rewound(byte[] start, Stream rest) : MemoryStream(start, writable: false)
    {
        public override int Read(byte[] buffer, int offset, int count) => Position < Length ? base.Read(buffer, offset, count) : rest.Read(buffer, offset, count);

        public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
            Position < Length ? base.ReadAsync(buffer, cancellationToken) : rest.ReadAsync(buffer, cancellationToken);
    }
}
