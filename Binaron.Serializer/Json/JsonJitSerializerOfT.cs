using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Json;
using static Binaron.Serializer.Json.JsonJitSerializer;

namespace Binaron.Serializer.Json;

/// <summary>
/// Reads and writes JSON by System.Text.Json's rules, with code compiled for the type. The output is the same byte
/// for byte. Bad data and unsupported types raise <see cref="JsonException"/>. An instance can be shared by all threads.
/// </summary>
/// <typeparam name="T">The declared type of the root value.</typeparam>
public sealed class JsonJitSerializer<T>
{
    private readonly JsonContractRules _rules;
    private readonly BinaronSerializer _settings;
    private readonly Encoder<JsonWireWriter, T> _encoder;
    private readonly Decoder<JsonWireReader, T?> _decoder;

    // Set when System.Text.Json takes the whole value, which it can then stream.
    private readonly JsonTypeInfo<T>? _handedWriting;
    private readonly JsonTypeInfo<T>? _handedReading;

    private JsonJitSerializer(BinaronSerializer settings)
    {
        _settings = settings;
        JsonContractRules rules = _rules = (JsonContractRules)settings.Rules;
        _encoder = rules.Encoder<JsonWireWriter, T>();
        _decoder = rules.Decoder<JsonWireReader, T?>();
        _handedWriting = (JsonTypeInfo<T>?)rules.HandedOver(typeof(T), Handover.JsonWriting);
        _handedReading = (JsonTypeInfo<T>?)rules.HandedOver(typeof(T), Handover.JsonReading);
    }

    /// <summary>The same settings, without indentation.</summary>
    private BinaronSerializer Compact => field ??= _settings with { JsonOptions = new(_settings.JsonOptions!) { WriteIndented = false } };

    private JsonTypeInfo<T> Info => (JsonTypeInfo<T>)_rules.JsonOptions.GetTypeInfo(typeof(T));

    /// <summary>Creates a serializer for the options as they are now. They are copied, and are not made read-only.</summary>
    /// <param name="options">The options, or null for System.Text.Json's defaults.</param>
    [RequiresDynamicCode(NeedsReflection)]
    [RequiresUnreferencedCode(NeedsReflection)]
    public static JsonJitSerializer<T> Compile(JsonSerializerOptions? options = null) => new(SettingsFor(options));

