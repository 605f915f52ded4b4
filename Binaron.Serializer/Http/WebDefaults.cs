using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Json;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Http;

/// <summary>What the client and the server agree on.</summary>
internal static class WebDefaults
{
    public const string BinaryType = "application/x-binaron";
    public const string JsonType = "application/json";

    /// <summary>The Accept header of every request that the client makes.</summary>
    public const string Accept = BinaryType + ", " + JsonType + "; q=0.9";

    private static readonly JsonSerializerOptions Naming = Rename(new(JsonSerializerDefaults.Web));
    private static readonly ConditionalWeakTable<JsonSerializerOptions, JsonSerializerOptions> Renamed = [];
    private static readonly SerializerOptions Writing = new() { JsonOptions = Naming };
    private static readonly DeserializerOptions Reading = new() { JsonOptions = Naming };

    public static SerializerOptions ForWriting(SerializerOptions? options)
    {
        options ??= Writing;
        JsonSerializerOptions json = WithWebNaming(options.JsonOptions);
        if (json != options.JsonOptions)
        {
            options = options.Clone();
            options.JsonOptions = json;
        }

        return options;
    }

    public static DeserializerOptions ForReading(DeserializerOptions? options, WireFormat format, long? maxSize)
    {
        options ??= Reading;
        JsonSerializerOptions json = WithWebNaming(options.JsonOptions);
        if (json != options.JsonOptions || options.Format != format || maxSize < (options.MaxMessageSize ?? long.MaxValue))
        {
            options = options.Clone();
            (options.JsonOptions, options.Format) = (json, format);
            options.MaxMessageSize = options.MaxMessageSize < maxSize ? options.MaxMessageSize : maxSize ?? options.MaxMessageSize;
        }

        return options;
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
    private static JsonSerializerOptions WithWebNaming(JsonSerializerOptions? json) =>
        json is null ? Naming : WebNaming.Governs(json) ? json : json.IsReadOnly ? Renamed.GetValue(json, Rename) : Rename(json);

    private static JsonSerializerOptions Rename(JsonSerializerOptions json) => new(json) { PropertyNamingPolicy = WebNaming.Of(json.PropertyNamingPolicy) };
}
