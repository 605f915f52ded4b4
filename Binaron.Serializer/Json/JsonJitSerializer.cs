using System.IO.Pipelines;
using System.Runtime.ExceptionServices;
using System.Text.Json;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer.Json;

/// <summary>The compiled serializer for a type that is known only at run time, and what all its entry points share.</summary>
internal static class JsonJitSerializer
{
    public const string NeedsReflection = "JsonJitSerializer inspects types and generates code at run time.";

    private const int DefaultDepth = 64;

    /// <summary>The settings that write and read JSON as System.Text.Json does.</summary>
    public static BinaronSerializer SettingsFor(JsonSerializerOptions? options) => new()
    {
        Format = WireFormat.Json,
        RuleSet = RuleSet.SystemTextJson,
        JsonOptions = options ?? new(),
        MaxDepth = options is { MaxDepth: > 0 } ? options.MaxDepth : DefaultDepth,
        MaxDigits = int.MaxValue,
    };

    public static Task SerializeAsync(PipeWriter output, object? value, Type type, JsonSerializerOptions? options, CancellationToken cancellationToken)
    {
        BinaronSerializer settings = SettingsFor(options);
        var rules = (JsonContractRules)settings.Rules;
        return Translate(rules.HandedOver(type, Handover.JsonWriting) is { } info
            ? JsonSerializer.SerializeAsync(output, value, info, cancellationToken)
            : WritePump<JsonWireWriter>.WriteAsync(rules.Encoder<JsonWireWriter>(type).Boxed, value, output, null, settings, cancellationToken));
    }

    /// <summary>Whether an exception reports a bad value or an unsupported type, but is not a <see cref="JsonException"/>.</summary>
    public static bool NeedsTranslation(Exception exception) =>
        exception is BinaronException || (exception is not (JsonException or OperationCanceledException or ObjectDisposedException) && JsonErrors.Own(exception) is null);

    public static JsonException Translate(Exception exception)
    {
        if (exception is not BinaronException fault)
        {
            return new(exception.Message, exception);
        }

        // A converter's own kind of JsonException is what its callers catch.
        if (fault.InnerException is JsonException own && own.GetType().Assembly != typeof(JsonException).Assembly)
        {
            ExceptionDispatchInfo.Throw(own);
        }

        return new(fault.Message, fault.Path, fault.Position?.Line - 1, fault.Position?.Column - 1, fault.InnerException);
    }

    public static async Task Translate(Task writing)
    {
        try
        {
            await writing.ConfigureAwait(false);
        }
        catch (Exception e) when (NeedsTranslation(e))
        {
            throw Translate(e);
        }
    }
}
