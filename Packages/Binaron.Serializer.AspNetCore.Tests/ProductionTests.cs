using System.IO.Compression;
using Binaron.Serializer.AspNetCore.Tests.Generated;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class ProductionTests
{
    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task Bodies_are_counted_by_format_and_a_rejected_one_is_logged(string api)
    {
        using var recorder = new Recorder();
        await using TestApp app = await Shop.StartAsync(Server.Kestrel, services: recorder.AddTo);
        recorder.Listen(app.Services);

        foreach ((WireFormat format, string accept, string name) in new[] { (WireFormat.Binary, BinaryType, "binary"), (WireFormat.Json, JsonType, "json") })
        {
            HttpContent body = Body(Enumerable.Range(0, 2000).Select(Order.Sample), format);
            byte[] response = await (await app.PostAsync($"{api}/batch", body, accept)).Content.ReadAsByteArrayAsync();

            Assert.Equal((1L, body.Headers.ContentLength!.Value), (recorder.Counts[$"binaron.messages {name} request"], recorder.Counts[$"binaron.bytes {name} request"]));
            Assert.Equal((1L, response.LongLength), (recorder.Counts[$"binaron.messages {name} response"], recorder.Counts[$"binaron.bytes {name} response"]));
        }

        await app.PostAsync($"{api}/orders", Body(new { lines = new[] { new { price = "dear" } } }, WireFormat.Binary));

        Assert.Equal(1, recorder.Counts["binaron.faults binary request mismatch"]);
        Assert.Contains("rejected at $.lines[0].price, with status 400", Assert.Single(recorder.Entries).Message);
    }

    [Theory]
    [InlineData("/plain")]
    [InlineData("/explicit")]
    public async Task A_minimal_API_shows_the_path_and_logs_the_cause_or_throws_it(string path)
    {
        using var recorder = new Recorder();
        await using TestApp app = await StartAsync(recorder.AddTo, Map), throwing = await StartAsync(_ => { }, Map, environment: "Development");

        string shown = await (await app.PostAsync(path, Body(new { card = 1 }, WireFormat.Binary))).TextAsync();
        var thrown = await Assert.ThrowsAsync<BadHttpRequestException>(() => throwing.PostAsync(path, Body(new { card = 1 }, WireFormat.Binary)));

        Assert.Contains("""{"$.card":["The input was not valid."]}""", shown);
        Assert.DoesNotContain("own words", shown);
        Assert.Contains("own words", Assert.Single(recorder.Entries).Cause!.Message);
        Assert.Equal((400, "$.card"), (thrown.StatusCode, Assert.IsType<BinaronException>(thrown.InnerException).Path));

        static void Map(WebApplication app)
        {
            app.MapPost("/plain", (Guarded body) => body.Card).WithBinaron();
            app.MapPost("/explicit", (BinaronBody<Guarded> body) => body.Value.Card);
        }
    }

    [Theory]
    [InlineData("/mvc", false)]
    [InlineData("/min", false)]
    [InlineData("/min", true)]
    public async Task Checksummed_and_compressed_bodies_are_taken_within_the_limits(string api, bool expectsCompression)
    {
        var packing = new BinaronSerializer { Checksum = true, Compression = CompressionLevel.Optimal };
        await using TestApp app = await Shop.StartAsync(
            Server.Kestrel, o => o.Serializer = expectsCompression ? packing : null, s => s.Configure<Microsoft.AspNetCore.Server.Kestrel.Core.KestrelServerOptions>(o => o.Limits.MaxRequestBodySize = 200_000));
        List<Order> orders = [.. Enumerable.Range(0, 50).Select(Order.Sample)];
        byte[] damaged = await BinaronContent.Create(orders, packing).ReadAsByteArrayAsync();
        damaged[^3] ^= 1;

        HttpResponseMessage taken = await app.Client.PostAsBinaronAsync($"{api}/batch", orders, packing);
        HttpResponseMessage swollen = await app.PostAsync($"{api}/orders", BinaronContent.Create(new Order { Customer = new('x', 300_000) }, packing));

        Assert.Equivalent(orders, await taken.Content.ReadFromBinaronAsync<List<Order>>(expectsCompression ? packing : null));
        Assert.Equal(HttpStatusCode.RequestEntityTooLarge, swollen.StatusCode);
        Assert.Equal(HttpStatusCode.OK, (await app.PostAsync($"{api}/batch", BinaronContent.Create(orders, packing))).StatusCode);
        Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync($"{api}/batch", Body(damaged))).StatusCode);
    }

    [Fact]
    public async Task A_limit_on_size_gives_413_and_version_4_can_be_refused()
    {
        await using TestApp app = await Shop.StartAsync(options: o => o.Serializer = new() { MaxValueSize = 100, AllowVersion4 = false });

        Assert.Equal(HttpStatusCode.RequestEntityTooLarge, (await app.Client.PostAsBinaronAsync("/min/orders", new Order { Customer = new('x', 500) })).StatusCode);
        Assert.Equal(HttpStatusCode.BadRequest, (await app.PostAsync("/min/orders", Body(Order.Sample(1), WireFormat.Binaron4))).StatusCode);
    }

    [Fact]
    public async Task A_serializer_beside_other_options_is_refused()
    {
        var error = await Assert.ThrowsAsync<InvalidOperationException>(() => Shop.StartAsync(options: o => (o.Serializer, o.SerializerOptions.ShareStrings) = (new(), true)));

        Assert.Contains("would have no effect", error.Message);
    }
}
