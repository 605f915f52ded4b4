using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer.Generated;

/// <summary>
/// Names the generic code that most models need, so that the package's ReadyToRun images hold it: otherwise only
/// reflection and emitted code reach it, and the first call would compile it. <see cref="object"/> stands for any
/// class. None of this ever runs, and a trimmer removes it.
/// </summary>
[ExcludeFromCodeCoverage]
internal static class Precompilation
{
    public static object[] All() =>
    [
        Format<BinaryWireWriter, BinaryWireReader>.Types(), Format<BinaryWireWriter, BinaryWireReader>.Methods(),
        Format<JsonWireWriter, JsonWireReader>.Types(), Format<JsonWireWriter, JsonWireReader>.Methods(),
    ];

    /// <summary>A type brings all of its methods but the generic ones, which a delegate brings.</summary>
    private static class Format<TWriter, TReader>
        where TWriter : struct, IWireWriter, allows ref struct
        where TReader : struct, IWireReader, allows ref struct
    {
        public static object[] Types() =>
        [
            typeof(ObjectEncoder<TWriter, object>), typeof(MemberWriter<TWriter, object>), typeof(WriteLayout<TWriter>), typeof(WriteSlot<TWriter>),
            typeof(WriteLane<TWriter, object>), typeof(WriteOps<TWriter>),
            typeof(ObjectDecoder<TReader, object>), typeof(ExactDecoder<TReader, object>), typeof(MemberLoop<TReader, object>), typeof(MemberStore<TReader, object>),
            typeof(ObjectBuilder<TReader, object>), typeof(ReadLayout<TReader>), typeof(LaneLayout<TReader>), typeof(MemberSlot<TReader>),
            typeof(ReadLane<TReader, object>), typeof(ReadOps<TReader>),
            typeof(SequenceEncoder<TWriter, object, object>), typeof(SequenceDecoder<TReader, object, object>), typeof(CollectionDecoder<TReader, object, object>),
            typeof(MapEncoder<TWriter, object, object, object>), typeof(MapDecoder<TReader, object, object, object>),
            typeof(Encoder<TWriter>), typeof(Decoder<TReader>),
        ];

        public static Delegate[] Methods() =>
        [
            new StringBinding().CreateEncoder<TWriter>, new StringBinding().CreateDecoder<TReader>,
            new ObjectBinding<object>().CreateEncoder<TWriter>, new ObjectBinding<object>().CreateDecoder<TReader>,
            new SequenceBinding<object, object>().CreateEncoder<TWriter>, new SequenceBinding<object, object>().CreateDecoder<TReader>,
            new MapBinding<object, object, object>().CreateEncoder<TWriter>, new MapBinding<object, object, object>().CreateDecoder<TReader>,
            WriteOps<TWriter>.EncoderOf<object>, ReadOps<TReader>.DecoderOf<object>,
        ];
    }
}
