using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Log;

namespace Binaron.Serializer;

/// <summary>
/// Opens and reads logs: append-only files of records that survive a crash. A log is a run of ordinary messages with
/// checksums, each a batch of records.
/// </summary>
public static class BinaronLog
{
    /// <summary>Creates a log, or opens one to go on appending. It checks every batch, and removes a tail that a crash left torn.</summary>
    /// <param name="path">The file. Its folder must exist.</param>
    /// <param name="serializer">The settings, such as <see cref="BinaronSerializer.Compression"/>. Checksums are always written.</param>
    /// <exception cref="BinaronException">A <typeparamref name="T"/> could not be read back, or the file is damaged or is not a log. The file is unchanged.</exception>
    /// <exception cref="IOException">The log has a writer already, or the file cannot be opened.</exception>
    public static BinaronLog<T> Open<T>(string path, BinaronSerializer? serializer = null)
    {
        serializer = Settings(path, serializer);
        if (Readability.Of(typeof(T), serializer).FirstOrDefault(static found => !found.IsDoubt && (found.IsRoot || !found.IsRefusedOnWrite)) is { } obstacle)
        {
            throw new BinaronException($"A log of {Faults.Name(typeof(T))} could not be read back. {obstacle.Text} Path: {obstacle.Path}.")
            {
                Kind = BinaronErrorKind.Unsupported,
                Path = obstacle.Path,
            };
        }

        var batch = new BatchWriter<T>(serializer);
        return new BinaronLog<T>(LogFile.Open(path), batch);
    }

    /// <summary>
    /// Yields the records that the log holds when the enumeration begins, one batch in memory at a time. A writer may be
    /// active. A torn tail is not an error, and none of it is yielded.
    /// </summary>
    /// <param name="path">The file, which is opened when the enumeration begins.</param>
    /// <param name="serializer">The settings. Compression needs none.</param>
    /// <exception cref="BinaronException">The file is damaged or is not a log, or a record does not fit. All records before it have been yielded.</exception>
    public static IEnumerable<T> Read<T>(string path, BinaronSerializer? serializer = null) => Records<T>(path, Settings(path, serializer));

    /// <inheritdoc cref="Read"/>
    public static IAsyncEnumerable<T> ReadAsync<T>(string path, BinaronSerializer? serializer = null, CancellationToken cancellationToken = default) =>
        RecordsAsync<T>(path, Settings(path, serializer), cancellationToken);

    private static BinaronSerializer Settings(string path, BinaronSerializer? serializer)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        serializer ??= BinaronSerializer.Default;
        if (serializer.Format != WireFormat.Binary)
        {
            throw new ArgumentException($"A log is always in the version 5 binary format, and the serializer's Format is {serializer.Format}.", nameof(serializer));
        }

        return serializer;
    }

    private static IEnumerable<T> Records<T>(string path, BinaronSerializer serializer)
    {
        using var reader = new LogReader<T>(path, serializer, isAsync: false, default);
        while (reader.Advance() != Step.End)
        {
            foreach (T record in reader.Records)
            {
                yield return record;
            }
        }
    }

    private static async IAsyncEnumerable<T> RecordsAsync<T>(string path, BinaronSerializer serializer, [EnumeratorCancellation] CancellationToken cancellationToken)
    {
        cancellationToken.ThrowIfCancellationRequested();
        using var reader = new LogReader<T>(path, serializer, isAsync: true, cancellationToken);
        for (Step step; (step = reader.Advance()) != Step.End;)
        {
            if (step == Step.Stop)
            {
                await reader.WaitAsync().ConfigureAwait(false);
                continue;
            }

            foreach (T record in reader.Records)
            {
                cancellationToken.ThrowIfCancellationRequested();
                yield return record;
            }
        }
    }
}
