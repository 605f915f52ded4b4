using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

/// <summary>Every contender side by side.</summary>
internal sealed class PeerSuite() : Suite("peers")
{
    public override IEnumerable<Case> Cases(Selection selection) => Cross(Workloads(selection), selection.Of(Roster.Typed), Operation.Write, Operation.Read);

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        Contender[] contenders = selection.Of(Roster.Typed);
        foreach (Operation operation in new[] { Operation.Write, Operation.Read })
        {
            var table = new Table($"All peers: {operation}", "The time of one call.", ["Workload", .. contenders.Select(contender => contender.Title)]);
            foreach (Workload workload in Workloads(selection))
            {
                table.Add([workload.Name, .. contenders.Select(contender => Cell.Time(lab.Typical(new(workload, contender, operation))))]);
            }

            yield return table;
        }

        var jsonNet = new Table("Against Json.NET", $"How many times faster Binaron is. {Cell.Legend}", "Workload", "Write", "Read");
        (string Workload, Contender Ours, double Write, double Read)[] targets = [("Book", Roster.Binary, 15, 10), ("Weights", Roster.Binary, 300, 300), ("People", Roster.Json, 4, 4)];
        foreach ((string name, Contender ours, double write, double read) in targets)
        {
            Workload workload = Roster.Workload(name);
            if (contenders.Contains(Roster.JsonNet) && Workloads(selection).Contains(workload))
            {
                jsonNet.Add($"{name}, {(ours.IsJson ? "JSON" : "binary")}", Cell.AtLeast(Speedup(Operation.Write), write), Cell.AtLeast(Speedup(Operation.Read), read));
            }

            double Speedup(Operation operation) => lab.Typical(new(workload, Roster.JsonNet, operation)) / lab.Typical(new(workload, ours, operation));
        }

        yield return jsonNet;
    }

    private static Workload[] Workloads(Selection selection) => selection.Of([.. Catalog.Core, Catalog.Crowd]);
}
