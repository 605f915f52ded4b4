using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer;

public sealed partial record BinaronSerializer
{
    /// <summary>Writes a value. The stream is left open.</summary>
    public void Serialize<T>(T obj, Stream stream) => Writing.Write(obj, RootType.Of<T>(), null, Given(stream), this);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>. The stream is left open.</summary>
    public void Serialize(object? obj, Type type, Stream stream) => Writing.Write(obj, Declaring(obj, type), null, Given(stream), this);

    /// <summary>Writes a value to a buffer writer.</summary>
    [OverloadResolutionPriority(-1)]
    public void Serialize<T>(T obj, IBufferWriter<byte> output) => Writing.Write(obj, RootType.Of<T>(), Given(output), null, this);

    /// <summary>Writes a value to a buffer writer as if it were declared as <paramref name="type"/>.</summary>
    [OverloadResolutionPriority(-1)]
    public void Serialize(object? obj, Type type, IBufferWriter<byte> output) => Writing.Write(obj, Declaring(obj, type), Given(output), null, this);

    /// <summary>Writes a value to a new array.</summary>
    public byte[] SerializeToBytes<T>(T obj) => Writing.ToBytes(obj, RootType.Of<T>(), this);

    /// <summary>Writes a value to a new array as if it were declared as <paramref name="type"/>.</summary>
    public byte[] SerializeToBytes(object? obj, Type type) => Writing.ToBytes(obj, Declaring(obj, type), this);

    /// <summary>Writes a value in bounded memory, and flushes the stream. It is left open.</summary>
    public Task SerializeAsync<T>(T obj, Stream stream, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, RootType.Of<T>(), null, Given(stream), this, cancellationToken);

    /// <summary>Writes a value in bounded memory, and flushes the pipe. It is not completed.</summary>
    public Task SerializeAsync<T>(T obj, PipeWriter pipe, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, RootType.Of<T>(), Given(pipe), null, this, cancellationToken);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>, and flushes the stream. It is left open.</summary>
    public Task SerializeAsync(object? obj, Type type, Stream stream, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, Declaring(obj, type), null, Given(stream), this, cancellationToken);

    /// <summary>Writes a value as if it were declared as <paramref name="type"/>, and flushes the pipe. It is not completed.</summary>
    public Task SerializeAsync(object? obj, Type type, PipeWriter pipe, CancellationToken cancellationToken = default) =>
        Writing.WriteAsync(obj, Declaring(obj, type), Given(pipe), null, this, cancellationToken);
}
