using System.IO.Compression;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Threading.Channels;
using Binaron.Serializer;
using Binaron.Serializer.Http;

namespace JavaScriptPeer;

internal static class Endpoints
{
    private static readonly BinaronSerializer Web = new() { RuleSet = RuleSet.SystemTextJson, JsonOptions = JsonSerializerOptions.Web };
    private static readonly JsonSerializerOptions Preserving = new(JsonSerializerOptions.Web) { ReferenceHandler = ReferenceHandler.Preserve };

    /// <summary>Ordinary endpoints, which answer in binary or JSON.</summary>
    public static RouteGroupBuilder MapNegotiated(this RouteGroupBuilder api)
    {
        var feed = Channel.CreateUnbounded<int>();
        api.MapGet("/samples", (int seed, int count) => Sample.Many(seed, count));
        api.MapPost("/samples", (List<Sample> samples) => samples);
        api.MapGet("/mended", () => new Mended());
        api.MapPost("/tagged", (Tagged tagged) => tagged);
        api.MapGet("/purchases", (int count) => Purchase.Many(count));
        api.MapGet("/feed", (CancellationToken aborted) => feed.Reader.ReadAllAsync(aborted));
        api.MapPost("/feed", (int item) => item < 0 ? feed.Writer.TryComplete() : feed.Writer.TryWrite(item));
        api.MapGet("/nothing", () => Results.NoContent());
        return api;
    }

    /// <summary>Messages with the settings that an endpoint does not have.</summary>
    public static void MapMessages(this WebApplication app)
    {
        app.MapGet("/stored", (int seed, int count, bool checksum, bool compress, bool compact) =>
            Message(Settings(checksum, compress, compact).SerializeToBytes(Sample.Many(seed, count))));

        app.MapGet("/log", (int seed, int count, bool compress) => Message(Log(Sample.Many(seed, count), Settings(true, compress, false))));

        app.MapGet("/cycle", (bool json) => json
            ? Results.Json(Person.Couple(), Preserving)
            : Message((Web with { PreserveReferences = true }).SerializeToBytes(Person.Couple())));

        app.MapPost("/echo", async (HttpRequest request) =>
        {
            var untyped = new BinaronSerializer { PreserveReferences = true };
            return Message(untyped.SerializeToBytes(await untyped.DeserializeAsync<object>(request.Body)));
        });

        app.MapPost("/tagged", async (HttpRequest request) =>
        {
            var serializer = new BinaronSerializer { Format = request.ContentType == BinaronContent.MediaType ? WireFormat.Binary : WireFormat.Json };
            return Results.Bytes(serializer.SerializeToBytes(await serializer.DeserializeAsync<Tagged>(request.Body)), request.ContentType);
        });

        app.MapPost("/from-json", async (HttpRequest request) =>
            Message(BinaronConvert.SerializeToBytes(await JsonSerializer.DeserializeAsync<JsonElement>(request.Body))));
    }

    private static IResult Message(byte[] bytes) => Results.Bytes(bytes, BinaronContent.MediaType);

    private static BinaronSerializer Settings(bool checksum, bool compress, bool compact) =>
        Web with { Checksum = checksum, Compression = compress ? CompressionLevel.Fastest : null, ShareStrings = compact, PackStructs = compact };

    private static byte[] Log(List<Sample> samples, BinaronSerializer serializer)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        try
        {
            string path = Path.Combine(folder.FullName, "samples.binaron");
            using (BinaronLog<Sample> log = BinaronLog.Open<Sample>(path, serializer))
            {
                foreach (Sample[] batch in samples.Chunk(20))
                {
                    Array.ForEach(batch, log.Append);
                    log.Flush();
                }
            }

            return File.ReadAllBytes(path);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
