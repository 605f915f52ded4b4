using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.Primitives;
using Microsoft.Net.Http.Headers;

namespace Binaron.Serializer.AspNetCore.Negotiation;

internal enum Preference
{
    Json,
    Binary,
    Neither,
}

/// <summary>Weighs media types against a request's Accept header, as in RFC 9110, section 12.5.1.</summary>
internal readonly struct AcceptHeader
{
    private const string AdmittedProblems = MediaTypes.Problem + "; q=0.001";

    /// <summary>A client sends the same header with every request.</summary>
    private static Choice? s_lastParsed;

    /// <summary>Null when anything is acceptable, which an unreadable header is taken to mean too.</summary>
    private readonly IList<MediaTypeHeaderValue>? _ranges;

    public AcceptHeader(HttpRequest request)
    {
        _ranges = MediaTypeHeaderValue.TryParseList(request.Headers.Accept, out IList<MediaTypeHeaderValue>? ranges) ? ranges : null;
    }

    public Preference Preference =>
        PrefersBinaryTo(MediaTypes.Json) ? Preference.Binary : Allows(MediaTypes.Json) ? Preference.Json : Preference.Neither;

    /// <summary>Chooses between the two formats. The usual headers are not parsed.</summary>
    public static Preference Choose(HttpRequest request) => request.Headers.Accept.ToString() switch
    {
        MediaTypes.UsualAccept or MediaTypes.Binary => Preference.Binary,
        "" or "*/*" or MediaTypes.Json => Preference.Json,
        var header when s_lastParsed is { } last && last.Header == header => last.Preference,
        var header => (s_lastParsed = new(header, new AcceptHeader(request).Preference)).Preference,
    };

    /// <summary>Whether the header is one that binary clients usually send, in which nothing outranks binary.</summary>
    public static bool LeadsWithBinary(HttpRequest request) => request.Headers.Accept.ToString() is MediaTypes.UsualAccept or MediaTypes.Binary;

    /// <summary>Whether the framework would write no problem document for this client, only because it asks for binary alone.</summary>
    public static bool IsBinaryOnly(HttpRequest request) => request.Headers.Accept.ToString() switch
    {
        MediaTypes.Binary => true,
        MediaTypes.UsualAccept => false,
        _ => Choose(request) == Preference.Binary && new AcceptHeader(request) is var accept && !accept.Allows(MediaTypes.Json) && !accept.Allows(MediaTypes.Problem),
    };

    /// <summary>Lets such a client have problem documents. It is for errors only, since caches file a response under the header as it is then.</summary>
    public static void AdmitProblems(HttpRequest request)
    {
        if (IsBinaryOnly(request))
        {
            request.Headers.Accept = StringValues.Concat(request.Headers.Accept, AdmittedProblems);
        }
    }

    /// <summary>Takes <see cref="AdmitProblems"/> back.</summary>
    public static void Restore(HttpRequest request)
    {
        if (request.Headers.Accept is { Count: > 1 } values && ReferenceEquals(values[^1], AdmittedProblems))
        {
            request.Headers.Accept = values.ToArray()[..^1];
        }
    }

    /// <summary>Tells caches that the response depends on the header.</summary>
    public static void AddVary(HttpResponse response)
    {
        StringValues vary = response.Headers.Vary;
        if (vary.Count == 0)
        {
            response.Headers.Vary = HeaderNames.Accept;
        }
        else if (vary != HeaderNames.Accept && !response.Headers.GetCommaSeparatedValues(HeaderNames.Vary).Contains(HeaderNames.Accept, StringComparer.OrdinalIgnoreCase))
        {
            response.Headers.Vary = StringValues.Concat(vary, HeaderNames.Accept);
        }
    }

    public bool Allows(StringSegment mediaType) => Match(mediaType).Weight > 0;

    /// <summary>Whether a range gives the type a weight of zero, as opposed to none covering it.</summary>
    public bool Refuses(StringSegment mediaType) => Match(mediaType) is { Weight: 0, Precision: not Precision.None };

    /// <summary>At equal weights binary wins only if it is named, and the rival is named later or not at all.</summary>
    public bool PrefersBinaryTo(StringSegment mediaType)
    {
        (Rank binary, Rank rival) = (Match(MediaTypes.Binary), Match(mediaType));
        return binary.Weight != rival.Weight
            ? binary.Weight > rival.Weight
            : binary is { Weight: > 0, Precision: Precision.Exact } && (rival.Precision != Precision.Exact || binary.Position < rival.Position);
    }

    /// <summary>The most precise range that covers a type decides its weight. Parameters other than the weight do not count.</summary>
    private Rank Match(StringSegment mediaType)
    {
        if (_ranges is null)
        {
            return new(1, Precision.Any, 0);
        }

        ReadOnlySpan<char> name = MediaTypes.NameIn(mediaType);
        Rank best = default;
        for (int i = 0; i < _ranges.Count; i++)
        {
            MediaTypeHeaderValue range = _ranges[i];
            Precision precision =
                range.MatchesAllTypes ? Precision.Any
                : name.Equals(range.MediaType, StringComparison.OrdinalIgnoreCase) ? Precision.Exact
                : range.MatchesAllSubTypes && name.StartsWith(range.MediaType.AsSpan()[..^1], StringComparison.OrdinalIgnoreCase) ? Precision.Family
                : Precision.None;
            if (precision > best.Precision)
            {
                best = new(range.Quality ?? 1, precision, i);
            }
        }

        return best;
    }

    private enum Precision
    {
        None,
        Any,
        Family,
        Exact,
    }

    private readonly record struct Rank(double Weight, Precision Precision, int Position);

    private sealed record Choice(string Header, Preference Preference);
}
