using Google.Protobuf;
using Google.Protobuf.Reflection;
using Google.Protobuf.WellKnownTypes;
using static Binaron.Serializer.Libraries.Tests.Check;

namespace Binaron.Serializer.Libraries.Tests;

public class ProtobufTests
{
    private static readonly BinaronSerializer Recipe = With(Surrogate.Create(typeof(MessageSurrogate<>)));

    [Fact]
    public void ScalarsAndRepeatedFields()
    {
        Carries(new Timestamp { Seconds = 1_700_000_000, Nanos = 5 });
        Carries(new FieldMask { Paths = { "a", "b" } });
        Carries(new Api { Name = "shop", Methods = { new Method { Name = "Buy", RequestStreaming = true } }, SourceContext = new() { FileName = "f" } });
    }

    [Fact]
    public void OneOfsAndMaps()
    {
        Carries(Value.ForString("x"));
        Carries(Value.ForNumber(0));
        Carries(Value.ForBool(false));
        Carries(Value.ForNull());
        Carries(new Value());
        Carries(Struct.Parser.ParseJson("""{"a":1,"b":[true,null,"x",{}],"c":{"d":""}}"""));
    }

    [Fact]
    public void OptionalFields()
    {
        Carries(new FieldDescriptorProto { Name = "", Number = 0, Type = FieldDescriptorProto.Types.Type.Bool });
        Carries(new FieldDescriptorProto { Options = new FieldOptions { Packed = false } });
    }

    [Fact]
    public void Bytes()
    {
        Needs(Any.Pack(new Timestamp { Seconds = 5 }), Recipe);
        Needs(ByteString.CopyFromUtf8("abc"), With(Surrogate.Create<ByteString, byte[]>(bytes => bytes.ToByteArray(), bytes => ByteString.CopyFrom(bytes))));
    }

    [Fact]
    public void UnknownFields() => Needs(Empty.Parser.ParseFrom(new Timestamp { Seconds = 5 }.ToByteArray()), Recipe);

    public sealed class MessageSurrogate<T> : Surrogate<T, byte[]>
        where T : IMessage<T>, new()
    {
        private static readonly MessageParser<T> Parser = new(() => new T());

        public override byte[] ToSurrogate(T value) => value.ToByteArray();

        public override T FromSurrogate(byte[] surrogate) => Parser.ParseFrom(surrogate);
    }
}
