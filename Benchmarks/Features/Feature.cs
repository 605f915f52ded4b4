using System.Buffers;
using System.IO.Pipelines;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Benchmarks.Contenders;
using Benchmarks.Workloads;
using Binaron.Serializer;
using MemoryPack;

namespace Benchmarks.Features;

/// <summary>How a call names its type and passes its bytes.</summary>
internal enum Way
{
    Generic,
    ByType,
    Pipe,
}

/// <summary>A model with one feature, used with options objects as a program would. A format has targets only if it is measured.</summary>
internal abstract class Feature(string name, string title) : Workload(name)
{
    public string Title { get; } = title;

    public (double? Write, double? Read)? Binary { get; init; }

    public (double? Write, double? Read)? Json { get; init; }

    public Action<SerializerOptions> Writing { get; init; }

    public Action<DeserializerOptions> Reading { get; init; }

    public Way Way { get; init; }

    /// <summary>Whether System.Text.Json has the feature, and so gets the same model. Otherwise it gets the plain one, as MemoryPack always does.</summary>
    public bool IsInJsonPeer { get; init; }

    public override TimeSpan FirstCall(Contender contender) => throw new NotSupportedException();
}

/// <param name="name">Its name on the command line.</param>
/// <param name="title">Its name in tables.</param>
/// <param name="generate">Makes the value.</param>
/// <param name="plain">Gives the same data in the nearest model that MemoryPack takes.</param>
internal sealed class Feature<T, TPlain>(string name, string title, Func<Values, T> generate, Func<T, TPlain> plain) : Feature(name, title)
{
    /// <summary>What we read in the value's place, when the sender has another version of the model.</summary>
    public Func<T, object> Sent { get; init; }

    private T Value => field ??= generate(new Values(seed: 5));

    public override byte[] Message(Contender contender) => throw new NotSupportedException();

    public override Action Prepare(Contender contender, Operation operation)
    {
        if (contender.IsOurs)
        {
            return Prepare(Ours(contender.IsJson ? WireFormat.Json : WireFormat.Binary), Value, plain, operation);
        }

        if (!contender.IsJson)
        {
            return Prepare(MemoryPack(), plain(Value), copy => copy, operation);
        }

        return IsInJsonPeer ? Prepare(SystemTextJson<T>(), Value, plain, operation) : Prepare(SystemTextJson<TPlain>(), plain(Value), copy => copy, operation);
    }

    private static Calls<TValue> SystemTextJson<TValue>()
    {
        var info = (JsonTypeInfo<TValue>)FeatureJsonContext.Default.GetTypeInfo(typeof(TValue));
        var writer = new Utf8JsonWriter(Stream.Null, new JsonWriterOptions { Encoder = Contender.Escaping, SkipValidation = true });
        return new(
            (value, output) =>
            {
                writer.Reset(output);
                JsonSerializer.Serialize(writer, value, info);
            },
            message => JsonSerializer.Deserialize(message, info));
    }

    /// <summary>Writes to a pipe and takes the bytes out again, or puts a message into one and reads it.</summary>
    private static Calls<TValue> Piped<TValue>(Func<TValue, PipeWriter, ValueTask> write, Func<PipeReader, ValueTask<TValue>> read)
    {
        var pipe = new Pipe(new PipeOptions(useSynchronizationContext: false));
        return new(
            (value, output) =>
            {
                Completed(write(value, pipe.Writer));
                pipe.Reader.TryRead(out ReadResult result);
                output.Write(result.Buffer.FirstSpan);
                pipe.Reader.AdvanceTo(result.Buffer.End);
            },
            message =>
            {
                Completed(pipe.Writer.WriteAsync(message));
                return Completed(read(pipe.Reader));
            });
    }

    private static void Completed(ValueTask task) => Completed(task.IsCompletedSuccessfully ? new ValueTask<bool>(true) : throw new InvalidOperationException("A call had to wait."));

    private static TResult Completed<TResult>(ValueTask<TResult> task) => task.IsCompletedSuccessfully ? task.Result : throw new InvalidOperationException("A call had to wait.");

    private Action Prepare<TValue>(Calls<TValue> calls, TValue value, Func<TValue, TPlain> asPlain, Operation operation)
    {
        var buffer = new ArrayBufferWriter<byte>(1 << 20);
        (Action<TValue, ArrayBufferWriter<byte>> write, Func<byte[], TValue> read) = (calls.Write, calls.Read);
        write(value, buffer);
        byte[] message = calls.Sent ?? buffer.WrittenSpan.ToArray();
        if (!MemoryPackSerializer.Serialize(asPlain(read(message))).AsSpan().SequenceEqual(MemoryPackSerializer.Serialize(plain(Value))))
        {
            throw new InvalidOperationException($"{Name} does not round-trip.");
        }

        if (operation == Operation.Read)
        {
            return () => GC.KeepAlive(read(message));
        }

        return () =>
        {
            buffer.ResetWrittenCount();
            write(value, buffer);
        };
    }

    private Calls<T> Ours(WireFormat format)
    {
        (SerializerOptions writing, DeserializerOptions reading, Type type) = (new() { Format = format }, new() { Format = format }, typeof(T));
        Writing?.Invoke(writing);
        Reading?.Invoke(reading);
        Calls<T> calls = Way switch
        {
            Way.ByType => new((value, output) => BinaronConvert.Serialize(value, type, output, writing), message => (T)BinaronConvert.Deserialize(message, type, reading)),
            Way.Pipe => Piped<T>((value, pipe) => new(BinaronConvert.SerializeAsync(value, pipe, writing)), pipe => BinaronConvert.DeserializeAsync<T>(pipe, reading)),
            _ => new((value, output) => BinaronConvert.Serialize(value, output, writing), message => BinaronConvert.Deserialize<T>(message, reading)),
        };
        return calls with { Sent = Sent is null ? null : BinaronConvert.SerializeToBytes(Sent(Value), writing) };
    }

    private Calls<TPlain> MemoryPack()
    {
        Type type = typeof(TPlain);
        return Way switch
        {
            Way.ByType => new((value, output) => MemoryPackSerializer.Serialize(type, output, value), message => (TPlain)MemoryPackSerializer.Deserialize(type, message)),
            Way.Pipe => Piped<TPlain>(WriteAsync, ReadAsync),
            _ => new((value, output) => MemoryPackSerializer.Serialize(output, value), message => MemoryPackSerializer.Deserialize<TPlain>(message)),
        };

        static async ValueTask WriteAsync(TPlain value, PipeWriter pipe)
        {
            MemoryPackSerializer.Serialize(pipe, value);
            await pipe.FlushAsync();
        }

        static async ValueTask<TPlain> ReadAsync(PipeReader pipe)
        {
            ReadResult result = await pipe.ReadAsync();
            TPlain value = MemoryPackSerializer.Deserialize<TPlain>(result.Buffer);
            pipe.AdvanceTo(result.Buffer.End);
            return value;
        }
    }

    private sealed record Calls<TValue>(Action<TValue, ArrayBufferWriter<byte>> Write, Func<byte[], TValue> Read)
    {
        public byte[] Sent { get; init; }
    }
}
