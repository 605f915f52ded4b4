using Microsoft.Win32.SafeHandles;

namespace Binaron.Serializer.Log;

/// <summary>A log's file, held by its one writer. It is only ever whole batches, and perhaps the beginning of one more.</summary>
internal sealed class LogFile : IDisposable
{
    private readonly Lock _syncing = new();
    private readonly string _path;
    private readonly SafeFileHandle? _lock;
    private readonly SafeFileHandle _file;

    /// <summary>Where the last whole batch ends.</summary>
    private long _length;

    /// <summary>The length that the disk is known to have. What an earlier writer left may not be there yet.</summary>
    private long _synced = -1;

    /// <summary>Whether a write failed, so that a part of it may follow <see cref="_length"/>.</summary>
    private bool _isTorn;

    private IOException? _syncFailure;

    private LogFile(string path, SafeFileHandle? writerLock, SafeFileHandle file) => (_path, _lock, _file) = (path, writerLock, file);

    public long DroppedBytes { get; private set; }

    public static LogFile Open(string path)
    {
        SafeFileHandle file = File.OpenHandle(path, FileMode.OpenOrCreate, FileAccess.ReadWrite, FileShare.Read);
        SafeFileHandle? writerLock = null;
        try
        {
            writerLock = OperatingSystem.IsWindows() ? null : TakeLock(path);
            var log = new LogFile(path, writerLock, file);
            log.Recover();
            return log;
        }
        catch
        {
            file.Dispose();
            writerLock?.Dispose();
            throw;
        }
    }

    /// <summary>Writes a whole batch. After a failure it can be given again.</summary>
    public void Append(ReadOnlySpan<byte> batch)
    {
        ThrowIfSyncFailed();
        if (_isTorn)
        {
            RandomAccess.SetLength(_file, _length);
        }
        else if (RandomAccess.GetLength(_file) != _length)
        {
            throw new IOException($"Another program has changed the length of the log '{_path}' since it was opened. Open it again.");
        }

        _isTorn = true;
        try
        {
            RandomAccess.Write(_file, batch, _length);
        }
        catch (ArgumentOutOfRangeException tooLarge)
        {
            // This is how the framework reports a quota on a file's size.
            throw new IOException($"The log '{_path}' has reached the largest size that a file may have here.", tooLarge);
        }

        _isTorn = false;
        Volatile.Write(ref _length, _length + batch.Length);
    }

    /// <summary>Waits until the disk has all that was written. Threads that call it together share one wait.</summary>
    public void Sync()
    {
        long wanted = Volatile.Read(ref _length);
        lock (_syncing)
        {
            ThrowIfSyncFailed();
            if (_synced >= wanted)
            {
                return;
            }

            try
            {
                long length = Volatile.Read(ref _length);
                RandomAccess.FlushToDisk(_file);
                _synced = length;
            }
            catch (IOException failure)
            {
                _syncFailure = failure;
                throw;
            }
        }
    }

    public void Dispose()
    {
        _file.Dispose();
        _lock?.Dispose();
    }

    /// <summary>
    /// Only Windows can let readers in and keep writers out. Elsewhere the one exclusive lock would stop readers too, so it
    /// is taken on a file beside the log. The system releases it when the process ends.
    /// </summary>
    private static SafeFileHandle TakeLock(string path)
    {
        string beside = $"{File.ResolveLinkTarget(Path.GetFullPath(path), returnFinalTarget: true)?.FullName ?? path}.lock";
        try
        {
            return File.OpenHandle(beside, FileMode.OpenOrCreate, FileAccess.Write, FileShare.None, HoldsData(beside) ? FileOptions.None : FileOptions.DeleteOnClose);
        }
        catch (IOException held) when (File.Exists(beside))
        {
            throw new IOException($"The log '{path}' is already open for writing, and it can have only one writer.", held);
        }

        static bool HoldsData(string file) => new FileInfo(file) is { Exists: true, Length: > 0 };
    }

    private void Recover()
    {
        var scanner = new LogScanner(_file);
        for (Stretch next; (next = scanner.At(_length)).Kind != StretchKind.End; _length = next.End)
        {
            if (next.Kind == StretchKind.TornTail)
            {
                RandomAccess.SetLength(_file, _length);
                DroppedBytes = next.End - _length;
                Sync();
                return;
            }

            if (next.Kind != StretchKind.Batch)
            {
                throw scanner.Refusal(_path, next);
            }
        }
    }

    /// <summary>A system may drop the pages that it failed to store, and report success the next time.</summary>
    private void ThrowIfSyncFailed()
    {
        if (_syncFailure is not null)
        {
            throw new IOException($"An earlier flush of the log '{_path}' failed, so what the disk holds is unknown. Open it again.", _syncFailure);
        }
    }
}
