using System.Buffers;
using System.IO.Pipelines;
using Microsoft.AspNetCore.Http;

namespace Binaron.Serializer.AspNetCore;

/// <summary>
/// Passes a message to the response's pipe in whole pieces, so one that fails early leaves nothing in the pipe ahead of the
/// error page. The first piece is not flushed until it is known whether more follow, so that a small message gets a
/// Content-Length and leaves in one packet.
/// </summary>
internal sealed class ResponseStream(HttpResponse response) : OneWayStream
{
    private readonly Lock _turn = new();
    private bool _isStreaming;
    private int _held;

    /// <summary>The flush of the first piece, which the next has to wait for.</summary>
    private Task _releasing = Task.CompletedTask;

    public override bool CanWrite => true;

    /// <summary>Takes the task that writes to this stream, as soon as it has been started.</summary>
    public Task SendAsync(Task writing)
    {
        // A writer that is waiting for its producer may go on at any moment, on another thread.
        lock (_turn)
        {
            if (!_isStreaming && _held > 0)
            {
                if (writing.IsCompletedSuccessfully && !response.HasStarted)
                {
                    response.ContentLength = _held;
                }

                _releasing = Done(response.BodyWriter.FlushAsync(response.HttpContext.RequestAborted)).AsTask();
            }

            _isStreaming = true;
            return _releasing.IsCompletedSuccessfully ? writing : Task.WhenAll(writing, _releasing);
        }
    }

    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        lock (_turn)
        {
            if (!_isStreaming && _held == 0)
            {
                response.BodyWriter.Write(buffer.Span);
                _held = buffer.Length;
                return default;
            }

            _isStreaming = true;
        }

        return _releasing.IsCompletedSuccessfully ? Done(response.BodyWriter.WriteAsync(buffer, cancellationToken)) : WriteLaterAsync(buffer, cancellationToken);
    }

    /// <summary>Every piece but the first is flushed as it is written, and that one by <see cref="SendAsync"/>.</summary>
    public override Task FlushAsync(CancellationToken cancellationToken) => Task.CompletedTask;

    private static ValueTask Done(ValueTask<FlushResult> flushing)
    {
        if (!flushing.IsCompletedSuccessfully)
        {
            return new(flushing.AsTask());
        }

        // Taking the result frees the pipe for its next write.
        _ = flushing.Result;
        return default;
    }

    private async ValueTask WriteLaterAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken)
    {
        await _releasing;
        await response.BodyWriter.WriteAsync(buffer, cancellationToken);
    }
}
