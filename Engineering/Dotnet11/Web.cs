using System.Net.Http;
using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;

/// <summary>Runs all cases, and those of the client against our own server.</summary>
static class Web
{
    public static async Task<int> Main()
    {
        Language.Run();
        Numbers.Run();
        Attributes.Run();
        foreach (bool infers in new[] { false, true })
        {
            var options = new JsonSerializerOptions { InferClosedTypePolymorphism = infers };
            Check.Equal($"options that differ in a new switch ({infers})", JsonSerializer.Serialize<Shape>(new Circle(1), options), () => new BinaronSerializer
            {
                RuleSet = RuleSet.SystemTextJson,
                JsonOptions = options,
            }.ToJson<Shape>(new Circle(1)));
            await Serve(infers);
        }

        return Check.Report();
    }

    private static async Task Serve(bool infers)
    {
        WebApplicationBuilder builder = WebApplication.CreateBuilder();
        builder.Logging.ClearProviders();
        builder.Services.ConfigureHttpJsonOptions(json => json.SerializerOptions.InferClosedTypePolymorphism = infers);
        builder.Services.AddControllers().AddBinaron().AddJsonOptions(json => json.JsonSerializerOptions.InferClosedTypePolymorphism = infers);
        await using WebApplication app = builder.Build();
        app.Urls.Add("http://127.0.0.1:0");
        app.MapControllers();
        app.MapPost("/minimal/pet", (Pet pet) => pet).WithBinaron();
        app.MapPost("/minimal/pets", ([FromBody] Pet[] pets) => TypedResults.Ok(pets)).WithBinaron();
        app.MapPost("/minimal/shape", (Shape shape) => shape).WithBinaron();
        app.MapGet("/minimal/old", () => new Old[] { 5, "x", new Cat("c") });
        await app.StartAsync();

        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new(app.Urls.Single()) };
        foreach (string kind in new[] { "minimal", "mvc" })
        {
            Array.ForEach(Language.Pets[..^1], pet => Echo($"/{kind}/pet", pet));
            Echo($"/{kind}/pets", Language.Pets);
            Echo<Shape>($"/{kind}/shape", new Circle(1));
            Echo<Shape>($"/{kind}/shape", new Square(2));
        }

        Check.Equal("a server's JSON", Language.Show(new Old[] { 5, "x", new Cat("c") }), () => Language.Show(client.GetFromBinaronAsync<Old[]>("/minimal/old").Result));

        void Echo<T>(string path, T value) => Check.Equal($"{path}, {Language.Show(value)}, inferring {infers}", Language.Show(value), () =>
        {
            using HttpResponseMessage response = client.PostAsBinaronAsync(path, value).Result;
            return response.IsSuccessStatusCode ? Language.Show(response.Content.ReadFromBinaronAsync<T>().Result) : $"{response.StatusCode} {response.Content.ReadAsStringAsync().Result}";
        });
    }
}

[ApiController, Route("mvc")]
public class EchoController : ControllerBase
{
    [HttpPost("pet")]
    public Pet Pet(Pet pet) => pet;

    [HttpPost("pets")]
    public Pet[] Pets(Pet[] pets) => pets;

    [HttpPost("shape")]
    public ActionResult<Shape> Shape(Shape shape) => Ok(shape);
}
