using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer;

/// <summary>
/// Writes and reads any value as binary or JSON, through the <see cref="BinaronSerializer"/> that the options describe. Bad data and types that
/// cannot be restored raise <see cref="BinaronException"/>; exceptions from a stream or from user code pass through. All methods are thread-safe.
/// </summary>
public static class BinaronConvert
{
    /// <summary>Writes a value, by its runtime type, in the binary format. The stream is left open.</summary>
    public static void Serialize(object? obj, Stream stream) => Serialize<object?>(obj, stream, null);

    /// <summary>Writes a value by its runtime type. The stream is left open.</summary>
    public static void Serialize(object? obj, Stream stream, SerializerOptions? options) => Serialize<object?>(obj, stream, options);

    /// <summary>Writes a value in the binary format. The stream is left open.</summary>
    public static void Serialize<T>(T obj, Stream stream) => Serialize(obj, stream, null);

    /// <summary>Writes a value. The stream is left open.</summary>
    public static void Serialize<T>(T obj, Stream stream, SerializerOptions? options) => SerializerOf(options).Serialize<T>(obj, stream);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>. The stream is left open.</summary>
    public static void Serialize(object? obj, Type type, Stream stream, SerializerOptions? options = null) =>
        SerializerOf(options).Serialize(obj, type, stream);

    /// <summary>Writes a value to a buffer writer.</summary>
    [OverloadResolutionPriority(-1)]
    public static void Serialize<T>(T obj, IBufferWriter<byte> output, SerializerOptions? options = null) =>
        SerializerOf(options).Serialize<T>(obj, output);

    /// <summary>Writes a value to a buffer writer as if it were declared as <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static void Serialize(object? obj, Type type, IBufferWriter<byte> output, SerializerOptions? options = null) =>
        SerializerOf(options).Serialize(obj, type, output);

    /// <summary>Writes a value to a new array.</summary>
    public static byte[] SerializeToBytes<T>(T obj, SerializerOptions? options = null) => SerializerOf(options).SerializeToBytes(obj);

    /// <summary>Writes a value to a new array as if it were declared as <paramref name="type"/>.</summary>
    public static byte[] SerializeToBytes(object? obj, Type type, SerializerOptions? options = null) =>
        SerializerOf(options).SerializeToBytes(obj, type);

    /// <summary>Writes a value in bounded memory, and flushes the stream. It is left open.</summary>
    public static Task SerializeAsync<T>(T obj, Stream stream, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).SerializeAsync(obj, stream, cancellationToken);

    /// <summary>Writes a value in bounded memory, and flushes the pipe. It is not completed.</summary>
    public static Task SerializeAsync<T>(T obj, PipeWriter pipe, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).SerializeAsync(obj, pipe, cancellationToken);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>, and flushes the stream. It is left open.</summary>
    public static Task SerializeAsync(object? obj, Type type, Stream stream, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).SerializeAsync(obj, type, stream, cancellationToken);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>, and flushes the pipe. It is not completed.</summary>
    public static Task SerializeAsync(object? obj, Type type, PipeWriter pipe, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).SerializeAsync(obj, type, pipe, cancellationToken);

    /// <summary>Reads one binary message without a type. The stream is left just past it.</summary>
    public static object? Deserialize(Stream stream) => Deserialize<object>(stream, null);

    /// <summary>Reads one message without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public static object? Deserialize(Stream stream, DeserializerOptions? options) => SerializerOf(options).Deserialize(stream);

    /// <summary>Reads one binary message. The stream is left just past it.</summary>
    public static T? Deserialize<T>(Stream stream) => Deserialize<T>(stream, null);

    /// <summary>Reads one message. The stream is left just past a binary one; JSON is read to the end.</summary>
    public static T? Deserialize<T>(Stream stream, DeserializerOptions? options) => SerializerOf(options).Deserialize<T>(stream);

    /// <summary>Reads one message as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static object? Deserialize(Stream stream, Type type, DeserializerOptions? options = null) => SerializerOf(options).Deserialize(stream, type);

    /// <summary>Reads a message that fills the input.</summary>
    public static T? Deserialize<T>(ReadOnlySpan<byte> input, DeserializerOptions? options = null) => SerializerOf(options).Deserialize<T>(input);

    /// <summary>Reads a message that fills the input.</summary>
    public static T? Deserialize<T>(ReadOnlySequence<byte> input, DeserializerOptions? options = null) => SerializerOf(options).Deserialize<T>(input);

    /// <summary>Reads a message that fills the input, without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public static object? Deserialize(ReadOnlySpan<byte> input, DeserializerOptions? options = null) => SerializerOf(options).Deserialize(input);

