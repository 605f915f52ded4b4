using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

/// <summary>One of ours against the peer that sets its target, through one pair of calls.</summary>
internal sealed class RatioSuite(string name, string title, Contender ours, Operation write, Operation read) : Suite(name)
{
    private readonly Contender _peer = Targets.PeerOf(ours);

    /// <summary>Limits the suite to one kind of workload.</summary>
    public string Prefix { get; init; } = "";

    public override IEnumerable<Case> Cases(Selection selection) => Cross(Workloads(selection), selection.Of([ours, _peer]), write, read);

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var table = new Table(title, $"{ours.Title} against {_peer.Title}. {Cell.Legend}", "Workload", "Write", "Peer", "Ratio", "Read", "Peer", "Ratio");
        foreach (Workload workload in Workloads(selection))
        {
            table.Add([workload.Name, .. Cells(lab, workload, write), .. Cells(lab, workload, read)]);
        }

        return [table];
    }

    private IEnumerable<Workload> Workloads(Selection selection) =>
        selection.Of([ours]).Length == 0 ? [] : selection.Typed.Where(workload => workload.Name.StartsWith(Prefix, StringComparison.Ordinal));

    private string[] Cells(Lab lab, Workload workload, Operation operation)
    {
        double time = lab.Typical(new(workload, ours, operation)), peer = lab.Typical(new(workload, _peer, operation));
        return [Cell.Time(time), Cell.Time(peer), Cell.AtMost(time / peer, Targets.Share(workload, ours, operation))];
    }
}
