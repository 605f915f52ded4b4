using System.Diagnostics;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace Benchmarks.Measuring;

/// <summary>Times a call in this process.</summary>
/// <param name="calls">One for each thread that runs at the same time.</param>
internal sealed class Sampler(params Action[] calls)
{
    /// <summary>
    /// Tiered compilation waits for 100 ms in which no method is called for the first time, precompiled ones included,
    /// which the count of compiled methods does not show. It often waits three times over.
    /// </summary>
    private static readonly TimeSpan Settled = TimeSpan.FromMilliseconds(550);

    private double _nanoseconds = double.MaxValue;

    /// <summary>Runs the calls until the JIT compiler has gone quiet.</summary>
    public static void Warm(IReadOnlyCollection<Sampler> samplers)
    {
        long start = Stopwatch.GetTimestamp(), lastCompilation = start, compiled = 0;

        // A call that takes milliseconds spends them in methods that are hot at once; its outer ones never settle.
        while (Stopwatch.GetElapsedTime(lastCompilation) < Settled
            && Stopwatch.GetElapsedTime(start).TotalSeconds < (samplers.All(sampler => sampler._nanoseconds > 2e6) ? 2.5 : 8))
        {
            foreach (Sampler sampler in samplers)
            {
                sampler.Take(milliseconds: 10);
            }

            if (compiled != JitInfo.GetCompiledMethodCount())
            {
                (compiled, lastCompilation) = (JitInfo.GetCompiledMethodCount(), Stopwatch.GetTimestamp());
            }
        }
    }

    // Fully optimized from the start, so that the harness neither keeps the JIT compiler busy nor favours one call by its profile.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public Sample Take(double milliseconds)
    {
        long count = Math.Max(1, (long)(milliseconds * 1e6 / _nanoseconds));
        TimeSpan paused = GC.GetTotalPauseDuration();
        long start = Stopwatch.GetTimestamp();
        Task? others = calls.Length > 1 ? StartOthers(count) : null;
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        Repeat(calls[0], count);
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        others?.Wait();
        _nanoseconds = (Stopwatch.GetTimestamp() - start) * (1e9 / Stopwatch.Frequency) / count;
        return new(_nanoseconds / calls.Length, (GC.GetTotalPauseDuration() - paused).TotalNanoseconds / count / calls.Length, (double)allocated / count);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void Repeat(Action call, long count)
    {
        for (long i = 0; i < count; i++)
        {
            call();
        }
    }

    private Task StartOthers(long count) => Task.WhenAll(calls.Skip(1).Select(call => Task.Run(() => Repeat(call, count))));
}
