using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer;

public static partial class BinaronConvert
{
    /// <summary>Null while a call on this thread is using it.</summary>
    [ThreadStatic]
    private static PooledBuffer? t_utf8;

    /// <summary>Writes a value as JSON text, whatever <see cref="SerializerOptions.Format"/> says.</summary>
    /// <exception cref="BinaronException">The value could not be restored from what would be written.</exception>
    public static string ToJson<T>(T obj, SerializerOptions? options = null) =>
        WritePump<JsonWireWriter>.Write(Roots.Encoder<JsonWireWriter, T>(options, null), obj, options, JsonText.Decode);

    /// <summary>Writes a value as JSON text, as if it were declared as <paramref name="type"/>.</summary>
    /// <exception cref="BinaronException">The value could not be restored from what would be written.</exception>
    public static string ToJson(object? obj, Type type, SerializerOptions? options = null) =>
        WritePump<JsonWireWriter>.Write(Roots.Encoder<JsonWireWriter, object?>(options, Declaring(obj, type)), obj, options, JsonText.Decode);

    /// <summary>Reads a value from JSON text, whatever <see cref="DeserializerOptions.Format"/> says.</summary>
    /// <exception cref="BinaronException">The text is not JSON, or does not fit the type. Its offset counts UTF-8 bytes.</exception>
    public static T? FromJson<T>(string json, DeserializerOptions? options = null) =>
        FromJson(Given(json), Roots.Decoder<JsonWireReader, T>(options, null, null), options);

    /// <summary>Reads a value of a type that is known only at run time from JSON text.</summary>
    /// <exception cref="BinaronException">The text is not JSON, or does not fit the type. Its offset counts UTF-8 bytes.</exception>
    [OverloadResolutionPriority(-1)]
    public static object? FromJson(string json, Type type, DeserializerOptions? options = null) =>
        FromJson(Given(json), Roots.Decoder<JsonWireReader, object?>(options, Usable(type), null), options);

    private static T FromJson<T>(string json, Decoder<JsonWireReader, T> decoder, DeserializerOptions? options)
    {
        (PooledBuffer utf8, t_utf8) = (t_utf8 ?? new(), null);
        try
        {
            JsonText.Transcode(json, utf8);
            return ReadPump<JsonWireReader>.Read(decoder, utf8.Written, options);
        }
        finally
        {
            utf8.Reset();
            t_utf8 = utf8;
        }
    }
}
