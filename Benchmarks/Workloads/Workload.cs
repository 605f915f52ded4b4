using System.Buffers;
using System.Security.Cryptography;
using System.Text.Json;
using Benchmarks.Contenders;

namespace Benchmarks.Workloads;

/// <summary>One call that can be timed. The plain ones write to a reused buffer and read from bytes.</summary>
public enum Operation
{
    Write,
    Read,
    WriteStream,
    ReadStream,
    WriteString,
    ReadString,
    WriteFile,
    ReadFile,
}

internal abstract class Workload(string name)
{
    public string Name { get; } = name;

    /// <summary>Workloads of one family are compared with each other, and so are timed in turns.</summary>
    public string Family { get; init; } = name;

    /// <summary>The message that a contender reads, after checking that it reads it correctly.</summary>
    public abstract byte[] Message(Contender contender);

    /// <summary>The call to time, after checking its round trip.</summary>
    public abstract Action Prepare(Contender contender, Operation operation);

    /// <summary>Times the first write and the first read together. Nothing else may have run in this process.</summary>
    public abstract TimeSpan FirstCall(Contender contender);
}

internal class Workload<T>(string name, Func<Values, T> generate) : Workload(name)
{
    private byte[]? _fingerprint;

    /// <summary>What is written in the value's place, when the sender has another version of the model.</summary>
    public Func<T, object>? Sent { get; init; }

    protected T Value => field ??= generate(new Values(seed: 5));

    public override byte[] Message(Contender contender)
    {
        byte[] message = Encode(contender);
        Verify(contender, contender.For<T>().Read(message));
        return message;
    }

    public override Action Prepare(Contender contender, Operation operation)
    {
        Serializer<T> serializer = contender.For<T>();
        T value = Value;
        switch (operation)
        {
            case Operation.Write:
                var buffer = new ArrayBufferWriter<byte>(Message(contender).Length + 65_536);
                return () =>
                {
                    buffer.ResetWrittenCount();
                    serializer.Write(value, buffer);
                };
            case Operation.Read:
                byte[] message = Message(contender);
                return () => GC.KeepAlive(serializer.Read(message));
            case Operation.WriteString or Operation.ReadString:
                string text = serializer.WriteString(value);
                Verify(contender, serializer.ReadString(text));
                return operation == Operation.WriteString ? () => GC.KeepAlive(serializer.WriteString(value)) : () => GC.KeepAlive(serializer.ReadString(text));
            case Operation.WriteStream or Operation.ReadStream:
                // A stream that hides its array, so that every contender really reads from it.
                var sized = new MemoryStream();
                serializer.Write(value, sized);
                return Prepare(contender, new MemoryStream(sized.ToArray()), operation == Operation.WriteStream);
            default:
                var file = new FileStream(Path.GetTempFileName(), FileMode.Create, FileAccess.ReadWrite, FileShare.None, 4096, FileOptions.DeleteOnClose);
                AppDomain.CurrentDomain.ProcessExit += (_, _) => file.Dispose();
                return Prepare(contender, file, operation == Operation.WriteFile);
        }
    }

    public override TimeSpan FirstCall(Contender contender)
    {
        T value = Value;
        long start = TimeProvider.System.GetTimestamp();
        Serializer<T> serializer = contender.For<T>();
        T copy = serializer.Read(serializer.ToBytes(value));
        TimeSpan elapsed = TimeProvider.System.GetElapsedTime(start);
        Verify(contender, copy);
        return elapsed;
    }

    protected virtual byte[] Encode(Contender contender)
    {
        byte[] message = Sent is null ? contender.For<T>().ToBytes(Value) : contender.For<object>().ToBytes(Sent(Value));
        return contender.IsJson && message.AsSpan().IndexOf("\\u"u8) >= 0
            ? throw new InvalidOperationException($"{contender.Title} escapes text in {Name} that the other JSON writers leave alone.")
            : message;
    }

    /// <summary>Writes a text that is the same for equal values, whichever contender read them.</summary>
    protected virtual void Describe(T value, Stream output)
    {
        using var writer = new Utf8JsonWriter(output, new JsonWriterOptions { Encoder = Contender.Escaping });
        JsonSerializer.Serialize(writer, value, typeof(T), ModelJsonContext.Default);
    }

    private Action Prepare(Contender contender, Stream stream, bool writes)
    {
        Serializer<T> serializer = contender.For<T>();
        T value = Value;
        serializer.Write(value, stream);
        stream.Position = 0;
        Verify(contender, serializer.Read(stream));
        return writes ? Write : Read;

        void Write()
        {
            stream.Position = 0;
            serializer.Write(value, stream);
            stream.Flush();
        }

        void Read()
        {
            stream.Position = 0;
            GC.KeepAlive(serializer.Read(stream));
        }
    }

    private void Verify(Contender contender, T copy)
    {
        if (!Fingerprint(copy).SequenceEqual(_fingerprint ??= Fingerprint(Value)))
        {
            throw new InvalidOperationException($"{contender.Title} does not round-trip {Name}.");
        }
    }

    private byte[] Fingerprint(T value)
    {
        using var text = new MemoryStream();
        Describe(value, text);
        text.Position = 0;
        return SHA256.HashData(text);
    }
}
