using System.Buffers;
using System.Diagnostics;
using System.IO.Compression;
using System.Text.Json;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;
using Binaron.Serializer;
using MessagePack;

namespace Benchmarks.Commands;

/// <summary>What checksums and compression cost, and a log against files of JSON Lines and of MessagePack.</summary>
internal static class StorageCommand
{
    private const int RecordCount = 1_000_000;
    private const int Rounds = 3;
    private const int BufferSize = 64 * 1024;

    public static int Run(Arguments arguments)
    {
        string[] parts = ["settings", "log"];
        foreach (string part in arguments.Plain.Length == 0 ? parts : arguments.Plain)
        {
            Console.WriteLine(Arguments.Choose(parts, name => name, part) == "log" ? Logs() : Settings());
        }

        return 0;
    }

    private static Table Settings()
    {
        var table = new Table("Checksum and compression", "Ratios are to the plain message.", "Value, setting", "Bytes", "Write", "Ratio", "Read", "Ratio");
        Add("1,000 orders", Generators.Orders(new Values(seed: 5), 1000), [CompressionLevel.Fastest, CompressionLevel.Optimal]);
        Add("One order", Generators.Orders(new Values(seed: 5), 1)[0], []);
        Add("One event", Events(1)[0], []);
        return table;

        void Add<T>(string name, T value, CompressionLevel[] levels)
        {
            (string Name, BinaronSerializer Serializer)[] settings =
            [
                ("plain", BinaronSerializer.Default),
                ("Checksum", new() { Checksum = true }),
                .. levels.Select(level => ($"{level}", new BinaronSerializer { Compression = level })),
            ];
            var output = new ArrayBufferWriter<byte>();
            byte[][] messages = [.. settings.Select(setting => setting.Serializer.SerializeToBytes(value))];
            Sampler[] samplers =
            [
                .. settings.Select(setting => new Sampler(() =>
                {
                    output.ResetWrittenCount();
                    setting.Serializer.Serialize(value, output);
                })),
                .. settings.Select((setting, i) => new Sampler(() => setting.Serializer.Deserialize<T>(messages[i]))),
            ];
            Sampler.Warm(samplers);
            double[][] rounds = [.. Enumerable.Range(0, 21).Select(_ => samplers.Select(sampler => sampler.Take(milliseconds: 10).Nanoseconds).ToArray())];
            double[] times = [.. samplers.Select((_, i) => rounds.Select(round => round[i]).Order().ElementAt(rounds.Length / 2))];
            for (int i = 0; i < settings.Length; i++)
            {
                (double write, double read) = (times[i], times[settings.Length + i]);
                table.Add($"{name}, {settings[i].Name}", Cell.Count(messages[i].Length), Cell.Time(write), $"{write / times[0]:0.00}", Cell.Time(read), $"{read / times[settings.Length]:0.00}");
            }
        }
    }

    private static Table Logs()
    {
        var table = new Table(
            "A million events in a file",
            $"The best of {Rounds} rounds. Each file is flushed to the disk once, at its end; the time of that is in brackets and not in the ratios. Speed is as a multiple of that of JSON Lines.",
            "File",
            "Bytes",
            "Write",
            "Speed",
            "Read",
            "Speed");
        StoredEvent[] events = Events(RecordCount);
        DirectoryInfo folder = Directory.CreateTempSubdirectory("binaron-");
        string path = Path.Combine(folder.FullName, "events");
        (double Write, double Read)? baseline = null;
        try
        {
            Add("JSON Lines, System.Text.Json", () => WriteLines(path, events), () => ReadLines(path));
            Add("MessagePack, integer keys", () => WritePacked(path, events), () => ReadPacked(path));
            Add("BinaronLog", () => WriteLog(path, events, null), () => Sum(BinaronLog.Read<StoredEvent>(path)));
            Add("BinaronLog, Fastest", () => WriteLog(path, events, CompressionLevel.Fastest), () => Sum(BinaronLog.Read<StoredEvent>(path)));
        }
        finally
        {
            folder.Delete(recursive: true);
        }

        return table;

        void Add(string name, Func<Action> write, Func<long> read)
        {
            (double writing, double flushing, double reading) = (double.MaxValue, double.MaxValue, double.MaxValue);
            for (int round = 0; round < Rounds; round++)
            {
                File.Delete(path);
                (Action close, long sum) = (null, 0);
                writing = Math.Min(writing, Time(() => close = write()));
                flushing = Math.Min(flushing, Time(close));
                reading = Math.Min(reading, Time(() => sum = read()));
                Trace.Assert(sum == Sum(events), $"{name} did not read back.");
            }

            baseline ??= (writing, reading);
            string written = $"{Cell.Time(writing)} (+{Cell.Time(flushing)})";
            table.Add(name, Cell.Count(new FileInfo(path).Length), written, $"{baseline.Value.Write / writing:0.0}", Cell.Time(reading), $"{baseline.Value.Read / reading:0.0}");
        }
    }

