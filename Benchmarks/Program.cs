using Benchmarks;
using Benchmarks.Commands;
using Benchmarks.Measuring;

(string Name, string Usage, Func<Arguments, int> Run)[] commands =
[
    ("compare", "[--only workloads] [--suite suites] [--peers contenders]: the short comparison, as tables with targets", CompareCommand.Run),
    ("manual", ": the part of it that docs/performance.md shows, which it rewrites with the chart", CompareCommand.RunForManual),
    ("quick", "[workloads] [--json | --jit] [--stream | --string]: a few seconds each, against the peer that sets the target", QuickCommand.Run),
    ("full", "[--filter '*Orders/Read/*'] [BenchmarkDotNet's options]: every case under BenchmarkDotNet, which takes hours", FullCommand.Run),
    ("loop", "<workload> <contender> <write | read | writestream | ...> <seconds>: one call, for a profiler", LoopCommand.Run),
    ("aot", "[--only workloads] [--no-build] [--no-native]: generated against emitted code, and a native build against MemoryPack's", AotCommand.Run),
    ("scale", "[gigabytes]: streams 5 GB in each format under a 128 MB heap limit", ScaleCommand.Run),
    ("storage", "[settings | log]: the cost of Checksum and Compression, and a million records in a log against JSON Lines and MessagePack", StorageCommand.Run),
    ("jsonnet", ": models with one converter of Json.NET's, under that library and under WithJsonNet", JsonNetCommand.Run),
    ("web", "[seconds]: requests per second on the loopback address against stock JSON, in 45 seconds", WebCommand.Run),
    ("hostile", "[1KB 1MB 30MB] [--only endpoints]: the dearest binary requests against the dearest JSON ones, under a heap limit", HostileCommand.Run),
];

if (args is [Worker.Command, string workload, string contender, .. string[] calls])
{
    Worker.Run(Roster.Workload(workload), Roster.Contender(contender), calls);
    return 0;
}

try
{
    return args.Length > 0 ? Arguments.Choose(commands, command => command.Name, args[0]).Run(new Arguments(args[1..])) : throw new UsageException("Name a command.");
}
catch (UsageException mistake)
{
    Console.Error.WriteLine($"{mistake.Message}\n\ndotnet run -c Release --project Benchmarks -- <command>\n");
    Array.ForEach(commands, command => Console.Error.WriteLine($"  {command.Name} {command.Usage}"));
    Console.Error.WriteLine($"\nWorkloads: {string.Join(", ", Roster.Workloads.Select(item => item.Name))}");
    Console.Error.WriteLine($"Contenders: {string.Join(", ", Roster.Contenders.Select(item => item.Name))}");
    return 2;
}
