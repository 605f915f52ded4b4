using System.Runtime.ExceptionServices;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Tells what System.Text.Json says about a value from what user code throws.</summary>
internal static class JsonErrors
{
    /// <summary>
    /// The exception as user code threw it, or null if it reports a bad value: any <see cref="JsonException"/>, and
    /// whatever System.Text.Json raises itself. That library wraps every <see cref="NotSupportedException"/> in another.
    /// </summary>
    public static Exception? Own(Exception exception) =>
        exception is JsonException || IsRepeatedName(exception) ? null
        : exception.Source?.StartsWith("System.Text.Json", StringComparison.Ordinal) != true ? exception
        : exception is NotSupportedException { InnerException: NotSupportedException { StackTrace: not null } inner } ? Own(inner)
        : null;

    /// <summary>The message without its position, which is relative to the value. A wrapped exception of user code is thrown instead.</summary>
    public static string Reason(Exception exception)
    {
        if (Own(exception) is { } own)
        {
            ExceptionDispatchInfo.Throw(own);
        }

        // A converter may leave the wording to the serializer.
        if (exception.Message == new JsonException().Message)
        {
            return "It has the wrong form.";
        }

        string reason = exception.Message.Split([" Path: $", " LineNumber: "], 2, StringSplitOptions.None)[0];
        return reason.EndsWith('.') ? reason : reason + ".";
    }

    /// <summary>After a fault, extends the path into the value. Returns false.</summary>
    public static bool NotePath<TWire>(CallContext context, Exception exception)
        where TWire : allows ref struct =>
        context.Fault is not null && PathOf(exception) is ['$', _, ..] path && context.Defer(PathStep.Spelled(path[1..]), static (ref TWire _) => false);

    /// <summary>A <see cref="NotSupportedException"/> has its path only in its message.</summary>
    private static string? PathOf(Exception exception) =>
        exception is JsonException json ? json.Path : exception.Message.Split(" Path: ") is [_, .., var rest] ? rest.Split(" | ")[0].TrimEnd('.') : null;

    /// <summary>A <c>JsonObject</c> leaves it to its dictionary to refuse a repeated name.</summary>
    private static bool IsRepeatedName(Exception exception) =>
        exception is ArgumentException { Source: "System.Collections", StackTrace: { } trace } && trace.Contains(".JsonObject", StringComparison.Ordinal);
}
