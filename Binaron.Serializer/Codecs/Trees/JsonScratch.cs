using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Holds the JSON text of one value on its way to or from System.Text.Json. Each thread has one of its own, and a spare.</summary>
internal sealed class JsonScratch : IDisposable
{
    [ThreadStatic]
    private static JsonScratch? t_own;

    [ThreadStatic]
    private static JsonScratch? t_spare;

    private Utf8JsonWriter? _writer;

    /// <summary>Whether this is its thread's own, and in use.</summary>
    private bool _isBusy;

    /// <summary>Whether there is a writer, and it has the default layout.</summary>
    private bool _isPlain;

    public PooledBuffer Buffer { get; } = new();

    public ReadOnlySpan<byte> Text => Buffer.Written;

    /// <summary>Gives one that is certain to be disposed of before the caller returns.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static JsonScratch Rent()
    {
        JsonScratch own = t_own ??= new();
        if (own._isBusy)
        {
            return Take();
        }

        own._isBusy = true;
        return own;
    }

    /// <summary>Gives one that may be kept while a call waits, or never be disposed of.</summary>
    public static JsonScratch Take()
    {
        (JsonScratch? spare, t_spare) = (t_spare, null);
        return spare ?? new();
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

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Dispose()
    {
        Buffer.Reset();
        if (!_isBusy)
        {
            GiveBack();
        }

        _isBusy = false;
    }

    private void GiveBack()
    {
        if ((t_spare ??= this) != this)
        {
            Buffer.Release();
        }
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
