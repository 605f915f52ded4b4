using System.Text.Json;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Holds the JSON text of one value on its way to or from System.Text.Json. Each thread keeps some spare.</summary>
internal sealed class JsonScratch : IDisposable
{
    private const int MostSpares = 2;

    [ThreadStatic]
    private static JsonScratch? t_spare;

    private Utf8JsonWriter? _writer;
    private JsonScratch? _nextSpare;
    private int _spareCount;

    /// <summary>Whether there is a writer, and it has the default layout.</summary>
    private bool _isPlain;

    public PooledBuffer Buffer { get; } = new();

    public ReadOnlySpan<byte> Text => Buffer.Written;

    public static JsonScratch Rent()
    {
        JsonScratch scratch = t_spare ?? new();
        (t_spare, scratch._nextSpare) = (scratch._nextSpare, null);
        return scratch;
    }

    /// <summary>A writer onto <see cref="Buffer"/>, with the layout and escaping of <paramref name="layout"/>.</summary>
    public Utf8JsonWriter OpenWriter(JsonSerializerOptions? layout)
    {
        if (layout is not null || !_isPlain)
        {
            Prepare(layout);
        }

        _writer!.Reset();
        return _writer;
    }

    public void Dispose()
    {
        _spareCount = (t_spare?._spareCount ?? 0) + 1;
        if (_spareCount > MostSpares)
        {
            Buffer.Release();
            return;
        }

        Buffer.Reset();
        (_nextSpare, t_spare) = (t_spare, this);
    }

    private void Prepare(JsonSerializerOptions? layout)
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

        _isPlain = wanted is { Encoder: null, Indented: false };
    }

    private static bool IsSame(JsonWriterOptions a, JsonWriterOptions b) =>
        a.Encoder == b.Encoder && a.Indented == b.Indented
        && (!a.Indented || (a.IndentCharacter == b.IndentCharacter && a.IndentSize == b.IndentSize && a.NewLine == b.NewLine));
}
