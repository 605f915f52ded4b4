using System.Buffers;
using System.IO.Pipelines;
using System.Text;

namespace Binaron.Serializer.Tests.Support;

/// <summary>
/// Sends values through every entry point, and through streams that deliver them in small chunks. Options are
/// changed only in their format, so pass fresh ones.
/// </summary>
public static class Trip
{
    private const int LargestTrickled = 20_000;

    /// <summary>The formats that carry every model. Version 4 has rules of its own, and is asked for by name.</summary>
    public static readonly WireFormat[] Formats = [WireFormat.Binary, WireFormat.Json];

    /// <summary>Callers block pool threads while streams complete on others, and the pool is slow to grow.</summary>
    static Trip() => ThreadPool.SetMinThreads((2 * Environment.ProcessorCount) + 8, 1);

    /// <summary>Checks that a value comes back deeply equal in each of <see cref="Formats"/>. Returns the binary format's copy.</summary>
    public static T Check<T>(T value, SerializerOptions? write = null, DeserializerOptions? read = null)
    {
        T copy = Check(value, WireFormat.Binary, write, read);
        Check(value, WireFormat.Json, write, read);
        return copy;
    }

    /// <summary>Checks that a value comes back deeply equal in one format, and returns the copy.</summary>
    public static T Check<T>(T value, WireFormat format, SerializerOptions? write = null, DeserializerOptions? read = null)
    {
        T copy = Convert<T, T>(value, format, write, read);
        return Deep.Difference(value, copy) is { } difference ? throw new CheckException($"{format}: {difference}") : copy;
    }

    /// <summary>Writes a value and reads it as another type.</summary>
    public static TTo Convert<TFrom, TTo>(TFrom value, WireFormat format, SerializerOptions? write = null, DeserializerOptions? read = null) =>
        Read<TTo>(Write(value, format, write), format, read);

    /// <summary>Writes a value through every entry point, checks that all give the same bytes, and returns them.</summary>
    public static byte[] Write<T>(T value, WireFormat format, SerializerOptions? options = null)
    {
        byte[]? first = null;
        foreach ((string name, Func<byte[]> write) in Writers(value, format, options))
        {
            byte[] bytes = first is null ? write() : Run(format, name, write);
            first ??= bytes;
            if (!bytes.AsSpan().SequenceEqual(first))
            {
                throw new CheckException($"{format}, {name}: the bytes differ from SerializeToBytes's at {bytes.AsSpan().CommonPrefixLength(first)}.");
            }
        }

        return first!;
    }

    /// <summary>Reads a message through every entry point, checks that all give equal values, and returns one.</summary>
    public static T Read<T>(byte[] bytes, WireFormat format, DeserializerOptions? options = null)
    {
        List<(string Name, Func<T> Read)> readers = Readers<T>(bytes, format, options);
        T first = readers[0].Read();
        foreach ((string name, Func<T> read) in readers.Skip(1))
        {
            if (Deep.Difference(first, Run(format, name, read)) is { } difference)
            {
                throw new CheckException($"{format}, {name}: {difference}");
            }
        }

        return first;
    }

    /// <summary>Checks that every entry point refuses to write a value, with the same path, and returns one of the errors.</summary>
    public static BinaronException WriteFails<T>(T value, WireFormat format, SerializerOptions? options = null) => AllFail(format, Writers(value, format, options));

    /// <summary>Checks that every entry point refuses to read a message, with the same path, and returns one of the errors.</summary>
    public static BinaronException ReadFails<T>(byte[] bytes, WireFormat format, DeserializerOptions? options = null) => AllFail(format, Readers<T>(bytes, format, options));

    /// <summary>Every way to write a value.</summary>
    public static List<(string Name, Func<byte[]> Write)> Writers<T>(T value, WireFormat format, SerializerOptions? options = null)
    {
        options ??= new SerializerOptions();
        options.Format = format;
        return
        [
            ("bytes", () => BinaronConvert.SerializeToBytes(value, options)),
            ("stream", () => Collect(new ChunkedStream(), stream => BinaronConvert.Serialize(value, stream, options))),
            ("buffer writer", () => Buffer(new ArrayBufferWriter<byte>(1))),
            ("async stream", () => Collect(Slow(), stream => Wait(() => BinaronConvert.SerializeAsync(value, stream, options)))),
            ("pipe", () => Collect(Slow(), stream => Wait(() => Pipe(PipeWriter.Create(stream))))),
        ];

        static ChunkedStream Slow() => new() { IsAsyncOnly = true, Yields = true };

        byte[] Buffer(ArrayBufferWriter<byte> output)
        {
            BinaronConvert.Serialize(value, output, options);
            return output.WrittenSpan.ToArray();
        }

        async Task Pipe(PipeWriter pipe)
        {
            await BinaronConvert.SerializeAsync(value, pipe, options);
            await pipe.CompleteAsync();
        }
    }

