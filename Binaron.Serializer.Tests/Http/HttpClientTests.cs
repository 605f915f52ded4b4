using System.IO.Pipelines;
using System.Net;
using System.Text;
using Binaron.Serializer.Http;

namespace Binaron.Serializer.Tests.Http;

public sealed class HttpClientTests
{
    private const string Binary = "application/x-binaron";

    private static readonly Person Ann = new("Änn", 30);
    private static readonly Uri Address = new("people", UriKind.Relative);

    [Fact]
    public async Task Every_verb_prefers_binary_and_sends_web_names()
    {
        List<string> seen = [];
        using HttpClient client = Client(async request =>
        {
            string body = request.Content is null ? "" : BinaronConvert.ToJson(BinaronConvert.Deserialize(await request.Content.ReadAsByteArrayAsync()));
            seen.Add($"{request.Method} {request.RequestUri!.AbsolutePath} {request.Content?.Headers.ContentType} {body}".TrimEnd());
            Assert.Equal("application/x-binaron, application/json; q=0.9", request.Headers.Accept.ToString());
            return Response(BinaronConvert.SerializeToBytes(new[] { Ann }), Binary);
        });
        CancellationToken token = CancellationToken.None;

        Person[]?[] read =
        [
            await client.GetFromBinaronAsync<Person[]>("people", token),
            await client.GetFromBinaronAsync<Person[]>(Address, token),
            await client.GetFromBinaronAsAsyncEnumerable<Person>("people", token).ToArrayAsync(),
            await client.GetFromBinaronAsAsyncEnumerable<Person>(Address, token).ToArrayAsync(),
            await client.DeleteFromBinaronAsync<Person[]>("people", token),
            await client.DeleteFromBinaronAsync<Person[]>(Address, token),
            await (await client.PostAsBinaronAsync("people", Ann, token)).Content.ReadFromBinaronAsync<Person[]>(token),
            await (await client.PostAsBinaronAsync(Address, Ann, token)).Content.ReadFromBinaronAsAsyncEnumerable<Person>(token).ToArrayAsync(),
        ];
        await client.PutAsBinaronAsync("people", Ann, token);
        await client.PutAsBinaronAsync(Address, Ann, token);
        await client.PatchAsBinaronAsync("people", Ann, token);
        await client.PatchAsBinaronAsync(Address, Ann, token);

        const string Sent = $$"""/people {{Binary}} {"firstName":"Änn","age":30}""";
        Assert.All(read, people => Assert.Equal([Ann], people));
        Assert.Equal(["GET /people", "DELETE /people", $"POST {Sent}", $"PUT {Sent}", $"PATCH {Sent}"], seen.Distinct());
    }

    [Theory]
    [InlineData("application/json", "utf-8")]
    [InlineData("text/json; charset=UTF-8", "utf-8")]
    [InlineData("application/vnd.shop+json; charset=\"utf-16\"", "utf-16")]
    [InlineData("Application/JSON; charset=iso-8859-1", "iso-8859-1")]
    public async Task JSON_is_read_when_the_response_says_so(string type, string encoding)
    {
        using HttpClient client = Client(Encoding.GetEncoding(encoding).GetBytes("""{"FIRSTNAME":"Änn","age":"30"}"""), type);

        Assert.Equal(Ann, await client.GetFromBinaronAsync<Person>(Address, new DeserializerOptions()));
    }

    [Theory]
    [InlineData("text/html", "'text/html'")]
    [InlineData("nonsense", "'nonsense'")]
    [InlineData(null, "missing")]
    [InlineData("application/json; charset=klingon", "klingon")]
    public async Task Any_other_body_is_an_error(string? type, string message)
    {
        using HttpClient client = Client("{}"u8.ToArray(), type);

        Assert.Contains(message, (await Assert.ThrowsAsync<BinaronException>(() => client.GetFromBinaronAsync<Person>(Address))).Message);
    }

