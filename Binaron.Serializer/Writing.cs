using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Formats.Json;
using Binaron.Serializer.Json;

namespace Binaron.Serializer;

/// <summary>Picks the writer for a call's format and hands it to the pump.</summary>
internal static class Writing
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Write<T>(T value, RootType type, IBufferWriter<byte>? output, Stream? stream, BinaronSerializer options)
    {
        switch (options.Format)
        {
            case WireFormat.Json:
                Write<JsonWireWriter, T>(value, type, output, stream, options);
                break;
            case WireFormat.Binaron4:
                Write<Binaron4WireWriter, T>(value, type, output, stream, options);
                break;
            default:
                WritePump<BinaryWireWriter>.Write(Roots.Encoder<BinaryWireWriter, T>(options, type), value, output, stream, options);
                break;
        }
    }

    public static byte[] ToBytes<T>(T value, RootType type, BinaronSerializer options) => options.Format switch
    {
        WireFormat.Json => WritePump<JsonWireWriter>.Write(Roots.Encoder<JsonWireWriter, T>(options, type), value, options, Copy),
        WireFormat.Binaron4 => WritePump<Binaron4WireWriter>.Write(Roots.Encoder<Binaron4WireWriter, T>(options, type), value, options, Copy),
        _ => WritePump<BinaryWireWriter>.Write(Roots.Encoder<BinaryWireWriter, T>(options, type), value, options, Copy),
    };

    public static Task WriteAsync<T>(T value, RootType type, PipeWriter? pipe, Stream? stream, BinaronSerializer options, CancellationToken token) => options.Format switch
    {
        WireFormat.Json when options.FollowsJsonContract && HandedRoot.TryWriteAsync(value, type.Given ?? typeof(T), pipe, stream, options, token) is { } handed => handed,
        WireFormat.Json => WritePump<JsonWireWriter>.WriteAsync(Roots.Encoder<JsonWireWriter, T>(options, type), value, pipe, stream, options, token),
        WireFormat.Binaron4 => WritePump<Binaron4WireWriter>.WriteAsync(Roots.Encoder<Binaron4WireWriter, T>(options, type), value, pipe, stream, options, token),
        _ => WritePump<BinaryWireWriter>.WriteAsync(Roots.Encoder<BinaryWireWriter, T>(options, type), value, pipe, stream, options, token),
    };

    /// <summary>The other formats have methods of their own, so that a call clears the stack for one writer only.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Write<TWriter, T>(T value, RootType type, IBufferWriter<byte>? output, Stream? stream, BinaronSerializer options)
        where TWriter : struct, IWireWriter, allows ref struct =>
        WritePump<TWriter>.Write(Roots.Encoder<TWriter, T>(options, type), value, output, stream, options);

    private static byte[] Copy(ReadOnlySpan<byte> message)
    {
        byte[] bytes = GC.AllocateUninitializedArray<byte>(message.Length);
        message.CopyTo(bytes);
        return bytes;
    }
}
