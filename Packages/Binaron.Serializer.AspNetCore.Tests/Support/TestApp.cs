using Microsoft.AspNetCore.Hosting;
using Microsoft.AspNetCore.TestHost;
using Microsoft.Extensions.Logging;

namespace Binaron.Serializer.AspNetCore.Tests.Support;

public enum Server
{
    InMemory,
    Kestrel,
}

/// <summary>A running app and a client of it.</summary>
public sealed class TestApp(WebApplication app, HttpClient client) : IAsyncDisposable
{
    public const string BinaryType = "application/x-binaron";
    public const string JsonType = "application/json";
    public const string ProblemType = "application/problem+json";

    public HttpClient Client => client;

    public IServiceProvider Services => app.Services;

    public static async Task<TestApp> StartAsync(
        Action<IServiceCollection> configure, Action<WebApplication> map, Server server = Server.InMemory, string environment = "Production")
    {
        // An empty builder takes no addresses or other settings from the machine.
        WebApplicationBuilder builder = WebApplication.CreateEmptyBuilder(
            new() { EnvironmentName = environment, ApplicationName = typeof(TestApp).Assembly.GetName().Name });
        builder.Logging.ClearProviders();
        builder.Services.AddRouting();
        _ = server == Server.Kestrel
            ? builder.WebHost.UseKestrelCore().ConfigureKestrel(kestrel => kestrel.Listen(IPAddress.Loopback, 0))
            : builder.WebHost.UseTestServer();
        configure(builder.Services);
        WebApplication app = builder.Build();
        map(app);
        await app.StartAsync();
        return new(app, server == Server.Kestrel
            ? new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new Uri(app.Urls.Single()) }
            : app.GetTestClient());
    }

    public static HttpContent Body(byte[] bytes, string type = BinaryType)
    {
        var content = new ByteArrayContent(bytes);
        content.Headers.TryAddWithoutValidation("Content-Type", type);
        return content;
    }

    public static HttpContent Body(object? value, WireFormat format) =>
        Body(BinaronConvert.SerializeToBytes(value, new() { Format = format }), format == WireFormat.Json ? JsonType : BinaryType);

    public Task<HttpResponseMessage> GetAsync(string path, string? accept) => SendAsync(HttpMethod.Get, path, null, accept);

    public Task<HttpResponseMessage> PostAsync(string path, HttpContent? body, string? accept = null) => SendAsync(HttpMethod.Post, path, body, accept);

    public async ValueTask DisposeAsync()
    {
        client.Dispose();
        await app.StopAsync();
        await app.DisposeAsync();
    }

    private Task<HttpResponseMessage> SendAsync(HttpMethod method, string path, HttpContent? body, string? accept)
    {
        var request = new HttpRequestMessage(method, path) { Content = body };
        if (accept is not null)
        {
            request.Headers.TryAddWithoutValidation("Accept", accept);
        }

        return client.SendAsync(request);
    }
}

public static class Responses
{
    public static string? MediaType(this HttpResponseMessage response) => response.Content.Headers.ContentType?.MediaType;

    public static Task<string> TextAsync(this HttpResponseMessage response) => response.Content.ReadAsStringAsync();
}
