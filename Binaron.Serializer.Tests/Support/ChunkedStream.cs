namespace Binaron.Serializer.Tests.Support;

/// <summary>A stream that cannot seek and gives at most one chunk for each read, as a socket does. What is written to it is kept.</summary>
public sealed class ChunkedStream(byte[] input, int chunkSize) : Stream
{
    private readonly MemoryStream _output = new();

    /// <summary>Creates a stream to write to.</summary>
    public ChunkedStream()
        : this([], 1)
    {
    }

    /// <summary>Whether synchronous calls throw, as they do on Kestrel.</summary>
    public bool IsAsyncOnly { get; init; }

    /// <summary>Whether asynchronous calls complete later, not at once.</summary>
    public bool Yields { get; init; }

    /// <summary>An offset that no single read crosses.</summary>
    public int SplitAt { get; init; }

    public int BytesRead { get; private set; }

    public int LargestWrite { get; private set; }

    public bool IsDisposed { get; private set; }

    public override bool CanRead => true;

    public override bool CanSeek => false;

    public override bool CanWrite => true;

    public override long Length => throw new NotSupportedException();

    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    /// <summary>The bytes written so far.</summary>
    public byte[] ToArray() => _output.ToArray();

    public override int Read(byte[] buffer, int offset, int count) => Read(buffer.AsSpan(offset, count));

    public override int Read(Span<byte> buffer)
    {
        CheckSynchronous();
        return Take(buffer);
    }

    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        ReadAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        await Wait(cancellationToken).ConfigureAwait(false);
        return Take(buffer.Span);
    }

    public override void Write(byte[] buffer, int offset, int count) => Write(buffer.AsSpan(offset, count));

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        CheckSynchronous();
        Keep(buffer);
    }

    public override Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        WriteAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();

    public override async ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        await Wait(cancellationToken).ConfigureAwait(false);
        Keep(buffer.Span);
    }

    public override void Flush() => CheckSynchronous();

    public override Task FlushAsync(CancellationToken cancellationToken) => Wait(cancellationToken).AsTask();

    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public override void SetLength(long value) => throw new NotSupportedException();

    protected override void Dispose(bool disposing)
    {
        IsDisposed = true;
        base.Dispose(disposing);
    }

    private async ValueTask Wait(CancellationToken cancellationToken)
    {
        cancellationToken.ThrowIfCancellationRequested();
        if (Yields)
        {
            await Task.CompletedTask.ConfigureAwait(ConfigureAwaitOptions.ForceYielding);
        }
    }

    private int Take(Span<byte> buffer)
    {
        int end = BytesRead < SplitAt ? SplitAt : input.Length;
        int count = Math.Min(Math.Min(buffer.Length, chunkSize), end - BytesRead);
        input.AsSpan(BytesRead, count).CopyTo(buffer);
        BytesRead += count;
        return count;
    }

    private void Keep(ReadOnlySpan<byte> bytes)
    {
        LargestWrite = Math.Max(LargestWrite, bytes.Length);
        _output.Write(bytes);
    }

    private void CheckSynchronous()
    {
        if (IsAsyncOnly)
        {
            throw new InvalidOperationException("Synchronous operations are disallowed.");
        }
    }
}
