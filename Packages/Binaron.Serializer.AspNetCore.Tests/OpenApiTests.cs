using System.Text.Json.Nodes;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class OpenApiTests
{
    [Theory]
    [InlineData("/mvc/orders", "201")]
    [InlineData("/min/orders", "201")]
    [InlineData("/min/batch", "200")]
    [InlineData("/explicit", "200")]
    public async Task Both_media_types_are_listed_with_the_same_schema(string path, string status)
    {
        await using TestApp app = await Shop.StartAsync(services: s => s.AddOpenApi(), middleware: a =>
        {
            a.MapOpenApi();
            a.MapPost("/explicit", (BinaronBody<Order> body) => new BinaronResult<Order>(body.Value));
        });

        JsonNode operation = JsonNode.Parse(await app.Client.GetStringAsync("/openapi/v1.json"))!["paths"]![path]!["post"]!;

        foreach (JsonNode content in (JsonNode[])[operation["requestBody"]!["content"]!, operation["responses"]![status]!["content"]!])
        {
            Assert.Contains("schemas/Order", content[TestApp.JsonType]!.ToJsonString());
            Assert.Equal(content[TestApp.JsonType]!.ToJsonString(), content[TestApp.BinaryType]?.ToJsonString());
        }
    }
}
