using Microsoft.AspNetCore.Http.HttpResults;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Routing;

namespace Binaron.Serializer.AspNetCore.Tests.Generated;

internal static class Routes
{
    public static void Map(IEndpointRouteBuilder routes)
    {
        routes.MapGet("/value", (Script script) => script.Make<Everything>());
        routes.MapGet("/derived", (Script script) => script.Make<Profile>());
        routes.MapGet("/task", async (Script script) => await Task.Run(script.Make<Profile[]>));
        routes.MapGet("/untyped", object (Script script) => script.Make<Profile[]>());
        routes.MapGet("/array", (Script script) => script.Make<Profile[]>());
        routes.MapGet("/filtered", (Script script) => script.Make<Profile[]>()).AddEndpointFilter((invocation, next) => next(invocation));
        routes.MapGet("/polymorphic", (Script script) => script.Make<Shape>());
        routes.MapGet("/lazy", (Script script) => script.Make<List<Profile>>().Select(profile => profile));
        routes.MapGet("/async", (Script script) => script.Make<List<Shape>>().ToAsyncEnumerable());
        routes.MapGet("/map", (Script script) => script.Make<Dictionary<Shade, Profile>>());
        routes.MapGet("/ok", (Script script) => TypedResults.Ok(script.Make<Profile[]>()));
        routes.MapGet("/created", (Script script) => TypedResults.Created("/there", script.Make<Profile>()));
        routes.MapGet("/either", Results<Ok<Scalars>, NotFound<Profile>> (Script script) =>
            script.Make<bool>() ? TypedResults.Ok(script.Make<Scalars>()) : TypedResults.NotFound(script.Make<Profile>()));
        routes.MapGet("/problem", () => Results.Problem("Sorry.", statusCode: 409));
        routes.MapGet("/text", (Script script) => script.Make<string>());
        routes.MapGet("/nothing", (Script script, HttpResponse response) => script.WithStatus<Profile>(response, 204));
        routes.MapGet("/accepted", (Script script, HttpResponse response) => script.WithStatus<Profile>(response, 202));

        routes.MapPost("/value", (Script script, Everything body) => script.Echo(body));
        routes.MapPost("/strict", (Script script, Strict body) => script.Echo(body));
        routes.MapPost("/populated", (Script script, Populated body) => script.Echo(body));
        routes.MapPost("/polymorphic", (Script script, Shape body) => script.Echo(body));
        routes.MapPost("/guarded", (Script script, Guarded body) => script.Echo(body));
        routes.MapPost("/list", (Script script, List<Profile> body) => script.Echo(body));
        routes.MapPost("/map", (Script script, Dictionary<Shade, int> body) => script.Echo(body));
        routes.MapPost("/optional", (Script script, Profile? body) => script.Echo(body) ?? new());
        routes.MapPost("/number", (Script script, [FromBody] long body) => script.Echo(body));
        routes.MapPost("/grouped", (Script script, [AsParameters] Grouped all) => script.Echo(all));
        routes.MapPost("/signed", (Script script, Signature signature, Profile body) => script.Echo((signature, body)).body);
    }
}
