using System.Buffers;
using Benchmarks.Workloads;
using Nerdbank.MessagePack;
using PolyType;

namespace Benchmarks.Contenders;

internal sealed class NerdbankContender() : Contender("nerdbank", "Nerdbank.MessagePack")
{
    public override Serializer<T> For<T>() =>
        new Calls<T>(new MessagePackSerializer().WithObjectConverter(), (ITypeShape<T>)ModelShapes.GeneratedTypeShapeProvider.GetTypeShape(typeof(T)));

    private sealed class Calls<T>(MessagePackSerializer serializer, ITypeShape<T> shape) : Serializer<T>
    {
        public override void Write(T value, ArrayBufferWriter<byte> output) => serializer.Serialize(output, value, shape);

        public override T Read(byte[] message) => serializer.Deserialize(message, shape);

        public override void Write(T value, Stream output) => serializer.Serialize(output, value, shape);

        public override T Read(Stream input) => serializer.Deserialize(input, shape);
    }
}

[GenerateShapeFor<Login>]
[GenerateShapeFor<Location>]
[GenerateShapeFor<EventIndex>]
[GenerateShapeFor<MyEvents>]
[GenerateShapeFor<CollectionSet>]
[GenerateShapeFor<Book>]
[GenerateShapeFor<double[]>]
[GenerateShapeFor<List<Order>>]
[GenerateShapeFor<Poco>]
[GenerateShapeFor<List<Person>>]
[GenerateShapeFor<List<Reading>>]
[GenerateShapeFor<Folder>]
[GenerateShapeFor<Dictionary<string, string>>]
[GenerateShapeFor<List<Article>>]
internal sealed partial class ModelShapes;
