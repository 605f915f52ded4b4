using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Commands;

/// <summary>Repeats one call in this process, for a profiler or the JIT compiler's disassembly.</summary>
internal static class LoopCommand
{
    public static int Run(Arguments arguments)
    {
        Operation operation = Arguments.Choose(Enum.GetValues<Operation>(), choice => choice.ToString(), arguments[2]);
        double seconds = double.TryParse(arguments[3], out double parsed) && parsed > 0 ? parsed : throw new UsageException($"'{arguments[3]}' is not a number of seconds.");
        var sampler = new Sampler(Roster.Workload(arguments[0]).Prepare(Roster.Contender(arguments[1]), operation));
        List<Sample> samples = [];
        for (long start = TimeProvider.System.GetTimestamp(); samples.Count == 0 || TimeProvider.System.GetElapsedTime(start).TotalSeconds < seconds;)
        {
            samples.Add(sampler.Take(milliseconds: 10));
        }

        Sample best = samples.MinBy(sample => sample.Nanoseconds);
        Console.WriteLine($"Best {Cell.Time(best.Nanoseconds)}, allocating {Cell.Count(best.Bytes)} bytes");
        return 0;
    }
}
