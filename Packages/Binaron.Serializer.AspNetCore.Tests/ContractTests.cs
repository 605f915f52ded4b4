using System.Dynamic;
using System.Net.Http.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

/// <summary>The app's own JSON, as the framework reads and writes it, is the oracle of every test here.</summary>
public sealed class ContractTests
{
    private static readonly WireFormat[] BinaryFormats = [WireFormat.Binary, WireFormat.Binaron4];
    private static readonly string[] Paths = [.. Accounts.Roots.Select((_, index) => $"/roots/{index}"), "/declared", "/pet", "/orders/1", "/orders/0", "/orders?count=500"];

    public static MatrixTheoryData<string, string> Apps => new(["/mvc", "/min"], Accounts.Setups.Keys);

    [Theory]
    [MemberData(nameof(Apps))]
    public async Task Binary_shows_what_JSON_shows(string api, string setup)
    {
        foreach (WireFormat format in BinaryFormats)
        {
            await using TestApp app = await Accounts.StartAsync(api, Accounts.Setups[setup], o => o.SerializerOptions.Format = format);
            foreach (string path in Paths.Where(path => path != "/orders/0"))
            {
                string json = await (await app.GetAsync(api + path, JsonType)).TextAsync();
                HttpResponseMessage response = await app.GetAsync(api + path, BinaryType);
                string binary = BinaronConvert.ToJson(BinaronConvert.Deserialize(await response.Content.ReadAsByteArrayAsync()));

                Assert.True(JsonNode.DeepEquals(WithoutIdentifiers(JsonNode.Parse(json)), WithoutIdentifiers(JsonNode.Parse(binary))), $"{format} {path}\n{json}\n{binary}");
            }
        }
    }

    [Theory]
    [MemberData(nameof(Apps))]
    public async Task Binary_sets_what_JSON_sets(string api, string setup)
    {
        string[] names =
        [
            "name", "NAME", "field", "Field", "_dataMember", "mail", "e-mail", "formerMail", "renamed", "contractName", "ignored", "Ignored", "password", "role",
            "privateGetter", "private_getter", "privateSetter", "PrivateSetter", "getOnly", "<GetOnly>k__BackingField", "card", "token", "internal", "anything",
        ];
        (string, object?)[] members =
        [
            .. names.Select(name => (name, (object?)"admin")),
            ("name", null), ("claims", new[] { "admin" }), ("owner", new { name = "admin" }), ("token", new { text = "admin" }), ("card", new { text = "admin" }),
            ("person", new { name = "p", isAdmin = true, IsAdmin = true, salary = "1" }), ("pair", new { Item1 = "admin", item2 = "admin" }), ("pair", new[] { "admin", "admin" }),
            ("tagged", new { tag = "admin" }), ("point", new { hidden = "admin", Hidden = "admin" }), ("anything", new { name = "admin" }), ("pet", new { legs = 3 }),
        ];
        await using TestApp app = await Accounts.StartAsync(api, Accounts.Setups[setup]);
        foreach ((string name, object? value) in members)
        {
            var body = new ExpandoObject();
            body.TryAdd(name, value);
            string expected = await OutcomeAsync(app, $"{api}/account", Body(body, WireFormat.Json));
            foreach (WireFormat format in BinaryFormats)
            {
                string actual = await OutcomeAsync(app, $"{api}/account", Body(body, format));
                Assert.True(expected == actual, $"{format} {BinaronConvert.ToJson(body)}\n{expected}\n{actual}");
            }
        }
    }

    [Theory]
    [InlineData("default")]
    [InlineData("strict")]
    public async Task Constructors_required_members_and_extension_data_behave_as_in_JSON(string setup)
    {
        await using TestApp app = await Accounts.StartAsync("/min", Accounts.Setups[setup]);
        object[] bodies =
        [
            new { }, new { code = "c" }, new { code = "c", name = "n", level = 9, isAdmin = true }, new { code = "c", name = (string?)null }, new { code = "c", Code = "d" },
            new { code = "c", day = "Friday" }, new { code = "c", day = 5 }, new { code = "c", rest = new { a = 1 }, other = new[] { 1.5 } }, new { code = "c", stamp = 1 },
        ];
        foreach (object body in bodies)
        {
            string expected = await OutcomeAsync(app, "/min/signup", Body(body, WireFormat.Json));
            foreach (WireFormat format in BinaryFormats)
            {
                string actual = await OutcomeAsync(app, "/min/signup", Body(body, format));
                Assert.True(expected == actual, $"{format} {BinaronConvert.ToJson(body)}\n{expected}\n{actual}");
            }
        }
    }

