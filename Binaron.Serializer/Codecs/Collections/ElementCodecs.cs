using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>The encoder of an element, key or value, which is bypassed for plain scalars and strings.</summary>
internal sealed class ElementEncoder<TWriter, T>(Encoder<TWriter, T> encoder)
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly bool _isDirect = encoder.AllowsShortcut && (typeof(T).IsValueType || typeof(T) == typeof(string));

    /// <summary>The kind of every element, if they are scalars or enums with the built-in codec.</summary>
    public ScalarKind Kind { get; } = encoder.AllowsShortcut ? ScalarKinds.Of(typeof(T)) : ScalarKind.None;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Write(ref TWriter writer, T value)
    {
        if (typeof(T).IsValueType)
        {
            return (_isDirect && writer.TryWrite(value)) || encoder.Fastest.Write(ref writer, value);
        }

        return _isDirect && value is not null ? writer.WriteString(Storage.As<T, string>(value)) : encoder.Fastest.Write(ref writer, value);
    }
}

/// <summary>The decoder of an element, key or value, which is bypassed for plain scalars and strings.</summary>
internal sealed class ElementDecoder<TReader, T>(Decoder<TReader, T> decoder)
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly bool _isDirect = decoder.AllowsShortcut && (typeof(T).IsValueType || typeof(T) == typeof(string));

    /// <inheritdoc cref="ElementEncoder{TWriter, T}.Kind"/>
    public ScalarKind Kind { get; } = decoder.AllowsShortcut ? ScalarKinds.Of(typeof(T)) : ScalarKind.None;

    /// <summary>As <see cref="Decoder{TReader, T}.Read"/>, whatever <paramref name="value"/> held before.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Read(ref TReader reader, ref T value)
    {
        if (typeof(T).IsValueType)
        {
            if (_isDirect && reader.TryRead(out T scalar))
            {
                value = scalar;
                return true;
            }
        }
        else if (_isDirect && reader.TryReadString() is { } text)
        {
            value = Storage.As<string, T>(text);
            return true;
        }

        value = default!;
        return decoder.Fastest.Read(ref reader, ref value);
    }
}
