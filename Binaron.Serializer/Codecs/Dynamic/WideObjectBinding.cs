using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>Binds a <see cref="WideObject"/> as a map, which is written with the identifier that it has kept, if any.</summary>
internal sealed class WideObjectBinding : Binding
{
    private readonly MapBinding<WideObject, string, object?> _map = new();

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new WideEncoder<TWriter>(rules, _map.CreateEncoder<TWriter>(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => _map.CreateDecoder<TReader>(rules);

    private sealed class WideEncoder<TWriter>(Rules rules, Encoder<TWriter> map) : Encoder<TWriter, WideObject?>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool Write(ref TWriter writer, WideObject? value)
        {
            if (value?.KeptIdentifier is not { } identifier)
            {
                return map.WriteBoxed(ref writer, value);
            }

            if (writer.Context.Track(ref writer, value) is not Step.Item and var step)
            {
                return step == Step.End;
            }

            Form form = writer.BeginObject((Shape?)null, new Identifier(Identifier.DefaultName, identifier));
            return form != Form.Failed
                && (ExtensionData.Write(ref writer, rules.Encoder<TWriter>(typeof(object)), [.. value], 0)
                    ? End(ref writer, form)
                    : writer.Context.Defer(default, (ref TWriter again) => End(ref again, form)));
        }

        private static bool End(ref TWriter writer, Form form)
        {
            writer.EndObject(form);
            return true;
        }
    }
}
