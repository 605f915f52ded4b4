using Benchmarks.Workloads;

namespace JavaScriptPeer;

/// <summary>The orders of the .NET benchmarks, without their attributes for other serializers.</summary>
internal static class Purchase
{
    public static object Many(int count)
    {
        var v = new Values(1);
        return v.List(count, index =>
        {
            string alphabet = v.OneIn(4) ? Values.Accented : Values.Latin;
            return new
            {
                Id = 7_000_000_000 + index,
                Reference = v.Guid(),
                CustomerId = v.Number(1, 999_999),
                Customer = v.Text(10, 22, alphabet),
                Street = v.Text(12, 24, alphabet),
                City = v.Text(5, 12, alphabet),
                PostalCode = v.Code(6),
                Country = v.Code(2),
                Status = v.Number(0, 4),
                Payment = v.Number(0, 2),
                Placed = v.Time(),
                Shipped = v.OneIn(3) ? (DateTime?)null : v.Time(),
                Total = v.Money(2000),
                IsGift = v.OneIn(10),
                Note = v.OneIn(4) ? v.Text(20, 60) : null,
                Lines = v.List(v.Number(1, 5), i => new
                {
                    Position = i + 1,
                    ProductId = v.Number(1, 99_999),
                    Quantity = v.Number(1, 12),
                    Sku = v.Code(10),
                    Product = v.Text(10, 28),
                    Price = v.Money(400),
                }),
            };
        });
    }
}