    /// <summary>Returns the JSON text of a value.</summary>
    public string Serialize(T value)
    {
        try
        {
            return _handedWriting is null
                ? WritePump<JsonWireWriter>.Write(_encoder, value, _settings, JsonText.Decode)
                : JsonSerializer.Serialize(value, _handedWriting);
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
    }

    /// <summary>Writes a value as UTF-8.</summary>
    [OverloadResolutionPriority(-1)]
    public void Serialize(IBufferWriter<byte> output, T value)
    {
        ArgumentNullException.ThrowIfNull(output);
        try
        {
            WritePump<JsonWireWriter>.Write(_encoder, value, output, null, _settings);
        }
        catch (BinaronException e)
        {
            throw Translate(e);
        }
    }

    /// <summary>Writes a value as UTF-8, and leaves the stream open.</summary>
    public void Serialize(Stream utf8Json, T value)
    {
        ArgumentNullException.ThrowIfNull(utf8Json);
        try
        {
            if (_handedWriting is null)
            {
                WritePump<JsonWireWriter>.Write(_encoder, value, null, utf8Json, _settings);
            }
            else
            {
                JsonSerializer.Serialize(utf8Json, value, _handedWriting);
            }
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
    }

    /// <summary>Writes a value with the writer's own layout and escaping, and flushes the writer.</summary>
    public void Serialize(Utf8JsonWriter writer, T value)
    {
        ArgumentNullException.ThrowIfNull(writer);
        try
        {
            Write(writer, value);
            writer.Flush();
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
    }

    /// <summary>Writes a value with the writer's own layout and escaping, and flushes the writer as it fills.</summary>
    public Task SerializeAsync(Utf8JsonWriter writer, T value, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(writer);
        return Translate(RelayAsync(writer, value, cancellationToken));
    }

    /// <summary>Writes a value as UTF-8, piece by piece, and leaves the stream open.</summary>
    public Task SerializeAsync(Stream utf8Json, T value, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(utf8Json);
        return Translate(_handedWriting is null
            ? WritePump<JsonWireWriter>.WriteAsync(_encoder, value, null, utf8Json, _settings, cancellationToken)
            : JsonSerializer.SerializeAsync(utf8Json, value, _handedWriting, cancellationToken));
    }

    /// <summary>Reads a value from UTF-8.</summary>
    public T? Deserialize(ReadOnlySpan<byte> utf8Json)
    {
        try
        {
            return _handedReading is null ? ReadPump<JsonWireReader>.Read(_decoder, utf8Json, _settings) : JsonSerializer.Deserialize(utf8Json, _handedReading);
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
    }

    /// <summary>Reads a value from text.</summary>
    public T? Deserialize(string json)
    {
        ArgumentNullException.ThrowIfNull(json);
        byte[] rented = ArrayPool<byte>.Shared.Rent(json.Length < PooledBuffer.KeptSize ? 3 * json.Length : Encoding.UTF8.GetByteCount(json));
        OperationStatus status = System.Text.Unicode.Utf8.FromUtf16(json, rented, out int read, out int length, replaceInvalidSequences: false);
        try
        {
            return status == OperationStatus.Done ? Deserialize(rented.AsSpan(0, length)) : throw new JsonException($"The text has a lone surrogate at index {read}.");
        }
        finally
        {
            rented.AsSpan(0, length).Clear();
            ArrayPool<byte>.Shared.Return(rented);
        }
    }

    /// <summary>Reads a value from a stream of UTF-8, to its end, and leaves the stream open.</summary>
    public T? Deserialize(Stream utf8Json)
    {
        ArgumentNullException.ThrowIfNull(utf8Json);
        ReadContext context = ContextPool.Reading();
        context.Begin(_settings);
        try
        {
            context.OpenSource(utf8Json, isAsync: false, default);
            return _handedReading is null ? ReadPump<JsonWireReader>.Read(_decoder, context) : JsonSerializer.Deserialize(utf8Json, _handedReading);
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
        finally
        {
            context.End();
        }
    }

    /// <inheritdoc cref="Deserialize(Stream)"/>
    public ValueTask<T?> DeserializeAsync(Stream utf8Json, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(utf8Json);
        return ReadAsync(utf8Json, cancellationToken);
    }

    private async ValueTask<T?> ReadAsync(Stream utf8Json, CancellationToken cancellationToken)
    {
        ReadContext context = ContextPool.BorrowReading();
        context.Begin(_settings);
        try
        {
            context.OpenSource(utf8Json, isAsync: true, cancellationToken);
            return _handedReading is null
                ? await ReadPump<JsonWireReader>.ReadAsync(_decoder, context).ConfigureAwait(false)
                : await JsonSerializer.DeserializeAsync(utf8Json, _handedReading, cancellationToken).ConfigureAwait(false);
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
        finally
        {
            context.End();
            ContextPool.Return(context);
        }
    }

    /// <summary>With two encoders, names follow the options' and values the writer's.</summary>
    private bool CanCompileFor(Utf8JsonWriter writer) => _handedWriting is null && (writer.Options.Encoder ?? JavaScriptEncoder.Default) == _rules.NameEncoder;

    private void Write(Utf8JsonWriter writer, T value)
    {
        if (!CanCompileFor(writer) || writer.Options.Indented)
        {
            JsonSerializer.Serialize(writer, value, Info);
            return;
        }

        using JsonScratch scratch = JsonScratch.Rent();
        WritePump<JsonWireWriter>.Write(_encoder, value, scratch.Buffer, null, Compact);
        writer.WriteRawValue(scratch.Text, skipInputValidation: true);
    }

    private async Task RelayAsync(Utf8JsonWriter writer, T value, CancellationToken cancellationToken)
    {
        cancellationToken.ThrowIfCancellationRequested();
        var relay = new Utf8JsonRelay(writer);
        if (CanCompileFor(writer))
        {
            await WritePump<JsonWireWriter>.WriteAsync(_encoder, value, relay, null, Compact, cancellationToken).ConfigureAwait(false);
        }
        else
        {
            // System.Text.Json would flush the caller's writer synchronously.
            await using var compact = new Utf8JsonWriter(relay, writer.Options with { Indented = false });
            JsonSerializer.Serialize(compact, value, Info);
        }

        relay.Complete();
        await writer.FlushAsync(cancellationToken).ConfigureAwait(false);
    }
}
