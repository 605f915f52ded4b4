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
/// <param name="mostRounds">Fewer give an answer sooner.</param>
internal sealed class Lab(int mostRounds = 60)
{
    private const int Milliseconds = 4;
    private const int FewestRounds = 15;

    /// <summary>How long a family is sampled for, once it has had the fewest rounds.</summary>
    private static readonly TimeSpan Budget = TimeSpan.FromSeconds(8);

    private readonly Dictionary<Case, List<Sample>> _samples = [];

    /// <summary>For each build, in new processes that take turns: the first write and read together, and the whole process.</summary>
    public static (double Call, double Process)[] FirstCalls(Workload workload, (Contender Contender, string? Executable)[] builds)
    {
        const int Rounds = 9;
        double[][] calls = [.. builds.Select(_ => new double[Rounds])], processes = [.. builds.Select(_ => new double[Rounds])];
        for (int round = 0; round < Rounds; round++)
        {
            for (int i = 0; i < builds.Length; i++)
            {
                long start = TimeProvider.System.GetTimestamp();
                using var worker = new ChildProcess(builds[i].Executable, [Worker.Command, workload.Name, builds[i].Contender.Name, Worker.FirstCall]);
                calls[i][round] = Sample.Parse(worker.ReadLine()).Nanoseconds;
                processes[i][round] = TimeProvider.System.GetElapsedTime(start).TotalNanoseconds;
            }
        }

        return [.. Polish.Times(calls).Zip(Polish.Times(processes))];
    }

    public void Measure(IEnumerable<Case> cases)
    {
        foreach (IGrouping<string, Case> family in cases.Distinct().GroupBy(item => item.Workload.Family))
        {
            MeasureInTurns([.. family]);
        }
    }

    // A case that was left out, or that failed, has no figures: they are NaN.
    public double Typical(Case item) => Polished(item, sample => sample.Nanoseconds);

    public double TypicalWithoutPauses(Case item) => Polished(item, sample => sample.Nanoseconds - sample.Paused);

    public double Allocated(Case item) => Polish.Quantile(_samples.GetValueOrDefault(item, []).Select(sample => sample.Bytes), 0.5);

    /// <summary>Whether a worker failed, as it does when its round trip is wrong.</summary>
    public bool HasFailed { get; private set; }

    /// <summary>A case is judged with those that are sampled next to it.</summary>
    private static (string, Operation, int) Neighbourhood(Case item) => (item.Workload.Family, item.Operation, item.Threads);

    private double Polished(Case item, Func<Sample, double> timeOf)
    {
        Case[] neighbours = [.. _samples.Keys.Where(other => Neighbourhood(other) == Neighbourhood(item))];
        return _samples.ContainsKey(item) ? Polish.Times([.. neighbours.Select(other => _samples[other].Select(timeOf).ToArray())])[Array.IndexOf(neighbours, item)] : double.NaN;
    }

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

            long start = TimeProvider.System.GetTimestamp();
            for (int round = 0; round < FewestRounds || (round < mostRounds && TimeProvider.System.GetElapsedTime(start) < Budget); round++)
            {
                foreach (Case item in cases.Where(ready.ContainsKey).GroupBy(Neighbourhood).SelectMany(neighbours => neighbours))
                {
                    // The processors of a virtual machine can differ twofold for seconds, so a round uses the same one for all.
                    ready[item].Pin(item.Threads == 1 ? round : null);
                    _samples.TryAdd(item, []);
                    _samples[item].Add(Sample.Parse(ready[item].Ask($"{item.Call} {Milliseconds * item.Threads * item.Threads}")));
                }
            }
        }
        finally
        {
            workers.ToList().ForEach(worker => worker.Dispose());
        }
    }
}
