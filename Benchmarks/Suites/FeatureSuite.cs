using Benchmarks.Contenders;
using Benchmarks.Features;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

/// <summary>Workloads that each have one feature, in the formats for which they have targets.</summary>
internal sealed class FeatureSuite(string name, string title, Feature[] features) : Suite(name)
{
    private static readonly Contender[] Ours = [Roster.Binary, Roster.Json];
    private static readonly Operation[] Operations = [Operation.Write, Operation.Read];

    public override IEnumerable<Case> Cases(Selection selection) =>
        from feature in selection.Of(features)
        from ours in Ours
        where Targets.Share(feature, ours, Operation.Write) is not null
        from item in Cross([feature], [ours, Targets.PeerOf(ours)], Operations)
        select item;

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var table = new Table(title, $"Binary against MemoryPack, and JSON against generated System.Text.Json. {Cell.Legend}", "Workload", "Binary write", "Binary read", "JSON write", "JSON read");
        foreach (Feature feature in selection.Of(features).Cast<Feature>())
        {
            table.Add(
            [
                feature.Title,
                .. from ours in Ours
                   from operation in Operations
                   select Cell.AtMost(lab.Typical(new(feature, ours, operation)) / lab.Typical(new(feature, Targets.PeerOf(ours), operation)), Targets.Share(feature, ours, operation)),
            ]);
        }

        return [table];
    }
}
