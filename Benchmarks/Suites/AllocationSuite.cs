using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class AllocationSuite() : Suite("allocation")
{
    private static readonly Contender[] Contenders = [Roster.Binary, Roster.Json, Roster.JsonJit, Roster.MemoryPack, Roster.StjGenerated];

    public override IEnumerable<Case> Cases(Selection selection) => Cross(selection.Typed, selection.Of(Contenders), Operation.Write, Operation.Read);

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        Contender[] contenders = selection.Of(Contenders);
        var table = new Table(
            "Allocation",
            "Bytes for one warm write / read. The target is nothing for a write, and only the result for a read: MemoryPack's figure is close to that.",
            ["Workload", .. contenders.Select(contender => contender.Title)]);
        foreach (Workload workload in selection.Typed)
        {
            table.Add([workload.Name, .. contenders.Select(contender => $"{Bytes(contender, Operation.Write)} / {Bytes(contender, Operation.Read)}")]);

            string Bytes(Contender contender, Operation operation) => Cell.Count(lab.Allocated(new(workload, contender, operation)));
        }

        return [table];
    }
}
