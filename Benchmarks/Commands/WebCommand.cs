using System.Diagnostics;
using System.Net;
using System.Net.Http.Json;
using System.Text.Json;
using Benchmarks.Reports;
using Benchmarks.Workloads;
using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.DependencyInjection;

namespace Benchmarks.Commands;

/// <summary>Requests per second from Kestrel on the loopback address, with a client in the same process that decodes every response.</summary>
internal static class WebCommand
{
    private const int Connections = 4;
    private const int WarmUpRounds = 6;
    private const int Rounds = 15;

    public static List<Order> Orders { get; } = Generators.Orders(new Values(seed: 5), 1000);

    public static Login Tiny { get; } = Generators.Login(new Values(seed: 5));

    public static int Run(Arguments arguments) =>
        arguments.Plain.Length == 0 ? RunAsync(45).Result
        : double.TryParse(arguments[0], out double seconds) && seconds > 0 ? RunAsync(seconds).Result
        : throw new UsageException($"'{arguments[0]}' is not a number of seconds.");

    private static async Task<int> RunAsync(double seconds)
    {
        await using WebApplication stock = await StartAsync(usesBinaron: false), ours = await StartAsync(usesBinaron: true);
        using HttpClient stockClient = ClientOf(stock), ourClient = ClientOf(ours);
        Row[] rows =
        [
            await PrepareAsync("1,000 orders, minimal API", "/minimal/orders", Orders, 3, 0.4),
            await PrepareAsync("1,000 orders, controller", "/controller/orders", Orders, 3, 0.4),
            await PrepareAsync("Tiny, minimal API", "/minimal/tiny", Tiny, 1, null),
            await PrepareAsync("Tiny, controller", "/controller/tiny", Tiny, 1, null),
        ];

        // The contenders take turns, so that a change in the machine's load falls on both.
        Load[] loads = [.. rows.SelectMany(row => new[] { row.Json, row.Binary })];
        for (int round = 0; round < WarmUpRounds + Rounds; round++)
        {
            foreach (Load load in loads)
            {
                load.Rates.Add(await RateAsync(load.Fetch, TimeSpan.FromSeconds(seconds / loads.Length / (WarmUpRounds + Rounds))));
            }
        }

        var table = new Table(
            "Over HTTP",
            $"Requests per second on the loopback address over {Connections} connections, decoding included: the median of {Rounds} rounds. {Cell.Legend}",
            "Response", "Stock JSON", "Binaron", "Times as many", "JSON bytes", "Binaron bytes", "Share");
        foreach ((string name, Load json, Load binary, double speed, double? share) in rows)
        {
            table.Add(
                name, Cell.Count(json.Median), Cell.Count(binary.Median), Cell.AtLeast(binary.Median / json.Median, speed, "0.00"),
                Cell.Count(json.Bytes), Cell.Count(binary.Bytes), Cell.AtMost((double)binary.Bytes / json.Bytes, share));
        }

        Console.WriteLine(table);
        return 0;

        async Task<Row> PrepareAsync<T>(string name, string path, T expected, double speed, double? share) => new(
            name,
            await VerifyAsync(stockClient, path, "application/json", expected, () => stockClient.GetFromJsonAsync<T>(path)),
            await VerifyAsync(ourClient, path, BinaronContent.MediaType, expected, () => ourClient.GetFromBinaronAsync<T>(path)),
            speed,
            share);
    }

    private static async Task<WebApplication> StartAsync(bool usesBinaron)
    {
        WebApplicationBuilder builder = WebApplication.CreateEmptyBuilder(new());
        builder.WebHost.UseKestrelCore().ConfigureKestrel(kestrel => kestrel.Listen(IPAddress.Loopback, 0));
        IMvcBuilder mvc = builder.Services.AddControllers();
        _ = usesBinaron ? mvc.AddBinaron() : mvc;

        WebApplication app = builder.Build();
        app.MapControllers();
        RouteGroupBuilder minimal = app.MapGroup("/minimal");
        minimal.MapGet("/orders", () => Orders);
        minimal.MapGet("/tiny", () => Tiny);
        _ = usesBinaron ? minimal.WithBinaron() : minimal;
        await app.StartAsync();
        return app;
    }

    private static HttpClient ClientOf(WebApplication app) => new(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new(app.Urls.Single()) };

    private static async Task<Load> VerifyAsync<T>(HttpClient client, string path, string mediaType, T expected, Func<Task<T?>> fetch)
    {
        using var request = new HttpRequestMessage(HttpMethod.Get, path) { Headers = { { "Accept", mediaType } } };
        using HttpResponseMessage response = await client.SendAsync(request);
        return response.Content.Headers.ContentType?.MediaType == mediaType && JsonSerializer.Serialize(await fetch()) == JsonSerializer.Serialize(expected)
            ? new(fetch, (await response.Content.ReadAsByteArrayAsync()).Length)
            : throw new InvalidOperationException($"{path} did not give its value as {mediaType}.");
    }

    private static async Task<double> RateAsync(Func<Task> fetch, TimeSpan duration)
    {
        var clock = Stopwatch.StartNew();
        int[] counts = await Task.WhenAll(Enumerable.Range(0, Connections).Select(async _ =>
        {
            int count = 0;
            do
            {
                await fetch();
                count++;
            }
            while (clock.Elapsed < duration);
            return count;
        }));
        return counts.Sum() / clock.Elapsed.TotalSeconds;
    }

    private sealed record Row(string Name, Load Json, Load Binary, double Speed, double? Share);

    private sealed record Load(Func<Task> Fetch, int Bytes)
    {
        public List<double> Rates { get; } = [];

        public double Median => Rates.Skip(WarmUpRounds).Order().ElementAt(Rounds / 2);
    }
}

[ApiController]
[Route("controller")]
public sealed class WebController : ControllerBase
{
    [HttpGet("orders")]
    public List<Order> Orders() => WebCommand.Orders;

    [HttpGet("tiny")]
    public Login Tiny() => WebCommand.Tiny;
}