    [Theory]
    [MemberData(nameof(Apps))]
    public async Task Only_the_derived_types_that_the_app_lists_can_be_chosen(string api, string setup)
    {
        await using TestApp app = await Accounts.StartAsync(api, Accounts.Setups[setup]);
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            Assert.Equal(nameof(Dog), await OutcomeAsync(app, $"{api}/pet", Identified("dog", format)));
            Assert.Equal("400", await OutcomeAsync(app, $"{api}/pet", Identified(nameof(PoliceDog), format)));
        }

        Assert.IsType<Dog>(await app.Client.GetFromBinaronAsync<Pet>($"{api}/pet"));
        Assert.IsType((await app.Client.GetFromJsonAsync<Pet>($"{api}/roots/5"))!.GetType(), await app.Client.GetFromBinaronAsync<Pet>($"{api}/roots/5"));
        Assert.Equal(nameof(Dog), await OutcomeAsync(app, $"{api}/pet", BinaronContent.Create<Pet>(new Dog())));

        static HttpContent Identified(string identifier, WireFormat format) => Body(
            BinaronConvert.SerializeToBytes(new Blank(), new() { Format = format, CustomObjectIdentifierProviders = [new FixedIdentifier(identifier)] }),
            format == WireFormat.Json ? JsonType : BinaryType);
    }

    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task Depth_and_references_are_limited_as_in_JSON(string api)
    {
        await using TestApp app = await Accounts.StartAsync(api, o => o.MaxDepth = 8);
        var cycle = new Chain();
        cycle.Next = cycle;
        foreach (int depth in (int[])[7, 9, 100])
        {
            Chain? chain = Enumerable.Range(0, depth).Aggregate((Chain?)null, (next, _) => new Chain { Next = next });
            byte[] Bytes(WireFormat format) => BinaronConvert.SerializeToBytes(chain, new() { Format = format, SkipNullValues = true });

            Assert.Equal(await OutcomeAsync(app, $"{api}/chain", Body(Bytes(WireFormat.Json), JsonType)), await OutcomeAsync(app, $"{api}/chain", Body(Bytes(WireFormat.Binary))));
        }

        Assert.Equal("400", await OutcomeAsync(app, $"{api}/chain", BinaronContent.Create(cycle, new SerializerOptions { PreserveReferences = true })));
    }

    [Theory]
    [InlineData("/mvc")]
    [InlineData("/min")]
    public async Task References_are_preserved_if_the_apps_JSON_preserves_them(string api)
    {
        await using TestApp app = await Accounts.StartAsync(api, o => o.ReferenceHandler = ReferenceHandler.Preserve);
        var cycle = new Chain();
        cycle.Next = cycle;

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync($"{api}/chain", cycle, new SerializerOptions { PreserveReferences = true });

        Chain read = (await response.EnsureSuccessStatusCode().Content.ReadFromBinaronAsync<Chain>(new DeserializerOptions { PreserveReferences = true }))!;
        Assert.Same(read, read.Next);
    }

    [Theory]
    [MemberData(nameof(Apps))]
    public async Task Compiled_JSON_is_identical(string api, string setup)
    {
        await using TestApp stock = await Accounts.StartAsync(api, Accounts.Setups[setup]);
        await using TestApp compiled = await Accounts.StartAsync(api, Accounts.Setups[setup], o => o.UseCompiledJson = true);
        foreach (string path in Paths)
        {
            foreach (string? accept in (string?[])[null, "text/json", $"{JsonType}; charset=utf-16"])
            {
                (HttpResponseMessage expected, HttpResponseMessage actual) = (await stock.GetAsync(api + path, accept), await compiled.GetAsync(api + path, accept));

                Assert.Equal((expected.StatusCode, expected.Content.Headers.ContentType), (actual.StatusCode, actual.Content.Headers.ContentType));
                if (expected.IsSuccessStatusCode)
                {
                    Assert.Equal(await expected.TextAsync(), await actual.TextAsync());
                }
            }
        }
    }

    private static async Task<string> OutcomeAsync(TestApp app, string path, HttpContent body) =>
        await app.PostAsync(path, body) is var response && response.IsSuccessStatusCode ? await response.TextAsync() : $"{(int)response.StatusCode}";

    /// <summary>An untyped binary read drops them.</summary>
    private static JsonNode? WithoutIdentifiers(JsonNode? node)
    {
        (node as JsonObject)?.Remove("$type");
        foreach (JsonNode? child in node switch { JsonObject members => members.Select(member => member.Value), JsonArray items => items, _ => [] })
        {
            WithoutIdentifiers(child);
        }

        return node;
    }

    private sealed class Blank;

    private sealed class FixedIdentifier(string identifier) : CustomObject.CustomObjectIdentifierProvider<Blank>
    {
        public override object GetIdentifier(Type objectType) => identifier;
    }
}
