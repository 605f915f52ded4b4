using BenchmarkDotNet.Attributes;
using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Reports;
using BenchmarkDotNet.Running;
using Benchmarks.Workloads;

namespace Benchmarks.Commands;

/// <summary>Everything under BenchmarkDotNet, which runs each case in a process of its own. Its options apply, such as <c>--filter</c> and <c>--job</c>.</summary>
internal static class FullCommand
{
    /// <summary>BenchmarkDotNet builds the library and the peers' generated code again, which can take longer than it would wait.</summary>
    private static IConfig Config =>
        ManualConfig.Create(DefaultConfig.Instance).WithBuildTimeout(TimeSpan.FromMinutes(20)).WithSummaryStyle(SummaryStyle.Default.WithMaxParameterColumnWidth(60));

    public static int Run(Arguments arguments) =>
        BenchmarkSwitcher.FromAssembly(typeof(FullCommand).Assembly)
            .Run(arguments.Has("--filter") ? arguments.Words : [.. arguments.Words, "--filter", "*"], Config)
            .Any(summary => summary.HasCriticalValidationErrors || summary.Reports.Any(report => !report.Success)) ? 1 : 0;
}

[MemoryDiagnoser]
public class Serializers
{
    private Action _call;

    /// <summary>Each is <c>workload/operation/contender</c>.</summary>
    public static IEnumerable<string> Cases =>
    [
        .. from workload in Catalog.Core.Append(Catalog.Crowd).Concat(Catalog.Others)
           from operation in Enum.GetValues<Operation>()
           from contender in Roster.Typed
           where operation <= Operation.ReadStream || (workload is Workload<List<Person>> && contender.IsJson)
           select $"{workload.Name}/{operation}/{contender.Name}",
        .. from workload in Catalog.Mismatched
           from contender in new[] { Roster.Binary, Roster.Json }
           select $"{workload.Name}/{Operation.Read}/{contender.Name}",
        .. from document in Document.All
           from contender in Roster.Untyped
           where document.Exists
           select $"{document.Name}/{Operation.Read}/{contender.Name}",
    ];

    [ParamsSource(nameof(Cases))]
    public string Case { get; set; }

    [GlobalSetup]
    public void Prepare()
    {
        string[] parts = Case.Split('/');
        _call = Roster.Workload(parts[0]).Prepare(Roster.Contender(parts[2]), Enum.Parse<Operation>(parts[1]));
    }

    [Benchmark]
    public void Call() => _call();
}
