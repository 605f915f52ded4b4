using System.Buffers;
using Binaron.Serializer;

namespace Benchmarks.Contenders;

internal sealed class BinaronContender(string name, string title, bool json) : Contender(name, title)
{
    public override bool IsJson => json;

    public override bool IsOurs => true;

    public override Serializer<T> For<T>() => json ? new Json<T>() : new Binary<T>();

    public override byte[] FromJson(byte[] document) =>
        json ? document : BinaronConvert.SerializeToBytes(BinaronConvert.Deserialize(document, new DeserializerOptions { Format = WireFormat.Json }));

    private sealed class Binary<T> : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output) => BinaronConvert.Serialize(value, output);

        public override T Read(byte[] message) => BinaronConvert.Deserialize<T>(message);

        public override void Write(T value, Stream output) => BinaronConvert.Serialize(value, output);

        public override T Read(Stream input) => BinaronConvert.Deserialize<T>(input);
    }

    private sealed class Json<T> : Serializer<T>
    {
        private readonly SerializerOptions _writing = new() { Format = WireFormat.Json };
        private readonly DeserializerOptions _reading = new() { Format = WireFormat.Json };

        public override void Write(T value, ArrayBufferWriter<byte> output) => BinaronConvert.Serialize(value, output, _writing);

        public override T Read(byte[] message) => BinaronConvert.Deserialize<T>(message, _reading);

        public override void Write(T value, Stream output) => BinaronConvert.Serialize(value, output, _writing);

        public override T Read(Stream input) => BinaronConvert.Deserialize<T>(input, _reading);

        public override string WriteString(T value) => BinaronConvert.ToJson(value);

        public override T ReadString(string json) => BinaronConvert.FromJson<T>(json);
    }
}
