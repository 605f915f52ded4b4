using System.Text;
using System.Text.Json;

namespace Binaron.Serializer.Http;

/// <summary>What the client and the server agree on.</summary>
internal static class WebDefaults
{
    public const string BinaryType = "application/x-binaron";
    public const string JsonType = "application/json";

    /// <summary>The Accept header of every request that the client makes.</summary>
    public const string Accept = BinaryType + ", " + JsonType + "; q=0.9";

    private static readonly BinaronSerializer Client = new() { RuleSet = RuleSet.WebClient, JsonOptions = new(JsonSerializerDefaults.Web) };

    public static BinaronSerializer ForWriting(SerializerOptions? options) => AsClient(options?.ToSerializer());

    public static BinaronSerializer ForReading(DeserializerOptions? options, WireFormat format, long? maxSize)
    {
        BinaronSerializer serializer = AsClient(options?.ToSerializer());
        bool lowersLimit = maxSize < (serializer.MaxMessageSize ?? long.MaxValue);
        return serializer.Format == format && !lowersLimit ? serializer : serializer with { Format = format, MaxMessageSize = lowersLimit ? maxSize : serializer.MaxMessageSize };
    }

    /// <summary>A JSON body as UTF-8, or null if its character set is unknown.</summary>
    public static Stream? AsUtf8(Stream body, string? charset)
    {
        charset = charset?.Trim('"');
        if (string.IsNullOrEmpty(charset) || charset.Equals("utf-8", StringComparison.OrdinalIgnoreCase))
        {
            return body;
        }

        try
        {
            return Encoding.CreateTranscodingStream(body, Encoding.GetEncoding(charset), Encoding.UTF8);
        }
        catch (Exception e) when (e is ArgumentException or NotSupportedException)
        {
            return null;
        }
    }

    public static string UnknownCharset(string? charset) => $"The body's character set, '{charset}', is not supported.";

    /// <summary>A binary read stops at the end of its message, but a body holds nothing else.</summary>
    public static BinaronException SurplusBytes() => new("The body continues after the end of the message.") { Path = "$" };

    /// <summary>The caller's own options must choose and name members as the server does, too.</summary>
    private static BinaronSerializer AsClient(BinaronSerializer? serializer) => serializer switch
    {
        null => Client,
        { RuleSet: RuleSet.Binaron } => serializer with { RuleSet = RuleSet.WebClient, Json = serializer.Json ?? Client.Json },
        _ => serializer,
    };
}
