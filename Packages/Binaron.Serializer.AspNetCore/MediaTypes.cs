using Binaron.Serializer.Http;
using Microsoft.Extensions.Primitives;

namespace Binaron.Serializer.AspNetCore;

internal static class MediaTypes
{
    public const string Binary = BinaronContent.MediaType;
    public const string Json = "application/json";
    public const string Problem = "application/problem+json";

    /// <summary>What the client sends unless it is told otherwise. It is recognised without being parsed.</summary>
    public const string UsualAccept = Binary + ", " + Json + "; q=0.9";

    public static bool IsBinary(StringSegment header) => NameIn(header).Equals(Binary, StringComparison.OrdinalIgnoreCase);

    public static bool IsJson(StringSegment header) =>
        NameIn(header) is var name && (name.EndsWith("/json", StringComparison.OrdinalIgnoreCase) || name.EndsWith("+json", StringComparison.OrdinalIgnoreCase));

    /// <summary>The type and subtype, without parameters.</summary>
    public static ReadOnlySpan<char> NameIn(StringSegment header) => (header.AsSpan().IndexOf(';') is >= 0 and int end ? header.AsSpan()[..end] : header.AsSpan()).Trim();
}
