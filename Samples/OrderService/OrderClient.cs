using Binaron.Serializer.Http;

namespace OrderService;

internal static class OrderClient
{
    public static async Task RunAsync(Uri service)
    {
        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = service };

        for (int i = 1; i <= 100; i++)
        {
            using HttpResponseMessage placed = await client.PostAsBinaronAsync("/orders", new NewOrder($"Customer {i}", [new("TEA", i, 3.50m), new("JAM", 2, 4.25m)]));
            placed.EnsureSuccessStatusCode();
        }

        Order? first = await client.GetFromBinaronAsync<Order>("/orders/1");
        Console.WriteLine($"Placed 100 orders. The first is for {first!.Customer} and comes to {first.Total}.");

        decimal total = 0;
        await foreach (Order? order in client.GetFromBinaronAsAsyncEnumerable<Order>("/orders"))
        {
            total += order!.Total;
        }

        Console.WriteLine($"Streamed them back: {total} in all.");

        foreach (string accept in (string[])["*/*", BinaronContent.MediaType])
        {
            using var request = new HttpRequestMessage(HttpMethod.Get, "/orders") { Headers = { { "Accept", accept } } };
            using HttpResponseMessage response = await client.SendAsync(request);
            Console.WriteLine($"Accept: {accept} gives {(await response.Content.ReadAsByteArrayAsync()).Length} bytes of {response.Content.Headers.ContentType?.MediaType}.");
        }

        using HttpResponseMessage refused = await client.PostAsBinaronAsync("/orders", new { Customer = "Ann", Lines = new[] { new { Quantity = "many" } } });
        Console.WriteLine($"A bad order gives {(int)refused.StatusCode}: {await refused.Content.ReadAsStringAsync()}");
    }
}
