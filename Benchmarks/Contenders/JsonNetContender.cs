using System.Buffers;
using System.Dynamic;
using System.Text;
using Newtonsoft.Json;

namespace Benchmarks.Contenders;

internal sealed class JsonNetContender() : Contender("jsonnet", "Json.NET")
{
    public override bool IsJson => true;

    public override Serializer<T> For<T>() =>
        new Calls<T>(new JsonSerializer { DateParseHandling = DateParseHandling.None }, new MemoryStream(), typeof(T) == typeof(object) ? typeof(ExpandoObject) : typeof(T));

    private sealed class Calls<T>(JsonSerializer serializer, MemoryStream pending, Type target) : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output)
        {
            pending.SetLength(0);
            Write(value, pending);
            output.Write(pending.GetBuffer().AsSpan(0, (int)pending.Length));
        }

        public override T Read(byte[] message) => Read(new MemoryStream(message));

        public override void Write(T value, Stream output)
        {
            using var text = new StreamWriter(output, leaveOpen: true);
            serializer.Serialize(text, value);
        }

        public override T Read(Stream input)
        {
            using var text = new StreamReader(input, Encoding.UTF8, leaveOpen: true);
            return (T)serializer.Deserialize(text, target);
        }

        public override string WriteString(T value) => JsonConvert.SerializeObject(value);

        public override T ReadString(string json) => (T)serializer.Deserialize(new StringReader(json), target);
    }
}