    [Fact]
    public async Task A_body_must_hold_exactly_one_message()
    {
        byte[] message = BinaronConvert.SerializeToBytes(new[] { Ann });
        foreach (byte[] body in (byte[][])[[], message[..^1], [.. message, 0]])
        {
            using HttpClient client = Client(body, Binary + "; v=5");

            await Assert.ThrowsAsync<BinaronException>(() => client.GetFromBinaronAsync<Person[]>(Address));
            await Assert.ThrowsAsync<BinaronException>(async () => await client.GetFromBinaronAsAsyncEnumerable<Person>(Address).ToArrayAsync());
        }
    }

    [Fact]
    public async Task No_content_is_the_default_and_a_failure_throws()
    {
        using HttpClient empty = Client([], null, HttpStatusCode.NoContent), failing = Client([], null, HttpStatusCode.NotFound);

        Assert.Null(await empty.GetFromBinaronAsync<Person>(""));
        Assert.Empty(await empty.GetFromBinaronAsAsyncEnumerable<Person>(Address).ToArrayAsync());
        Assert.Null(await (await empty.PostAsBinaronAsync(Address, Ann)).Content.ReadFromBinaronAsync<Person>());
        Assert.Empty(await (await empty.PostAsBinaronAsync(Address, Ann)).Content.ReadFromBinaronAsAsyncEnumerable<Person>().ToArrayAsync());
        Assert.Equal(HttpStatusCode.NotFound, (await Assert.ThrowsAsync<HttpRequestException>(() => failing.GetFromBinaronAsync<Person>(Address))).StatusCode);
        Assert.Equal(HttpStatusCode.NotFound, (await failing.PostAsBinaronAsync(Address, Ann)).StatusCode);
    }

    [Fact]
    public async Task The_clients_size_limit_and_timeout_cover_the_body()
    {
        using HttpClient small = Client(BinaronConvert.SerializeToBytes(new string('x', 100)), Binary);
        using HttpClient stalled = Client(_ => Task.FromResult(new HttpResponseMessage
        {
            Content = new StreamContent(new Pipe().Reader.AsStream()) { Headers = { ContentType = new(Binary) } },
        }));
        (small.MaxResponseContentBufferSize, stalled.Timeout) = (50, TimeSpan.FromMilliseconds(100));

        await Assert.ThrowsAsync<BinaronException>(() => small.GetFromBinaronAsync<string>(Address));
        Assert.IsType<TimeoutException>((await Assert.ThrowsAsync<TaskCanceledException>(() => stalled.GetFromBinaronAsync<string>(Address))).InnerException);
    }

    [Fact]
    public async Task Content_is_the_same_however_it_is_sent()
    {
        using var content = BinaronContent.Create(Ann, Ann.GetType(), new SerializerOptions { Format = WireFormat.Json });
        using var copy = new MemoryStream();

        content.CopyTo(copy, null, CancellationToken.None);

        Assert.Equal("application/json; charset=utf-8", content.Headers.ContentType!.ToString());
        Assert.Equal("""{"firstName":"Änn","age":30}""", Encoding.UTF8.GetString(copy.ToArray()));
        Assert.Equal(copy.ToArray(), await content.ReadAsByteArrayAsync());
        Assert.Throws<ArgumentException>(() => BinaronContent.Create(Ann, typeof(string)));
    }

    private static HttpResponseMessage Response(byte[] body, string? type, HttpStatusCode status = HttpStatusCode.OK)
    {
        var response = new HttpResponseMessage(status) { Content = new ByteArrayContent(body) };
        if (type is not null)
        {
            response.Content.Headers.TryAddWithoutValidation("Content-Type", type);
        }

        return response;
    }

    private static HttpClient Client(byte[] body, string? type, HttpStatusCode status = HttpStatusCode.OK) => Client(_ => Task.FromResult(Response(body, type, status)));

    private static HttpClient Client(Func<HttpRequestMessage, Task<HttpResponseMessage>> answer) => new(new Handler(answer)) { BaseAddress = new("http://localhost/") };

    private sealed record Person(string FirstName, int Age);

    private sealed class Handler(Func<HttpRequestMessage, Task<HttpResponseMessage>> answer) : HttpMessageHandler
    {
        protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellationToken) => answer(request);
    }
}
