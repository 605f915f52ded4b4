// Starts the service, runs its client against it, and ends. With --stay it goes on serving, on port 5080.
using OrderService;

bool stays = args.Contains("--stay");

WebApplicationBuilder builder = WebApplication.CreateBuilder();
builder.Logging.SetMinimumLevel(LogLevel.Warning);
builder.Services.AddSingleton<OrderBook>().AddValidation();

await using WebApplication app = builder.Build();
app.MapGroup("/orders").MapOrders().WithBinaron(); // The service's only mention of Binaron.
app.Urls.Add($"http://127.0.0.1:{(stays ? 5080 : 0)}");
await app.StartAsync();

string address = app.Urls.Single();
await OrderClient.RunAsync(new Uri(address));

if (stays)
{
    Console.WriteLine($"Serving until Ctrl+C. Try: curl {address}/orders/1");
    await app.WaitForShutdownAsync();
}
