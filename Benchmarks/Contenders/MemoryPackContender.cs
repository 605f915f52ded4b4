using System.Buffers;
using Benchmarks.Workloads;
using MemoryPack;

namespace Benchmarks.Contenders;

internal sealed class MemoryPackContender() : Contender("memorypack", "MemoryPack")
{
    public override Serializer<T> For<T>()
    {
        if (typeof(T) == typeof(Book))
        {
            MemoryPackFormatterProvider.Register(new ScalarFormatter());
        }

        return new Calls<T>();
    }

    private sealed class Calls<T> : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output) => MemoryPackSerializer.Serialize(output, value);

        public override T Read(byte[] message) => MemoryPackSerializer.Deserialize<T>(message);

        // MemoryPack has only asynchronous stream calls.
        public override void Write(T value, Stream output)
        {
            ValueTask writing = MemoryPackSerializer.SerializeAsync(output, value);
            if (!writing.IsCompletedSuccessfully)
            {
                writing.AsTask().GetAwaiter().GetResult();
            }
        }

        public override T Read(Stream input)
        {
            ValueTask<T> reading = MemoryPackSerializer.DeserializeAsync<T>(input);
            return reading.IsCompletedSuccessfully ? reading.Result : reading.AsTask().GetAwaiter().GetResult();
        }
    }

    /// <summary>MemoryPack cannot carry <c>object</c> by itself, so it gets what a user would write for the book's metadata.</summary>
    private sealed class ScalarFormatter : MemoryPackFormatter<object>
    {
        public override void Serialize<TBufferWriter>(ref MemoryPackWriter<TBufferWriter> writer, scoped ref object? value)
        {
            switch (value)
            {
                case string text:
                    writer.WriteUnmanaged((byte)TypeCode.String);
                    writer.WriteString(text);
                    break;
                case int integer:
                    writer.WriteUnmanaged((byte)TypeCode.Int32, integer);
                    break;
                case double real:
                    writer.WriteUnmanaged((byte)TypeCode.Double, real);
                    break;
                default:
                    writer.WriteUnmanaged((byte)TypeCode.Boolean, (bool)value);
                    break;
            }
        }

        public override void Deserialize(ref MemoryPackReader reader, scoped ref object? value) => value = (TypeCode)reader.ReadUnmanaged<byte>() switch
        {
            TypeCode.String => reader.ReadString(),
            TypeCode.Int32 => reader.ReadUnmanaged<int>(),
            TypeCode.Double => reader.ReadUnmanaged<double>(),
            _ => reader.ReadUnmanaged<bool>(),
        };
    }
}
