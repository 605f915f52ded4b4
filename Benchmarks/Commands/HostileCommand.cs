using System.Diagnostics;
using System.Net;
using System.Text.Json.Serialization;
using Benchmarks.Measuring;
using Benchmarks.Reports;
using Benchmarks.Workloads;
using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.DependencyInjection;

namespace Benchmarks.Commands;

/// <summary>
/// What the dearest binary requests cost a server, against the dearest JSON requests of the same size. Each kind of body
/// gets a server process of its own, under a heap limit, and goes from small to large, so that no pool hides its memory.
/// </summary>
internal static class HostileCommand
{
    private const string Serve = "--serve";
    private const double Target = 4;
    private const long HeapLimit = 6L << 30;

    /// <summary>Enough for the runtime to have optimized the code that a request runs.</summary>
    private const int WarmUps = 3000;

    /// <summary>The largest is Kestrel's limit for a body.</summary>
    private static readonly Size[] Sizes = [new("1KB", 1000, 200), new("1MB", 1_000_000, 3), new("30MB", 30_000_000, 1)];

    public static int Run(Arguments arguments)
    {
        if (arguments.Has(Serve))
        {
            return ServeAsync().Result;
        }

        Size[] sizes = arguments.Plain.Length == 0 ? Sizes : [.. arguments.Plain.Select(name => Arguments.Choose(Sizes, size => size.Name, name)).OrderBy(size => size.Bytes)];
        string[] only = arguments.Values("--only");
        Result[] results = [.. HostileBodies.All.Where(body => only.Length == 0 || only.Contains(body.Endpoint[1..])).SelectMany(body => MeasureAsync(body, sizes).Result)];
        foreach (Size size in sizes)
        {
            Console.WriteLine(Tabulate(size, [.. results.Where(result => result.Size == size)]));
        }

        return results.All(result => result.Status is HttpStatusCode.OK or HttpStatusCode.RequestEntityTooLarge) ? 0 : 1;
    }

    private static Table Tabulate(Size size, Result[] results)
    {
        var table = new Table(
            $"Hostile requests of {size.Name}",
            $"The server's time and allocation under a heap limit of {HeapLimit >> 30} GB, and each as a multiple of the endpoint's dearest JSON request. {Cell.Legend}",
            "Endpoint and body", "Status", "Time", "Allocated", "Time to JSON", "Allocated to JSON");
        foreach ((HostileBody body, _, HttpStatusCode status, double nanoseconds, long allocated) in results)
        {
            Result[] json = [.. results.Where(other => other.Body.IsJson && other.Body.Endpoint == body.Endpoint)];
            double? target = status == HttpStatusCode.RequestEntityTooLarge ? null : Target;
            table.Add(
                $"`{body.Endpoint}`, {(body.IsJson ? "JSON" : "binary")}: {body.Name}", $"{(int)status}", Cell.Time(nanoseconds), Cell.Count(allocated),
                body.IsJson ? "" : Cell.AtMost(nanoseconds / json.Max(other => other.Nanoseconds), target, "0.0"),
                body.IsJson ? "" : Cell.AtMost((double)allocated / json.Max(other => other.Allocated), target, "0.0"));
        }

        return table;
    }

    /// <summary>The time is the least of the requests'. So is the allocation at the size of the warm-up; at a larger size it is the first request's.</summary>
    private static async Task<List<Result>> MeasureAsync(HostileBody body, Size[] sizes)
    {
        using var server = new ChildProcess(null, ["hostile", Serve], ("DOTNET_GCHeapHardLimit", $"{HeapLimit:X}"), ("DOTNET_TC_CallCountingDelayMs", "0"));
        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new(server.ReadLine()) };
        byte[] small = body.Make(Sizes[0].Bytes);
        for (int i = 0; i < WarmUps; i++)
        {
            await SendAsync(Sizes[0], small);
        }

        List<Result> results = [];
        foreach (Size size in sizes)
        {
            byte[] bytes = body.Make(size.Bytes);
            Result result = await SendAsync(size, bytes);
            for (int i = 1; i < size.Requests; i++)
            {
                Result next = await SendAsync(size, bytes);
                result = result with
                {
                    Nanoseconds = Math.Min(result.Nanoseconds, next.Nanoseconds),
                    Allocated = size == Sizes[0] ? Math.Min(result.Allocated, next.Allocated) : result.Allocated,
                };
            }

            results.Add(result);
        }

        return results;

        async Task<Result> SendAsync(Size size, byte[] bytes)
        {
            using var content = new ByteArrayContent(bytes) { Headers = { ContentType = new(body.IsJson ? "application/json" : BinaronContent.MediaType) } };
            using HttpResponseMessage response = await client.PostAsync(body.Endpoint, content);
            long[] cost = [.. server.ReadLine().Split(' ').Select(long.Parse)];
            return new(body, size, response.StatusCode, cost[0], cost[1]);
        }
    }

    /// <summary>Prints its address, and then the cost of each request, until its input ends.</summary>
    private static async Task<int> ServeAsync()
    {
        WebApplicationBuilder builder = WebApplication.CreateEmptyBuilder(new());
        builder.WebHost.UseKestrelCore().ConfigureKestrel(kestrel => kestrel.Listen(IPAddress.Loopback, 0));
        builder.Services.AddRouting().ConfigureHttpJsonOptions(json => json.SerializerOptions.AllowOutOfOrderMetadataProperties = true);
        await using WebApplication app = builder.Build();
        app.Use(async (context, next) =>
        {
            (long allocated, long start) = (GC.GetTotalAllocatedBytes(precise: true), Stopwatch.GetTimestamp());
            try
            {
                await next(context);
            }
            finally
            {
                long nanoseconds = (long)Stopwatch.GetElapsedTime(start).TotalNanoseconds;
                allocated = GC.GetTotalAllocatedBytes(precise: true) - allocated;
                Console.WriteLine($"{nanoseconds} {allocated}");
            }
        });

        RouteGroupBuilder endpoints = app.MapGroup("").WithBinaron();
        endpoints.MapPost(HostileBodies.Untyped, (Envelope<object> body) => { });
        endpoints.MapPost(HostileBodies.Models, (Envelope<List<Item>> body) => { });
        endpoints.MapPost(HostileBodies.Dictionaries, (Envelope<List<Dictionary<string, int>>> body) => { });
        endpoints.MapPost(HostileBodies.Blobs, (Envelope<List<byte[]>> body) => { });
        endpoints.MapPost(HostileBodies.Strings, (Envelope<List<string>> body) => { });
        endpoints.MapPost(HostileBodies.Trees, (Envelope<List<Node>> body) => { });
        endpoints.MapPost(HostileBodies.Kinds, (Envelope<List<Kind>> body) => { });
        await app.StartAsync();
        Console.WriteLine(app.Urls.Single());
        await Console.In.ReadToEndAsync();
        return 0;
    }

    private sealed record Size(string Name, int Bytes, int Requests);

    private sealed record Result(HostileBody Body, Size Size, HttpStatusCode Status, double Nanoseconds, long Allocated);

    private sealed record Envelope<T>(T Value);

    [JsonDerivedType(typeof(Mark), 1)]
    private abstract class Kind;

    private sealed class Mark : Kind;

    private sealed class Node
    {
        public Node? Left { get; set; }

        public Node? Right { get; set; }
    }

    private sealed class Item
    {
        public string? Name { get; set; }
    }
}
