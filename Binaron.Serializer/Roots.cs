using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer;

/// <summary>
/// Finds the codec of a call's root value.
/// Invariant: the <see cref="RootType"/> is that of <c>T</c>, or it was given at run time and <c>T</c> is <see cref="object"/>; a type's codec is of exactly that type.
/// </summary>
internal static class Roots
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> Encoder<TWriter, T>(BinaronSerializer options, RootType type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (typeof(TWriter) != typeof(BinaryWireWriter) && (options.Checksum || options.Compression.HasValue))
        {
            RefuseWriting(options, TWriter.IsText);
        }

        Rules rules = typeof(TWriter) == typeof(Binaron4WireWriter) ? options.Version4Rules : options.Rules;
        var encoder = Unsafe.As<Encoder<TWriter>>(rules.FindCodec<TWriter>(type.Handle) ?? CreateEncoder<TWriter>(rules, type));
        return Unsafe.As<Encoder<TWriter, T>>(type.Given is null ? encoder : encoder.Boxed);
    }

    /// <summary>With a <paramref name="target"/>, the decoder reads into it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Decoder<TReader, T> Decoder<TReader, T>(BinaronSerializer options, RootType type, object? target)
        where TReader : struct, IWireReader, allows ref struct
    {
        if (typeof(TReader) != typeof(BinaryWireReader) && options.Checksum)
        {
            RefuseReading(TReader.IsText);
        }

        Rules rules = typeof(TReader) == typeof(Binaron4WireReader) ? options.Version4ReadingRules : options.Rules;
        if (target is not null)
        {
            return Unsafe.As<Decoder<TReader, T>>(Filler<TReader>(rules, type.Type, target));
        }

        var decoder = Unsafe.As<Decoder<TReader>>(rules.FindCodec<TReader>(type.Handle) ?? CreateDecoder<TReader>(rules, type));
        return Unsafe.As<Decoder<TReader, T>>(type.Given is null ? decoder : decoder.Boxed);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Encoder<TWriter> CreateEncoder<TWriter>(Rules rules, RootType type)
        where TWriter : struct, IWireWriter, allows ref struct => rules.Encoder<TWriter>(type.Type);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Decoder<TReader> CreateDecoder<TReader>(Rules rules, RootType type)
        where TReader : struct, IWireReader, allows ref struct => rules.Decoder<TReader>(type.Type);

    private static void RefuseWriting(BinaronSerializer options, bool isJson)
    {
        Problem problem = FrameFaults.NotVersion5(options.Checksum ? nameof(options.Checksum) : nameof(options.Compression), isJson ? "JSON" : "version 4");
        throw Faults.ToException(new Fault(problem, null, null), "$", null, null);
    }

    private static void RefuseReading(bool isJson)
    {
        Problem problem = isJson ? FrameFaults.NotVersion5(nameof(BinaronSerializer.Checksum), "JSON") : Problem.Malformed(FrameFaults.NoChecksum);
        throw Faults.ToException(new Fault(problem, null, null), "$", 0, null);
    }

    private static BoxedDecoder<TReader> Filler<TReader>(Rules rules, Type type, object target)
        where TReader : struct, IWireReader, allows ref struct
    {
        Decoder<TReader> decoder = rules.Decoder<TReader>(Proxies.EntityOf(type));
        return decoder.CanFill(target) && target is not ValueType
            ? new BoxedDecoder<TReader>(decoder.Filler(FillMode.Add), target)
            : throw new BinaronException($"A {Faults.Name(type)} cannot be populated. That takes a class with members, or a collection that can be added to.")
            {
                Kind = BinaronErrorKind.Unsupported,
                Path = "$",
            };
    }
}
