using Microsoft.AspNetCore.Http.HttpResults;

namespace OrderService;

/// <summary>An ordinary minimal API.</summary>
internal static class OrderEndpoints
{
    public static RouteGroupBuilder MapOrders(this RouteGroupBuilder orders)
    {
        orders.MapGet("/", (OrderBook book) => book.All);

        orders.MapGet("/{id:int}", Results<Ok<Order>, ProblemHttpResult> (int id, OrderBook book) =>
            book.Find(id) is { } order ? TypedResults.Ok(order) : TypedResults.Problem($"There is no order {id}.", statusCode: StatusCodes.Status404NotFound));

        orders.MapPost("/", (NewOrder request, OrderBook book) =>
        {
            Order order = book.Place(request);
            return TypedResults.Created($"/orders/{order.Id}", order);
        });
        return orders;
    }
}
