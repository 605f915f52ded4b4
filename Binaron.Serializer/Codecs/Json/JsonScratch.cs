using System.Buffers;
using System.Text.Json;

namespace Binaron.Serializer.Codecs.Json;

/// <summary>Holds the JSON text of one value on its way to or from System.Text.Json. Each thread keeps a spare one.</summary>
internal sealed class JsonScratch : IDisposable
{
    private const int KeptSize = 64 * 1024;

    [ThreadStatic]
    private static JsonScratch? t_spare;

    private Utf8JsonWriter? _writer;

    public ArrayBufferWriter<byte> Buffer { get; } = new();

    public ReadOnlySpan<byte> Text => Buffer.WrittenSpan;

    public static JsonScratch Rent()
    {
        (JsonScratch? scratch, t_spare) = (t_spare, null);
        return scratch ?? new();
    }

    /// <summary>A writer onto <see cref="Buffer"/>, with the layout and escaping of <paramref name="layout"/>.</summary>
    public Utf8JsonWriter OpenWriter(JsonSerializerOptions? layout)
    {
        JsonWriterOptions wanted = new() { MaxDepth = int.MaxValue, Encoder = layout?.Encoder };
        if (layout is { WriteIndented: true })
        {
            wanted = wanted with { Indented = true, IndentCharacter = layout.IndentCharacter, IndentSize = layout.IndentSize, NewLine = layout.NewLine };
        }

        if (_writer is null || !IsSame(_writer.Options, wanted))
        {
            _writer = new(Buffer, wanted);
        }

        _writer.Reset();
        return _writer;
    }

    public void Dispose()
    {
        if (Buffer.Capacity <= KeptSize)
        {
            Buffer.Clear();
            t_spare = this;
        }
    }

    private static bool IsSame(JsonWriterOptions a, JsonWriterOptions b) =>
        a.Encoder == b.Encoder && a.Indented == b.Indented
        && (!a.Indented || (a.IndentCharacter == b.IndentCharacter && a.IndentSize == b.IndentSize && a.NewLine == b.NewLine));
}
