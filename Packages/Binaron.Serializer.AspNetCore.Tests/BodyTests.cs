using System.Net.Http.Json;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Server.Kestrel.Core;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class BodyTests
{
    public static MatrixTheoryData<string, Server> Hosts => new(["/mvc", "/min"], [Server.InMemory, Server.Kestrel]);

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task Any_request_format_goes_with_any_response_format(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(server);
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            foreach (string accept in (string[])[BinaryType, JsonType])
            {
                HttpResponseMessage response = await app.PostAsync($"{api}/orders", Body(Order.Sample(5), format), accept);

                Assert.Equal((HttpStatusCode.Created, accept), (response.StatusCode, response.MediaType()));
                Assert.Equal($"{api}/orders/5", response.Headers.Location!.AbsolutePath);
                Assert.Equivalent(Order.Sample(5), await response.Content.ReadFromBinaronAsync<Order>());
            }
        }
    }

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task Large_and_concurrent_bodies_arrive_whole(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(server);

        await Task.WhenAll(Enumerable.Range(0, 40).Select(async index =>
        {
            List<Order> sent = [.. Enumerable.Range(index * 100, index == 0 ? 4_000 : index).Select(Order.Sample)];
            HttpResponseMessage response = await app.Client.PostAsBinaronAsync($"{api}/batch", sent);
            Assert.Equal(BinaryType, response.MediaType());
            Assert.Equal(BinaronConvert.ToJson(sent), BinaronConvert.ToJson(await response.Content.ReadFromBinaronAsync<List<Order>>()));
        }));
    }

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task An_async_sequence_arrives_element_by_element(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(server);
        var feed = app.Services.GetRequiredService<Feed>().Orders.Writer;
        List<int> received = [];

        // Each element is produced only after the client has the one before.
        feed.TryWrite(Order.Sample(1));
        await foreach (Order? order in app.Client.GetFromBinaronAsAsyncEnumerable<Order>($"{api}/feed"))
        {
            received.Add(order!.Id);
            _ = order.Id < 3 ? feed.TryWrite(Order.Sample(order.Id + 1)) : feed.TryComplete();
        }

        Assert.Equal([1, 2, 3], received);
    }

    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task A_client_that_hangs_up_ends_the_sequence(string api)
    {
        await using TestApp app = await Shop.StartAsync(Server.Kestrel);
        var feed = app.Services.GetRequiredService<Feed>();
        feed.Orders.Writer.TryWrite(Order.Sample(1));

        Assert.Equal(1, (await app.Client.GetFromBinaronAsAsyncEnumerable<Order>($"{api}/feed").FirstAsync())!.Id);

        await feed.Ended.Task.WaitAsync(TimeSpan.FromMinutes(1));
    }

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task A_bad_body_gets_a_problem_document_with_the_path(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(server);
        byte[] good = BinaronConvert.SerializeToBytes(Order.Sample(1));
        var mismatched = new { customer = "c", lines = new object[] { new { price = 1 }, new { price = "dear" } } };

        Assert.Contains("$.lines[1].price", await ErrorsAsync(Body(mismatched, WireFormat.Binary)));
        Assert.Contains("$.lines[1].price", await ErrorsAsync(Body(mismatched, WireFormat.Binaron4)));
        Assert.Contains("$", await ErrorsAsync(Body([.. good, 0])));
        Assert.Contains("$", await ErrorsAsync(Body("{}"u8.ToArray())));
        Assert.Contains("Customer", await ErrorsAsync(Body(new Order(), WireFormat.Binary)));
        for (int length = 1; length < good.Length; length++)
        {
            Assert.Contains(await ErrorsAsync(Body(good[..length])), path => path.StartsWith('$'));
        }

        async Task<ICollection<string>> ErrorsAsync(HttpContent body)
        {
            HttpResponseMessage response = await app.PostAsync($"{api}/orders", body, BinaryType);
            Assert.Equal(HttpStatusCode.BadRequest, response.StatusCode);
            Assert.DoesNotContain("   at ", await response.TextAsync());
            ICollection<string> paths = (await response.Content.ReadFromJsonAsync<HttpValidationProblemDetails>())!.Errors.Keys;

            // The framework's own validation filter sends its document as plain JSON.
            Assert.True(response.MediaType() == ProblemType || paths.Contains("Customer"));
            return paths;
        }
    }

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task Random_damage_is_never_a_server_error(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(server);
        var random = new Random(6);
        for (int i = 0; i < 200; i++)
        {
            byte[] bytes = BinaronConvert.SerializeToBytes(Order.Sample(i), new() { Format = i % 2 == 0 ? WireFormat.Binary : WireFormat.Binaron4 });
            bytes[random.Next(bytes.Length)] = (byte)random.Next(256);

            Assert.Contains((await app.PostAsync($"{api}/orders", Body(bytes))).StatusCode, (HttpStatusCode[])[HttpStatusCode.Created, HttpStatusCode.BadRequest]);
        }
    }

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task Unknown_empty_and_null_bodies_are_refused(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(server);

        Assert.Equal(HttpStatusCode.UnsupportedMediaType, (await app.PostAsync($"{api}/orders", Body([1], "application/x-other"))).StatusCode);
        Assert.Equal(HttpStatusCode.UnsupportedMediaType, (await app.PostAsync($"{api}/orders", Body([1], BinaryType + "2"))).StatusCode);
        Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync($"{api}/orders", Body([]))).StatusCode);
        Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync($"{api}/orders", Body(null, WireFormat.Binary))).StatusCode);
    }

    [Theory]
    [InlineData("/mvc", true)]
    [InlineData("/mvc", false)]
    [InlineData("/min", true)]
    [InlineData("/min", false)]
    public async Task A_body_over_either_limit_gets_413(string api, bool isServersLimit)
    {
        await using TestApp app = await Shop.StartAsync(
            Server.Kestrel,
            o => o.DeserializerOptions.MaxMessageSize = isServersLimit ? null : 1000,
            s => s.Configure<KestrelServerOptions>(o => o.Limits.MaxRequestBodySize = isServersLimit ? 1000 : null));
        List<Order> orders = [.. Enumerable.Range(0, 100).Select(Order.Sample)];

        Assert.Equal(HttpStatusCode.OK, (await app.Client.PostAsBinaronAsync($"{api}/batch", orders[..2])).StatusCode);
        Assert.Equal(HttpStatusCode.RequestEntityTooLarge, (await app.PostAsync($"{api}/batch", Body(orders, WireFormat.Binary))).StatusCode);
        Assert.Equal(HttpStatusCode.RequestEntityTooLarge, (await app.Client.PostAsBinaronAsync($"{api}/batch", orders)).StatusCode);
    }

    [Theory]
    [MemberData(nameof(Hosts))]
    public async Task A_body_over_our_limit_gets_a_problem_document_and_never_reaches_the_exception_handler(string api, Server server)
    {
        await using TestApp app = await Shop.StartAsync(
            server, o => o.DeserializerOptions.MaxMessageSize = 1000, s => s.AddProblemDetails(), a => a.UseExceptionHandler());

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync($"{api}/batch", Enumerable.Range(0, 100).Select(Order.Sample));

        Assert.Equal((HttpStatusCode.RequestEntityTooLarge, ProblemType), (response.StatusCode, response.MediaType()));
        Assert.Contains("1000 bytes", (await response.Content.ReadFromJsonAsync<ProblemDetails>())!.Detail);
    }

    [Fact]
    public async Task A_small_response_has_a_length_and_an_early_failure_leaves_a_clean_error_page()
    {
        await using TestApp app = await Shop.StartAsync(Server.Kestrel, services: s => s.AddProblemDetails(), middleware: a =>
        {
            a.UseExceptionHandler();
            a.MapGet("/late", () => Enumerable.Range(1, 200).Select(id => id < 200 ? Order.Sample(id) : throw new InvalidOperationException())).WithBinaron();
        });

        Assert.Null((await app.GetAsync("/min/orders/1", BinaryType)).Headers.TransferEncodingChunked);
        Assert.True((await app.GetAsync("/min/orders?count=10000", BinaryType)).Headers.TransferEncodingChunked);
        Assert.Equal(500, (await (await app.GetAsync("/late", BinaryType)).Content.ReadFromJsonAsync<ProblemDetails>())!.Status);
    }

    [Fact]
    public async Task Compressed_responses_still_stream()
    {
        await using TestApp app = await Shop.StartAsync(
            Server.Kestrel, services: s => s.AddResponseCompression(o => o.MimeTypes = [BinaryType]), middleware: a => a.UseResponseCompression());
        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false, AutomaticDecompression = DecompressionMethods.GZip }) { BaseAddress = app.Client.BaseAddress };
        app.Services.GetRequiredService<Feed>().Orders.Writer.TryWrite(Order.Sample(1));

        Assert.Equivalent(Order.Sample(2), await client.GetFromBinaronAsync<Order>("/mvc/orders/2"));
        Assert.Equivalent(Order.Sample(1), await client.GetFromBinaronAsAsyncEnumerable<Order>("/mvc/feed").FirstAsync());
    }

    [Fact]
    public async Task A_controller_app_can_hide_the_messages()
    {
        await using TestApp app = await Shop.StartAsync(services: s => s.Configure<JsonOptions>(o => o.AllowInputFormatterExceptionMessages = false));

        HttpResponseMessage response = await app.PostAsync("/mvc/orders", Body(new { id = "one" }, WireFormat.Binary));

        Assert.Equal(["The input was not valid."], (await response.Content.ReadFromJsonAsync<HttpValidationProblemDetails>())!.Errors["$.id"]);
    }
}
