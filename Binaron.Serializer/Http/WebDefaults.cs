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

    private static readonly JsonSerializerOptions Naming = new(JsonSerializerDefaults.Web) { PropertyNamingPolicy = new WebNaming() };
    private static readonly SerializerOptions Writing = new() { JsonOptions = Naming };
    private static readonly DeserializerOptions Reading = new() { JsonOptions = Naming };

    public static SerializerOptions ForWriting(SerializerOptions? options)
    {
        if (options is { JsonOptions: null })
        {
            options = options.Clone();
            options.JsonOptions = Naming;
        }

        return options ?? Writing;
    }

    public static DeserializerOptions ForReading(DeserializerOptions? options, WireFormat format, long? maxSize)
    {
        options ??= Reading;
        if (options.JsonOptions is null || options.Format != format || maxSize < (options.MaxMessageSize ?? long.MaxValue))
        {
            options = options.Clone();
            options.JsonOptions ??= Naming;
            options.Format = format;
            options.MaxMessageSize = options.MaxMessageSize < maxSize ? options.MaxMessageSize : maxSize ?? options.MaxMessageSize;
        }

        return options;
    }

    /// <summary>A binary read stops at the end of its message, but a body holds nothing else.</summary>
    public static BinaronException SurplusBytes() => new("The body continues after the end of the message.") { Path = "$" };
}
