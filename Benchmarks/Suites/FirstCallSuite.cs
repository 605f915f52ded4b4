using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class FirstCallSuite() : Suite("first-call")
{
    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var table = new Table(
            "First call",
            $"The first write and read in a new process, against System.Text.Json by reflection. {Cell.Legend}",
            "Workload", "Peer", "Binary", "Ratio", "JSON", "Ratio");
        foreach (Workload workload in selection.Typed.Where(workload => workload.Name is "Login" or "MyEvents"))
        {
            (double Call, double Process)[] times = Lab.FirstCalls(workload, [(Roster.Binary, null), (Roster.StjReflection, null), (Roster.Json, null)]);
            (double binary, double peer, double json) = (times[0].Call, times[1].Call, times[2].Call);
            table.Add(workload.Name, Cell.Time(peer), Cell.Time(binary), Cell.AtMost(binary / peer, 1), Cell.Time(json), Cell.AtMost(json / peer, 1));
        }

        return [table];
    }
}
