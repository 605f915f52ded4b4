using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer;

public sealed partial record BinaronSerializer
{
    /// <summary>Reads one message without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public object? Deserialize(Stream stream) => Deserialize<object>(stream);

    /// <summary>Reads one message. The stream is left just past a binary one; JSON is read to the end. For several, see <see cref="DeserializeMessages"/>.</summary>
    public T? Deserialize<T>(Stream stream) => Reading.Read<T>(Given(stream), RootType.Of<T>(), null, this);

    /// <summary>Reads one message as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public object? Deserialize(Stream stream, Type type) => Reading.Read<object>(Given(stream), Usable(type), null, this);

    /// <summary>Reads a message that fills the input.</summary>
    public T? Deserialize<T>(ReadOnlySpan<byte> input) => Reading.Read<T>(input, RootType.Of<T>(), this);

    /// <summary>Reads a message that fills the input.</summary>
    public T? Deserialize<T>(ReadOnlySequence<byte> input) => Reading.Read<T>(input, RootType.Of<T>(), this);

    /// <summary>Reads a message that fills the input, without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public object? Deserialize(ReadOnlySpan<byte> input) => Reading.Read<object>(input, RootType.Of<object>(), this);

    /// <summary>Reads a message that fills the input as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public object? Deserialize(ReadOnlySpan<byte> input, Type type) => Reading.Read<object>(input, Usable(type), this);

    /// <summary>Reads a message that fills the input as a <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public object? Deserialize(ReadOnlySequence<byte> input, Type type) => Reading.Read<object>(input, Usable(type), this);

    /// <summary>Reads a message that fills the input, without a type: objects become <see cref="System.Dynamic.ExpandoObject"/>.</summary>
    public object? Deserialize(ReadOnlySequence<byte> input) => Reading.Read<object>(input, RootType.Of<object>(), this);

    /// <summary>Reads one message as it arrives. The stream is left just past a binary one; JSON is read to the end.</summary>
    public ValueTask<T?> DeserializeAsync<T>(Stream stream, CancellationToken cancellationToken = default) =>
        Reading.ReadAsync<T?>(Given(stream), RootType.Of<T>(), this, cancellationToken);

    /// <summary>Reads one message as it arrives. The pipe is left just past a binary one, and is not completed.</summary>
    public ValueTask<T?> DeserializeAsync<T>(PipeReader pipe, CancellationToken cancellationToken = default) =>
        Reading.ReadAsync<T?>(Given(pipe), RootType.Of<T>(), this, cancellationToken);

    /// <summary>Reads one message as a <paramref name="type"/>, as it arrives.</summary>
    public ValueTask<object?> DeserializeAsync(Stream stream, Type type, CancellationToken cancellationToken = default) =>
        Reading.ReadAsync<object?>(Given(stream), Usable(type), this, cancellationToken);

    /// <summary>Reads one message as a <paramref name="type"/>, as it arrives. The pipe is not completed.</summary>
    public ValueTask<object?> DeserializeAsync(PipeReader pipe, Type type, CancellationToken cancellationToken = default) =>
        Reading.ReadAsync<object?>(Given(pipe), Usable(type), this, cancellationToken);

    /// <summary>Yields the elements of a root sequence, or the values of JSON Lines, each as soon as it has arrived.</summary>
    public IAsyncEnumerable<T?> DeserializeAsyncEnumerable<T>(Stream stream, CancellationToken cancellationToken = default) =>
        Reading.ReadItemsAsync<T?>(Given(stream), this, cancellationToken);

    /// <summary>
    /// Yields every message of a stream, or every value of JSON Lines. It stops where the stream ends cleanly, between two
    /// messages. An end inside one is a <see cref="BinaronException"/> of the kind <see cref="BinaronErrorKind.Truncated"/>.
    /// </summary>
    public IEnumerable<T?> DeserializeMessages<T>(Stream stream) => Messages.Read<T?>(Given(stream), this);

    /// <inheritdoc cref="DeserializeMessages"/>
    public IAsyncEnumerable<T?> DeserializeMessagesAsync<T>(Stream stream, CancellationToken cancellationToken = default) =>
        Messages.ReadAsync<T?>(Given(stream), this, cancellationToken);

    /// <summary>Sets the members that a message holds on an existing object, or adds its items to an existing collection.</summary>
    public void Populate<T>(T obj, Stream stream) => Reading.Read<object>(Given(stream), Given<object>(obj).GetType(), obj, this);
}
