using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer;

/// <summary>
/// Writes and reads any value as binary or JSON. Bad data and types that cannot be restored raise
/// <see cref="BinaronException"/>; exceptions from a stream or from user code pass through. All methods are thread-safe.
/// </summary>
public static partial class BinaronConvert
{
    /// <summary>Writes a value, by its runtime type, in the binary format. The stream is left open.</summary>
    public static void Serialize(object? obj, Stream stream) => Serialize<object?>(obj, stream, null);

    /// <summary>Writes a value by its runtime type. The stream is left open.</summary>
    public static void Serialize(object? obj, Stream stream, SerializerOptions? options) => Serialize<object?>(obj, stream, options);

    /// <summary>Writes a value in the binary format. The stream is left open.</summary>
    public static void Serialize<T>(T obj, Stream stream) => Serialize(obj, stream, null);

    /// <summary>Writes a value. The stream is left open.</summary>
    public static void Serialize<T>(T obj, Stream stream, SerializerOptions? options) => Writing.Write(obj, null, Given(stream), options);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>. The stream is left open.</summary>
    public static void Serialize(object? obj, Type type, Stream stream, SerializerOptions? options = null) =>
        Writing.Write(obj, Declaring(obj, type), null, Given(stream), options);

    /// <summary>Writes a value to a buffer writer.</summary>
    [OverloadResolutionPriority(-1)]
    public static void Serialize<T>(T obj, IBufferWriter<byte> output, SerializerOptions? options = null) => Writing.Write(obj, Given(output), null, options);

    /// <summary>Writes a value to a buffer writer as if it were declared as <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static void Serialize(object? obj, Type type, IBufferWriter<byte> output, SerializerOptions? options = null) =>
        Writing.Write(obj, Declaring(obj, type), Given(output), null, options);

    /// <summary>Writes a value to a new array.</summary>
    public static byte[] SerializeToBytes<T>(T obj, SerializerOptions? options = null) => Writing.ToBytes(obj, null, options);

    /// <summary>Writes a value to a new array as if it were declared as <paramref name="type"/>.</summary>
    public static byte[] SerializeToBytes(object? obj, Type type, SerializerOptions? options = null) => Writing.ToBytes(obj, Declaring(obj, type), options);

    /// <summary>Writes a value in bounded memory, and flushes the stream. It is left open.</summary>
    public static Task SerializeAsync<T>(T obj, Stream stream, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, null, null, Given(stream), options, cancellationToken);

    /// <summary>Writes a value in bounded memory, and flushes the pipe. It is not completed.</summary>
    public static Task SerializeAsync<T>(T obj, PipeWriter pipe, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, null, Given(pipe), null, options, cancellationToken);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>, and flushes the stream. It is left open.</summary>
    public static Task SerializeAsync(object? obj, Type type, Stream stream, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, Declaring(obj, type), null, Given(stream), options, cancellationToken);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>, and flushes the pipe. It is not completed.</summary>
    public static Task SerializeAsync(object? obj, Type type, PipeWriter pipe, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, Declaring(obj, type), Given(pipe), null, options, cancellationToken);

    /// <summary>Reads one binary message without a type. The stream is left just past it.</summary>
    public static object? Deserialize(Stream stream) => Deserialize<object>(stream, null);

    /// <summary>Reads one message without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public static object? Deserialize(Stream stream, DeserializerOptions? options) => Deserialize<object>(stream, options);

    /// <summary>Reads one binary message. The stream is left just past it.</summary>
    public static T? Deserialize<T>(Stream stream) => Deserialize<T>(stream, null);

    /// <summary>Reads one message. The stream is left just past a binary one; JSON is read to the end.</summary>
    public static T? Deserialize<T>(Stream stream, DeserializerOptions? options) => Reading.Read<T>(Given(stream), null, null, options);

    /// <summary>Reads one message as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static object? Deserialize(Stream stream, Type type, DeserializerOptions? options = null) =>
        Reading.Read<object>(Given(stream), Usable(type), null, options);

    /// <summary>Reads a message that fills the input.</summary>
    public static T? Deserialize<T>(ReadOnlySpan<byte> input, DeserializerOptions? options = null) => Reading.Read<T>(input, options);

    /// <summary>Reads a message that fills the input.</summary>
    public static T? Deserialize<T>(ReadOnlySequence<byte> input, DeserializerOptions? options = null) => Reading.Read<T>(input, options);

    /// <summary>Reads a message that fills the input, without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public static object? Deserialize(ReadOnlySpan<byte> input, DeserializerOptions? options = null) => Reading.Read<object>(input, options);

    /// <summary>Reads a message that fills the input as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public static object? Deserialize(ReadOnlySpan<byte> input, Type type, DeserializerOptions? options = null) =>
        Reading.Read<object>(input, Usable(type), options);

    /// <summary>Reads one message as it arrives. The stream is left just past a binary one; JSON is read to the end.</summary>
    public static ValueTask<T?> DeserializeAsync<T>(Stream stream, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Reading.ReadAsync<T?>(Given(stream), null, options, cancellationToken);

    /// <summary>Reads one message as it arrives. The pipe is left just past a binary one, and is not completed.</summary>
    public static ValueTask<T?> DeserializeAsync<T>(PipeReader pipe, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        DeserializeAsync<T>(Given(pipe).AsStream(leaveOpen: true), options, cancellationToken);

    /// <summary>Reads one message as a <paramref name="type"/>, as it arrives.</summary>
    public static ValueTask<object?> DeserializeAsync(Stream stream, Type type, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Reading.ReadAsync<object?>(Given(stream), Usable(type), options, cancellationToken);

    /// <summary>Reads one message as a <paramref name="type"/>, as it arrives. The pipe is not completed.</summary>
    public static ValueTask<object?> DeserializeAsync(PipeReader pipe, Type type, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        DeserializeAsync(Given(pipe).AsStream(leaveOpen: true), type, options, cancellationToken);

    /// <summary>Yields the elements of a root sequence, or the values of JSON Lines, each as soon as it has arrived.</summary>
    public static IAsyncEnumerable<T?> DeserializeAsyncEnumerable<T>(Stream stream, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        Reading.ReadItemsAsync<T?>(Given(stream), options, cancellationToken);

    /// <summary>Sets the members that a binary message holds on an existing object, or adds its items to an existing collection.</summary>
    public static void Populate<T>(T obj, Stream stream) => Populate(obj, stream, null);

    /// <summary>Sets the members that a message holds on an existing object, or adds its items to an existing collection.</summary>
    public static void Populate<T>(T obj, Stream stream, DeserializerOptions? options) =>
        Reading.Read<object>(Given(stream), Given<object>(obj).GetType(), obj, options);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T Given<T>(T? argument, [CallerArgumentExpression(nameof(argument))] string? name = null)
        where T : class
    {
        ArgumentNullException.ThrowIfNull(argument, name);
        return argument;
    }

    private static Type Usable(Type type) =>
        Given(type) is { ContainsGenericParameters: false, IsByRef: false, IsByRefLike: false, IsPointer: false, IsFunctionPointer: false } && type != typeof(void)
            ? type
            : throw new ArgumentException($"No value can have the type {type}.", nameof(type));

    private static Type Declaring(object? obj, Type type) =>
        Usable(type).IsInstanceOfType(obj) || (obj is null && (!type.IsValueType || Nullable.GetUnderlyingType(type) is not null))
            ? type
            : throw new ArgumentException($"The value is not a {type}.", nameof(obj));
}
