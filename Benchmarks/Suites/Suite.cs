using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

/// <summary>A part of the short comparison. To add one, derive from this and list it in <see cref="Commands.CompareCommand"/>.</summary>
/// <param name="name">Its name after <c>--suite</c>.</param>
internal abstract class Suite(string name)
{
    public string Name { get; } = name;

    /// <summary>What the lab must time before <see cref="Report"/>. Suites that ask for the same case share its samples.</summary>
    public virtual IEnumerable<Case> Cases(Selection selection) => [];

    /// <summary>Nothing else runs meanwhile, so a suite may also take measurements of its own here.</summary>
    public abstract IEnumerable<Table> Report(Selection selection, Lab lab);

    protected static IEnumerable<Case> Cross(IEnumerable<Workload> workloads, IEnumerable<Contender> contenders, params Operation[] operations) =>
        from workload in workloads from operation in operations from contender in contenders select new Case(workload, contender, operation);
}

/// <summary>The filters <c>--only</c> and <c>--peers</c>. Binaron's binary format and JSON mode are left out only by <c>--suite</c>.</summary>
internal sealed class Selection(Arguments arguments)
{
    private readonly Workload[] _workloads = [.. arguments.Values("--only").Select(Roster.Workload)];
    private readonly Contender[] _peers = [.. arguments.Values("--peers").Select(Roster.Contender)];

    public Workload[] Typed => Of([.. Catalog.Core, Catalog.Crowd, .. Catalog.Others]);

    public Workload[] Documents => Of(Document.All.Where(document => document.Exists));

    public Workload[] Of(IEnumerable<Workload> workloads) =>
        [.. workloads.Where(workload => _workloads.Length == 0 ? workload != Catalog.Crowd : _workloads.Any(named => named == workload || named.Name == workload.Family))];

    public Contender[] Of(IEnumerable<Contender> contenders) =>
        [.. contenders.Where(contender => _peers.Length == 0 || contender == Roster.Binary || contender == Roster.Json || _peers.Contains(contender))];
}
