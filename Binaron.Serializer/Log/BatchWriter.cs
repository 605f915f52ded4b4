using System.Buffers;
using System.IO.Compression;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binary;

namespace Binaron.Serializer.Log;

/// <summary>Builds one batch at a time: a message whose sequence stays open from one record to the next.</summary>
internal sealed class BatchWriter<T>
{
    private readonly BinaronSerializer _settings;
    private readonly Encoder<BinaryWireWriter, T> _encoder;
    private readonly WriteContext _context = new();
    private readonly BatchBuffer _plain = new();
    private readonly Packing? _packing;

    /// <summary>The place after the last whole record. The bytes before it that are no longer pending are <see cref="_committed"/>.</summary>
    private BinaryWireWriter.Bookmark _place;
    private int _committed;
    private int _count;

    public BatchWriter(BinaronSerializer serializer)
    {
        // A batch is compressed once it is whole, so that a record can be taken back.
        _settings = serializer with { Checksum = true, Compression = null };
        _encoder = Roots.Encoder<BinaryWireWriter, T>(_settings, null);
        _packing = serializer.Compression is { } level ? new(new(), new(), level) : null;
    }

    /// <summary>Whether the batch takes no more records, and has to be written and cleared.</summary>
    public bool IsClosed { get; private set; }

    /// <summary>If this throws, nothing of the record stays.</summary>
    public void Add(T record)
    {
        // A record that fails may have given numbers to shapes or strings that are then gone, so none can follow it.
        IsClosed = true;
        if (_count == 0)
        {
            Begin();
        }

        BinaryWireWriter writer = default;
        writer.Return(_context, _plain, _place);
        if (!_encoder.Fastest.Write(ref writer, record))
        {
            Drain(ref writer);
        }

        long length = (long)_plain.Length + writer.Pending;
        if (_settings.MaxMessageSize is { } limit && length - _committed - _place.Pending > limit)
        {
            throw Refusal(new(Faults.MessageTooLarge(limit), null, null));
        }

        if (_settings.PreserveReferences)
        {
            // An object that is appended again may have changed, so it must not become a reference.
            _context.ForgetReferences();
        }

        writer.MoveBookmark(ref _place);
        _committed = _plain.Length;
        IsClosed = ++_count == Batches.MostRecords || length >= Batches.FullSize;
    }

    /// <summary>Ends the batch after its last whole record, and returns its bytes until <see cref="Clear"/>. They are empty if it has no record.</summary>
    public ReadOnlySpan<byte> Close()
    {
        if (_context.IsInUse)
        {
            End();
        }

        if (_count == 0)
        {
            Clear();
            return default;
        }

        IsClosed = true;
        return _packing is null ? _plain.Written : _packing.Pack(_plain.Written);
    }

    public void Clear()
    {
        _plain.Clear();
        _packing?.Output.Clear();
        (_count, _committed, IsClosed) = (0, 0, false);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Begin()
    {
        BinaryWireWriter writer = default;
        _context.Begin(_settings);
        writer.Open(_context, _plain);
        writer.BeginSequence(-1, default);
        writer.MoveBookmark(ref _place);
    }

    private void End()
    {
        try
        {
            BinaryWireWriter writer = default;
            _plain.Length = _committed;
            writer.Return(_context, _plain, _place);
            writer.EndSequence(Form.Open);
            writer.Close();
        }
        finally
        {
            _context.End();
        }
    }

    private void Drain(ref BinaryWireWriter writer)
    {
        while (_context.Fault is null)
        {
            if (_context.Frames.IsEmpty)
            {
                return;
            }

            ((Continuation<BinaryWireWriter>)_context.Frames.Pop().Rest)(ref writer);
        }

        throw Refusal(_context.Fault);
    }

    private BinaronException Refusal(Fault fault) => Faults.ToException(fault, _context.Frames.Path(), null, null);

    private sealed record Packing(Packer Packer, BatchBuffer Output, CompressionLevel Level)
    {
        public ReadOnlySpan<byte> Pack(ReadOnlySpan<byte> batch)
        {
            try
            {
                Output.Clear();
                Packer.Open(Output, Level);
                Packer.Write(batch);
                Packer.Finish(endsInOnes: true);
                return Output.Written;
            }
            finally
            {
                Packer.Reset();
            }
        }
    }
}
