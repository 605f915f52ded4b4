using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class ClientTests
{
    [Fact]
    public async Task A_server_without_Binaron_is_read_as_JSON()
    {
        await using TestApp app = await StartAsync(s => s.AddSingleton<Feed>(), Shop.Map, Server.Kestrel);

        Assert.Equivalent(Order.Sample(3), await app.Client.GetFromBinaronAsync<Order>("/orders/3"));
        Assert.Equal([1, 2], await app.Client.GetFromBinaronAsAsyncEnumerable<Order>("/orders?count=2").Select(order => order!.Id).ToListAsync());
        Assert.Equal(HttpStatusCode.Created, (await app.Client.PostAsBinaronAsync("/orders", Order.Sample(1))).StatusCode);
        Assert.Equal(HttpStatusCode.Created, (await app.Client.PostAsBinaronAsync("/orders", Order.Sample(1), new SerializerOptions { Format = WireFormat.Json })).StatusCode);
    }

    [Fact]
    public async Task Another_naming_policy_is_given_in_the_options()
    {
        var snake = new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower };
        await using TestApp app = await StartAsync(
            s => s.ConfigureHttpJsonOptions(o => o.SerializerOptions.PropertyNamingPolicy = snake.PropertyNamingPolicy),
            a => a.MapPost("/", (Person person) => person).WithBinaron());

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync("/", new Person("Ann"), new SerializerOptions { JsonOptions = snake });

        Assert.Equal(new Person("Ann"), await response.Content.ReadFromBinaronAsync<Person>(new DeserializerOptions { JsonOptions = snake }));
    }

    [Theory]
    [InlineData(WireFormat.Binary, "default")]
    [InlineData(WireFormat.Binary, "cycles")]
    [InlineData(WireFormat.Binary, "modified")]
    [InlineData(WireFormat.Binary, "populate")]
    [InlineData(WireFormat.Binaron4, "default")]
    public async Task The_client_and_a_server_agree_on_every_member(WireFormat format, string setup)
    {
        await using TestApp app = await StartAsync(
            s => s.AddBinaron(o => o.SerializerOptions.Format = format).ConfigureHttpJsonOptions(o => Accounts.Setups[setup](o.SerializerOptions)),
            a => a.MapPost("/", (Annotated value) => value).WithBinaron());
        var sent = new Annotated
        {
            Contracted = 1,
            Renamed = 2,
            Day = DayOfWeek.Friday,
            Counts = new() { ["Key"] = 3 },
            Numbered = new() { [4] = Guid.NewGuid() },
            Pets = [new Dog { Legs = 3 }, new Pet()],
            Bytes = [1, 2],
            Link = new("https://example.com/a"),
            When = new(2026, 1, 2, 3, 4, 5, TimeSpan.FromHours(2)),
            Queue = new([1, 2]),
        };

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync("/", sent, new SerializerOptions { Format = format });

        Assert.True(response.IsSuccessStatusCode, await response.TextAsync());
        Assert.Equal(JsonSerializer.Serialize(sent), JsonSerializer.Serialize(await response.Content.ReadFromBinaronAsync<Annotated>()));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Binaron4)]
    [InlineData(WireFormat.Json)]
    public async Task Passing_the_servers_converters_does_not_change_the_members(WireFormat format)
    {
        var json = new JsonSerializerOptions(JsonSerializerDefaults.Web) { Converters = { new JsonStringEnumConverter() } };
        await using TestApp app = await StartAsync(
            s => s.AddBinaron(o => o.SerializerOptions.Format = format == WireFormat.Json ? WireFormat.Binary : format),
            a => a.MapPost("/", (Annotated value) => value).WithBinaron());

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync(
            "/", new Annotated { Contracted = 1, Renamed = 2 }, new SerializerOptions { Format = format, JsonOptions = json });

        Annotated read = (await response.Content.ReadFromBinaronAsync<Annotated>(new DeserializerOptions { JsonOptions = json }))!;
        Assert.Equal((1, 2), (read.Contracted, read.Renamed));
        Assert.Same(JsonNamingPolicy.CamelCase, json.PropertyNamingPolicy);
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task Passing_the_servers_naming_policy_does_not_change_the_members(bool isSnakeCase)
    {
        JsonNamingPolicy policy = isSnakeCase ? JsonNamingPolicy.SnakeCaseUpper : null;
        var json = new JsonSerializerOptions { PropertyNamingPolicy = policy };
        json.MakeReadOnly(populateMissingResolver: true);
        await using TestApp app = await StartAsync(
            s => s.AddBinaron().ConfigureHttpJsonOptions(o => o.SerializerOptions.PropertyNamingPolicy = policy),
            a => a.MapPost("/", (Annotated value) => value).WithBinaron());

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync("/", new Annotated { Contracted = 1, Renamed = 2 }, new SerializerOptions { JsonOptions = json });

        Annotated read = (await response.Content.ReadFromBinaronAsync<Annotated>(new DeserializerOptions { JsonOptions = json }))!;
        Assert.Equal((1, 2), (read.Contracted, read.Renamed));
    }

    private sealed record Person(string FirstName);

    [DataContract]
    private sealed class Annotated
    {
        [DataMember(Name = "other")]
        public int Contracted { get; set; }

        [JsonPropertyName("re-named")]
        public int Renamed { get; set; }

        [JsonConverter(typeof(JsonStringEnumConverter))]
        public DayOfWeek Day { get; set; }

        public Dictionary<string, int> Counts { get; set; }

        public Dictionary<int, Guid> Numbered { get; set; }

        public List<Pet> Pets { get; set; }

        public byte[] Bytes { get; set; }

        public Uri Link { get; set; }

        public DateTimeOffset When { get; set; }

        public Queue<int> Queue { get; set; }
    }
}
