using System.Net.Http.Headers;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Http;

/// <summary>What the client asks for and which settings it uses, so that it agrees with a server.</summary>
internal static class WebDefaults
{
    public const string BinaryType = "application/x-binaron";
    public const string JsonType = "application/json";

    private const string UsualAccept = BinaryType + ", " + JsonType + "; q=0.9";

    /// <summary>The caller's own settings must choose and name members as the server does, too, unless they name other rules.</summary>
    public static BinaronSerializer AsClient(BinaronSerializer? serializer) => serializer switch
    {
        null => Client,
        { RuleSet: RuleSet.Binaron, Adapter: null } => serializer with { RuleSet = RuleSet.WebClient, Json = serializer.Json ?? Client.Json },
        _ => serializer,
    };

    /// <summary>The client's settings for a body in this format, whichever they were made for.</summary>
    public static BinaronSerializer In(WireFormat format, BinaronSerializer client)
    {
        if (format != WireFormat.Json)
        {
            return client.Format == WireFormat.Json ? client with { Format = format } : client;
        }

        if (client.Format == WireFormat.Json)
        {
            return client;
        }

        // A server's JSON follows its converters, even where its binary follows a surrogate.
        BinaronSerializer json = client with { Format = WireFormat.Json, Checksum = false, Compression = null };
        return client.SurrogateList.IsEmpty ? json : json with { Surrogates = [.. client.Surrogates.Where(surrogate => !HasConverter(surrogate.Type, client.JsonOptions))] };
    }

    /// <summary>A request's own Accept replaces the client's default one, so that is repeated, after binary unless it has ranked binary itself.</summary>
    public static string AcceptFor(HttpClient client)
    {
        if (!client.DefaultRequestHeaders.NonValidated.TryGetValues("Accept", out HeaderStringValues values) || values.ToString() is not { Length: > 0 } own)
        {
            return UsualAccept;
        }

        return own.Contains(BinaryType, StringComparison.OrdinalIgnoreCase) ? own : $"{BinaryType}, {own}";
    }

    private static BinaronSerializer Client { get; } = new() { RuleSet = RuleSet.WebClient, JsonOptions = new(JsonSerializerDefaults.Web) };

    private static bool HasConverter(Type type, JsonSerializerOptions? options) =>
        type.IsDefined(typeof(JsonConverterAttribute), inherit: false)
        || (options is not null && !type.ContainsGenericParameters && options.Converters.Any(converter => converter.CanConvert(type)));
}
