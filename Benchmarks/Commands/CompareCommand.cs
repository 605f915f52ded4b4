using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using Benchmarks.Features;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Suites;
using Benchmarks.Workloads;

namespace Benchmarks.Commands;

/// <summary>The short comparison. A complete run replaces the tables in docs/performance.md, and the chart beside it.</summary>
internal static class CompareCommand
{
    private const string Begin = "<!-- compare:begin -->";
    private const string End = "<!-- compare:end -->";

    private static readonly Suite[] All =
    [
        new RatioSuite("binary", "Binary", Roster.Binary, Operation.Write, Operation.Read),
        new RatioSuite("json", "JSON mode", Roster.Json, Operation.Write, Operation.Read),
        new RatioSuite("jit", "JsonJitSerializer", Roster.JsonJit, Operation.Write, Operation.Read),
        new RatioSuite("binary-stream", "Binary through a stream", Roster.Binary, Operation.WriteStream, Operation.ReadStream),
        new RatioSuite("json-stream", "JSON through a stream", Roster.Json, Operation.WriteStream, Operation.ReadStream),
        new RatioSuite("json-string", "JSON to and from a string", Roster.Json, Operation.WriteString, Operation.ReadString) { Prefix = "People" },
        new RatioSuite("json-file", "JSON to and from a file", Roster.Json, Operation.WriteFile, Operation.ReadFile) { Prefix = "People" },
        new FeatureSuite("features", "Features of a model", FeatureCatalog.Models),
        new FeatureSuite("small", "Small messages, structs and numbers", FeatureCatalog.Small),
        new PeerSuite(),
        new AllocationSuite(),
        new SizeSuite(),
        new DocumentSuite(),
        new FSharpSuite(),
        new MismatchSuite(),
        new FirstCallSuite(),
        new GrowthSuite(),
    ];

    public static int Run(Arguments arguments)
    {
        Suite[] suites = arguments.Has("--suite") ? [.. arguments.Values("--suite").Select(name => Arguments.Choose(All, suite => suite.Name, name))] : All;
        var selection = new Selection(arguments);
        var lab = new Lab();
        foreach (IGrouping<string, Case> family in suites.SelectMany(suite => suite.Cases(selection)).GroupBy(item => item.Workload.Family))
        {
            Console.Error.WriteLine($"Timing {family.Key}");
            lab.Measure(family);
        }

        string report = string.Join('\n', suites.SelectMany(suite => suite.Report(selection, lab)).Where(table => !table.IsEmpty).Select(table => table.ToString()).Prepend(Machine()));
        Console.WriteLine(report);

        bool complete = !lab.HasFailed && !arguments.Has("--suite") && !arguments.Has("--only") && !arguments.Has("--peers");
        string folder = Directory.CreateDirectory(Path.Combine(Repository.Root, complete ? "docs" : "artifacts")).FullName;
        Replace(Path.Combine(folder, "performance.md"), report);
        Chart.Save(lab, Path.Combine(folder, "performance.png"));
        Console.Error.WriteLine($"Wrote performance.md and performance.png in {folder}");
        return lab.HasFailed ? 1 : 0;
    }

    private static string Machine()
    {
        string? processor = File.Exists("/proc/cpuinfo")
            ? File.ReadLines("/proc/cpuinfo").FirstOrDefault(line => line.StartsWith("model name", StringComparison.Ordinal))?.Split(':')[1].Trim()
            : Environment.GetEnvironmentVariable("PROCESSOR_IDENTIFIER");
        int vectors = Vector512.IsHardwareAccelerated ? 512 : Vector256.IsHardwareAccelerated ? 256 : 128;
        return $"Measured on {processor ?? RuntimeInformation.ProcessArchitecture.ToString()}, {Environment.ProcessorCount} logical cores, {vectors}-bit vectors, "
            + $"{RuntimeInformation.OSDescription}, {RuntimeInformation.FrameworkDescription}.\n";
    }

    /// <summary>Keeps whatever the page says outside the two markers.</summary>
    private static void Replace(string path, string report)
    {
        string page = File.Exists(path) ? File.ReadAllText(path) : "";
        string[] parts = page.Split([Begin, End], StringSplitOptions.None);
        File.WriteAllText(path, $"{parts[0]}{Begin}\n{report}{End}{(parts.Length == 3 ? parts[2] : "\n")}");
    }
}
