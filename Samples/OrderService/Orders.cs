using System.Collections.Concurrent;
using System.ComponentModel.DataAnnotations;
using System.Text.Json.Serialization;

namespace OrderService;

public sealed record OrderLine(string Sku, [Range(1, 1000)] int Quantity, decimal Price);

public sealed record NewOrder([Required] string Customer, [Required, MinLength(1)] List<OrderLine> Lines);

public sealed record Order(int Id, string Customer, DateTime Placed, List<OrderLine> Lines)
{
    public decimal Total => Lines.Sum(line => line.Quantity * line.Price);

    /// <summary>Hidden from JSON, and so from binary.</summary>
    [JsonIgnore]
    public decimal Margin => Total * 0.2m;
}

public sealed class OrderBook
{
    private readonly ConcurrentDictionary<int, Order> _orders = [];
    private int _lastId;

    public IEnumerable<Order> All => _orders.Values.OrderBy(order => order.Id);

    public Order? Find(int id) => _orders.GetValueOrDefault(id);

    public Order Place(NewOrder request)
    {
        var order = new Order(Interlocked.Increment(ref _lastId), request.Customer, DateTime.UtcNow, request.Lines);
        return _orders[order.Id] = order;
    }
}
