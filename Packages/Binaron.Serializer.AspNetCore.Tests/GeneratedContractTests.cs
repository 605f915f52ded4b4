using System.Text.Json.Serialization;
using static Binaron.Serializer.AspNetCore.Tests.Support.TestApp;

namespace Binaron.Serializer.AspNetCore.Tests;

/// <summary>An app whose JSON comes only from a source-generated context, as a native one's does.</summary>
public sealed partial class GeneratedContractTests
{
    [Fact]
    public async Task Explicit_bodies_and_results_follow_the_context()
    {
        await using TestApp app = await StartAsync(
            s => s.ConfigureHttpJsonOptions(o => o.SerializerOptions.TypeInfoResolver = Context.Default),
            a =>
            {
                a.MapPost("/", (BinaronBody<Login> body) => new BinaronResult<Login>(body.Value with { Name = $"{body.Value.Name} {body.Value.IsAdmin}" }));
                a.MapGet("/lazy", () => new BinaronResult<IEnumerable<int>>(Enumerable.Range(1, 2).Select(i => -i)));
                a.MapGet("/async", () => new BinaronResult<IAsyncEnumerable<int>>(AsyncEnumerable.Range(1, 2)));
            });

        HttpResponseMessage response = await app.Client.PostAsBinaronAsync("/", new { Name = "Ann", IsAdmin = true });

        Assert.Equal("""{"name":"Ann False"}""", BinaronConvert.ToJson(BinaronConvert.Deserialize(await response.Content.ReadAsByteArrayAsync())));
        Assert.Equal([-1, -2], await app.Client.GetFromBinaronAsync<List<int>>("/lazy"));
        Assert.Equal([1, 2], await app.Client.GetFromBinaronAsync<List<int>>("/async"));
    }

    internal sealed record Login(string Name, [property: JsonIgnore] bool IsAdmin);

    [JsonSerializable(typeof(Login))]
    [JsonSerializable(typeof(IEnumerable<int>))]
    [JsonSerializable(typeof(IAsyncEnumerable<int>))]
    internal sealed partial class Context : JsonSerializerContext;
}
