using System.Collections.Concurrent;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Json;

/// <summary>An <see cref="object"/> slot: written by its runtime type, and read as a JSON element or node.</summary>
internal sealed class UntypedBinding(JsonContractRules contract, JsonTypeInfo info) : Binding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new UntypedEncoder<TWriter>(contract, BridgeBinding.Of(info).CreateEncoder<TWriter>(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => BridgeBinding.Of(info).CreateDecoder<TReader>(rules);

    private sealed class UntypedEncoder<TWriter>(JsonContractRules rules, Encoder<TWriter> bridge) : Encoder<TWriter, object?>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly ConcurrentDictionary<Type, Encoder<TWriter>> _encoders = new();

        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, object? value)
        {
            if (value is null)
            {
                writer.WriteNull();
                return true;
            }

            return _encoders.GetOrAdd(value.GetType(), static (type, self) => self.EncoderOf(type), this).WriteBoxed(ref writer, value);
        }

        private Encoder<TWriter> EncoderOf(Type type) => rules.WrittenAs(type, isBinary: !TWriter.IsText) is { } written ? rules.Encoder<TWriter>(written) : bridge;
    }
}
