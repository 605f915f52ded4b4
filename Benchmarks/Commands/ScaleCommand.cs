using System.Diagnostics;
using System.IO.Pipelines;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;
using Binaron.Serializer;

namespace Benchmarks.Commands;

/// <summary>Streams orders from a writer to a reader through a pipe, in a process whose heap is far smaller than the message.</summary>
internal static class ScaleCommand
{
    private const long HeapLimit = 128 << 20;
    private const double MostGrowth = 12;

    public static int Run(Arguments arguments)
    {
        double gigabytes = arguments.Plain.Length == 0 ? 5
            : double.TryParse(arguments[0], out double parsed) && parsed > 0 ? parsed : throw new UsageException($"'{arguments[0]}' is not a number of gigabytes.");
        if (GC.GetGCMemoryInfo().TotalAvailableMemoryBytes <= HeapLimit)
        {
            Console.WriteLine(MeasureAsync((long)(gigabytes * 1e9)).GetAwaiter().GetResult());
            return 0;
        }

        using var limited = new ChildProcess(null, ["scale", .. arguments.Words], ("DOTNET_GCHeapHardLimit", $"{HeapLimit:X}"));
        return limited.Relay();
    }

    private static async Task<Table> MeasureAsync(long size)
    {
        var table = new Table(
            "Scale",
            $"Under a heap limit of {HeapLimit >> 20} MB. Growth is the time as a multiple of that for a tenth of the bytes. {Cell.Legend}",
            "Case", "Bytes", "Time", "MB/s", "Growth");
        List<Order> orders = Generators.Orders(new Values(seed: 5), 1000);
        long slowSize = Math.Clamp(size / 1000, 100_000, 5_000_000);
        foreach (WireFormat format in new[] { WireFormat.Binary, WireFormat.Json })
        {
            await AddAsync($"{format}, orders", size, bytes => StreamOrdersAsync(orders, format, bytes, int.MaxValue));
            await AddAsync($"{format}, orders in one-byte reads", slowSize, bytes => StreamOrdersAsync(orders, format, bytes, 1));
            await AddAsync($"{format}, one string in one-byte reads", slowSize, bytes => ReadStringAsync(format, (int)bytes));
        }

        return table;

        async Task AddAsync(string name, long bytes, Func<long, Task<long>> run)
        {
            for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start).TotalSeconds < 1;)
            {
                await run(bytes / 100);
            }

            (_, TimeSpan tenth) = await TimeAsync(() => run(bytes / 10));
            (long moved, TimeSpan whole) = await TimeAsync(() => run(bytes));
            table.Add(name, Cell.Count(moved), Cell.Time(whole.TotalNanoseconds), $"{moved / whole.TotalSeconds / 1e6:N1}", Cell.AtMost(whole / tenth, MostGrowth, "0.0"));
        }
    }

    private static async Task<(long, TimeSpan)> TimeAsync(Func<Task<long>> run)
    {
        long start = Stopwatch.GetTimestamp();
        return (await run(), Stopwatch.GetElapsedTime(start));
    }

    private static async Task<long> StreamOrdersAsync(List<Order> orders, WireFormat format, long size, int mostPerRead)
    {
        var pipe = new Pipe(new PipeOptions(pauseWriterThreshold: 1 << 20, resumeWriterThreshold: 1 << 19, minimumSegmentSize: 1 << 16));
        using var output = new MeteredStream(pipe.Writer.AsStream(), int.MaxValue);
        using var input = new MeteredStream(pipe.Reader.AsStream(), mostPerRead);
        long written = 0, read = 0;
        Task writing = Task.Run(async () =>
        {
            try
            {
                await BinaronConvert.SerializeAsync(Produce(), output, new SerializerOptions { Format = format });
                await pipe.Writer.CompleteAsync();
            }
            catch (Exception failure)
            {
                await pipe.Writer.CompleteAsync(failure);
            }
        });

        await foreach (Order order in BinaronConvert.DeserializeAsyncEnumerable<Order>(input, new DeserializerOptions { Format = format }))
        {
            Order sent = orders[(int)(read % orders.Count)];
            Check(order.Id == read++ && order.Customer == sent.Customer && order.Lines[^1].Price == sent.Lines[^1].Price);
        }

        await writing;
        Check(read == written);
        return output.Moved;

        IEnumerable<Order> Produce()
        {
            while (output.Moved < size)
            {
                Order order = orders[(int)(written % orders.Count)];
                order.Id = written++;
                yield return order;
            }
        }
    }

    private static async Task<long> ReadStringAsync(WireFormat format, int length)
    {
        string text = new Values(seed: 5).Text(length, length);
        using var input = new MeteredStream(new MemoryStream(BinaronConvert.SerializeToBytes(text, new SerializerOptions { Format = format })), 1);
        Check(text == await BinaronConvert.DeserializeAsync<string>(input, new DeserializerOptions { Format = format }));
        return input.Moved;
    }

    private static void Check(bool same)
    {
        if (!same)
        {
            throw new InvalidOperationException("What was read is not what was written.");
        }
    }
}
