using System.IO.Pipelines;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Features;

namespace Binaron.Serializer.AspNetCore.Diagnostics;

/// <summary>Counts the bytes of a request and its response as they pass, so that JSON which the framework handles is counted too.</summary>
internal sealed class MeteredExchange(HttpResponse response, IHttpResponseBodyFeature inner, Telemetry telemetry) : PipeWriter, IHttpResponseBodyFeature
{
    private bool _isCounted;

    public Stream Stream => inner.Stream;

    public PipeWriter Writer => this;

    public override bool CanGetUnflushedBytes => inner.Writer.CanGetUnflushedBytes;

    public override long UnflushedBytes => inner.Writer.UnflushedBytes;

    public static void Attach(HttpContext context, Telemetry telemetry)
    {
        IHttpResponseBodyFeature body = context.Features.GetRequiredFeature<IHttpResponseBodyFeature>();
        if (body is MeteredExchange)
        {
            return;
        }

        context.Features.Set<IHttpResponseBodyFeature>(new MeteredExchange(context.Response, body, telemetry));
        if (FormatOf(context.Request.ContentType) is not { } format)
        {
            return;
        }

        // A body that the app has buffered must stay seekable.
        if (context.Request.Body.CanSeek)
        {
            telemetry.Count(Flow.Request, format, 1, context.Request.ContentLength ?? context.Request.Body.Length);
        }
        else
        {
            context.Request.Body = new RequestBody(context.Request.Body, format, telemetry);
        }
    }

    public override void Advance(int bytes)
    {
        Count(bytes);
        inner.Writer.Advance(bytes);
    }

    public override ValueTask<FlushResult> WriteAsync(ReadOnlyMemory<byte> source, CancellationToken cancellationToken = default)
    {
        Count(source.Length);
        return inner.Writer.WriteAsync(source, cancellationToken);
    }

    public override Memory<byte> GetMemory(int sizeHint = 0) => inner.Writer.GetMemory(sizeHint);

    public override Span<byte> GetSpan(int sizeHint = 0) => inner.Writer.GetSpan(sizeHint);

    public override ValueTask<FlushResult> FlushAsync(CancellationToken cancellationToken = default) => inner.Writer.FlushAsync(cancellationToken);

    public override void CancelPendingFlush() => inner.Writer.CancelPendingFlush();

    public override void Complete(Exception? exception = null) => inner.Writer.Complete(exception);

    public override ValueTask CompleteAsync(Exception? exception = null) => inner.Writer.CompleteAsync(exception);

    Task IHttpResponseBodyFeature.CompleteAsync() => inner.CompleteAsync();

    public void DisableBuffering() => inner.DisableBuffering();

    public Task StartAsync(CancellationToken cancellationToken = default) => inner.StartAsync(cancellationToken);

    public Task SendFileAsync(string path, long offset, long? count, CancellationToken cancellationToken = default) => inner.SendFileAsync(path, offset, count, cancellationToken);

    private static WireFormat? FormatOf(string? contentType)
    {
        if (MediaTypes.IsBinary(contentType))
        {
            return WireFormat.Binary;
        }

        return MediaTypes.IsJson(contentType) ? WireFormat.Json : null;
    }

    private void Count(int bytes)
    {
        if (bytes > 0 && FormatOf(response.ContentType) is { } format)
        {
            telemetry.Count(Flow.Response, format, _isCounted ? 0 : 1, bytes);
            _isCounted = true;
        }
    }

    private sealed class RequestBody(Stream body, WireFormat format, Telemetry telemetry) : OneWayStream
    {
        private bool _isCounted;

        public override bool CanRead => true;

        public override int Read(byte[] buffer, int offset, int count) => Counted(body.Read(buffer, offset, count));

        public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) => Counted(await body.ReadAsync(buffer, cancellationToken));

        public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
            ReadAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();

        private int Counted(int bytes)
        {
            if (bytes > 0)
            {
                telemetry.Count(Flow.Request, format, _isCounted ? 0 : 1, bytes);
                _isCounted = true;
            }

            return bytes;
        }
    }
}
