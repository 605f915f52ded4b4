using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Benchmarks.Workloads;

namespace Benchmarks.Contenders;

internal sealed class SystemTextJsonContender(string name, string title, bool generated) : Contender(name, title)
{
    public override bool IsJson => true;

    public override Serializer<T> For<T>() =>
        new Calls<T>((JsonTypeInfo<T>)(generated ? ModelJsonContext.Default.GetTypeInfo(typeof(T)) : JsonSerializerOptions.Default.GetTypeInfo(typeof(T))));

    [SuppressMessage("Design", "CA1001", Justification = "The writer lives as long as the process.")]
    private sealed class Calls<T>(JsonTypeInfo<T> info) : Serializer<T>
    {
        // The encoder goes on a reused writer: on the options it would switch the generated fast path off.
        private readonly Utf8JsonWriter _writer = new(Stream.Null, new JsonWriterOptions { Encoder = Escaping, SkipValidation = true });
        private readonly ArrayBufferWriter<byte> _pending = new();

        public override void Write(T value, ArrayBufferWriter<byte> output)
        {
            _writer.Reset(output);
            JsonSerializer.Serialize(_writer, value, info);
        }

        public override T Read(byte[] message) => JsonSerializer.Deserialize(message, info);

        public override void Write(T value, Stream output)
        {
            _pending.ResetWrittenCount();
            Write(value, _pending);
            output.Write(_pending.WrittenSpan);
        }

        public override T Read(Stream input) => JsonSerializer.Deserialize(input, info);

        public override T ReadString(string json) => JsonSerializer.Deserialize(json, info);
    }
}
