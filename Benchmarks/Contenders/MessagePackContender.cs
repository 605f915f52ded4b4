using System.Buffers;
using System.Text;
using MessagePack;
using MessagePack.Resolvers;

namespace Benchmarks.Contenders;

internal sealed class MessagePackContender(string name, string title, bool contractless) : Contender(name, title)
{
    public override Serializer<T> For<T>() =>
        new Calls<T>(contractless ? MessagePackSerializerOptions.Standard.WithResolver(new NamesResolver()) : MessagePackSerializerOptions.Standard);

    public override byte[] FromJson(byte[] json) => MessagePackSerializer.ConvertFromJson(Encoding.UTF8.GetString(json));

    private sealed class Calls<T>(MessagePackSerializerOptions options) : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output) => MessagePackSerializer.Serialize(output, value, options);

        public override T Read(byte[] message) => MessagePackSerializer.Deserialize<T>(message, options);

        public override void Write(T value, Stream output) => MessagePackSerializer.Serialize(output, value, options);

        public override T Read(Stream input) => MessagePackSerializer.Deserialize<T>(input, options);
    }

    /// <summary>The library's contractless resolver would obey the models' integer keys. This one caches as it does.</summary>
    private sealed class NamesResolver : IFormatterResolver
    {
        public MessagePack.Formatters.IMessagePackFormatter<T> GetFormatter<T>() => Cache<T>.Formatter;

        private static class Cache<T>
        {
            public static readonly MessagePack.Formatters.IMessagePackFormatter<T> Formatter = typeof(T).IsDefined(typeof(MessagePackObjectAttribute), false)
                ? DynamicContractlessObjectResolver.Instance.GetFormatter<T>()
                : ContractlessStandardResolver.Instance.GetFormatter<T>();
        }
    }
}
