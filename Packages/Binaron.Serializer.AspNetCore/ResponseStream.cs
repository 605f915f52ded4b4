using System.IO.Pipelines;
using Binaron.Serializer.Engine;
using Microsoft.AspNetCore.Http;

namespace Binaron.Serializer.AspNetCore;

/// <summary>
/// Passes a message to the response's pipe in whole pieces. So a small one gets a Content-Length and leaves in one packet,
/// and one that fails early leaves nothing in the pipe ahead of the error page.
/// </summary>
internal sealed class ResponseStream(HttpResponse response) : Stream, ILengthObserver
{
    public override bool CanRead => false;

    public override bool CanSeek => false;

    public override bool CanWrite => true;

    public override long Length => throw new NotSupportedException();

    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    public void OnLengthKnown(int length)
    {
        if (!response.HasStarted)
        {
            response.ContentLength = length;
        }
    }

    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        ValueTask<FlushResult> writing = response.BodyWriter.WriteAsync(buffer, cancellationToken);
        if (!writing.IsCompletedSuccessfully)
        {
            return new(writing.AsTask());
        }

        // Taking the result frees the pipe for its next write.
        _ = writing.Result;
        return default;
    }

    /// <summary>Every write has flushed the pipe.</summary>
    public override Task FlushAsync(CancellationToken cancellationToken) => Task.CompletedTask;

    public override void Flush() => throw new NotSupportedException();

    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();

    public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();

    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public override void SetLength(long value) => throw new NotSupportedException();
}
