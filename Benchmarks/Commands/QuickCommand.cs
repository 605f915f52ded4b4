using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Suites;
using Benchmarks.Workloads;

namespace Benchmarks.Commands;

/// <summary>Ours against the peer that sets the target.</summary>
internal static class QuickCommand
{
    public static int Run(Arguments arguments)
    {
        Contender ours = arguments.Has("--jit") ? Roster.JsonJit : arguments.Has("--json") ? Roster.Json : Roster.Binary;
        Workload[] workloads = arguments.Plain.Length == 0 ? Catalog.Core : [.. arguments.Plain.SelectMany(word => word.Split(',')).Select(Roster.Workload)];
        Operation[] operations = arguments.Has("--stream") ? [Operation.WriteStream, Operation.ReadStream]
            : arguments.Has("--string") ? [Operation.WriteString, Operation.ReadString]
            : [Operation.Write, Operation.Read];
        bool hasFailed = false;
        foreach (Workload workload in workloads)
        {
            var lab = new Lab(mostRounds: 20);
            bool untyped = workload is Document;
            Contender peer = !untyped ? Targets.PeerOf(ours) : ours.IsJson ? Roster.JsonNet : Roster.Contractless;
            Case[] cases = [.. operations.Select(operation => new Case(workload, ours, untyped ? Operation.Read : operation)).Distinct()];
            lab.Measure(cases.SelectMany(item => new[] { item, item with { Contender = peer } }));
            hasFailed |= lab.HasFailed;
            foreach (Case item in cases)
            {
                Case other = item with { Contender = peer };
                double? target = untyped ? (ours.IsJson ? 0.5 : 1) : Targets.Share(workload, ours, item.Operation);
                Console.WriteLine(
                    $"{workload.Name,-20} {item.Operation,-11} {Cell.Time(lab.Typical(item)),8} / {Cell.Time(lab.Typical(other)),8} = {Cell.AtMost(lab.Typical(item) / lab.Typical(other), target),-16}"
                    + $" allocates {Cell.Count(lab.Allocated(item))} / {Cell.Count(lab.Allocated(other))}");
            }
        }

        return hasFailed ? 1 : 0;
    }
}
