using System.Globalization;
using System.Runtime.ExceptionServices;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Tells what System.Text.Json says about a value from what user code throws, by an exception's type and the library that raised it.</summary>
internal static class JsonErrors
{
    private const string Library = "System.Text.Json";

    /// <summary>
    /// The exception as user code threw it, or null if it reports a bad value: any <see cref="JsonException"/>, and
    /// whatever System.Text.Json raises itself. That library wraps every <see cref="NotSupportedException"/> in another.
    /// </summary>
    public static Exception? Own(Exception exception) => exception switch
    {
        // A JsonObject leaves it to its ordered dictionary to refuse a repeated name.
        JsonException or ArgumentException { Source: "System.Collections" } => null,
        _ when exception.Source?.StartsWith(Library, StringComparison.Ordinal) != true => exception,
        NotSupportedException { InnerException: NotSupportedException { Source: not null } inner } => Own(inner),
        _ => null,
    };

    /// <summary>The message without its position, which is relative to the value. A wrapped exception of user code is thrown instead.</summary>
    public static string Reason(Exception exception)
    {
        if (Own(exception) is { } own)
        {
            ExceptionDispatchInfo.Throw(own);
        }

        string reason = exception switch
        {
            JsonException json => WithoutPosition(json),
            NotSupportedException { InnerException: NotSupportedException inner } => inner.Message,
            _ => exception.Message,
        };
        return reason.TrimEnd('.') + ".";
    }

    /// <summary>After a fault, extends the path into the value. Returns false.</summary>
    public static bool NotePath<TWire>(CallContext context, Exception exception)
        where TWire : allows ref struct =>
        context.Fault is not null && PathOf(exception) is ['$', _, ..] path && context.Defer(PathStep.Spelled(path[1..]), static (ref TWire _) => false);

    /// <summary>A <see cref="NotSupportedException"/> has no property for its path, so that is quoted from its message. It is only ever shown.</summary>
    private static string? PathOf(Exception exception) => exception switch
    {
        JsonException json => json.Path,
        NotSupportedException when exception.Message.Split(" Path: ") is [_, .., var rest] => rest.Split(" | ")[0].TrimEnd('.'),
        _ => null,
    };

    /// <summary>Only the exception's own path and position are taken out. If they are spelled in another way, they stay.</summary>
    private static string WithoutPosition(JsonException exception)
    {
        string position = string.Create(CultureInfo.InvariantCulture, $" LineNumber: {exception.LineNumber} | BytePositionInLine: {exception.BytePositionInLine}.");
        return exception.Message
            .Replace($" Path: {exception.Path} |{position}", "", StringComparison.Ordinal)
            .Replace($" Path: {exception.Path}.", "", StringComparison.Ordinal)
            .Replace(position, "", StringComparison.Ordinal);
    }
}
