using Binaron.Serializer.Codecs;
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

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => throw new System.Diagnostics.UnreachableException();
}

internal sealed class ViewBinding<T> : ViewBinding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new ViewEncoder<TWriter, T>(View.CreateEncoder<TWriter>(rules));
}

/// <summary>Lets an encoder of one type write the values of another that are known to be assignable to it.</summary>
internal sealed class ViewEncoder<TWriter, T>(Encoder<TWriter> view) : Encoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    public override bool Write(ref TWriter writer, T value) => view.WriteBoxed(ref writer, value);
}
