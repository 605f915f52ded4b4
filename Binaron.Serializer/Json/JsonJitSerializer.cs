using System.Runtime.ExceptionServices;
using System.Text.Json;
using Binaron.Serializer.Codecs.Converters;

namespace Binaron.Serializer.Json;

/// <summary>What all the entry points of the compiled serializer share.</summary>
internal static class JsonJitSerializer
{
    public const string NeedsReflection = "JsonJitSerializer inspects types and generates code at run time.";

    /// <summary>The settings that write and read JSON as System.Text.Json does.</summary>
    public static BinaronSerializer SettingsFor(JsonSerializerOptions? options) => new()
    {
        Format = WireFormat.Json,
        RuleSet = RuleSet.SystemTextJson,
        JsonOptions = options ?? new(),
        MaxDigits = int.MaxValue,
    };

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
