// The .NET side of the npm package's tests and benchmark: the sample order service, and endpoints that make and echo messages.
// It prints its address, serves the folder that is its argument to browsers, and ends when its input does.
using JavaScriptPeer;
using Microsoft.Extensions.FileProviders;
using OrderService;

WebApplicationBuilder builder = WebApplication.CreateBuilder();
builder.Logging.ClearProviders().AddConsole(console => console.LogToStandardErrorThreshold = LogLevel.Trace).SetMinimumLevel(LogLevel.Warning);
builder.Services.AddSingleton<OrderBook>().AddValidation();

await using WebApplication app = builder.Build();
app.UseStaticFiles(new StaticFileOptions { FileProvider = new PhysicalFileProvider(args[0]), ServeUnknownFileTypes = true });
app.MapGet("/page", (HttpResponse response, bool allowsEval = false) =>
{
    response.Headers.ContentSecurityPolicy = allowsEval
        ? "default-src 'self' 'unsafe-eval'"
        : "default-src 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'";

    // An isolated page has a finer clock.
    response.Headers["Cross-Origin-Opener-Policy"] = "same-origin";
    response.Headers["Cross-Origin-Embedder-Policy"] = "require-corp";
    return Results.Content("<!doctype html><title>Binaron</title>", "text/html");
});

app.MapGroup("/orders").MapOrders().WithBinaron();
app.MapGroup("/api").MapNegotiated().WithBinaron();
app.MapMessages();
app.Urls.Add("http://127.0.0.1:0");
await app.StartAsync();

Console.WriteLine(app.Urls.Single());
await Console.In.ReadToEndAsync();
