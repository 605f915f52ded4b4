using System.Buffers;
using System.Text.Json;
using Binaron.Serializer.Json;

namespace Benchmarks.Contenders;

internal sealed class JsonJitContender() : Contender("jit", "JsonJitSerializer")
{
    public override bool IsJson => true;

    public override bool IsOurs => true;

    public override Serializer<T> For<T>() => new Calls<T>(JsonJitSerializer<T>.Compile(new JsonSerializerOptions { Encoder = Escaping }));

    private sealed class Calls<T>(JsonJitSerializer<T> compiled) : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output) => compiled.Serialize(output, value);

        public override T Read(byte[] message) => compiled.Deserialize(message);

        public override void Write(T value, Stream output) => compiled.Serialize(output, value);

        public override T Read(Stream input) => compiled.Deserialize(input);

        public override string WriteString(T value) => compiled.Serialize(value);

        public override T ReadString(string json) => compiled.Deserialize(json);
    }
}
