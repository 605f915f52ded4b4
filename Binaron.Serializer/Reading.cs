using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer;

/// <summary>Picks the reader for a call's format, which for binary depends on the first byte, and hands it to the pump.</summary>
internal static class Reading
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Read<T>(ReadOnlySpan<byte> input, RootType type, BinaronSerializer options) =>
        options.Format == WireFormat.Binary && !input.IsEmpty && input[0] >= Framing.Flagged
            ? ReadPump<BinaryWireReader>.Read(Roots.Decoder<BinaryWireReader, T>(options, type, null), input, options)
            : ReadOther<T>(input, type, options);

    public static T Read<T>(ReadOnlySequence<byte> input, RootType type, BinaronSerializer options)
    {
        if (input.IsSingleSegment)
        {
            return Read<T>(input.FirstSpan, type, options);
        }

        var pipe = PipeReader.Create(input);
        Stream stream = pipe.AsStream();
        T value = Read<T>(stream, type, null, options);
        long surplus = (pipe.TryRead(out ReadResult rest) ? rest.Buffer.Length : 0) + (HeldBytes.Take(stream) is null ? 0 : 1);
        return surplus == 0 ? value : throw Faults.ToException(new Fault(Problem.Malformed(Faults.Surplus(surplus)), null, null), "$", input.Length - surplus, null);
    }

    /// <summary>Reads into <paramref name="target"/> if there is one.</summary>
    public static T Read<T>(Stream stream, RootType type, object? target, BinaronSerializer options)
    {
        ReadContext context = ContextPool.Reading();
        context.Begin(options);
        try
        {
            ReadOnlySpan<byte> memory = MemoryOf(stream);
            return Read<T>(context, stream, memory, memory.IsEmpty ? OpenSource(context, stream, false, default).Window : memory, type, target);
        }
        finally
        {
            context.End();
        }
    }

    public static async ValueTask<T> ReadAsync<T>(Stream stream, RootType type, BinaronSerializer options, CancellationToken cancellationToken)
    {
        ReadContext context = ContextPool.BorrowReading();
        context.Begin(options);
        try
        {
            await OpenSource(context, stream, true, cancellationToken).WaitAsync().ConfigureAwait(false);
            return await ReadAsync<T>(context, type).ConfigureAwait(false);
        }
        finally
        {
            context.End();
            ContextPool.Return(context);
        }
    }

    /// <summary>A small binary message that has arrived whole is read where it lies.</summary>
    public static async ValueTask<T> ReadAsync<T>(PipeReader pipe, RootType type, BinaronSerializer options, CancellationToken cancellationToken)
    {
        ReadResult result = await pipe.ReadAsync(cancellationToken).ConfigureAwait(false);
        int length = options.Format == WireFormat.Json || result.IsCanceled ? 0 : LengthAtHand(result.Buffer);
        if (length == 0)
        {
            pipe.AdvanceTo(result.Buffer.Start);
            return result.IsCanceled
                ? throw new OperationCanceledException("The pipe's read was cancelled.")
                : await ReadAsync<T>(pipe.AsStream(leaveOpen: true), type, options, cancellationToken).ConfigureAwait(false);
        }

        try
        {
            return Read<T>(result.Buffer.FirstSpan[..length], type, options);
        }
        finally
        {
            pipe.AdvanceTo(length == result.Buffer.Length ? result.Buffer.End : result.Buffer.GetPosition(length));
        }
    }

    /// <summary>Reads a binary message, unless the stream ends before its first byte.</summary>
    public static bool TryRead<T>(Stream stream, BinaronSerializer options, out T message)
    {
        ReadContext context = ContextPool.Reading();
        context.Begin(options);
        try
        {
            ReadOnlySpan<byte> memory = MemoryOf(stream);
            ReadOnlySpan<byte> start = memory.IsEmpty ? OpenSource(context, stream, false, default).Window : memory;
            message = start.IsEmpty ? default! : Read<T>(context, stream, memory, start, RootType.Of<T>(), null);
            return !start.IsEmpty;
        }
        finally
        {
            context.End();
        }
    }

    /// <inheritdoc cref="TryRead"/>
    public static async ValueTask<(bool IsRead, T Message)> TryReadAsync<T>(Stream stream, BinaronSerializer options, CancellationToken cancellationToken)
    {
        ReadContext context = ContextPool.BorrowReading();
        context.Begin(options);
        try
        {
            await OpenSource(context, stream, true, cancellationToken).WaitAsync().ConfigureAwait(false);
            return context.Source.HasEnded ? default : (true, await ReadAsync<T>(context, RootType.Of<T>()).ConfigureAwait(false));
        }
        finally
        {
            context.End();
            ContextPool.Return(context);
        }
    }

    public static async IAsyncEnumerable<T> ReadItemsAsync<T>(Stream stream, BinaronSerializer options, [EnumeratorCancellation] CancellationToken cancellationToken)
    {
        ReadContext context = ContextPool.BorrowReading();
        context.Begin(options);
        try
        {
            await OpenSource(context, stream, true, cancellationToken).WaitAsync().ConfigureAwait(false);
            ItemPump<T> pump = FormatOf(context.Source.Window, options) switch
            {
                WireFormat.Json => new ItemPump<JsonWireReader, T>(Roots.Decoder<JsonWireReader, T>(options, RootType.Of<T>(), null), context),
                WireFormat.Binaron4 => new ItemPump<Binaron4WireReader, T>(Roots.Decoder<Binaron4WireReader, T>(options, RootType.Of<T>(), null), context),
                _ => new ItemPump<BinaryWireReader, T>(Roots.Decoder<BinaryWireReader, T>(options, RootType.Of<T>(), null), context),
            };
            for (Step step; (step = pump.MoveNext()) != Step.End; cancellationToken.ThrowIfCancellationRequested())
            {
                if (step == Step.Item)
                {
                    yield return pump.Current;
                }
                else
                {
                    await context.Source.WaitAsync().ConfigureAwait(false);
                }
            }
        }
        finally
        {
            context.End();
            ContextPool.Return(context);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T Read<T>(ReadContext context, Stream stream, ReadOnlySpan<byte> memory, ReadOnlySpan<byte> start, RootType type, object? target) =>
        FormatOf(start, context.Options) switch
        {
            WireFormat.Json => Read(Roots.Decoder<JsonWireReader, T>(context.Options, type, target), context, stream, memory),
            WireFormat.Binaron4 => Read(Roots.Decoder<Binaron4WireReader, T>(context.Options, type, target), context, stream, memory),
            _ => Read(Roots.Decoder<BinaryWireReader, T>(context.Options, type, target), context, stream, memory),
        };

    private static ValueTask<T> ReadAsync<T>(ReadContext context, RootType type) => FormatOf(context.Source.Window, context.Options) switch
    {
        WireFormat.Json => ReadPump<JsonWireReader>.ReadAsync(Roots.Decoder<JsonWireReader, T>(context.Options, type, null), context),
        WireFormat.Binaron4 => ReadPump<Binaron4WireReader>.ReadAsync(Roots.Decoder<Binaron4WireReader, T>(context.Options, type, null), context),
        _ => ReadPump<BinaryWireReader>.ReadAsync(Roots.Decoder<BinaryWireReader, T>(context.Options, type, null), context),
    };

    private static T ReadOther<T>(ReadOnlySpan<byte> input, RootType type, BinaronSerializer options) => FormatOf(input, options) switch
    {
        WireFormat.Json => Read<JsonWireReader, T>(input, type, options),
        WireFormat.Binaron4 => Read<Binaron4WireReader, T>(input, type, options),
        _ => Read<BinaryWireReader, T>(input, type, options),
    };

    /// <summary>Each format has a method of its own, so that a call clears the stack for one reader only.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static T Read<TReader, T>(ReadOnlySpan<byte> input, RootType type, BinaronSerializer options)
        where TReader : struct, IWireReader, allows ref struct =>
        ReadPump<TReader>.Read(Roots.Decoder<TReader, T>(options, type, null), input, options);

    /// <summary>A version 4 null is taken where it lies too, so that the byte after it stays in the pipe.</summary>
    private static int LengthAtHand(in ReadOnlySequence<byte> buffer)
    {
        int length = Framing.LengthOfLoneFrame(buffer.FirstSpan);
        return length == 0 && buffer.FirstSpan is [0, ..] && !new SequenceReader<byte>(buffer).IsNext([0, 0]) ? 1 : length;
    }

    private static WireFormat FormatOf(ReadOnlySpan<byte> start, BinaronSerializer options) =>
        options.Format == WireFormat.Json ? WireFormat.Json
        : !start.IsEmpty && Binaron4WireReader.Recognises(start[0]) ? WireFormat.Binaron4
        : WireFormat.Binary;

    /// <summary>Asks for the first byte of a binary message, which tells its version, and for a second if that is at hand, which shows a run of zeros.</summary>
    private static InputSource OpenSource(ReadContext context, Stream stream, bool isAsync, CancellationToken cancellationToken)
    {
        InputSource source = context.OpenSource(stream, isAsync, cancellationToken);
        if (context.Options.Format != WireFormat.Json)
        {
            if (HeldBytes.Take(stream) is { } held)
            {
                source.Fed.Write([held]);
            }

            source.Fill(0, 1, spare: context.Options.Format == WireFormat.Binary ? 1 : 0);
        }

        return source;
    }

    /// <summary>The rest of a plain memory stream that shows its buffer, which is then read in place.</summary>
    private static ReadOnlySpan<byte> MemoryOf(Stream stream) =>
        stream.GetType() == typeof(MemoryStream) && ((MemoryStream)stream).TryGetBuffer(out ArraySegment<byte> buffer) && stream.Position < buffer.Count
            ? buffer.AsSpan((int)stream.Position)
            : default;

    private static T Read<TReader, T>(Decoder<TReader, T> decoder, ReadContext context, Stream stream, ReadOnlySpan<byte> memory)
        where TReader : struct, IWireReader, allows ref struct
    {
        if (memory.IsEmpty)
        {
            return ReadPump<TReader>.Read(decoder, context);
        }

        TReader reader = default;
        context.AllowsSurplus = !TReader.IsText;
        reader.Open(context, memory);
        T value = ReadPump<TReader>.Read(ref reader, decoder);
        stream.Position += TReader.IsText ? memory.Length : reader.Offset;
        return value;
    }
}
