using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class MismatchSuite() : Suite("mismatch")
{
    private static readonly Contender[] Ours = [Roster.Binary, Roster.Json];

    public override IEnumerable<Case> Cases(Selection selection) =>
        Cross(selection.Of(Catalog.Mismatched).SelectMany(workload => new[] { workload, Roster.Workload(workload.Family) }), Ours, Operation.Read);

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var table = new Table(
            "Mismatched readers",
            $"The time to read a message with one extra or one missing member, as a share of the exact match. {Cell.Legend}",
            "Workload", "Binary", "JSON");
        foreach (Workload workload in selection.Of(Catalog.Mismatched))
        {
            Workload exact = Roster.Workload(workload.Family);
            table.Add([workload.Name, .. Ours.Select(ours => Cell.AtMost(lab.Typical(new(workload, ours, Operation.Read)) / lab.Typical(new(exact, ours, Operation.Read)), 1.3))]);
        }

        return [table];
    }
}
