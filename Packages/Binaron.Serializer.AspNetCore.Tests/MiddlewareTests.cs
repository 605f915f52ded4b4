using System.IO.Compression;
using System.Net.Http.Json;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.ResponseCompression;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

/// <summary>What surrounds an endpoint treats binary as it treats JSON, with no call but the one that turns binary on.</summary>
public sealed class MiddlewareTests
{
    [Theory]
    [InlineData(false, "default", true)]
    [InlineData(true, "default", true)]
    [InlineData(false, "no JSON", false)]
    [InlineData(true, "no JSON", false)]
    [InlineData(false, "no binary", false)]
    public async Task Binary_is_compressed_where_JSON_is(bool isRegistered, string types, bool isCompressed)
    {
        await using TestApp app = await StartAsync(
            s => (isRegistered ? s.AddBinaron() : s).AddResponseCompression(o =>
                (o.MimeTypes, o.ExcludedMimeTypes) = (types == "no JSON" ? ["text/html"] : ResponseCompressionDefaults.MimeTypes, types == "no binary" ? [BinaryType] : [])),
            a => a.UseResponseCompression().UseRouting().UseEndpoints(routes => routes.MapGet("/", () => Order.Sample(1)).WithBinaron()),
            Server.Kestrel);
        app.Client.DefaultRequestHeaders.Add("Accept-Encoding", "gzip");

        HttpResponseMessage response = await app.GetAsync("/", BinaryType);
        Stream body = await response.Content.ReadAsStreamAsync();

        Assert.Equal(isCompressed ? ["gzip"] : [], response.Content.Headers.ContentEncoding);
        Assert.Equivalent(Order.Sample(1), BinaronConvert.Deserialize<Order>(isCompressed ? new GZipStream(body, CompressionMode.Decompress) : body));
    }

    [Theory]
    [InlineData("/convention")]
    [InlineData("/attribute")]
    [InlineData("/explicit")]
    public async Task Each_format_is_cached_for_itself(string path)
    {
        int calls = 0;
        await using TestApp app = await StartAsync(s => s.AddOutputCache(), a =>
        {
            a.UseOutputCache();
            a.MapGroup("").WithBinaron().MapGet("/convention", () => Order.Sample(++calls)).CacheOutput();
            a.MapGet("/attribute", [Microsoft.AspNetCore.OutputCaching.OutputCache] () => Order.Sample(++calls)).WithBinaron();
            a.MapGet("/explicit", () => new BinaronResult<Order>(Order.Sample(++calls))).CacheOutput();
            a.MapGet("/uncached", () => ++calls).WithBinaron();
        });

        foreach (string type in (string[])[JsonType, BinaryType, JsonType, BinaryType])
        {
            Assert.Equal(type, (await app.GetAsync(path, type)).MediaType());
        }

        Assert.Equal((3, 4), (await app.Client.GetFromBinaronAsync<int>("/uncached"), await app.Client.GetFromBinaronAsync<int>("/uncached")));
    }

    [Fact]
    public async Task A_client_of_binary_alone_gets_the_apps_problem_documents()
    {
        await using TestApp app = await StartAsync(
            s => s.AddSingleton<Feed>().AddValidationOnce().AddProblemDetails(o => o.CustomizeProblemDetails = context => context.ProblemDetails.Instance = "custom"),
            a =>
            {
                a.UseExceptionHandler().UseStatusCodePages();
                var group = a.MapGroup("").WithBinaron();
                Shop.Map(group);
                group.MapGet("/missing", () => TypedResults.NotFound());
                group.MapPost("/accept", (Order order, HttpRequest request) => request.Headers.Accept.ToString());
            });

        HttpResponseMessage[] responses =
        [
            await app.GetAsync("/fail", BinaryType), await app.GetAsync("/missing", BinaryType), await app.GetAsync("/orders/0", BinaryType),
            await app.PostAsync("/orders", Body([1]), BinaryType), await app.PostAsync("/orders", Body(new Order(), WireFormat.Binary), BinaryType),
        ];

        foreach (HttpResponseMessage response in responses)
        {
            Assert.Equal((ProblemType, "custom"), (response.MediaType(), (await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Instance));
        }

        Assert.Equal(BinaryType, await (await app.PostAsync("/accept", Body(Order.Sample(1), WireFormat.Binary), BinaryType)).TextAsync());
    }

    [Theory]
    [InlineData("/mvc/tagged")]
    [InlineData("/min/tagged")]
    public async Task Each_format_has_its_own_strong_tag_and_the_app_sees_only_its_own(string path)
    {
        await using TestApp app = await Shop.StartAsync(Server.Kestrel, middleware: a => a.MapGet(
            "/min/tagged", (HttpContext context) => TaggedController.StatusOf(context) is { } status ? Results.StatusCode(status) : Results.Ok(Order.Sample(1))).WithBinaron());
        const string Json = "\"v1\"", Binary = "\"v1-binaron\"";

        Assert.Equal((200, Json), await GetAsync(JsonType, "If-None-Match", Binary));
        Assert.Equal((304, Json), await GetAsync(JsonType, "If-None-Match", Json));
        Assert.Equal((200, Binary), await GetAsync(BinaryType, "If-None-Match", "\"v0-binaron\""));
        Assert.Equal((304, Binary), await GetAsync(BinaryType, "If-None-Match", Binary));
        Assert.Equal((200, Json), await GetAsync(JsonType, "If-Match", Binary));
        Assert.Equal((412, Json), await GetAsync(BinaryType, "If-Match", "\"v0-binaron\""));

        async Task<(int, string)> GetAsync(string accept, string condition, string tag)
        {
            HttpResponseMessage response = await app.Client.SendAsync(new(HttpMethod.Get, path) { Headers = { { "Accept", accept }, { condition, tag } } });
            return ((int)response.StatusCode, response.Headers.ETag!.ToString());
        }
    }
}

public sealed class TaggedController : ControllerBase
{
    public static int? StatusOf(HttpContext context)
    {
        const string Tag = "\"v1\"";
        context.Response.Headers.ETag = Tag;
        return (context.Request.Headers.IfMatch.ToString(), context.Request.Headers.IfNoneMatch.ToString()) switch
        {
            (not ("" or Tag), _) => 412,
            (_, Tag) => 304,
            _ => null,
        };
    }

    [HttpGet("mvc/tagged")]
    public ActionResult<Order> Get() => StatusOf(HttpContext) is { } status ? StatusCode(status) : Order.Sample(1);
}
