using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using Benchmarks.Features;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Suites;
using Benchmarks.Workloads;

namespace Benchmarks.Commands;

/// <summary>The short comparison: all of it against its targets, or the part that docs/performance.md shows.</summary>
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
        var lab = new Lab();
        Console.WriteLine(Report(Measure(suites, new Selection(arguments), lab)));
        return lab.HasFailed ? 1 : 0;
    }

    /// <summary>Replaces the manual's tables and its chart. The figures are printed with their targets too.</summary>
    public static int RunForManual(Arguments arguments)
    {
        (Selection selection, Lab lab) = (new(arguments), new());
        Table[] tables = Measure([new OverviewSuite(), new DocumentSuite(), new FirstCallSuite()], selection, lab);
        Console.WriteLine(Report(All.Where(suite => suite is RatioSuite { Prefix: "" } or FeatureSuite or AllocationSuite).SelectMany(suite => suite.Report(selection, lab)).Concat(tables)));

        string folder = Directory.CreateDirectory(Path.Combine(Repository.Root, lab.HasFailed || arguments.Has("--only") ? "artifacts" : "docs")).FullName;
        Replace(Path.Combine(folder, "performance.md"), Report(tables.Select(table => table.WithoutTargets())));
        Chart.Save(lab, Path.Combine(folder, "performance.png"));
        Console.Error.WriteLine($"Wrote performance.md and performance.png in {folder}");
        return lab.HasFailed ? 1 : 0;
    }

    private static Table[] Measure(Suite[] suites, Selection selection, Lab lab)
    {
        foreach (IGrouping<string, Case> family in suites.SelectMany(suite => suite.Cases(selection)).GroupBy(item => item.Workload.Family))
        {
            Console.Error.WriteLine($"Timing {family.Key}");
            lab.Measure(family);
        }

        return [.. suites.SelectMany(suite => suite.Report(selection, lab))];
    }

    private static string Report(IEnumerable<Table> tables) => string.Join('\n', tables.Where(table => !table.IsEmpty).Select(table => table.ToString()).Prepend(Machine()));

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
