using System.Net.Http.Json;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Microsoft.AspNetCore.Mvc;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class MinimalApiTests
{
    private static readonly Line Line = new("A", 1.5m);

    [Theory]
    [InlineData("Production")]
    [InlineData("Development")]
    public async Task Parameters_bind_as_they_do_with_JSON(string environment)
    {
        string captured = "captured";
        await using TestApp app = await StartAsync(
            s => s.AddSingleton(new Feed()),
            a =>
            {
                var group = a.MapGroup("/{tenant}").WithBinaron();
                group.MapPost("/all/{id}", (string tenant, int id, int page, Feed service, Line body, HttpRequest request) =>
                    $"{captured} {tenant} {id} {page} {service.GetType().Name} {body.Sku} {request.ContentType}");
                group.MapPost("/grouped/{id}", ([AsParameters] Arguments all) => $"{all.Id} {all.Body.Sku}");
                group.MapPost("/optional", (Line? body) => body?.Sku ?? "none");
                group.MapPost("/number", Double);
                group.MapGet("/query", (int[] ids) => ids);
            },
            environment: environment);

        Assert.Equal($"captured t 4 2 Feed A {BinaryType}", await PostAsync("/t/all/4?page=2", Line));
        Assert.Equal("4 A", await PostAsync("/t/grouped/4", Line));
        Assert.Equal("A", await PostAsync("/t/optional", Line));
        Assert.Equal("none", await PostAsync("/t/optional", null));
        Assert.Equal("none", await (await app.PostAsync("/t/optional", Body([]))).TextAsync());
        Assert.Equal("42", await PostAsync("/t/number", 21));
        Assert.Equal([1, 2], (await app.Client.GetFromBinaronAsync<List<int>>("/t/query?ids=1&ids=2"))!);
        Task<HttpResponseMessage> badQuery = app.PostAsync("/t/all/4?page=x", Body(Line, WireFormat.Binary));
        Assert.Equal(400, environment == "Development" ? (await Assert.ThrowsAsync<BadHttpRequestException>(() => badQuery)).StatusCode : (int)(await badQuery).StatusCode);

        async Task<string> PostAsync(string path, object? value) => await (await app.PostAsync(path, Body(value, WireFormat.Binary))).TextAsync();
    }

    [Fact]
    public async Task Every_result_keeps_its_status_location_and_value()
    {
        IResult[] results =
        [
            Results.Ok(Line), TypedResults.Created("/there", Line), TypedResults.Accepted("/there", Line),
            TypedResults.AcceptedAtRoute(Line, "named", new { index = 1 }), TypedResults.BadRequest(Line), TypedResults.NotFound(Line),
            TypedResults.Conflict(Line), TypedResults.UnprocessableEntity(Line), TypedResults.InternalServerError(Line),
        ];
        await using TestApp app = await StartAsync(_ => { }, a => a.MapGet("/{index}", async (int index) =>
        {
            await Task.Yield();
            return results[index];
        }).WithName("named").WithBinaron());
        for (int i = 0; i < results.Length; i++)
        {
            (HttpResponseMessage json, HttpResponseMessage binary) = (await app.GetAsync($"/{i}", JsonType), await app.GetAsync($"/{i}", BinaryType));

            Assert.Equal((json.StatusCode, json.Headers.Location, BinaryType), (binary.StatusCode, binary.Headers.Location, binary.MediaType()));
            Assert.Equal(Line, await binary.Content.ReadFromBinaronAsync<Line>());
        }
    }

    [Fact]
    public async Task What_the_framework_would_not_write_with_the_apps_options_is_left_alone()
    {
        await using TestApp app = await StartAsync(_ => { }, a =>
        {
            var group = a.MapGroup("").WithBinaron();
            group.MapGet("/text", () => "text");
            group.MapGet("/void", () => { });
            group.MapGet("/bytes", () => Results.Bytes([1], "image/png"));
            group.MapGet("/own", () => new RedactingResult(Line));
            group.MapGet("/empty", () => TypedResults.Ok<Line>(null));
            group.MapGet("/problem", () => new ProblemDetails { Title = "t" });
            group.MapGet("/raw", context => context.Response.WriteAsync("raw"));
            group.MapGet("/null", Line? () => null);
            group.MapPost("/manual", async (HttpRequest request) => await request.ReadFromJsonAsync<Line>()).Accepts<Line>(JsonType);
            group.MapPost("/form", ([FromForm] string sku) => new Line(sku, 1)).DisableAntiforgery();
        });
        foreach (string path in (string[])["/text", "/void", "/bytes", "/own", "/empty", "/problem", "/raw"])
        {
            (HttpResponseMessage json, HttpResponseMessage binary) = (await app.GetAsync(path, JsonType), await app.GetAsync(path, BinaryType));

            Assert.Equal((HttpStatusCode.OK, json.MediaType(), await json.TextAsync()), (binary.StatusCode, binary.MediaType(), await binary.TextAsync()));
        }

        Assert.Null(await app.Client.GetFromBinaronAsync<Line>("/null"));
        Assert.Equal(HttpStatusCode.UnsupportedMediaType, (await app.PostAsync("/manual", Body(Line, WireFormat.Binary))).StatusCode);
        HttpResponseMessage form = await app.PostAsync("/form", new FormUrlEncodedContent([new("sku", "F")]), BinaryType);
        Assert.Equal((BinaryType, new Line("F", 1)), (form.MediaType(), await form.Content.ReadFromBinaronAsync<Line>()));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public async Task Filters_and_later_conventions_run_once_in_order_and_see_the_real_values(WireFormat format)
    {
        List<string> log = [];
        await using TestApp app = await StartAsync(_ => { }, a => a.MapGroup("").AddEndpointFilter(Filter("outer")).WithBinaron()
            .MapPost("/", (Line line) => line).WithBinaron().AddEndpointFilter(Filter("inner"))
            .Add(endpoint =>
            {
                RequestDelegate next = endpoint.RequestDelegate!;
                endpoint.RequestDelegate = context =>
                {
                    log.Add("convention");
                    return next(context);
                };
            }));

        HttpResponseMessage response = await app.PostAsync("/", Body(Line, format), BinaryType);

        Assert.Equal(["convention", "outer A", "inner A"], log);
        Assert.Equal((BinaryType, "A inner outer"), (response.MediaType(), (await response.Content.ReadFromBinaronAsync<Line>())!.Sku));

        Func<EndpointFilterInvocationContext, EndpointFilterDelegate, ValueTask<object?>> Filter(string name) => async (context, next) =>
        {
            log.Add($"{name} {context.GetArgument<Line>(0).Sku}");
            var line = (Line)(await next(context))!;
            return line with { Sku = $"{line.Sku} {name}" };
        };
    }

    [Fact]
    public async Task An_earlier_convention_is_never_bypassed()
    {
        await using TestApp app = await StartAsync(_ => { }, a =>
        {
            RouteHandlerBuilder route = a.MapGet("/", () => Line);
            route.Add(endpoint => endpoint.RequestDelegate = context => Results.StatusCode(403).ExecuteAsync(context));
            route.WithBinaron();
        });

        Assert.Contains("Call WithBinaron first", (await Assert.ThrowsAsync<InvalidOperationException>(() => app.GetAsync("/", BinaryType))).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public async Task Loosely_typed_bodies_bind(WireFormat format)
    {
        await using TestApp app = await StartAsync(_ => { }, a =>
        {
            var group = a.MapGroup("").WithBinaron();
            group.MapPost("/object", ([FromBody] object body) => body);
            group.MapPost("/element", (JsonElement body) => body);
            group.MapPost("/node", (JsonNode body) => body);
            group.MapPost("/async", (IAsyncEnumerable<Line> body) => body);
            group.MapPost("/interface", ([FromBody] IEnumerable<Line> body) => body);
        });
        foreach (string path in (string[])["/object", "/element", "/node", "/async", "/interface"])
        {
            HttpResponseMessage response = await app.PostAsync(path, Body(new[] { Line }, format), BinaryType);

            Assert.Equal((path, BinaryType), (path, response.MediaType()));
            Assert.Equal([Line], await response.Content.ReadFromBinaronAsync<List<Line>>());
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public async Task The_explicit_body_is_validated(WireFormat format)
    {
        await using TestApp app = await Shop.StartAsync(middleware: a => a.MapPost("/explicit", (BinaronBody<Order> body) => body.Value.Id));

        HttpResponseMessage response = await app.PostAsync("/explicit", Body(new Order(), format));

        Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode);
        Assert.Equal(["Value.Customer"], (await response.Content.ReadFromJsonAsync<HttpValidationProblemDetails>())!.Errors.Keys);
    }

    [Fact]
    public async Task An_error_page_in_the_group_still_runs()
    {
        await using TestApp app = await StartAsync(s => s.AddSingleton<Feed>(), a =>
        {
            a.UseExceptionHandler("/error");
            var group = a.MapGroup("").WithBinaron();
            Shop.Map(group);
            group.MapGet("/error", () => Results.Problem("Sorry."));
        });

        Assert.Equal("Sorry.", (await (await app.GetAsync("/fail", BinaryType)).Content.ReadFromJsonAsync<ProblemDetails>())!.Detail);
    }

    [Theory]
    [InlineData(Server.InMemory)]
    [InlineData(Server.Kestrel)]
    public async Task The_explicit_body_and_result_need_no_convention(Server server)
    {
        await using TestApp app = await StartAsync(
            _ => { },
            a =>
            {
                a.MapPost("/", (BinaronBody<Line> body) => new BinaronResult<Line>(body.Value) { StatusCode = 201, Location = $"/{body.Value.Sku}" });
                a.MapPost("/optional", (BinaronBody<Line>? body) => body?.Value.Sku ?? "none");
            },
            server);
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            string accept = format == WireFormat.Binaron4 ? JsonType : BinaryType;
            HttpResponseMessage created = await app.PostAsync("/", Body(Line, format), accept);
            HttpResponseMessage refused = await app.PostAsync("/", Body(new { price = true }, format), accept);

            Assert.Equal((HttpStatusCode.Created, "/A", accept), (created.StatusCode, created.Headers.Location!.ToString(), created.MediaType()));
            Assert.Equal(Line, await created.Content.ReadFromBinaronAsync<Line>());
            Assert.Equal((HttpStatusCode.BadRequest, ProblemType), (refused.StatusCode, refused.MediaType()));
            Assert.Contains("$.price", await refused.TextAsync());
            Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync("/", Body(null, format))).StatusCode);
        }

        Assert.Equal(HttpStatusCode.UnsupportedMediaType, (await app.PostAsync("/", Body([1], "text/plain"))).StatusCode);
        Assert.Equal("none", await (await app.PostAsync("/optional", null)).TextAsync());
    }

    [Theory]
    [InlineData("utf-8", "utf-8", HttpStatusCode.OK)]
    [InlineData("\"utf-8\"", "utf-8", HttpStatusCode.OK)]
    [InlineData("utf-16", "utf-16", HttpStatusCode.OK)]
    [InlineData("klingon", "utf-8", HttpStatusCode.UnsupportedMediaType)]
    public async Task The_explicit_body_follows_its_character_set(string charset, string encoding, HttpStatusCode status)
    {
        await using TestApp app = await StartAsync(_ => { }, a => a.MapPost("/", (BinaronBody<Line> body) => body.Value.Sku));

        HttpResponseMessage response = await app.PostAsync("/", Body(Encoding.GetEncoding(encoding).GetBytes("""{"sku":"é"}"""), $"{JsonType}; charset={charset}"));

        Assert.Equal(status, response.StatusCode);
        Assert.Contains(status == HttpStatusCode.OK ? "é" : charset, await response.TextAsync());
    }

    private static int Double([FromBody] int number) => number * 2;

    private sealed record Arguments(int Id, Line Body);

    private sealed record RedactingResult(object Value) : IResult, IValueHttpResult
    {
        public Task ExecuteAsync(HttpContext httpContext) => httpContext.Response.WriteAsync("redacted");
    }
}
