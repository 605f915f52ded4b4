namespace Binaron.Serializer.Tests.Support;

/// <summary>Makes every asynchronous read wait, and completes it on the caller's thread, so that each pause happens and none takes time.</summary>
public sealed class HaltingStream(byte[] input, int chunkSize) : MemoryStream(input)
{
    private (TaskCompletionSource<int> Source, Memory<byte> Buffer)? _pending;

    public override bool CanSeek => false;

    public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        _pending = (new TaskCompletionSource<int>(), buffer);
        return new(_pending.Value.Source.Task);
    }

    /// <summary>Feeds a call that reads this stream until it ends.</summary>
    public T Finish<T>(ValueTask<T> call)
    {
        SynchronizationContext? context = SynchronizationContext.Current;
        SynchronizationContext.SetSynchronizationContext(null);
        while (!call.IsCompleted)
        {
            (TaskCompletionSource<int> source, Memory<byte> buffer) = _pending ?? throw new CheckException("The call waits for something other than its stream.");
            _pending = null;
            source.SetResult(Read(buffer.Span[..Math.Min(chunkSize, buffer.Length)]));
        }

        SynchronizationContext.SetSynchronizationContext(context);
        return call.Result;
    }
}
