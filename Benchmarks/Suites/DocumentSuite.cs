using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class DocumentSuite() : Suite("documents")
{
    public override IEnumerable<Case> Cases(Selection selection) => Cross(selection.Documents, selection.Of(Roster.Untyped), Operation.Read);

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        if (!Document.All.All(document => document.Exists))
        {
            Console.Error.WriteLine($"Skipped documents: no folder above this program has them in {Document.Folder}.");
        }

        var table = new Table(
            "Untyped reads",
            $"Binaron and Json.NET read to `ExpandoObject`, MessagePack to dictionaries and FSharp.Data to `JsonValue`. {Cell.Legend}",
            ["Document", .. Roster.Untyped.Select(contender => contender.Title), "Binary ÷ MessagePack", "JSON ÷ Json.NET"]);
        foreach (Workload document in selection.Documents)
        {
            double[] times = [.. Roster.Untyped.Select(contender => lab.Typical(new(document, contender, Operation.Read)))];
            table.Add([document.Name, .. times.Select(Cell.Time), Cell.AtMost(times[0] / times[1], 1), Cell.AtMost(times[2] / times[3], 0.5)]);
        }

        return [table];
    }
}
