using System.ComponentModel.DataAnnotations;
using System.Threading.Channels;
using Microsoft.AspNetCore.Http.HttpResults;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Routing;

namespace Binaron.Serializer.AspNetCore.Tests.Support;

public sealed record Line(string Sku, decimal Price);

public sealed class Order
{
    public int Id { get; set; }

    [Required]
    public string? Customer { get; set; }

    public List<Line> Lines { get; set; } = [];

    public static Order Sample(int id) => new() { Id = id, Customer = $"Zoë <{id}>", Lines = [new("A-1", 9.90m), new($"B-{id}", id)] };
}

/// <summary>Lets a test decide what a streaming endpoint yields, and when.</summary>
public sealed class Feed
{
    public Channel<Order> Orders { get; } = Channel.CreateUnbounded<Order>();

    public TaskCompletionSource Ended { get; } = new(TaskCreationOptions.RunContinuationsAsynchronously);

    public async IAsyncEnumerable<Order> ReadAsync([System.Runtime.CompilerServices.EnumeratorCancellation] CancellationToken cancellationToken = default)
    {
        try
        {
            await foreach (Order order in Orders.Reader.ReadAllAsync(cancellationToken))
            {
                yield return order;
            }
        }
        finally
        {
            Ended.SetResult();
        }
    }
}

/// <summary>The same service twice: as a controller under /mvc, and as a minimal API under /min.</summary>
public static class Shop
{
    public static Task<TestApp> StartAsync(
        Server server = Server.InMemory, Action<BinaronOptions>? options = null, Action<IServiceCollection>? services = null, Action<WebApplication>? middleware = null) =>
        TestApp.StartAsync(
            all =>
            {
                all.AddSingleton<Feed>().AddValidationOnce().AddControllers().AddBinaron(options);
                services?.Invoke(all);
            },
            app =>
            {
                middleware?.Invoke(app);
                app.MapControllers();
                Map(app.MapGroup("/min").WithBinaron());
            },
            server);

    /// <summary>The validation generator allows one call in a project.</summary>
    public static IServiceCollection AddValidationOnce(this IServiceCollection services) => services.AddValidation();

    public static void Map(IEndpointRouteBuilder routes)
    {
        routes.MapGet("/orders/{id}", Results<Ok<Order>, ProblemHttpResult> (int id) =>
            id > 0 ? TypedResults.Ok(Order.Sample(id)) : TypedResults.Problem(statusCode: 404)).WithName("order");
        routes.MapGet("/orders", (int count) => Enumerable.Range(1, count).Select(Order.Sample));
        routes.MapPost("/orders", (Order order) => TypedResults.CreatedAtRoute(order, "order", new { id = order.Id }));
        routes.MapPost("/batch", (List<Order> orders) => orders);
        routes.MapGet("/none", () => TypedResults.NoContent());
        routes.MapGet("/feed", (Feed feed) => feed.ReadAsync());
        routes.MapGet("/fail", Order () => throw new InvalidOperationException("Out of stock."));
        routes.MapGet("/fixed", () => TypedResults.Json(Order.Sample(1)));
        routes.MapGet("/varied", (HttpResponse response) =>
        {
            response.Headers.Vary = "Origin";
            return Order.Sample(1);
        });
    }
}

[ApiController]
[Route("mvc")]
public sealed class ShopController : ControllerBase
{
    [HttpGet("orders/{id}")]
    public ActionResult<Order> Get(int id) => id > 0 ? Order.Sample(id) : NotFound();

    [HttpGet("orders")]
    public IEnumerable<Order> List(int count) => Enumerable.Range(1, count).Select(Order.Sample);

    [HttpPost("orders")]
    [ProducesResponseType<Order>(201)]
    public IActionResult Create(Order order) => CreatedAtAction(nameof(Get), new { id = order.Id }, order);

    [HttpPost("batch")]
    public List<Order> Batch(List<Order> orders) => orders;

    [HttpGet("none")]
    public Order? None() => null;

    [HttpGet("feed")]
    public IAsyncEnumerable<Order> Stream([FromServices] Feed feed) => feed.ReadAsync();

    [HttpGet("fail")]
    public Order Fail() => throw new InvalidOperationException("Out of stock.");

    [HttpGet("fixed")]
    [Produces("application/json")]
    public Order Fixed() => Order.Sample(1);

    [HttpGet("binary")]
    [Produces("application/x-binaron")]
    public Order BinaryOnly() => Order.Sample(1);

    [HttpGet("text")]
    public string Text() => "plain";

    [HttpGet("file")]
    public Stream Download() => new MemoryStream([1, 2, 3]);

    [HttpGet("varied")]
    public Order Varied()
    {
        Response.Headers.Vary = "Origin";
        return Order.Sample(1);
    }
}
