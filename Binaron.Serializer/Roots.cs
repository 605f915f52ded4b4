using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer;

/// <summary>Finds the codec of a call's root value. Where a <see cref="Type"/> is given, <c>T</c> is <see cref="object"/>.</summary>
internal static class Roots
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> Encoder<TWriter, T>(BinaronSerializer options, Type? type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (typeof(TWriter) != typeof(BinaryWireWriter) && (options.Checksum || options.Compression.HasValue))
        {
            RefuseWriting(options, TWriter.IsText);
        }

        Rules rules = typeof(TWriter) == typeof(Binaron4WireWriter) ? options.Version4Rules : options.Rules;
        return type is null ? rules.Encoder<TWriter, T>() : (Encoder<TWriter, T>)(object)rules.RootEncoder<TWriter>(type);
    }

    /// <summary>With a <paramref name="target"/>, the decoder reads into it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Decoder<TReader, T> Decoder<TReader, T>(BinaronSerializer options, Type? type, object? target)
        where TReader : struct, IWireReader, allows ref struct
    {
        if (typeof(TReader) != typeof(BinaryWireReader) && options.Checksum)
        {
            RefuseReading(TReader.IsText);
        }

        Rules rules = typeof(TReader) == typeof(Binaron4WireReader) ? options.Version4ReadingRules : options.Rules;
        return type is null ? rules.Decoder<TReader, T>() : (Decoder<TReader, T>)(object)(target is null ? rules.RootDecoder<TReader>(type) : Filler<TReader>(rules, type, target));
    }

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
