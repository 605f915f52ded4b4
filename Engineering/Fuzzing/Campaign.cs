using System.Diagnostics;
using Binaron.Serializer;
using Binaron.Serializer.Tests.BadInput;

namespace Fuzzing;

/// <summary>Mutates messages, and keeps those that reach new code as the parents of more.</summary>
public static class Campaign
{
    private static readonly TimeSpan Hang = TimeSpan.FromSeconds(60);

    /// <summary>Prints each finding with its input. Returns 1 if there was any.</summary>
    public static int Run(string name, TimeSpan duration, int seed)
    {
        var format = Enum.Parse<WireFormat>(name, ignoreCase: true);
        List<byte[]> corpus = Seeds.For(format);
        var mutator = new Mutator(format, seed);
        var coverage = new Coverage();
        HashSet<string> findings = [];
        byte[] input = [];
        using var watchdog = new Timer(_ => Environment.FailFast($"Hang: {Convert.ToHexString(input)}"));
        long runs = 0;
        for (var clock = Stopwatch.StartNew(); clock.Elapsed < duration; runs++)
        {
            input = mutator.Next(corpus);
            watchdog.Change(Hang, Timeout.InfiniteTimeSpan);
            try
            {
                Oracle.Check(input, format);
            }
            catch (Exception finding) when (!findings.Add(Signature(finding)))
            {
                continue;
            }
            catch (Exception finding)
            {
                Console.WriteLine($"Finding: {Convert.ToHexString(input)}\n{finding}\n");
                continue;
            }

            if (coverage.HasGrown())
            {
                corpus.Add(input);
            }
        }

        Console.WriteLine($"{format}, seed {seed}: {runs:N0} inputs in {duration.TotalMinutes} minutes, {coverage.Edges:N0} edges, {findings.Count} findings");
        return Math.Min(findings.Count, 1);
    }

    private static string Signature(Exception finding) =>
        $"{finding.GetType()} {finding.TargetSite} {string.Concat(finding.Message.Take(40).Where(char.IsLetter))}";
}
