using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer;

public sealed partial record BinaronSerializer
{
    /// <summary>Null while a call on this thread is using it.</summary>
    [ThreadStatic]
    private static PooledBuffer? t_utf8;

    /// <summary>Writes a value as JSON text, whatever <see cref="Format"/> says.</summary>
    /// <exception cref="BinaronException">The value could not be restored from what would be written.</exception>
    public string ToJson<T>(T obj) => WritePump<JsonWireWriter>.Write(Roots.Encoder<JsonWireWriter, T>(this, RootType.Of<T>()), obj, this, JsonText.Decode);

    /// <summary>Writes a value as JSON text, as if it were declared as <paramref name="type"/>.</summary>
    /// <exception cref="BinaronException">The value could not be restored from what would be written.</exception>
    public string ToJson(object? obj, Type type) =>
        WritePump<JsonWireWriter>.Write(Roots.Encoder<JsonWireWriter, object?>(this, Declaring(obj, type)), obj, this, JsonText.Decode);

    /// <summary>Reads a value from JSON text, whatever <see cref="Format"/> says.</summary>
    /// <exception cref="BinaronException">The text is not JSON, or does not fit the type. Its offset counts UTF-8 bytes.</exception>
    public T? FromJson<T>(string json) => ReadText(Given(json), Roots.Decoder<JsonWireReader, T>(this, RootType.Of<T>(), null));

    /// <summary>Reads a value of a type that is known only at run time from JSON text.</summary>
    /// <exception cref="BinaronException">The text is not JSON, or does not fit the type. Its offset counts UTF-8 bytes.</exception>
    [OverloadResolutionPriority(-1)]
    public object? FromJson(string json, Type type) => ReadText(Given(json), Roots.Decoder<JsonWireReader, object?>(this, Usable(type), null));

    private T ReadText<T>(string json, Decoder<JsonWireReader, T> decoder)
    {
        (PooledBuffer utf8, t_utf8) = (t_utf8 ?? new(), null);
        try
        {
            JsonText.Transcode(json, utf8);
            return ReadPump<JsonWireReader>.Read(decoder, utf8.Written, this);
        }
        finally
        {
            utf8.Reset();
            t_utf8 = utf8;
        }
    }
}
