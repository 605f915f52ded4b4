using System.Buffers;
using System.IO.Pipelines;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>Takes a finished message from a pooled buffer.</summary>
internal delegate TResult MessageReader<out TResult>(ReadOnlySpan<byte> message);

/// <summary>Drives an encoder to the end of a message. All flushing and awaiting on the writing side happens here.</summary>
internal static class WritePump<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>Writes to a buffer writer if there is one, and otherwise to the stream.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Write<T>(Encoder<TWriter, T> encoder, T value, IBufferWriter<byte>? output, Stream? stream, BinaronSerializer options)
    {
        WriteContext context = ContextPool.Writing();
        context.Begin(options);
        try
        {
            Start(context, encoder, value, output ?? context.OpenBuffer(stream));
        }
        finally
        {
            context.End();
        }
    }

    public static TResult Write<T, TResult>(Encoder<TWriter, T> encoder, T value, BinaronSerializer options, MessageReader<TResult> take)
    {
        WriteContext context = ContextPool.Writing();
        context.Begin(options);
        try
        {
            PooledBuffer buffer = context.OpenBuffer(null);
            Start(context, encoder, value, buffer);
            return take(buffer.Written);
        }
        finally
        {
            context.End();
        }
    }

    /// <summary>Writes to a pipe if there is one, and otherwise to the stream.</summary>
    public static async Task WriteAsync<T>(
        Encoder<TWriter, T> encoder, T value, PipeWriter? pipe, Stream? stream, BinaronSerializer options, CancellationToken cancellationToken)
    {
        cancellationToken.ThrowIfCancellationRequested();
        WriteContext context = ContextPool.BorrowWriting();
        context.BeginAsync(options, cancellationToken);
        try
        {
            IBufferWriter<byte> output = pipe ?? (IBufferWriter<byte>)context.OpenBuffer(null);
            bool isDone = Start(context, encoder, value, output);
            while (true)
            {
                if (pipe is null)
                {
                    await FlushAsync((PooledBuffer)output, stream!, isDone || context.Pending is not null, cancellationToken).ConfigureAwait(false);
                }
                else
                {
                    // Once the pipe's reader has gone, nothing more should be produced.
                    FlushResult result = await pipe.FlushAsync(cancellationToken).ConfigureAwait(false);
                    isDone |= result.IsCanceled ? throw new OperationCanceledException("The pipe's flush was cancelled.") : result.IsCompleted;
                }

                if (isDone)
                {
                    return;
                }

                await (context.Pending ?? Task.CompletedTask).WaitAsync(cancellationToken).ConfigureAwait(false);
                cancellationToken.ThrowIfCancellationRequested();
                (context.Pending, context.Output.Unflushed) = (null, 0);
                isDone = Resume(context, output);
            }
        }
        finally
        {
            if (context.Frames.IsEmpty && context.Pending is null)
            {
                Release(context);
            }
            else if (context.Pending is { IsCompleted: false } pending)
            {
                // An enumerator cannot be disposed of while it is moving, and one that ignores cancellation must not hold the call up.
                _ = ReleaseAsync(context, pending);
            }
            else
            {
                await ReleaseAsync(context, Task.CompletedTask).ConfigureAwait(false);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Start<T>(WriteContext context, Encoder<TWriter, T> encoder, T value, IBufferWriter<byte> output)
    {
        TWriter writer = default;
        writer.Open(context, output);
        if (!encoder.Fastest.Write(ref writer, value))
        {
            return Drain(ref writer);
        }

        writer.Close();
        return true;
    }

    private static bool Resume(WriteContext context, IBufferWriter<byte> output)
    {
        TWriter writer = default;
        writer.Resume(context, output);
        return Drain(ref writer);
    }

    /// <summary>Runs deferred work, and then closes the message (true) or pauses for the destination or a producer (false).</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Drain(ref TWriter writer)
    {
        WriteContext context = writer.Context;
        while (context.Fault is null)
        {
            if (context.Frames.IsEmpty)
            {
                writer.Close();
                return true;
            }

            if (context.IsFull || context.Pending is not null)
            {
                writer.Pause(commitAll: context.Pending is not null);
                return false;
            }

            ((Continuation<TWriter>)context.Frames.Pop().Rest)(ref writer);
        }

        throw Faults.ToException(context.Fault, context.Frames.Path(), null, null);
    }

    private static async ValueTask FlushAsync(PooledBuffer buffer, Stream stream, bool isUrgent, CancellationToken cancellationToken)
    {
        if (buffer.Length > 0)
        {
            await stream.WriteAsync(buffer.WrittenMemory, cancellationToken).ConfigureAwait(false);
            buffer.Discard(buffer.Length);
        }

        if (isUrgent)
        {
            await stream.FlushAsync(cancellationToken).ConfigureAwait(false);
        }
    }

    private static async Task ReleaseAsync(WriteContext context, Task pending)
    {
        await pending.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        await context.Frames.AbandonAsync().ConfigureAwait(false);
        Release(context);
    }

    private static void Release(WriteContext context)
    {
        context.End();
        ContextPool.Return(context);
    }
}
