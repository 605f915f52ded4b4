using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.Primitives;

namespace Binaron.Serializer.AspNetCore.Negotiation;

/// <summary>
/// A strong entity tag stands for exact bytes, so the binary form needs one of its own. It gets a suffix on the way out, and
/// loses it on the way in, so the app only ever sees the tags that it made.
/// </summary>
internal static class EntityTags
{
    private const string Ending = "-binaron\"";

    public static void Mark(HttpResponse response)
    {
        if (Marked(response) is { } tag)
        {
            response.Headers.ETag = tag;
        }
    }

    public static void Unmark(HttpContext context)
    {
        IHeaderDictionary headers = context.Request.Headers;
        if (HasMark(headers.IfMatch))
        {
            headers.IfMatch = Unmarked(headers.IfMatch);
        }

        // To hold the binary form is no reason to be told that the JSON has not changed. For a change, any form stands for the resource.
        StringValues held = headers.IfNoneMatch;
        if (HasMark(held) && (AcceptHeader.Choose(context.Request) == Preference.Binary || !IsRead(context.Request.Method)))
        {
            headers.IfNoneMatch = Unmarked(held);
            MarkIfUnchanged(context.Response, held.ToString());
        }
    }

    private static bool IsRead(string method) => HttpMethods.IsGet(method) || HttpMethods.IsHead(method);

    private static bool HasMark(StringValues tags) => tags.Count > 0 && tags.ToString().Contains(Ending, StringComparison.Ordinal);

    private static string Unmarked(StringValues tags) => tags.ToString().Replace(Ending, "\"", StringComparison.Ordinal);

    /// <summary>Null unless the response has a strong tag without the suffix.</summary>
    private static string? Marked(HttpResponse response) =>
        response.Headers.ETag is [['"', .., '"'] tag] && !tag.EndsWith(Ending, StringComparison.Ordinal) ? tag[..^1] + Ending : null;

    /// <summary>A 304 names the form that the client holds.</summary>
    private static void MarkIfUnchanged(HttpResponse response, string held) => response.OnStarting(() =>
    {
        if (response.StatusCode == StatusCodes.Status304NotModified && Marked(response) is { } tag && held.Contains(tag, StringComparison.Ordinal))
        {
            response.Headers.ETag = tag;
        }

        return Task.CompletedTask;
    });
}
