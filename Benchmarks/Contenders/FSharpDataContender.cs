using System.Buffers;
using System.Text;
using FSharp.Data;

namespace Benchmarks.Contenders;

/// <summary>FSharp.Data has no typed serializer: it takes part in untyped reads, and in writing its own trees as text.</summary>
internal sealed class FSharpDataContender() : Contender("fsharpdata", "FSharp.Data")
{
    public override bool IsJson => true;

    public override Serializer<T> For<T>() => new Calls<T>();

    private sealed class Calls<T> : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output) => throw new NotSupportedException();

        public override T Read(byte[] message) => (T)(object)JsonValue.Parse(Encoding.UTF8.GetString(message));

        public override void Write(T value, Stream output) => throw new NotSupportedException();

        public override T Read(Stream input) => (T)(object)JsonValue.Load(input);

        public override string WriteString(T value) => ((JsonValue)(object)value).ToString(JsonSaveOptions.DisableFormatting, null);

        public override T ReadString(string json) => (T)(object)JsonValue.Parse(json);
    }
}
