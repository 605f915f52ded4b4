using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Codecs;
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
    public static object[] All() => [Format<BinaryWireWriter, BinaryWireReader>.All(), Format<JsonWireWriter, JsonWireReader>.All()];

    /// <summary>A type brings all of its methods but the generic ones, which a delegate brings.</summary>
    private static class Format<TWriter, TReader>
        where TWriter : struct, IWireWriter, allows ref struct
        where TReader : struct, IWireReader, allows ref struct
    {
        public static object[] All() =>
        [
            (Delegate)new StringBinding().CreateEncoder<TWriter>, (Delegate)new StringBinding().CreateDecoder<TReader>, typeof(WriteOps<TWriter>), typeof(ReadOps<TReader>),
            (Delegate)new ObjectBinding<object>().CreateEncoder<TWriter>, (Delegate)new ObjectBinding<object>().CreateDecoder<TReader>, typeof(ObjectEncoder<TWriter, object>), typeof(ObjectDecoder<TReader, object>),
            typeof(WriteLane<TWriter, object>), typeof(ReadLane<TReader, object>), (Delegate)WriteOps<TWriter>.Reference<object>, (Delegate)ReadOps<TReader>.Reference<object>,
            (Delegate)new MapBinding<object, object, object>().CreateEncoder<TWriter>, (Delegate)new MapBinding<object, object, object>().CreateDecoder<TReader>,
            typeof(MapEncoder<TWriter, object, object, object>), typeof(MapDecoder<TReader, object, object, object>),
            (Delegate)new SequenceBinding<object, object>().CreateEncoder<TWriter>, (Delegate)new SequenceBinding<object, object>().CreateDecoder<TReader>,
            typeof(SequenceEncoder<TWriter, object, object>), typeof(SequenceDecoder<TReader, object, object>),
            Scalar<bool>(), Scalar<int>(), Scalar<long>(), Scalar<double>(),
        ];

        private static Delegate[] Scalar<T>()
            where T : struct =>
            [new ScalarBinding<T>().CreateEncoder<TWriter>, new ScalarBinding<T>().CreateDecoder<TReader>, WriteOps<TWriter>.Value<T>, ReadOps<TReader>.Value<T>];
    }
}
