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
    private readonly ReadBack<T> _readBack;

    /// <summary>The place after the last whole record. The bytes before it that are no longer pending are <see cref="_committed"/>.</summary>
    private BinaryWireWriter.Bookmark _place;
    private int _committed;
    private int _count;
    private bool _wasReadBack;

    public BatchWriter(BinaronSerializer serializer)
    {
        // A batch is compressed once it is whole, so that a record can be taken back.
        _settings = serializer with { Checksum = true, Compression = null };
        _encoder = Roots.Encoder<BinaryWireWriter, T>(_settings, RootType.Of<T>());
        _readBack = new(_settings);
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
        long size = length - _committed - _place.Pending;
        if (_settings.MaxMessageSize is { } limit && size > limit)
        {
            throw Refusal(new(Faults.MessageTooLarge(limit), null, null));
        }

        if (_readBack.MayExceedLimits(_context, length, size))
        {
            EndIfReadable(ref writer);
            return;
        }

        if (_readBack.HasDoubts)
        {
            _readBack.Check(record);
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
        if (_packing is null)
        {
            return _plain.Written.Span;
        }

        // What compresses too well for a reader's limit on expansion stays as it is.
        ReadOnlyMemory<byte> packed = _packing.Pack(_plain.Written.Span);
        return !_wasReadBack || _readBack.Accepts(packed) ? packed.Span : _plain.Written.Span;
    }

    public void Clear()
    {
        _plain.Clear();
        _packing?.Output.Clear();
        (_count, _committed, IsClosed, _wasReadBack) = (0, 0, false, false);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Begin()
    {
        BinaryWireWriter writer = default;
        _context.Begin(_settings);
        _context.IsUnusual = false;
        writer.Open(_context, _plain);
        writer.BeginSequence(-1, default);
        writer.MoveBookmark(ref _place);
    }

    /// <summary>Ends the batch with the record that has just been written. If that cannot be read, <see cref="Close"/> ends it before the record.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void EndIfReadable(ref BinaryWireWriter writer)
    {
        writer.EndSequence(Form.Open);
        writer.Close();
        _readBack.Check(_plain.Written);
        _context.End();
        (_count, _wasReadBack) = (_count + 1, true);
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
        public ReadOnlyMemory<byte> Pack(ReadOnlySpan<byte> batch)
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
