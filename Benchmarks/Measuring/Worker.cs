using Benchmarks.Contenders;
using Benchmarks.Workloads;

namespace Benchmarks.Measuring;

/// <summary>
/// The process that runs one contender on one workload. Contenders that share a process share the base library's
/// generic code and its profile, and slow each other down.
/// </summary>
internal static class Worker
{
    public const string Command = "worker";
    public const string FirstCall = "first";

    /// <summary>
    /// Verifies and warms the calls, each given as <c>operation:threads</c>, and prints a line. Then it answers
    /// each line of <c>call milliseconds</c> with a sample, until its input ends.
    /// </summary>
    public static void Run(Workload workload, Contender contender, string[] calls)
    {
        if (calls is [FirstCall])
        {
            Console.WriteLine(new Sample(workload.FirstCall(contender).TotalNanoseconds, 0, 0));
            return;
        }

        Dictionary<string, Sampler> samplers = calls.ToDictionary(call => call, call =>
        {
            string[] parts = call.Split(':');
            return new Sampler([.. Enumerable.Range(0, int.Parse(parts[1])).Select(_ => workload.Prepare(contender, Enum.Parse<Operation>(parts[0])))]);
        });
        Sampler.Warm(samplers.Values);
        Console.WriteLine();
        while (Console.ReadLine()?.Split(' ') is [string call, string milliseconds])
        {
            Console.WriteLine(samplers[call].Take(int.Parse(milliseconds)));
        }
    }
}