    /// <summary>Reads a message that fills the input as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static object? Deserialize(ReadOnlySpan<byte> input, Type type, DeserializerOptions? options = null) =>
        SerializerOf(options).Deserialize(input, type);

    /// <summary>Reads a message that fills the input as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static object? Deserialize(ReadOnlySequence<byte> input, Type type, DeserializerOptions? options = null) =>
        SerializerOf(options).Deserialize(input, type);

    /// <summary>Reads a message that fills the input, without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public static object? Deserialize(ReadOnlySequence<byte> input, DeserializerOptions? options = null) => SerializerOf(options).Deserialize(input);

    /// <summary>Reads one message as it arrives. The stream is left just past a binary one; JSON is read to the end.</summary>
    public static ValueTask<T?> DeserializeAsync<T>(Stream stream, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).DeserializeAsync<T>(stream, cancellationToken);

    /// <summary>Reads one message as it arrives. The pipe is left just past a binary one, and is not completed.</summary>
    public static ValueTask<T?> DeserializeAsync<T>(PipeReader pipe, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).DeserializeAsync<T>(pipe, cancellationToken);

    /// <summary>Reads one message as a <paramref name="type"/>, as it arrives.</summary>
    public static ValueTask<object?> DeserializeAsync(Stream stream, Type type, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).DeserializeAsync(stream, type, cancellationToken);

    /// <summary>Reads one message as a <paramref name="type"/>, as it arrives. The pipe is not completed.</summary>
    public static ValueTask<object?> DeserializeAsync(PipeReader pipe, Type type, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).DeserializeAsync(pipe, type, cancellationToken);

    /// <summary>Yields the elements of a root sequence, or the values of JSON Lines, each as soon as it has arrived.</summary>
    public static IAsyncEnumerable<T?> DeserializeAsyncEnumerable<T>(Stream stream, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).DeserializeAsyncEnumerable<T>(stream, cancellationToken);

    /// <inheritdoc cref="BinaronSerializer.DeserializeMessages"/>
    public static IEnumerable<T?> DeserializeMessages<T>(Stream stream, DeserializerOptions? options = null) => SerializerOf(options).DeserializeMessages<T>(stream);

    /// <inheritdoc cref="BinaronSerializer.DeserializeMessages"/>
    public static IAsyncEnumerable<T?> DeserializeMessagesAsync<T>(Stream stream, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        SerializerOf(options).DeserializeMessagesAsync<T>(stream, cancellationToken);

    /// <summary>Sets the members that a binary message holds on an existing object, or adds its items to an existing collection.</summary>
    public static void Populate<T>(T obj, Stream stream) => Populate(obj, stream, null);

    /// <summary>Sets the members that a message holds on an existing object, or adds its items to an existing collection.</summary>
    public static void Populate<T>(T obj, Stream stream, DeserializerOptions? options) => SerializerOf(options).Populate(obj, stream);

    /// <summary>Writes a value as JSON text, whatever <see cref="SerializerOptions.Format"/> says.</summary>
    /// <exception cref="BinaronException">The value could not be restored from what would be written.</exception>
    public static string ToJson<T>(T obj, SerializerOptions? options = null) => SerializerOf(options).ToJson(obj);

    /// <summary>Writes a value as JSON text, as if it were declared as <paramref name="type"/>.</summary>
    /// <exception cref="BinaronException">The value could not be restored from what would be written.</exception>
    public static string ToJson(object? obj, Type type, SerializerOptions? options = null) => SerializerOf(options).ToJson(obj, type);

    /// <summary>Reads a value from JSON text, whatever <see cref="DeserializerOptions.Format"/> says.</summary>
    /// <exception cref="BinaronException">The text is not JSON, or does not fit the type. Its offset counts UTF-8 bytes.</exception>
    public static T? FromJson<T>(string json, DeserializerOptions? options = null) => SerializerOf(options).FromJson<T>(json);

    /// <summary>Reads a value of a type that is known only at run time from JSON text.</summary>
    /// <exception cref="BinaronException">The text is not JSON, or does not fit the type. Its offset counts UTF-8 bytes.</exception>
    [OverloadResolutionPriority(-1)]
    public static object? FromJson(string json, Type type, DeserializerOptions? options = null) => SerializerOf(options).FromJson(json, type);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static BinaronSerializer SerializerOf(SerializerOptions? options) => options is null ? BinaronSerializer.Default : options.ToSerializer();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static BinaronSerializer SerializerOf(DeserializerOptions? options) => options is null ? BinaronSerializer.Default : options.ToSerializer();
}
