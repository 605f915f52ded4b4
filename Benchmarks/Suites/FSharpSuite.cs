using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class FSharpSuite() : Suite("fsharp")
{
    private const double Target = 2.5;

    public override IEnumerable<Case> Cases(Selection selection) =>
        Cross(selection.Of(JsonValueTree.All), selection.Of([Roster.FSharpBridge, Roster.FSharpData]), Operation.WriteString, Operation.ReadString);

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var table = new Table(
            "F# JsonValue",
            $"{Roster.FSharpBridge.Title} against `JsonValue.ToString` and `JsonValue.Parse`, to and from a compact string. {Cell.Legend}",
            "Workload", "Write", "FSharp.Data", "Times as fast", "Read", "FSharp.Data", "Times as fast");
        foreach (Workload workload in selection.Of(JsonValueTree.All))
        {
            table.Add([workload.Name, .. Cells(lab, workload, Operation.WriteString), .. Cells(lab, workload, Operation.ReadString)]);
        }

        return [table];
    }

    private static string[] Cells(Lab lab, Workload workload, Operation operation)
    {
        double time = lab.Typical(new(workload, Roster.FSharpBridge, operation)), peer = lab.Typical(new(workload, Roster.FSharpData, operation));
        return [Cell.Time(time), Cell.Time(peer), Cell.AtLeast(peer / time, Target)];
    }
}
