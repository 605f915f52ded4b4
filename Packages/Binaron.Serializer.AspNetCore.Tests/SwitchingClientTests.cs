using System.Net.Http.Json;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Threading.Channels;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class SwitchingClientTests
{
    [Theory]
    [InlineData(null, $"{BinaryType}, {JsonType}; q=0.9")]
    [InlineData($"{JsonType}; v=2.0", $"{BinaryType}, {JsonType}; v=2.0")]
    [InlineData($"{JsonType}, {BinaryType}; q=0.5", $"{JsonType}, {BinaryType}; q=0.5")]
    public async Task The_callers_own_Accept_is_kept(string? own, string sent)
    {
        await using TestApp app = await StartAsync(_ => { }, a => a.MapGet("/", (HttpRequest request) => new[] { request.Headers.Accept.ToString() }).WithBinaron(), Server.Kestrel);
        app.Client.DefaultRequestHeaders.Accept.ParseAdd(own);

        Assert.Equal([sent], (await app.Client.GetFromBinaronAsync<string[]>("/"))!);
    }

    [Fact]
    public async Task A_server_that_has_not_moved_gets_JSON_unless_the_items_are_used_up()
    {
        await using TestApp app = await StartAsync(_ => { }, a => a.MapMethods("/", ["POST", "PUT", "PATCH"], (List<int> numbers) => numbers.Sum()), Server.Kestrel);
        var checksummed = new BinaronSerializer { Checksum = true };
        var channel = Channel.CreateUnbounded<int>();
        channel.Writer.TryWrite(1);
        channel.Writer.Complete();

        Assert.Equal("3", await (await app.Client.PostAsBinaronAsync("/", new List<int> { 1, 2 }, checksummed)).TextAsync());
        Assert.Equal("12", await (await app.Client.PutAsBinaronAsync("/", Enumerable.Range(1, 3).Select(n => n * 2), checksummed)).TextAsync());
        Assert.Equal("6", await (await app.Client.PatchAsBinaronAsync("/", AsyncEnumerable.Range(1, 3), checksummed)).TextAsync());
        Assert.Equal(HttpStatusCode.UnsupportedMediaType, (await app.Client.PostAsBinaronAsync("/", channel.Reader.ReadAllAsync())).StatusCode);
    }

    [Fact]
    public async Task The_rule_set_alone_sends_what_JsonContent_does()
    {
        var serializer = new BinaronSerializer { RuleSet = RuleSet.WebClient };
        foreach (object value in Accounts.Roots.Select(root => root()).Where(root => root is not IAsyncEnumerable<Person>))
        {
            JsonNode? expected = JsonNode.Parse(await JsonContent.Create(value).ReadAsStringAsync());

            Assert.Equal(expected!.ToJsonString(), BinaronConvert.Deserialize<JsonNode>(serializer.SerializeToBytes(value))!.ToJsonString());
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task Fields_travel_only_if_asked_for(bool includesFields)
    {
        var json = new JsonSerializerOptions(JsonSerializerDefaults.Web) { IncludeFields = includesFields };
        await using TestApp app = await StartAsync(
            s => s.ConfigureHttpJsonOptions(o => o.SerializerOptions.IncludeFields = includesFields), a => a.MapPost("/", (Located value) => value).WithBinaron());
        var client = new BinaronSerializer { JsonOptions = json };
        var sent = new Located(new(1, 2, 3), (4, "five"), new() { Hidden = "field", X = 6 });

        Located? read = await (await app.Client.PostAsBinaronAsync("/", sent, client)).Content.ReadFromBinaronAsync<Located>(client);

        Assert.Equal(includesFields ? sent : new(default, default, new() { X = 6 }), read);
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task A_surrogate_shapes_binary_and_leaves_JSON_to_the_converter(bool hasMoved)
    {
        var serializer = new BinaronSerializer { Surrogates = [Surrogate.Create<OrderId, int>(id => id.Value, value => new(value))] };
        await using TestApp app = await StartAsync(
            s => s.AddBinaron(o => (o.Serializer, o.UseCompiledJson) = (serializer, true)),
            a => (hasMoved ? a.MapGroup("").WithBinaron() : a.MapGroup("")).MapPost("/", (Linked value) => value));
        const string Json = """{"id":"#1","parent":"#2","weights":{"#3":4}}""";

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync("/", new Linked(new(1), new(2), new() { [new(3)] = 4 }), serializer);
        await response.Content.LoadIntoBufferAsync();

        Assert.Equal(
            hasMoved ? """{"id":1,"parent":2,"weights":{"3":4}}""" : Json,
            hasMoved ? BinaronConvert.Deserialize<JsonNode>(await response.Content.ReadAsByteArrayAsync())!.ToJsonString() : await response.TextAsync());
        Assert.Equal(Json, JsonSerializer.Serialize(await response.Content.ReadFromBinaronAsync<Linked>(serializer), JsonSerializerOptions.Web));
        Assert.Equal(Json, await (await app.PostAsync("/", Body(System.Text.Encoding.UTF8.GetBytes(Json), JsonType))).TextAsync());
    }

    [Fact]
    public async Task Every_reading_method_takes_a_serializer()
    {
        var snake = new BinaronSerializer { JsonOptions = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower } };
        await using TestApp app = await StartAsync(_ => { }, a => a.Map("/", () => new[] { new { first_name = "Ann" } }).WithBinaron());
        Named[] expected = [new("Ann")];
        var root = new Uri("/", UriKind.Relative);

        Assert.Equal(expected, await app.Client.GetFromBinaronAsync<Named[]>(root, snake));
        Assert.Equal(expected, await app.Client.DeleteFromBinaronAsync<Named[]>(root, snake));
        Assert.Equal(expected, await app.Client.DeleteFromBinaronAsync<Named[]>("/", snake));
        Assert.Equal(expected, await app.Client.GetFromBinaronAsAsyncEnumerable<Named>(root, snake).ToArrayAsync());
        Assert.Equal(expected, await app.Client.GetFromBinaronAsAsyncEnumerable<Named>("/", snake).ToArrayAsync());
    }

    private sealed record Named(string FirstName);

    private sealed record Located(Vector3 Place, (int, string) Pair, Point Point);

    private sealed record Linked(OrderId Id, OrderId? Parent, Dictionary<OrderId, int> Weights);

    [JsonConverter(typeof(OrderIdConverter))]
    private readonly record struct OrderId(int Value);

    private sealed class OrderIdConverter : JsonConverter<OrderId>
    {
        public override OrderId Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new(int.Parse(reader.GetString()![1..], null));

        public override void Write(Utf8JsonWriter writer, OrderId value, JsonSerializerOptions options) => writer.WriteStringValue($"#{value.Value}");

        public override OrderId ReadAsPropertyName(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => Read(ref reader, typeToConvert, options);

        public override void WriteAsPropertyName(Utf8JsonWriter writer, OrderId value, JsonSerializerOptions options) => writer.WritePropertyName($"#{value.Value}");
    }
}
