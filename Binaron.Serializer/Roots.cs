using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer;

/// <summary>Finds the codec of a call's root value. Where a <see cref="Type"/> is given, <c>T</c> is <see cref="object"/>.</summary>
internal static class Roots
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> Encoder<TWriter, T>(SerializerOptions? options, Type? type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        Rules? rules = RulesCache.For(options, typeof(TWriter) == typeof(Binaron4WireWriter));
        return type is not null ? (Encoder<TWriter, T>)(object)(rules ?? RulesCache.Default).Encoder<TWriter>(type).Boxed
            : rules is not null ? rules.Encoder<TWriter, T>()
            : Encoder<TWriter, T>();
    }

    /// <summary>The encoder under the default rules.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> Encoder<TWriter, T>()
        where TWriter : struct, IWireWriter, allows ref struct =>
        Usual<Encoder<TWriter, T>>.Codec ??= RulesCache.Default.Encoder<TWriter, T>();

    /// <summary>With a <paramref name="target"/>, the decoder reads into it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Decoder<TReader, T> Decoder<TReader, T>(DeserializerOptions? options, Type? type, object? target)
        where TReader : struct, IWireReader, allows ref struct
    {
        Rules? rules = RulesCache.For(options, typeof(TReader) == typeof(Binaron4WireReader));
        return type is not null ? new BoxedDecoder<TReader, T>(Decoder<TReader>(rules ?? RulesCache.Default, type, target), target)
            : rules is not null ? rules.Decoder<TReader, T>()
            : Decoder<TReader, T>();
    }

    /// <summary>The decoder under the default rules.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Decoder<TReader, T> Decoder<TReader, T>()
        where TReader : struct, IWireReader, allows ref struct =>
        Usual<Decoder<TReader, T>>.Codec ??= RulesCache.Default.Decoder<TReader, T>();

    private static Decoder<TReader> Decoder<TReader>(Rules rules, Type type, object? target)
        where TReader : struct, IWireReader, allows ref struct
    {
        Decoder<TReader> decoder = rules.Decoder<TReader>(Proxies.EntityOf(type));
        return target is null ? decoder
            : decoder.CanFill(target) && target is not ValueType ? decoder.Filler(FillMode.Add)
            : throw new BinaronException($"A {Faults.Name(type)} cannot be populated. That takes a class with members, or a collection that can be added to.") { Path = "$" };
    }

    /// <summary>A static field of a generic type lives and dies with its type arguments, so it keeps no plug-in loaded.</summary>
    private static class Usual<TCodec>
        where TCodec : class
    {
        public static TCodec? Codec;
    }

    private sealed class BoxedDecoder<TReader, T>(Decoder<TReader> decoder, object? target) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool Read(ref TReader reader, ref T value)
        {
            object? boxed = target;
            bool isDone = decoder.ReadBoxed(ref reader, ref boxed);
            value = (T)boxed!;
            return isDone;
        }
    }
}
