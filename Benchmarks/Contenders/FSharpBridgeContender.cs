using System.Buffers;
using FSharp.Data;
using Bridge = Binaron.Serializer.FSharp.Serializer;

namespace Benchmarks.Contenders;

/// <summary>Our package for FSharp.Data. It carries <see cref="JsonValue"/> only.</summary>
internal sealed class FSharpBridgeContender() : Contender("fsharp", "Binaron.Serializer.FSharp")
{
    public override bool IsJson => true;

    public override bool IsOurs => true;

    public override Serializer<T> For<T>() => (Serializer<T>)(object)new Calls();

    private sealed class Calls : Serializer<JsonValue>
    {
        public override void Write(JsonValue value, ArrayBufferWriter<byte> output) => output.Write(Bridge.SerializeBytes(value));

        public override JsonValue Read(byte[] message) => Bridge.DeserializeBytes(message);

        public override void Write(JsonValue value, Stream output) => Bridge.SerializeStream(output, value);

        public override JsonValue Read(Stream input) => Bridge.DeserializeStream(input);

        public override string WriteString(JsonValue value) => Bridge.Serialize(value);

        public override JsonValue ReadString(string json) => Bridge.Deserialize(json);
    }
}
