using System.Text.Json.Nodes;
using Binaron.Serializer.AspNetCore.Tests.Generated;

namespace Binaron.Serializer.AspNetCore.Tests.Differential;

/// <summary>All that one request did, as the handler and the client saw it.</summary>
internal sealed record Outcome(int Status, string Headers, string? Received, string? MediaType, byte[] Body)
{
    private static readonly string[] MayDiffer = ["Date", "Vary", "Content-Type", "Content-Length", "Transfer-Encoding"];

    /// <summary>The body as a client without the model sees it.</summary>
    public JsonNode? Document => MediaType switch
    {
        _ when Body.Length == 0 => null,
        TestApp.BinaryType => BinaronConvert.Deserialize<JsonNode>(Body),
        "text/plain" => System.Text.Encoding.UTF8.GetString(Body),
        _ => JsonNode.Parse(Body),
    };

    public static async Task<Outcome> OfAsync(TestApp app, int seed, string path, HttpContent? body, string? accept)
    {
        var script = app.Services.GetRequiredService<Script>();
        script.Start(seed);
        body?.Headers.Add("X-Sent-Type", body.Headers.ContentType!.ToString());
        using HttpResponseMessage response = await (body is null ? app.GetAsync(path, accept) : app.PostAsync(path, body, accept));
        IEnumerable<string> headers = response.Headers.Concat(response.Content.Headers)
            .Where(header => !MayDiffer.Contains(header.Key)).Select(header => $"{header.Key}: {string.Join(", ", header.Value)}").Order();
        return new((int)response.StatusCode, string.Join('\n', headers), script.Received, response.MediaType(), await response.Content.ReadAsByteArrayAsync());
    }
}
