using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>Writes whatever an <see cref="object"/> slot holds, by its runtime type.</summary>
internal sealed class UntypedEncoder<TWriter>(Rules rules) : Encoder<TWriter, object?>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private const int KnownCount = 8;

    /// <summary>The first types met that cannot be unloaded. A document is made of a few, and comparing beats the weak table.</summary>
    private readonly Known?[] _known = new Known?[KnownCount];

    /// <summary>1 if the commonest scalars have their built-in codecs, -1 if not, and 0 until that is needed.</summary>
    private int _plainness;

    public override bool Write(ref TWriter writer, object? value)
    {
        if (value is null)
        {
            writer.WriteNull();
            return true;
        }

        if (_plainness > 0 || (_plainness == 0 && (_plainness = HasPlainScalars() ? 1 : -1) > 0))
        {
            switch (value)
            {
                case string text:
                    return writer.WriteString(text);
                case int number when writer.TryWrite(number):
                case long wide when writer.TryWrite(wide):
                case bool flag when writer.TryWrite(flag):
                case double real when !TWriter.IsText && writer.TryWrite(real):
                    return true;
            }
        }

        return WriteOther(ref writer, value);
    }

    private bool WriteOther(ref TWriter writer, object value)
    {
        Type type = value.GetType();
        if (type == typeof(object))
        {
            return WriteEmpty(ref writer, value);
        }

        Encoder<TWriter> encoder = EncoderOf(type);
        if (TWriter.IsText && value is double or float or Half && encoder.AllowsShortcut)
        {
            return writer.WriteScalar(value is double real ? Scalar.From(ScalarKind.Double, real) : Scalar.FromObject(value), ScalarStyle.Untyped);
        }

        return encoder.WriteUntyped(ref writer, value);
    }

    private static bool WriteEmpty(ref TWriter writer, object value)
    {
        if (writer.Context.Track(ref writer, value) is not Step.Item and var step)
        {
            return step == Step.End;
        }

        Form form = writer.BeginObject((Shape?)null, default);
        if (form != Form.Failed)
        {
            writer.EndObject(form);
        }

        return form != Form.Failed;
    }

    private Encoder<TWriter> EncoderOf(Type type)
    {
        foreach (ref Known? known in _known.AsSpan())
        {
            if (known is null)
            {
                Encoder<TWriter> encoder = rules.Encoder<TWriter>(type);
                known = type.IsCollectible ? null : new Known(type, encoder);
                return encoder;
            }

            if (known is { } entry && ReferenceEquals(entry.Type, type))
            {
                return entry.Encoder;
            }
        }

        return rules.Encoder<TWriter>(type);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool HasPlainScalars() =>
        rules.Encoder<TWriter, string>().AllowsShortcut && rules.Encoder<TWriter, int>().AllowsShortcut && rules.Encoder<TWriter, long>().AllowsShortcut
        && rules.Encoder<TWriter, bool>().AllowsShortcut && rules.Encoder<TWriter, double>().AllowsShortcut;

    private sealed record Known(Type Type, Encoder<TWriter> Encoder);
}
