using Binaron.Serializer.Log;

namespace Binaron.Serializer;

/// <summary>The one writer of a log, from <see cref="BinaronLog.Open"/>. Many threads may use it at once.</summary>
/// <typeparam name="T">The type of the records.</typeparam>
public sealed class BinaronLog<T> : IDisposable, IAsyncDisposable
{
    private readonly Gate _gate = new();
    private readonly LogFile _file;
    private readonly BatchWriter<T> _batch;
    private bool _isDisposed;

    internal BinaronLog(LogFile file, BatchWriter<T> batch) => (_file, _batch) = (file, batch);

    /// <summary>The bytes of a torn or zero-filled tail that were removed when the log was opened.</summary>
    public long DroppedBytes => _file.DroppedBytes;

    /// <summary>
    /// Adds a record, as it is now, to the current batch. A full batch is written to the file, but only <see cref="Flush"/>
    /// makes it durable. If this throws, the record was not added, and the earlier ones are kept.
    /// </summary>
    /// <exception cref="BinaronException">The record could not be restored from what would be written, or is beyond the serializer's limits for reading.</exception>
    /// <exception cref="IOException">The last batch could not be written, as on a full disk. The next call tries again.</exception>
    public void Append(T record)
    {
        using (_gate.Enter())
        {
            ObjectDisposedException.ThrowIf(_isDisposed, this);
            if (_batch.IsClosed)
            {
                WriteBatch();
            }

            _batch.Add(record);
        }
    }

    /// <summary>Writes all that was appended to the file, where readers see it, and waits until the disk has it.</summary>
    /// <exception cref="IOException">It could not be written, as on a full disk. It is kept, and the next call tries again.</exception>
    public void Flush()
    {
        using (_gate.Enter())
        {
            ObjectDisposedException.ThrowIf(_isDisposed, this);
            WriteBatch();
        }

        // Other threads go on appending meanwhile.
        _file.Sync();
    }

    /// <summary>As <see cref="Flush"/>, on a thread of the pool, since no system waits for a disk asynchronously.</summary>
    public Task FlushAsync(CancellationToken cancellationToken = default) => Task.Run(Flush, cancellationToken);

    /// <summary>Flushes, and closes the file, also if the flush fails.</summary>
    /// <exception cref="IOException">The records since the last flush could not all be written.</exception>
    public void Dispose()
    {
        using (_gate.Enter())
        {
            if (_isDisposed)
            {
                return;
            }

            _isDisposed = true;
            using (_file)
            {
                try
                {
                    WriteBatch();
                }
                finally
                {
                    _file.Sync();
                }
            }
        }
    }

    /// <inheritdoc cref="Dispose"/>
    public ValueTask DisposeAsync() => new(Task.Run(Dispose));

    private void WriteBatch()
    {
        if (_batch.Close() is { IsEmpty: false } bytes)
        {
            _file.Append(bytes);
            _batch.Clear();
        }
    }
}
