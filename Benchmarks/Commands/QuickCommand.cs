using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Suites;
using Benchmarks.Workloads;

namespace Benchmarks.Commands;

/// <summary>Ours against the peer that sets the target. It takes the best of many short samples, so a busy machine disturbs it little.</summary>
internal static class QuickCommand
{
    public static int Run(Arguments arguments)
    {
        Contender ours = arguments.Has("--jit") ? Roster.JsonJit : arguments.Has("--json") ? Roster.Json : Roster.Binary;
        Workload[] workloads = arguments.Plain.Length == 0 ? Catalog.Core : [.. arguments.Plain.SelectMany(word => word.Split(',')).Select(Roster.Workload)];
        Operation[] operations = arguments.Has("--stream") ? [Operation.WriteStream, Operation.ReadStream]
            : arguments.Has("--string") ? [Operation.WriteString, Operation.ReadString]
            : [Operation.Write, Operation.Read];
        var lab = new Lab(rounds: 60, milliseconds: 3);
        foreach (Workload workload in workloads)
        {
            bool untyped = workload is Document;
            Contender peer = !untyped ? Targets.PeerOf(ours) : ours.IsJson ? Roster.JsonNet : Roster.Contractless;
            Case[] cases = [.. operations.Select(operation => new Case(workload, ours, untyped ? Operation.Read : operation)).Distinct()];
            lab.Measure(cases.SelectMany(item => new[] { item, item with { Contender = peer } }));
            foreach (Case item in cases)
            {
                Case other = item with { Contender = peer };
                double? target = untyped ? (ours.IsJson ? 0.5 : 1) : Targets.Share(workload, ours, item.Operation);
                Console.WriteLine(
                    $"{workload.Name,-12} {item.Operation,-11} {Cell.Time(lab.Best(item)),8} / {Cell.Time(lab.Best(other)),8} = {Cell.AtMost(lab.Best(item) / lab.Best(other), target),-16}"
                    + $" allocates {Cell.Count(lab.Allocated(item))} / {Cell.Count(lab.Allocated(other))}");
            }
        }

        return lab.HasFailed ? 1 : 0;
    }
}