    /// <summary>Every way to read a message. The first reads it from a span.</summary>
    public static List<(string Name, Func<T> Read)> Readers<T>(byte[] bytes, WireFormat format, DeserializerOptions? options = null)
    {
        options ??= new DeserializerOptions();
        options.Format = format;
        int smallest = bytes.Length > LargestTrickled ? 61 : 1;
        List<(string, Func<T>)> readers =
        [
            ("span", () => BinaronConvert.Deserialize<T>(bytes.AsSpan(), options)!),
            ("memory stream", () => BinaronConvert.Deserialize<T>(new MemoryStream(bytes), options)!),
            ("sequence", () => BinaronConvert.Deserialize<T>(Segments.Of(bytes, 3 * smallest), options)!),
            ("async stream", () => Wait(() => BinaronConvert.DeserializeAsync<T>(Slow(smallest, false), options).AsTask())!),
            ("waiting async stream", () => Wait(() => BinaronConvert.DeserializeAsync<T>(Slow((bytes.Length / 4) + 1, true), options).AsTask())!),
            ("pipe", () => Wait(() => BinaronConvert.DeserializeAsync<T>(PipeReader.Create(Slow(5 * smallest, false)), options).AsTask())!),
        ];
        foreach (int size in (int[])[smallest, 7 * smallest, 4096])
        {
            readers.Add(($"stream in chunks of {size}", () => BinaronConvert.Deserialize<T>(new ChunkedStream(bytes, size), options)!));
        }

        return readers;

        ChunkedStream Slow(int size, bool yields) => new(bytes, size) { IsAsyncOnly = true, Yields = yields };
    }

    /// <summary>Reads JSON text through every entry point.</summary>
    public static T ReadJson<T>(string json, DeserializerOptions? options = null) => Read<T>(Encoding.UTF8.GetBytes(json), WireFormat.Json, options);

    /// <summary>Writes JSON text through every entry point.</summary>
    public static string WriteJson<T>(T value, SerializerOptions? options = null) => Encoding.UTF8.GetString(Write(value, WireFormat.Json, options));

    private static byte[] Collect(ChunkedStream stream, Action<Stream> write)
    {
        write(stream);
        return stream.ToArray();
    }

    private static void Wait(Func<Task> work) => Start(work).GetAwaiter().GetResult();

    private static T Wait<T>(Func<Task<T>> work) => Start(work).GetAwaiter().GetResult();

    /// <summary>Starts work that does not come back to the caller's context, since the caller then blocks.</summary>
    private static TTask Start<TTask>(Func<TTask> work)
    {
        SynchronizationContext? context = SynchronizationContext.Current;
        SynchronizationContext.SetSynchronizationContext(null);
        try
        {
            return work();
        }
        finally
        {
            SynchronizationContext.SetSynchronizationContext(context);
        }
    }

    private static T Run<T>(WireFormat format, string name, Func<T> work)
    {
        try
        {
            return work();
        }
        catch (Exception error)
        {
            throw new CheckException($"{format}, {name}: {error.Message}", error);
        }
    }

    private static BinaronException AllFail<T>(WireFormat format, List<(string Name, Func<T> Work)> attempts)
    {
        BinaronException? first = null;
        foreach ((string name, Func<T> work) in attempts)
        {
            BinaronException error = Run(format, name, () => Catch(work)) ?? throw new CheckException($"{format}, {name}: there was no error.");
            first ??= error;
            if (error.Path != first.Path)
            {
                throw new CheckException($"{format}, {name}: the path is {error.Path}, not {first.Path}.", error);
            }
        }

        return first!;
    }

    private static BinaronException? Catch<T>(Func<T> work)
    {
        try
        {
            work();
            return null;
        }
        catch (BinaronException error)
        {
            return error;
        }
    }
}
