using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class GrowthSuite() : Suite("growth")
{
    public override IEnumerable<Case> Cases(Selection selection) => Plain(selection).SelectMany(plain => new[] { plain, Tenfold(plain), plain with { Threads = 2 } });

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var table = new Table("Growth", $"Orders, collector pauses aside. {Cell.Legend}", "Call", "Time for ten times the data", "Throughput of two threads");
        foreach (Case plain in Plain(selection))
        {
            double time = lab.TypicalWithoutPauses(plain);
            table.Add(
                $"{plain.Contender.Title}, {plain.Operation}",
                Cell.AtMost(lab.TypicalWithoutPauses(Tenfold(plain)) / time, plain.Contender.IsOurs ? 12 : null, "0.0"),
                Cell.AtLeast(time / lab.TypicalWithoutPauses(plain with { Threads = 2 }), plain.Contender.IsOurs ? 1.7 : null));
        }

        return [table];
    }

    private static IEnumerable<Case> Plain(Selection selection) =>
        Cross(selection.Of([Roster.Workload("Orders")]), selection.Of([Roster.Binary, Roster.Json, Roster.MemoryPack]), Operation.Write, Operation.Read);

    private static Case Tenfold(Case plain) => plain with { Workload = Catalog.TenfoldOrders };
}
