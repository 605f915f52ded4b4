using Benchmarks.Contenders;
using Benchmarks.Features;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Suites;
using Benchmarks.Workloads;
using Binaron.Serializer;

namespace Benchmarks.Commands;

/// <summary>Generated code against emitted code, and the native build against MemoryPack's. It builds both workers from Benchmarks/Native first.</summary>
internal static class AotCommand
{
    private const double MostOverhead = 1.15;

    private static readonly Operation[] Operations = [Operation.Write, Operation.Read];
    private static readonly Contender[] Ours = [Roster.Binary, Roster.Json];

    public static int Run(Arguments arguments)
    {
        string? generated = Build(arguments, isNative: false);
        string? native = arguments.Has("--no-native") ? null : Build(arguments, isNative: true);
        if (generated is null || (native is null && !arguments.Has("--no-native")))
        {
            return 1;
        }

        var selection = new Selection(arguments);
        Workload[] workloads = [.. selection.Typed.Except([Catalog.Crowd])], withFeatures = [.. workloads, .. selection.Of(FeatureCatalog.Models)];
        (Contender Contender, string? Executable)[] builds =
        [
            .. Ours.SelectMany(ours => new[] { (ours, null), (ours, generated) }),
            .. native is null ? [] : new[] { (Roster.Binary, native), (Roster.MemoryPack, native) },
        ];
        var lab = new Lab();
        lab.Measure(
            from workload in withFeatures
            from operation in Operations
            from build in builds
            where workload is not Feature || native is null || build.Executable != native
            select new Case(workload, build.Contender, operation, 1, build.Executable));

        Console.WriteLine(OnJit(lab, withFeatures, generated));
        if (native is not null)
        {
            Console.WriteLine(Natively(lab, workloads, native));
        }

        Console.WriteLine(FirstMessage(generated, native));
        return lab.HasFailed ? 1 : 0;
    }

    private static string? Build(Arguments arguments, bool isNative)
    {
        string folder = Path.Combine(Repository.Root, "artifacts", "benchmarks", isNative ? "native" : "generated");
        string executable = Path.Combine(folder, "out", OperatingSystem.IsWindows() ? "Benchmarks.Native.exe" : "Benchmarks.Native");
        if (arguments.Has("--no-build") && File.Exists(executable))
        {
            return executable;
        }

        string project = Path.Combine(Repository.Root, "Benchmarks", "Native");
        using var build = new ChildProcess(
            "dotnet", ["publish", project, "-v:q", "-nr:false", "--artifacts-path", folder, "-o", Path.GetDirectoryName(executable)!, $"-p:Native={isNative}", "-p:RunAnalyzers=false"]);
        if (build.Relay() != 0)
        {
            return null;
        }

        if (!isNative)
        {
            // Both sides then run the same precompiled image of the library.
            string library = typeof(BinaronConvert).Assembly.Location;
            File.Copy(library, Path.Combine(Path.GetDirectoryName(executable)!, Path.GetFileName(library)), overwrite: true);
        }

        return executable;
    }

    private static Table OnJit(Lab lab, Workload[] workloads, string generated)
    {
        var table = new Table(
            "Generated code on the JIT compiler", $"Time as a share of emitted code's. {Cell.Legend}", "Workload", "Binary write", "Binary read", "JSON write", "JSON read");
        foreach (Workload workload in workloads)
        {
            table.Add([
                workload.Name,
                .. from ours in Ours
                   from operation in Operations
                   let emitted = new Case(workload, ours, operation)
                   select Cell.AtMost(lab.Typical(emitted with { Executable = generated }) / lab.Typical(emitted), MostOverhead),
            ]);
        }

        return table;
    }

    private static Table Natively(Lab lab, Workload[] workloads, string native)
    {
        var table = new Table("Native AOT", "Binaron against MemoryPack, in one native executable.", "Workload", "Write", "Peer", "Ratio", "Read", "Peer", "Ratio");
        foreach (Workload workload in workloads)
        {
            table.Add([workload.Name, .. Operations.SelectMany(operation =>
            {
                double time = lab.Typical(new(workload, Roster.Binary, operation, 1, native)), peer = lab.Typical(new(workload, Roster.MemoryPack, operation, 1, native));
                return new[] { Cell.Time(time), Cell.Time(peer), Cell.AtMost(time / peer, null) };
            })]);
        }

        return table;
    }

    private static Table FirstMessage(string generated, string? native)
    {
        var table = new Table("Time to the first message", "The first write and read of MyEvents in a new process, and that process from its start.", "Build", "Calls", "Process");
        (string Name, Contender Contender, string? Executable)[] builds =
        [
            ("Binaron, emitted", Roster.Binary, null),
            ("Binaron, generated", Roster.Binary, generated),
            ("MemoryPack", Roster.MemoryPack, generated),
            .. native is null ? [] : new[] { ("Binaron, native", Roster.Binary, native), ("MemoryPack, native", Roster.MemoryPack, native) },
        ];
        foreach ((var build, var times) in builds.Zip(Lab.FirstCalls(Roster.Workload("MyEvents"), [.. builds.Select(build => (build.Contender, build.Executable))])))
        {
            table.Add(build.Name, Cell.Time(times.Call), Cell.Time(times.Process));
        }

        return table;
    }
}
