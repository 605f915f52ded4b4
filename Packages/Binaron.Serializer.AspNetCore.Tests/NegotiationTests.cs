using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class NegotiationTests
{
    // Null means that neither format is acceptable.
    private static readonly (string? Accept, string? Expected)[] Headers =
    [
        (null, JsonType),
        ("*/*", JsonType),
        ("application/*", JsonType),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8", JsonType),
        ("not a media type", JsonType),
        (JsonType, JsonType),
        (BinaryType, BinaryType),
        ("Application/X-Binaron", BinaryType),
        ($"{BinaryType}, {JsonType}; q=0.9", BinaryType),
        ($"{BinaryType}, {JsonType}", BinaryType),
        ($"{JsonType}, {BinaryType}", JsonType),
        ($"{JsonType};q=0.5, {BinaryType};q=0.6", BinaryType),
        ($"{BinaryType};q=0.5, {JsonType};charset=utf-8", JsonType),
        ($"{BinaryType}, */*;q=0.1", BinaryType),
        ($"*/*, {BinaryType}", BinaryType),
        ($"{BinaryType};q=0.5, */*", JsonType),
        ($"{BinaryType};q=0.5, application/*;q=0.2, */*", BinaryType),
        ($"{BinaryType};q=0, */*", JsonType),
        ($"{JsonType};q=0, */*", BinaryType),
        ($"{JsonType};q=0, application/*;q=0.001", BinaryType),
        ($"image/png, {BinaryType};q=0.1", BinaryType),
        ($"{BinaryType};q=0", null),
        ($"{BinaryType};q=0, {JsonType};q=0", null),
        ("*/*;q=0", null),
        ("image/png", null),
    ];

    [Theory]
    [InlineData("/mvc", false)]
    [InlineData("/mvc", true)]
    [InlineData("/min", false)]
    [InlineData("/min", true)]
    public async Task The_best_acceptable_format_is_served(string api, bool isStrict)
    {
        await using TestApp app = await Shop.StartAsync(
            options: o => o.ReturnHttpNotAcceptable = isStrict, services: s => s.Configure<MvcOptions>(o => o.ReturnHttpNotAcceptable = isStrict));
        foreach ((string? accept, string? expected) in Headers)
        {
            HttpResponseMessage response = await app.GetAsync($"{api}/orders/7", accept);

            bool isRefused = isStrict && expected is null;
            Assert.Equal((accept, isRefused ? 406 : 200, isRefused ? null : expected ?? JsonType), (accept, (int)response.StatusCode, response.MediaType()));
            Assert.Equal(["Accept"], response.Headers.Vary);
            Assert.Equivalent(isRefused ? null : Order.Sample(7), await response.Content.ReadFromBinaronAsync<Order>());
        }
    }

    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task Errors_stay_problem_documents_for_a_client_that_accepts_only_binary(string api)
    {
        await using TestApp app = await Shop.StartAsync(
            options: o => o.ReturnHttpNotAcceptable = true,
            services: s => s.AddProblemDetails().Configure<MvcOptions>(o => o.ReturnHttpNotAcceptable = true),
            middleware: a => a.UseExceptionHandler());

        HttpResponseMessage missing = await app.GetAsync($"{api}/orders/0", BinaryType);
        HttpResponseMessage failed = await app.GetAsync($"{api}/fail", BinaryType);

        Assert.Equal((HttpStatusCode.NotFound, ProblemType), (missing.StatusCode, missing.MediaType()));
        Assert.Equal((HttpStatusCode.InternalServerError, ProblemType), (failed.StatusCode, failed.MediaType()));
    }

    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task What_the_app_fixed_is_kept(string api)
    {
        await using TestApp app = await Shop.StartAsync();

        Assert.Equal(JsonType, (await app.GetAsync($"{api}/fixed", BinaryType)).MediaType());
        Assert.Equal(HttpStatusCode.NoContent, (await app.GetAsync($"{api}/none", BinaryType)).StatusCode);
        Assert.Equal(["Origin", "Accept"], (await app.GetAsync($"{api}/varied", BinaryType)).Headers.Vary);
        Assert.Equal(["Origin", "Accept"], (await app.GetAsync($"{api}/varied", JsonType)).Headers.Vary);
    }

    [Fact]
    public async Task Other_formatters_are_weighed_against_binary()
    {
        await using TestApp app = await Shop.StartAsync(services: s => s.Configure<MvcOptions>(o => o.OutputFormatters.Add(new CsvFormatter())));

        Assert.Equal("text/csv", (await app.GetAsync("/mvc/orders/1", $"text/csv, {BinaryType};q=0.5")).MediaType());
        Assert.Equal(BinaryType, (await app.GetAsync("/mvc/orders/1", $"text/csv;q=0.4, {BinaryType};q=0.5")).MediaType());
        Assert.Equal("text/plain", (await app.GetAsync("/mvc/text", null)).MediaType());
        Assert.Equal("plain", await app.Client.GetFromBinaronAsync<string>("/mvc/text"));
        Assert.Equal(BinaryType, (await app.GetAsync("/mvc/binary", null)).MediaType());
        Assert.Equal(new byte[] { 1, 2, 3 }, await (await app.GetAsync("/mvc/file", BinaryType)).Content.ReadAsByteArrayAsync());
    }

    [Fact]
    public async Task An_app_without_System_Text_Json_formatters_is_refused()
    {
        var error = await Assert.ThrowsAsync<InvalidOperationException>(() =>
            Shop.StartAsync(services: s => s.Configure<MvcOptions>(o => o.OutputFormatters.RemoveType<SystemTextJsonOutputFormatter>())));

        Assert.Contains("SystemTextJsonOutputFormatter", error.Message);
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task Output_caching_never_gives_binary_to_a_JSON_client(bool isRegistered)
    {
        int calls = 0;
        await using TestApp app = await StartAsync(
            s => (isRegistered ? s.AddBinaron() : s).AddOutputCache(),
            a =>
            {
                a.UseOutputCache();
                a.MapGet("/", () => Order.Sample(++calls)).CacheOutput().WithBinaron();
            });

        Assert.Equal(BinaryType, (await app.GetAsync("/", BinaryType)).MediaType());
        Assert.Equal(BinaryType, (await app.GetAsync("/", BinaryType)).MediaType());
        Assert.Equal(JsonType, (await app.GetAsync("/", null)).MediaType());
        Assert.Equal(JsonType, (await app.GetAsync("/", null)).MediaType());
        Assert.Equal(2, calls);
    }

    private sealed class CsvFormatter : OutputFormatter
    {
        public CsvFormatter() => SupportedMediaTypes.Add("text/csv");

        public override Task WriteResponseBodyAsync(OutputFormatterWriteContext context) => context.HttpContext.Response.WriteAsync("id");
    }
}
