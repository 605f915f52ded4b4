using System.Diagnostics;
using Binaron.Serializer;
using Binaron.Serializer.Tests.BadInput;

namespace Fuzzing;

/// <summary>Mutates messages, and keeps those that reach new code as the parents of more.</summary>
public static class Campaign
{
    /// <summary>Stretching an input takes as long as many short ones, so it is done for one in so many.</summary>
    private const int StretchEvery = 16;

    private static readonly TimeSpan Hang = TimeSpan.FromSeconds(60);

    /// <summary>Prints each finding with its input. Returns 1 if there was any.</summary>
    public static int Run(string name, TimeSpan duration, int seed)
    {
        var format = Enum.Parse<WireFormat>(name, ignoreCase: true);
        List<byte[]> corpus = Seeds.For(format);
        int seeds = corpus.Count;
        var mutator = new Mutator(format, seed);
        var proportion = new Proportion(format, seed);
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
                if (coverage.HasGrown())
                {
                    corpus.Add(input);
                }

                if (runs % StretchEvery == 0)
                {
                    // Sound messages get furthest, so every other turn is a seed's.
                    input = runs / StretchEvery % 2 == 0 ? input : corpus[(int)(runs / StretchEvery / 2 % seeds)];
                    proportion.Check(input);
                    Coverage.Clear();
                }
            }
            catch (Exception finding)
            {
                Coverage.Clear();
                if (findings.Add(Signature(finding)))
                {
                    Console.WriteLine($"Finding: {Convert.ToHexString(input)}\n{finding}\n");
                }
            }
        }

        Console.WriteLine($"{format}, seed {seed}: {runs:N0} inputs in {duration.TotalMinutes} minutes, {proportion.Checks:N0} of them stretched, {coverage.Edges:N0} edges, {findings.Count} findings");
        return Math.Min(findings.Count, 1);
    }

    private static string Signature(Exception finding) =>
        $"{finding.GetType()} {finding.TargetSite} {string.Concat(finding.Message.Take(40).Where(char.IsLetter))}";
}
