using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.AspNetCore.Tests.Generated;
using Microsoft.AspNetCore.Mvc;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests.Differential;

/// <summary>Runs the same app twice on Kestrel, without Binaron and with it, and gives both the same seeded requests.</summary>
public sealed class DifferentialTests
{
    private const int Rounds = 6;
    private const string UsualAccept = $"{BinaryType}, {JsonType}; q=0.9";

    private static readonly string[] Results =
        ["value", "derived", "task", "untyped", "array", "filtered", "polymorphic", "lazy", "async", "map", "ok", "created", "either", "problem", "text", "nothing", "accepted"];

    private static readonly (string Path, Type Type)[] Bodies =
    [
        ("value", typeof(Everything)), ("strict", typeof(Strict)), ("populated", typeof(Populated)), ("polymorphic", typeof(Shape)), ("guarded", typeof(Guarded)),
        ("list", typeof(List<Profile>)), ("map", typeof(Dictionary<Shade, int>)), ("optional", typeof(Profile)), ("number", typeof(long)),
        ("grouped?page=2", typeof(Profile)), ("grouped?page=x", typeof(Profile)), ("signed", typeof(Profile)),
    ];

    private static readonly string[] Intruders = ["hash", "field", "_secret", "ignored", "other", "isAdmin", "is_admin", "item1"];

    public static MatrixTheoryData<string, string> Apps => new(["/scripted", "/min", "/generated"], ["default", "snake", "strict", "populate", "modified"]);

    [Theory]
    [MemberData(nameof(Apps))]
    public async Task Switching_changes_nothing_but_the_bytes(string api, string setup)
    {
        await using TestApp stock = await StartAsync(setup, null), moved = await StartAsync(setup, _ => { });
        JsonSerializerOptions json = stock.Services.GetRequiredService<Microsoft.Extensions.Options.IOptions<JsonOptions>>().Value.JsonSerializerOptions;
        var client = new BinaronSerializer { JsonOptions = json };
        for (int seed = 0; seed < Rounds; seed++)
        {
            foreach (string path in Results)
            {
                Outcome expected = await Outcome.OfAsync(stock, seed, $"{api}/{path}", null, null);
                Outcome binary = await Outcome.OfAsync(moved, seed, $"{api}/{path}", null, seed % 2 == 0 ? UsualAccept : BinaryType);
                AssertSame($"GET {path}, seed {seed}", expected, binary);
                AssertSameJson($"GET {path} as JSON, seed {seed}", expected, await Outcome.OfAsync(moved, seed, $"{api}/{path}", null, null));
            }

            foreach ((string path, Type type) in Bodies)
            {
                // A model as the two clients send it.
                object value = new Script(seed).Make(type);
                byte[] text = JsonSerializer.SerializeToUtf8Bytes(value, type, json);
                HttpContent sent = Body(await BinaronContent.Create(value, type, client).ReadAsByteArrayAsync());
                Outcome expected = await Outcome.OfAsync(stock, seed, $"{api}/{path}", Body(text, JsonType), null);
                Assert.True(JsonNode.DeepEquals(JsonNode.Parse(text), BinaronConvert.Deserialize<JsonNode>(await sent.ReadAsByteArrayAsync())), $"Sent to {path}, seed {seed}");
                AssertSameJson($"POST {path} as JSON, seed {seed}", expected, await Outcome.OfAsync(moved, seed, $"{api}/{path}", Body(text, JsonType), null));

                // System.Text.Json cannot read the keys that its own key policy has changed.
                if (json.DictionaryKeyPolicy is null || expected.Status != 400)
                {
                    AssertSame($"POST {path}, seed {seed}", expected, await Outcome.OfAsync(moved, seed, $"{api}/{path}", sent, UsualAccept));
                }

                // A document as any other sender may make it.
                JsonNode? document = Spoil(JsonNode.Parse(text), new Random(seed));
                expected = await Outcome.OfAsync(stock, seed, $"{api}/{path}", Body(JsonSerializer.SerializeToUtf8Bytes(document), JsonType), null);
                Outcome actual = await Outcome.OfAsync(moved, seed, $"{api}/{path}", Body(document, WireFormat.Binary), UsualAccept);
                AssertSame($"POST {path}, seed {seed}: {document?.ToJsonString()}", expected, actual);
            }
        }
    }

    [Theory]
    [InlineData("/scripted")]
    [InlineData("/min")]
    [InlineData("/generated")]
    public async Task Compiled_JSON_changes_nothing(string api)
    {
        await using TestApp stock = await StartAsync("default", null), moved = await StartAsync("default", o => o.UseCompiledJson = true);
        for (int seed = 0; seed < Rounds; seed++)
        {
            foreach (string path in Results)
            {
                AssertSameJson($"{path}, seed {seed}", await Outcome.OfAsync(stock, seed, $"{api}/{path}", null, null), await Outcome.OfAsync(moved, seed, $"{api}/{path}", null, null));
            }
        }
    }

