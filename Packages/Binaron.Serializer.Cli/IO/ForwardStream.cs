namespace Binaron.Serializer.Cli.IO;

/// <summary>A stream that only moves forward, in one direction.</summary>
internal abstract class ForwardStream : Stream
{
    public sealed override bool CanSeek => false;

    public sealed override bool CanWrite => !CanRead;

    public sealed override long Length => throw new NotSupportedException();

    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    public sealed override int Read(byte[] buffer, int offset, int count) => CanRead ? Read(buffer.AsSpan(offset, count)) : throw new NotSupportedException();

    public sealed override void Write(byte[] buffer, int offset, int count) => Write(CanWrite ? buffer.AsSpan(offset, count) : throw new NotSupportedException());

    public sealed override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public sealed override void SetLength(long value) => throw new NotSupportedException();

    public override void Flush()
    {
    }
}
