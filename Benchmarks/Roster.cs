using Benchmarks.Contenders;
using Benchmarks.Features;
using Benchmarks.Workloads;

namespace Benchmarks;

/// <summary>Every contender and workload, by name.</summary>
internal static class Roster
{
    public static readonly Contender Binary = new BinaronContender("binaron", "Binaron", json: false);
    public static readonly Contender Json = new BinaronContender("json", "Binaron JSON", json: true);
    public static readonly Contender JsonJit = new JsonJitContender();
    public static readonly Contender MemoryPack = new MemoryPackContender();
    public static readonly Contender IntegerKeys = new MessagePackContender("messagepack", "MessagePack, integer keys", contractless: false);
    public static readonly Contender Contractless = new MessagePackContender("contractless", "MessagePack, contractless", contractless: true);
    public static readonly Contender Nerdbank = new NerdbankContender();
    public static readonly Contender StjGenerated = new SystemTextJsonContender("stj", "System.Text.Json, generated", generated: true);
    public static readonly Contender StjReflection = new SystemTextJsonContender("stj-reflection", "System.Text.Json, reflection", generated: false);
    public static readonly Contender JsonNet = new JsonNetContender();
    public static readonly Contender FSharpData = new FSharpDataContender();
    public static readonly Contender FSharpBridge = new FSharpBridgeContender();

    public static readonly Contender[] Typed = [Binary, MemoryPack, IntegerKeys, Contractless, Nerdbank, Json, JsonJit, StjGenerated, StjReflection, JsonNet];
    public static readonly Contender[] Untyped = [Binary, Contractless, Json, JsonNet, FSharpData];
    public static readonly Contender[] Contenders = [.. Typed, FSharpData, FSharpBridge];

    public static readonly Workload[] Workloads = [.. Catalog.Core, .. Catalog.Others, Catalog.Crowd, Catalog.TenfoldOrders, .. Catalog.Mismatched, .. FeatureCatalog.All, .. Document.All, .. JsonValueTree.All];

    public static Contender Contender(string name) => Arguments.Choose(Contenders, contender => contender.Name, name);

    public static Workload Workload(string name) => Arguments.Choose(Workloads, workload => workload.Name, name);
}
