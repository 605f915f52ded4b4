using System.Net;
using System.Text;
using Binaron.Serializer;
using Binaron.Serializer.AspNetCore;
using Binaron.Serializer.AspNetCore.Tests.Aot;
using Binaron.Serializer.Http;

WebApplicationBuilder builder = WebApplication.CreateSlimBuilder();
builder.Logging.SetMinimumLevel(LogLevel.Warning);
builder.Services.AddProblemDetails().AddBinaron();
builder.Services.ConfigureHttpJsonOptions(json => json.SerializerOptions.TypeInfoResolverChain.Insert(0, AppJson.Default));

await using WebApplication app = builder.Build();
app.MapPost("/orders", (BinaronBody<Order> body) => new BinaronResult<Order>(body.Value) { StatusCode = 201 });
app.MapGet("/lazy", () => new BinaronResult<IEnumerable<Order>>(Enumerable.Range(1, 3).Select(id => Sample(id))));
app.MapGet("/async", () => new BinaronResult<IAsyncEnumerable<Order>>(AsyncEnumerable.Range(1, 3).Select(id => Sample(id))));
app.Urls.Add("http://127.0.0.1:0");
await app.StartAsync();

using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new Uri(app.Urls.Single()) };
int failures = 0;
foreach (WireFormat format in Enum.GetValues<WireFormat>())
{
    var options = new SerializerOptions { Format = format };
    using HttpResponseMessage echo = await client.PostAsBinaronAsync("/orders", Sample(7, isApproved: true), options);
    Check($"{format} is accepted", echo is { StatusCode: HttpStatusCode.Created, Content.Headers.ContentType.MediaType: BinaronContent.MediaType });
    Check($"{format} shows no ignored member", !Encoding.Latin1.GetString(await echo.Content.ReadAsByteArrayAsync()).Contains("secret"));
    Check($"{format} sets what JSON sets", BinaronConvert.ToJson(await echo.Content.ReadFromBinaronAsync<Order>()) == BinaronConvert.ToJson(Sample(7)));

    using HttpResponseMessage refused = await client.PostAsBinaronAsync("/orders", "not an order", options);
    Check($"{format} is refused with a problem", refused is { StatusCode: HttpStatusCode.BadRequest, Content.Headers.ContentType.MediaType: "application/problem+json" });
}

foreach (string path in (string[])["/lazy", "/async"])
{
    Check($"{path} streams", await client.GetFromBinaronAsAsyncEnumerable<Order>(path).Select(order => order!.Id).SumAsync() == 6);
    Check($"{path} is JSON by default", (await client.GetStringAsync(path)).StartsWith("""[{"id":1,""", StringComparison.Ordinal));
}

return failures;

void Check(string claim, bool holds)
{
    Console.WriteLine($"{(holds ? "ok" : "FAILED")}: {claim}");
    failures += holds ? 0 : 1;
}

static Order Sample(int id, bool isApproved = false) => new()
{
    Id = id,
    Status = Status.Shipped,
    Shipped = DateTime.UnixEpoch,
    Lines = [new("A", 1.50m, DayOfWeek.Friday)],
    Counts = { ["A"] = 2 },
    Payment = new Card("1234"),
    IsApproved = isApproved,
};