    private static StoredEvent[] Events(int count)
    {
        var random = new Random(5);
        string[] kinds = ["viewed", "added to basket", "removed from basket", "ordered", "paid"];
        var time = new DateTime(2030, 1, 1, 0, 0, 0, DateTimeKind.Utc);
        byte[] session = new byte[16];
        return [.. Enumerable.Range(0, count).Select(i =>
        {
            random.NextBytes(i % 8 == 0 ? session : []);
            return new StoredEvent
            {
                Sequence = i,
                At = time = time.AddTicks(random.Next(1_000_000)),
                Session = new Guid(session),
                Kind = kinds[random.Next(kinds.Length)],
                Product = random.Next(50_000),
                Quantity = random.Next(1, 6),
                Amount = random.Next(100, 50_000) / 100m,
            };
        })];
    }

    private static double Time(Action action)
    {
        long start = Stopwatch.GetTimestamp();
        action();
        return Stopwatch.GetElapsedTime(start).TotalNanoseconds;
    }

    private static long Sum(IEnumerable<StoredEvent> events) => events.Sum(item => item.Sequence + item.Product);

    // Each writer returns what flushes its file to the disk and closes it.
    private static Action WriteLog(string path, StoredEvent[] events, CompressionLevel? level)
    {
        BinaronLog<StoredEvent> log = BinaronLog.Open<StoredEvent>(path, new() { Compression = level });
        foreach (StoredEvent item in events)
        {
            log.Append(item);
        }

        return log.Dispose;
    }

    private static Action WriteLines(string path, StoredEvent[] events)
    {
        using var json = new Utf8JsonWriter(Stream.Null);
        return WriteBuffered(path, events, (buffer, item) =>
        {
            json.Reset(buffer);
            JsonSerializer.Serialize(json, item);
            buffer.Write("\n"u8);
        });
    }

    private static Action WritePacked(string path, StoredEvent[] events) => WriteBuffered(path, events, (buffer, item) => MessagePackSerializer.Serialize(buffer, item));

    private static Action WriteBuffered(string path, StoredEvent[] events, Action<IBufferWriter<byte>, StoredEvent> write)
    {
        var file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read, bufferSize: 0);
        var buffer = new ArrayBufferWriter<byte>(2 * BufferSize);
        foreach (StoredEvent item in events)
        {
            write(buffer, item);
            if (buffer.WrittenCount >= BufferSize)
            {
                file.Write(buffer.WrittenSpan);
                buffer.ResetWrittenCount();
            }
        }

        file.Write(buffer.WrittenSpan);
        return () =>
        {
            file.Flush(flushToDisk: true);
            file.Dispose();
        };
    }

    private static long ReadLines(string path)
    {
        using FileStream file = File.OpenRead(path);
        byte[] buffer = new byte[BufferSize];
        long sum = 0;
        for (int kept = 0, count; (count = file.Read(buffer.AsSpan(kept))) > 0;)
        {
            Span<byte> rest = buffer.AsSpan(0, kept + count);
            for (int end; (end = rest.IndexOf((byte)'\n')) >= 0; rest = rest[(end + 1)..])
            {
                StoredEvent item = JsonSerializer.Deserialize<StoredEvent>(rest[..end]);
                sum += item.Sequence + item.Product;
            }

            rest.CopyTo(buffer);
            kept = rest.Length;
        }

        return sum;
    }

    /// <summary>The whole file is in memory here, which spares MessagePack finding where each record ends.</summary>
    private static long ReadPacked(string path)
    {
        var reader = new MessagePackReader(File.ReadAllBytes(path));
        long sum = 0;
        while (!reader.End)
        {
            StoredEvent item = MessagePackSerializer.Deserialize<StoredEvent>(ref reader);
            sum += item.Sequence + item.Product;
        }

        return sum;
    }
}

[MessagePackObject]
public sealed class StoredEvent
{
    [Key(0)] public long Sequence { get; set; }
    [Key(1)] public DateTime At { get; set; }
    [Key(2)] public Guid Session { get; set; }
    [Key(3)] public string Kind { get; set; }
    [Key(4)] public int Product { get; set; }
    [Key(5)] public int Quantity { get; set; }
    [Key(6)] public decimal Amount { get; set; }
}
