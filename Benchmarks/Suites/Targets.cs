using Benchmarks.Contenders;
using Benchmarks.Features;
using Benchmarks.Workloads;

namespace Benchmarks.Suites;

/// <summary>The time that we aim for, as a share of MemoryPack's in binary and of source-generated System.Text.Json's in JSON.</summary>
internal static class Targets
{
    public static Contender PeerOf(Contender ours) => ours.IsJson ? Roster.StjGenerated : Roster.MemoryPack;

    public static double? Share(Workload workload, Contender ours, Operation operation)
    {
        (double? write, double? read) = (workload, ours.IsJson) switch
        {
            (Feature feature, var isJson) => (isJson ? feature.Json : feature.Binary) ?? default,
            (_, true) => Json(workload.Name),
            _ => Binary(workload.Name),
        };
        return operation is Operation.Write or Operation.WriteStream or Operation.WriteString or Operation.WriteFile ? write : read;
    }

    private static (double?, double?) Binary(string workload) => workload switch
    {
        "Location" => (0.65, 0.85),
        "MyEvents" => (0.65, 0.90),
        "Collections" => (0.45, 0.90),
        "Weights" => (1.05, 1.05),
        "Poco" => (null, null),
        _ => (0.70, 0.90),
    };

    private static (double?, double?) Json(string workload) => workload switch
    {
        "Login" or "Location" => (0.45, 0.40),
        "Index" or "MyEvents" => (0.55, 0.40),
        "Collections" => (0.60, 0.55),
        "Book" => (0.55, 0.45),
        "Orders" => (0.40, 0.40),
        "Weights" => (0.30, 0.30),
        "Poco" => (0.50, 0.40),
        _ => (0.50, 0.50),
    };
}
