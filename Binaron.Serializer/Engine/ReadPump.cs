using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>Drives a decoder to the end of a message. All awaiting on the reading side happens here.</summary>
internal static class ReadPump<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Reads a message in memory, in a context of its own.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Read<T>(Decoder<TReader, T> decoder, ReadOnlySpan<byte> input, BinaronSerializer options)
    {
        ReadContext context = ContextPool.Reading();
        context.Begin(options);
        try
        {
            TReader reader = default;
            reader.Open(context, input);
            return Read(ref reader, decoder);
        }
        finally
        {
            context.End();
        }
    }

    /// <summary>Reads from a synchronous source that the caller has opened on the context.</summary>
    public static T Read<T>(Decoder<TReader, T> decoder, ReadContext context)
    {
        TReader reader = default;
        reader.Open(context, context.Source);
        return Read(ref reader, decoder);
    }

    /// <summary>Reads a whole message from a reader that is open and never has to wait.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Read<T>(ref TReader reader, Decoder<TReader, T> decoder)
    {
        T value = default!;
        if (!ReadMessage(ref reader, decoder, ref value))
        {
            Drain(ref reader);
            return decoder.Unbox(Result(ref reader));
        }

        return value;
    }

    /// <summary>Reads from an asynchronous source that the caller has opened on the context.</summary>
    public static async ValueTask<T> ReadAsync<T>(Decoder<TReader, T> decoder, ReadContext context)
    {
        T value = default!;
        if (Start(context, decoder, ref value))
        {
            return value;
        }

        do
        {
            await context.Source.WaitAsync().ConfigureAwait(false);
        }
        while (!Resume(context, ref value));
        return value;
    }

    /// <summary>
    /// Runs deferred work. True means that none is left, and false that the source has to be waited for. A fault is thrown.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool Drain(ref TReader reader)
    {
        ReadContext context = reader.Context;
        while (context.Fault is null)
        {
            if (context.Frames.IsEmpty || context.Source.IsWaiting)
            {
                return context.Frames.IsEmpty;
            }

            ((Continuation<TReader>)context.Frames.Pop().Rest)(ref reader);
        }

        throw ToException(ref reader, context.Fault);
    }

    /// <summary>Reads what follows the root value, deferring itself until it can.</summary>
    public static bool EndMessage(ref TReader reader) => (reader.Context.Settle() && reader.EndMessage()) || DeferEnd(reader.Context);

    private static bool Start<T>(ReadContext context, Decoder<TReader, T> decoder, ref T value)
    {
        TReader reader = default;
        reader.Open(context, context.Source);
        return ReadMessage(ref reader, decoder, ref value) || Finish(ref reader, ref value);
    }

    private static bool Resume<T>(ReadContext context, ref T value)
    {
        TReader reader = default;
        reader.Resume(context, context.Source);
        return Finish(ref reader, ref value);
    }

    private static bool Finish<T>(ref TReader reader, ref T value)
    {
        if (!Drain(ref reader))
        {
            reader.Pause();
            return false;
        }

        value = (T)Result(ref reader)!;
        return true;
    }

    /// <summary>It calls nothing generic, for the reason that <see cref="RootType"/> gives.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool ReadMessage<T>(ref TReader reader, Decoder<TReader, T> decoder, ref T value)
    {
        if (!reader.BeginMessage())
        {
            return DeferMessage(reader.Context, decoder.Boxed);
        }

        return decoder.Fastest.Read(ref reader, ref value) ? (reader.Context.Settle() && reader.EndMessage()) || DeferEnd(reader.Context, value) : DeferEnd(reader.Context);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferMessage(ReadContext context, Decoder<TReader, object?> decoder) =>
        context.Defer(default, (ref TReader reader, ref object? value) => ReadMessage(ref reader, decoder, ref value));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferEnd(ReadContext context, object? result) => context.Return(result) && DeferEnd(context);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferEnd(ReadContext context) => context.Defer<TReader>(default, EndMessage);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static object? Result(ref TReader reader) =>
        reader.Context.TryTake(out object? value) ? value : throw ToException(ref reader, reader.Context.Skipped!);

    private static BinaronException ToException(ref TReader reader, Fault fault)
    {
        long offset = fault.Offset ?? reader.Offset;
        return Faults.ToException(fault, reader.Context.Frames.Path(fault.Problem.IsOfOwner), offset, reader.Locate(offset));
    }
}