    [Theory]
    [InlineData("default")]
    [InlineData("snake")]
    [InlineData("populate")]
    public async Task The_client_reads_all_that_the_server_sent(string setup)
    {
        await using TestApp app = await StartAsync(setup, _ => { });
        JsonSerializerOptions json = app.Services.GetRequiredService<Microsoft.Extensions.Options.IOptions<JsonOptions>>().Value.JsonSerializerOptions;
        for (int seed = 0; seed < Rounds; seed++)
        {
            JsonNode expected = (await Outcome.OfAsync(app, seed, "/min/value", null, null)).Document!;
            app.Services.GetRequiredService<Script>().Start(seed);
            Everything read = (await app.Client.GetFromBinaronAsync<Everything>("/min/value", new BinaronSerializer { JsonOptions = json }))!;

            // It is computed from a field that is not sent.
            JsonNode actual = JsonSerializer.SerializeToNode(read, json)!;
            Array.ForEach([expected, actual], node => node["guarded"]!.AsObject().Remove(json.PropertyNamingPolicy!.ConvertName(nameof(Guarded.SecretLength))));
            Assert.True(JsonNode.DeepEquals(expected, actual), $"Seed {seed}\n{expected.ToJsonString()}\n{actual.ToJsonString()}");
        }
    }

    private static Task<TestApp> StartAsync(string setup, Action<BinaronOptions>? binaron) => TestApp.StartAsync(
        services =>
        {
            IMvcBuilder mvc = services.AddSingleton(new Script()).AddControllers().AddJsonOptions(o => Accounts.Setups[setup](o.JsonSerializerOptions));
            services.ConfigureHttpJsonOptions(o => Accounts.Setups[setup](o.SerializerOptions));
            _ = binaron is null ? mvc : mvc.AddBinaron(binaron);
        },
        app =>
        {
            var all = binaron is null ? app.MapGroup("") : app.MapGroup("").WithBinaron();
            app.MapControllers();
            Routes.Map(all.MapGroup("/min"));
            GeneratedRoutes.Map(all.MapGroup("/generated"));
        },
        Server.Kestrel);

    /// <summary>Drops a member, adds one that must not be set, or gives one a value of the wrong shape.</summary>
    private static JsonNode? Spoil(JsonNode? root, Random random)
    {
        JsonObject[] objects = [.. Descendants(root).OfType<JsonObject>()];
        if (objects.Length == 0 || random.Next(8) == 0)
        {
            return random.Next(2) == 0 ? null : new JsonArray(new JsonArray());
        }

        JsonObject target = objects[random.Next(objects.Length)];
        string? name = target.Select(member => member.Key).Where(key => key != "$type").OrderBy(_ => random.Next()).FirstOrDefault();
        switch (name is null ? 0 : random.Next(5))
        {
            case 0:
                string intruder = Intruders[random.Next(Intruders.Length)];
                target[intruder] = intruder.StartsWith("is", StringComparison.Ordinal) ? true : "intruded";
                break;
            case 1:
                target.Remove(name!);
                break;
            case 2:
                target[name!] = null;
                break;
            case 3:
                target[name!] = new JsonArray(new JsonArray());
                break;
        }

        return root;
    }

    private static IEnumerable<JsonNode?> Descendants(JsonNode? node) => node switch
    {
        JsonObject members => members.SelectMany(member => Descendants(member.Value)).Prepend(node),
        JsonArray items => items.SelectMany(Descendants),
        _ => [],
    };

    private static void AssertSameJson(string what, Outcome expected, Outcome actual)
    {
        Assert.True(TextOf(expected) == TextOf(actual), $"{what}\n{TextOf(expected)}\n{TextOf(actual)}");

        static string TextOf(Outcome outcome) => $"{outcome.Status} {outcome.Headers} {outcome.Received} {outcome.MediaType} "
            + (outcome.MediaType == ProblemType ? WithoutTrace(outcome)!.ToJsonString() : Encoding.UTF8.GetString(outcome.Body));
    }

    private static void AssertSame(string what, Outcome expected, Outcome actual)
    {
        // System.Text.Json lets a few faults of the sender's escape, such as a null for a member that it populates.
        expected = (expected.Status, actual.Status, expected.Received) is (500, 400, null) ? expected with { Status = 400, Body = actual.Body, MediaType = actual.MediaType } : expected;
        (JsonNode? wanted, JsonNode? seen) = (WithoutTrace(expected), WithoutTrace(actual));
        string report = $"{what}\n{expected.Status} {expected.Headers} {wanted?.ToJsonString()}\n{actual.Status} {actual.Headers} {seen?.ToJsonString()}";
        Assert.True((expected.Status, expected.Headers) == (actual.Status, actual.Headers), report);
        Assert.True(expected.Received == actual.Received, $"{what}\n{expected.Received}\n{actual.Received}");
        if (expected.Status != 400)
        {
            Assert.True(JsonNode.DeepEquals(wanted, seen), report);
            Assert.True(expected.MediaType != JsonType || expected.Body.Length == 0 || actual.MediaType == BinaryType, report);
        }
        else if (wanted is null && seen is not null)
        {
            // Where JSON's error has no body, binary's adds only the path.
            Assert.Equal("The input was not valid.", (string?)Assert.Single(seen["errors"]!.AsObject()).Value![0]);
            Assert.Equal(["errors", "status", "title", "type"], seen.AsObject().Select(member => member.Key).Order());
        }
    }

    private static JsonNode? WithoutTrace(Outcome outcome)
    {
        JsonNode? document = outcome.Document;
        (document as JsonObject)?.Remove("traceId");
        (document as JsonObject)?.Remove("trace_id");
        return document;
    }
}
