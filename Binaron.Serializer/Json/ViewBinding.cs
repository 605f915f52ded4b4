using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Json;

/// <summary>Writes a collection as one of its interfaces, whatever else it has. It cannot be read.</summary>
internal abstract class ViewBinding : Binding
{
    protected Binding View { get; private set; } = null!;

    public static Binding Of(Type type, Binding view)
    {
        var binding = (ViewBinding)Create(typeof(ViewBinding<>), type);
        binding.View = view;
        return binding;
    }

    public override Outline Describe(Rules rules, Type type) => View.Describe(rules, type);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => throw new System.Diagnostics.UnreachableException();
}

internal sealed class ViewBinding<T> : ViewBinding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new BoxedEncoder<TWriter, T>(View.CreateEncoder<TWriter>(rules));
}
