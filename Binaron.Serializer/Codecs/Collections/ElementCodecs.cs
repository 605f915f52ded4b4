using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Implemented by the encoder of a struct that is faster for many values at once.</summary>
internal interface IRunEncoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>Writes some of the values, perhaps none, and returns how many. Positional formats only.</summary>
    int TryWriteRun(ref TWriter writer, scoped ReadOnlySpan<T> values);
}

/// <summary>The reverse of <see cref="IRunEncoder{TWriter, T}"/>.</summary>
internal interface IRunDecoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Reads some of the values, perhaps none, and returns how many. It may overwrite the next one too.</summary>
    int TryReadRun(ref TReader reader, scoped Span<T> values);
}

/// <summary>The encoder of an element, key or value, which is bypassed for plain scalars and strings.</summary>
internal sealed class ElementEncoder<TWriter, T>(Encoder<TWriter, T> encoder)
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly bool _isDirect = encoder.AllowsShortcut && (typeof(T).IsValueType || typeof(T) == typeof(string));

    /// <summary>The kind of every element, if they are scalars or enums with the built-in codec.</summary>
    public ScalarKind Kind { get; } = encoder.AllowsShortcut ? ScalarKinds.Of(typeof(T)) : ScalarKind.None;

    public IRunEncoder<TWriter, T>? Runs { get; } = typeof(T).IsValueType ? encoder as IRunEncoder<TWriter, T> : null;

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

    public IRunDecoder<TReader, T>? Runs { get; } = typeof(T).IsValueType ? decoder as IRunDecoder<TReader, T> : null;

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
