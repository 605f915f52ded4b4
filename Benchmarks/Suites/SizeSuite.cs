using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

internal sealed class SizeSuite() : Suite("size")
{
    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        Contender[] contenders = [Roster.Binary, Roster.MemoryPack, Roster.IntegerKeys, Roster.Contractless, Roster.StjGenerated];
        var typed = new Table(
            "Size",
            $"Bytes of one message, and Binaron's as a share of MessagePack's. {Cell.Legend}",
            ["Workload", .. contenders[..^1].Select(contender => contender.Title), "JSON", "÷ integer keys", "÷ contractless"]);
        foreach (Workload workload in selection.Typed)
        {
            double[] sizes = [.. contenders.Select(contender => (double)workload.Message(contender).Length)];
            (double ours, double keyed, double named) = (sizes[0], sizes[2], sizes[3]);
            (double? ofKeyed, double? ofNamed) = workload.Name switch
            {
                "Book" or "MyEvents" => (1, null),
                "Orders" => (0.92, 0.45),
                "Login" or "Location" => (null, (named + 6) / named),
                "Weights" => (65_536 * sizeof(double) * 1.001 / keyed, null),
                _ => default((double?, double?)),
            };
            typed.Add([workload.Name, .. sizes.Select(Cell.Count), Cell.AtMost(ours / keyed, ofKeyed), Cell.AtMost(ours / named, ofNamed)]);
        }

        var documents = new Table("Size of documents", $"Bytes, converted from JSON without a type. {Cell.Legend}", "Document", "Binaron", "MessagePack", "Ratio");
        foreach (Workload document in selection.Documents)
        {
            double ours = document.Message(Roster.Binary).Length, peer = document.Message(Roster.Contractless).Length;
            documents.Add(document.Name, Cell.Count(ours), Cell.Count(peer), Cell.AtMost(ours / peer, document.Name switch { "twitter" => 0.60, "citm_catalog" => 0.42, _ => 1 }));
        }

        return [typed, documents];
    }
}
