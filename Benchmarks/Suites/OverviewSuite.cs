using Benchmarks.Contenders;
using Benchmarks.Features;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

/// <summary>What a user wants to know, in three tables.</summary>
internal sealed class OverviewSuite() : Suite("overview")
{
    private static readonly Column[] Columns =
    [
        new("Binary", Roster.Binary, Operation.Write, Operation.Read),
        new("JSON", Roster.Json, Operation.Write, Operation.Read),
        new("`JsonJitSerializer`", Roster.JsonJit, Operation.Write, Operation.Read),
        new("Binary stream", Roster.Binary, Operation.WriteStream, Operation.ReadStream),
        new("JSON stream", Roster.Json, Operation.WriteStream, Operation.ReadStream),
    ];

    private static readonly Feature[] Features = [.. FeatureCatalog.Models, .. FeatureCatalog.Small];

    private static Workload[] Compared => [Roster.Workload("Login"), Roster.Workload("Book"), Roster.Workload("Orders")];

    public override IEnumerable<Case> Cases(Selection selection) =>
    [
        .. Columns.SelectMany(column => Cross(selection.Typed, [column.Ours, column.Peer], column.Write, column.Read)),
        .. new FeatureSuite(Name, "", Features).Cases(selection),
        .. Cross(selection.Of(Compared), Roster.Typed, Operation.Write, Operation.Read),
    ];

    public override IEnumerable<Table> Report(Selection selection, Lab lab)
    {
        var plain = new Table(
            "Plain models",
            "Time to write / to read, as a share of MemoryPack's in binary and of source-generated System.Text.Json's in JSON. Size is the binary message's.",
            ["Workload", .. Columns.Select(column => column.Title), "Size ÷ JSON", "÷ MemoryPack"]);
        foreach (Workload workload in selection.Typed)
        {
            plain.Add([workload.Name, .. Columns.Select(column => column.Shares(lab, workload)), SizeShare(workload, Roster.Json), SizeShare(workload, Roster.MemoryPack)]);
        }

        var features = new Table(
            "Features, small messages and numbers", "Likewise, with options objects passed. Lists have 500 objects, and a peer that lacks the feature gets the nearest plain model.", "Workload", "Binary", "JSON");
        foreach (Feature feature in selection.Of(Features).Cast<Feature>())
        {
            features.Add(feature.Title, Columns[0].Shares(lab, feature), Columns[1].Shares(lab, feature));
        }

        Workload[] compared = selection.Of(Compared);
        var peers = new Table("All peers", "The time of one write / read.", ["Serializer", .. compared.Select(workload => workload.Name)]);
        foreach (Contender contender in Roster.Typed)
        {
            peers.Add([contender.Title, .. compared.Select(workload => $"{Time(workload, contender, Operation.Write)} / {Time(workload, contender, Operation.Read)}")]);
        }

        return [plain, features, peers];

        string Time(Workload workload, Contender contender, Operation operation) => Cell.Time(lab.Typical(new(workload, contender, operation)));
    }

    private static string SizeShare(Workload workload, Contender peer) => $"{(double)workload.Message(Roster.Binary).Length / workload.Message(peer).Length:0.00}";

    private sealed record Column(string Title, Contender Ours, Operation Write, Operation Read)
    {
        public Contender Peer => Targets.PeerOf(Ours);

        public string Shares(Lab lab, Workload workload) => double.IsNaN(Share(lab, workload, Write)) ? "" : $"{Share(lab, workload, Write):0.00} / {Share(lab, workload, Read):0.00}";

        private double Share(Lab lab, Workload workload, Operation operation) => lab.Typical(new(workload, Ours, operation)) / lab.Typical(new(workload, Peer, operation));
    }
}
