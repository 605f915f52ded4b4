using System.Buffers;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Formats.Binary;

namespace Binaron.Serializer.Cli.IO;

/// <summary>Is given one version 5 message, and writes it with checksums or compression added. Its tokens stay as they are.</summary>
internal sealed class Rewrapper(Stream output, BinaronSerializer wanted) : ForwardStream
{
    private readonly PooledBuffer _pending = new();
    private readonly PooledBuffer _output = new() { Sink = output };
    private readonly Packer _packer = new();
    private IBufferWriter<byte>? _destination;
    private bool _hadChecksums;
    private uint _sum;

    public override bool CanRead => false;

    private bool HasChecksums => _hadChecksums || wanted.Checksum;

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        _pending.Write(buffer);
        if (_destination is null && _pending.Length >= Framing.FlaggedLength)
        {
            WriteHeader();
        }

        int payloadAt = _hadChecksums ? Checksums.PayloadAt : Framing.HeaderLength;
        while (_destination is not null && _pending.Length >= payloadAt && payloadAt + Framing.LengthOf(_pending.Written) is var end && end <= _pending.Length)
        {
            WriteFrame(_pending.Written[..Framing.HeaderLength], _pending.Written[payloadAt..end]);
            _pending.Discard(end);
        }
    }

    /// <summary>Called once the message has proved sound.</summary>
    public void Finish()
    {
        if (_destination == _packer)
        {
            _packer.Finish(endsInOnes: HasChecksums);
        }
    }

    protected override void Dispose(bool disposing)
    {
        _packer.Reset();
        _pending.Release();
        _output.Release();
        base.Dispose(disposing);
    }

    private void WriteHeader()
    {
        bool isPlain = _pending.Written[0] == Framing.Plain;
        byte flags = isPlain ? default : _pending.Written[1];
        (_hadChecksums, _sum) = (_pending.Written[0] == Framing.Checked, Checksums.Start(flags));
        _destination = _output;
        if (wanted.Compression is { } level && (flags & Framing.IsCompressed) == 0)
        {
            _packer.Open(_output, level);
            _destination = _packer;
        }

        int length = isPlain ? 1 : Framing.FlaggedLength;
        _destination.Write(HasChecksums ? [Framing.Checked, flags] : _pending.Written[..length]);
        _pending.Discard(length);
    }

    private void WriteFrame(ReadOnlySpan<byte> length, ReadOnlySpan<byte> payload)
    {
        int payloadAt = HasChecksums ? Checksums.PayloadAt : Framing.HeaderLength;
        Span<byte> frame = _destination!.GetSpan(payloadAt + payload.Length)[..(payloadAt + payload.Length)];
        length.CopyTo(frame);
        payload.CopyTo(frame[payloadAt..]);
        if (HasChecksums)
        {
            _sum = Checksums.Seal(frame, _sum);
        }

        _destination.Advance(frame.Length);
    }
}
