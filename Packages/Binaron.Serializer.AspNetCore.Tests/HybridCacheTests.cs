using Microsoft.Extensions.Caching.Distributed;
using Microsoft.Extensions.Caching.Hybrid;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class HybridCacheTests
{
    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task Entries_keep_what_JSON_would_lose_in_either_order_of_registration(bool isFirst)
    {
        var services = new ServiceCollection();
        if (isFirst)
        {
            services.AddBinaronHybridCacheSerializer();
        }

        services.AddHybridCache();
        await using ServiceProvider provider = services.AddBinaronHybridCacheSerializer(o => o.SerializerOptions.ShareStrings = true).BuildServiceProvider();
        var cache = provider.GetRequiredService<HybridCache>();

        await cache.SetAsync("key", new List<(double, object)> { (double.NaN, 5m) });

        Assert.Equal([(double.NaN, 5m)], await cache.GetOrCreateAsync("key", _ => ValueTask.FromResult(new List<(double, object)>())));
    }

    [Fact]
    public async Task Two_versions_of_a_service_share_a_Redis()
    {
        Assert.SkipWhen(RedisServer.Executable is null, "Neither redis-server nor valkey-server is installed.");
        using RedisServer redis = await RedisServer.StartAsync();
        await using ServiceProvider older = Service(redis), newer = Service(redis);

        await older.GetRequiredService<HybridCache>().SetAsync("old", new ProductV1(1, "Tea", "aisle 4"));
        await newer.GetRequiredService<HybridCache>().SetAsync("new", new ProductV2 { Id = 2, Title = "Jam", Tags = ["sweet"] });

        Assert.Equivalent(new ProductV2 { Id = 1, Title = "Tea", Tags = ["untagged"] }, await FetchAsync<ProductV2>(newer, "old"));
        Assert.Equal(new ProductV1(2, "Jam", null), await FetchAsync<ProductV1>(older, "new"));
        byte[] stored = (await older.GetRequiredService<IDistributedCache>().GetAsync("old"))!;
        Assert.True(stored.AsSpan().IndexOf(BinaronConvert.SerializeToBytes(new ProductV1(1, "Tea", "aisle 4"))) >= 0);
    }

    private static ServiceProvider Service(RedisServer redis)
    {
        var services = new ServiceCollection();
        services.AddStackExchangeRedisCache(options => options.Configuration = redis.Address).AddBinaronHybridCacheSerializer().AddHybridCache();
        return services.BuildServiceProvider();
    }

    private static ValueTask<T> FetchAsync<T>(IServiceProvider service, string key) =>
        service.GetRequiredService<HybridCache>().GetOrCreateAsync<T>(key, _ => throw new KeyNotFoundException(key));

    private sealed record ProductV1(int Id, [FormerName("Title")] string Name, string? Shelf);

    private sealed class ProductV2
    {
        public long Id { get; set; }

        [FormerName("Name")]
        public string? Title { get; set; }

        public List<string> Tags { get; set; } = ["untagged"];
    }
}
