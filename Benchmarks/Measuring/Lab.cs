using System.Collections.Concurrent;
using Benchmarks.Contenders;
using Benchmarks.Workloads;

namespace Benchmarks.Measuring;

/// <summary>One thing to time.</summary>
/// <param name="Workload">The data.</param>
/// <param name="Contender">The serializer.</param>
/// <param name="Operation">The call.</param>
/// <param name="Threads">How many threads make the call at once.</param>
/// <param name="Executable">Another build that acts as a <see cref="Worker"/>; null for this one.</param>
internal sealed record Case(Workload Workload, Contender Contender, Operation Operation, int Threads = 1, string? Executable = null)
{
    public string Call => $"{Operation}:{Threads}";
}

/// <summary>
/// Times cases, each contender in its own <see cref="Worker"/>. The workers of a family of workloads take turns
/// in short rounds, so that a change in the machine's speed touches them alike.
/// </summary>
/// <param name="rounds">The number of samples of each case.</param>
/// <param name="milliseconds">The length of a sample.</param>
internal sealed class Lab(int rounds, int milliseconds)
{
    private readonly Dictionary<Case, List<Sample>> _samples = [];

    /// <summary>The median over several new processes of the first write and read together, and of the whole process.</summary>
    public static (double Call, double Process) FirstCall(Workload workload, Contender contender, string? executable = null)
    {
        List<double> calls = [], processes = [];
        for (int i = 0; i < 5; i++)
        {
            long start = TimeProvider.System.GetTimestamp();
            using var worker = new ChildProcess(executable, [Worker.Command, workload.Name, contender.Name, Worker.FirstCall]);
            calls.Add(Sample.Parse(worker.ReadLine()).Nanoseconds);
            processes.Add(TimeProvider.System.GetElapsedTime(start).TotalNanoseconds);
        }

        return (Median(calls), Median(processes));
    }

    public void Measure(IEnumerable<Case> cases)
    {
        foreach (IGrouping<string, Case> family in cases.Distinct().GroupBy(item => item.Workload.Family))
        {
            MeasureInTurns([.. family]);
        }
    }

    // A case that was left out, or that failed, has no figures: they are NaN.
    public double Typical(Case item) => LowerQuartile(Samples(item).Select(sample => sample.Nanoseconds));

    public double TypicalWithoutPauses(Case item) => LowerQuartile(Samples(item).Select(sample => sample.Nanoseconds - sample.Paused));

    public double Best(Case item) => Samples(item).Select(sample => sample.Nanoseconds).DefaultIfEmpty(double.NaN).Min();

    public double Allocated(Case item) => Median(Samples(item).Select(sample => sample.Bytes));

    /// <summary>Whether a worker failed, as it does when its round trip is wrong.</summary>
    public bool HasFailed { get; private set; }

    private static double Median(IEnumerable<double> values) => values.Order().ToArray() is { Length: > 0 } sorted ? sorted[sorted.Length / 2] : double.NaN;

    /// <summary>A shared machine only ever slows a sample, often for half of them, and the best one may have missed the collector.</summary>
    private static double LowerQuartile(IEnumerable<double> values) => values.Order().ToArray() is { Length: > 0 } sorted ? sorted[sorted.Length / 4] : double.NaN;

    private List<Sample> Samples(Case item) => _samples.GetValueOrDefault(item) ?? [];

    private void MeasureInTurns(Case[] cases)
    {
        ConcurrentBag<ChildProcess> workers = [];
        ConcurrentDictionary<Case, ChildProcess> ready = [];
        try
        {
            var groups = Partitioner.Create(cases.GroupBy(item => (item.Workload, item.Contender, item.Executable)), EnumerablePartitionerOptions.NoBuffering);
            Parallel.ForEach(groups, new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount }, group =>
            {
                var worker = new ChildProcess(group.Key.Executable, [Worker.Command, group.Key.Workload.Name, group.Key.Contender.Name, .. group.Select(item => item.Call)]);
                workers.Add(worker);
                try
                {
                    worker.ReadLine();
                    group.ToList().ForEach(item => ready[item] = worker);
                }
                catch (InvalidOperationException failure)
                {
                    Console.Error.WriteLine(failure.Message);
                    HasFailed = true;
                }
            });

            for (int round = 0; round < rounds; round++)
            {
                foreach (Case item in cases.Where(ready.ContainsKey))
                {
                    // The processors of a virtual machine can differ twofold for seconds, so a round uses the same one for all.
                    ready[item].Pin(item.Threads == 1 ? round : null);
                    _samples.TryAdd(item, []);
                    _samples[item].Add(Sample.Parse(ready[item].Ask($"{item.Call} {milliseconds * item.Threads}")));
                }
            }
        }
        finally
        {
            workers.ToList().ForEach(worker => worker.Dispose());
        }
    }
}
