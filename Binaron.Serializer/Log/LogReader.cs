using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binary;

namespace Binaron.Serializer.Log;

/// <summary>
/// Reads a log's batches as the ordinary messages that they are, and holds each one's records back until it has ended well.
/// Only when one fails does it look at the file to find out why.
/// </summary>
internal sealed class LogReader<T> : IDisposable
{
    private readonly string _path;
    private readonly BinaronSerializer _settings;
    private readonly Decoder<BinaryWireReader, T> _decoder;
    private readonly FileStream _stream;
    private readonly long _length;
    private readonly bool _isAsync;
    private readonly CancellationToken _cancellationToken;
    private readonly ReadContext _context = ContextPool.BorrowReading();
    private ItemPump<BinaryWireReader, T>? _pump;

    /// <summary>Where the current batch begins.</summary>
    private long _start;

    /// <summary>Whether <see cref="Records"/> have been handed out.</summary>
    private bool _isReleased;

    /// <summary>Whether some records of the current batch had to be handed out before its end, since no log's writer made it.</summary>
    private bool _isOversized;

    private long _retried = -1;
    private BinaronException? _failure;

    public LogReader(string path, BinaronSerializer serializer, bool isAsync, CancellationToken cancellationToken)
    {
        // The limit is on a record, as it is when appending.
        long? batchLimit = serializer.MaxMessageSize is { } limit ? Math.Min(limit, long.MaxValue - Batches.MostOverhead) + Batches.MostOverhead : null;
        _settings = serializer with { Checksum = true, MaxMessageSize = batchLimit };
        _decoder = Roots.Decoder<BinaryWireReader, T>(_settings, RootType.Of<T>(), null);
        (_path, _isAsync, _cancellationToken) = (path, isAsync, cancellationToken);
        _stream = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete, Batches.FullSize, isAsync);
        _length = _stream.Length;
    }

    public List<T> Records { get; } = [];

    /// <summary><see cref="Step.Item"/> means that there are new <see cref="Records"/>, and <see cref="Step.Stop"/> that the file has to be waited for.</summary>
    public Step Advance()
    {
        if (_isReleased)
        {
            Records.Clear();
        }

        if (_failure is not null)
        {
            throw _failure;
        }

        Step step;
        try
        {
            step = ReadBatch();
        }
        catch (BinaronException fault)
        {
            step = Explain(fault);
        }

        _isReleased = step == Step.Item;
        return step;
    }

    public ValueTask WaitAsync() => _context.Source.WaitAsync();

    public void Dispose()
    {
        EndBatch();
        ContextPool.Return(_context);
        _stream.Dispose();
    }

    private Step ReadBatch()
    {
        if (_pump is null)
        {
            (_start, _isOversized) = (_stream.Position, false);
            if (_start >= _length)
            {
                return Step.End;
            }

            _context.Begin(_settings);
            _context.OpenSource(_stream, _isAsync, _cancellationToken);
            _pump = new(_decoder, _context);
        }

        Step step = _pump.MoveNext(Records, Batches.MostRecords + 1);
        _isOversized |= step == Step.Item;
        if (step != Step.End)
        {
            return step;
        }

        EndBatch();
        return Step.Item;
    }

    private void EndBatch()
    {
        if (_pump is not null)
        {
            _pump = null;
            _context.End();
        }
    }

    private Step Explain(BinaronException fault)
    {
        EndBatch();
        var scanner = new LogScanner(_stream.SafeFileHandle);
        Stretch stretch = scanner.At(_start);
        if (stretch.Kind is StretchKind.Damage or StretchKind.OtherMessage)
        {
            throw scanner.Refusal(_path, stretch);
        }

        if (stretch.Kind != StretchKind.Batch && !_isOversized)
        {
            return Step.End;
        }

        bool mayHaveChanged = fault.Kind is BinaronErrorKind.Truncated or BinaronErrorKind.Malformed;
        if (mayHaveChanged && !_isOversized && _retried != _start)
        {
            // A writer has finished the batch meanwhile, or has put it in the place of a torn tail.
            _stream.Flush();
            _stream.Position = _retried = _start;
            Records.Clear();
            return Step.Item;
        }

        _failure = new BinaronException($"The batch at offset {_start} of the log '{_path}' cannot be read. {fault.Message}", fault)
        {
            Kind = fault.Kind,
            Limit = fault.Limit,
            Path = fault.Path,
            Offset = _start,
        };
        return Step.Item;
    }
}
