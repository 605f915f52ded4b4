namespace Binaron.Serializer.Engine;

/// <summary>Lets the encoder of one type write values that are declared as another.</summary>
internal sealed class BoxedEncoder<TWriter, T>(Encoder<TWriter> encoder) : Encoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    public override bool Write(ref TWriter writer, T value) => encoder.WriteBoxed(ref writer, value);
}
