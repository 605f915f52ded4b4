using System.ComponentModel;
using System.IO.Compression;
using System.Text.Json;
using Microsoft.Extensions.Caching.Distributed;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.Caching.Memory;

namespace Binaron.Serializer.AspNetCore.Tests;

public sealed class SwitchingCacheTests : IDisposable
{
    private readonly Store _store = new();
    private readonly Recorder _recorder = new();

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task JSON_entries_are_read_with_the_options_that_wrote_them(bool isRegisteredFirst)
    {
        var snake = new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower };
        void UseSnake(IServiceCollection services) => services.AddKeyedSingleton<JsonSerializerOptions>(typeof(IHybridCacheSerializer<>), snake);
        HybridCache before = Cache(null, more: UseSnake), after = Cache(new() { Checksum = true }, isRegisteredFirst, UseSnake);

        await CheckAsync(new Product("Tea"));
        await CheckAsync(Guid.NewGuid());
        await CheckAsync(-1.5);
        await CheckAsync(true);
        await CheckAsync<Product?>(null);
        await CheckAsync(new List<int> { 1 });

        Assert.Equal(6, _recorder.Counts["binaron.messages json cache_read"]);
        Assert.Empty(_recorder.Entries);

        async Task CheckAsync<T>(T value)
        {
            string key = Guid.NewGuid().ToString();
            await before.SetAsync(key, value);
            Assert.Equivalent(value, await after.GetOrCreateAsync<T>(key, _ => throw new KeyNotFoundException()), strict: true);
        }
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public async Task An_entry_that_cannot_be_read_is_a_logged_miss(bool isRegisteredFirst)
    {
        HybridCache cache = Cache(new() { Checksum = true, Compression = CompressionLevel.Fastest }, isRegisteredFirst);
        await Cache(null).SetAsync("json", new { ShortName = new List<int> { 1 } });
        await Cache(new()).SetAsync("unchecked", new Product("old"));
        await Cache(new() { Checksum = true }).SetAsync("other", new List<int> { 1 });

        Assert.Equal(new("new"), await cache.GetOrCreateAsync("json", _ => ValueTask.FromResult(new Product("new"))));
        Assert.Equal(new("new"), await cache.GetOrCreateAsync("unchecked", _ => ValueTask.FromResult(new Product("new"))));
        Assert.Equal(new(2), await cache.GetOrCreateAsync("other", _ => ValueTask.FromResult(new Frozen(2))));

        Assert.Equal(new("new"), await cache.GetOrCreateAsync<Product>("json", _ => throw new KeyNotFoundException()));
        Assert.Equal(3, _recorder.Entries.Count(entry => entry.Message.Contains("counts as a miss", StringComparison.Ordinal)));
    }

    [Fact]
    public async Task An_entry_that_cannot_be_removed_is_still_a_miss()
    {
        await Cache(null).SetAsync("key", 1);
        _store.RefusesRemoval = true;

        Assert.Equal(new("new"), await Cache(new()).GetOrCreateAsync("key", _ => ValueTask.FromResult(new Product("new"))));
    }

    [Fact]
    public async Task What_cannot_be_read_back_is_returned_but_not_stored()
    {
        HybridCache cache = Cache(new());
        var value = new Unreadable(1);
        await cache.SetAsync<Unreadable?>("replaced", null);

        Assert.Same(value, await cache.GetOrCreateAsync("created", _ => ValueTask.FromResult(value)));
        await cache.SetAsync("replaced", value);

        Assert.Equal((null, null), (await _store.GetAsync("created"), await _store.GetAsync("replaced")));
        Assert.Equal(2, _recorder.Entries.Count(entry => entry.Message.Contains("was not cached", StringComparison.Ordinal)));
    }

    public void Dispose() => _recorder.Dispose();

    /// <summary>Without a serializer it stores JSON.</summary>
    private HybridCache Cache(BinaronSerializer? serializer, bool isRegisteredFirst = false, Action<IServiceCollection>? more = null)
    {
        IServiceCollection services = new ServiceCollection().AddSingleton<IDistributedCache>(_store);
        _recorder.AddTo(services);
        more?.Invoke(services);
        if (!isRegisteredFirst)
        {
            services.AddHybridCache();
        }

        ServiceProvider provider = (serializer is null ? services : services.AddBinaronHybridCacheSerializer(serializer)).AddHybridCache().Services.BuildServiceProvider();
        _recorder.Listen(provider);
        return provider.GetRequiredService<HybridCache>();
    }

    private sealed record Product(string ShortName);

    [ImmutableObject(true)]
    private sealed record Frozen(int Number);

    private sealed class Unreadable
    {
        public Unreadable(int number) => Number = number;

        public Unreadable(string text) => Number = text.Length;

        public int Number { get; }
    }

    /// <summary>HybridCache ignores the framework's own in-memory store.</summary>
    private sealed class Store() : MemoryDistributedCache(Microsoft.Extensions.Options.Options.Create(new MemoryDistributedCacheOptions())), IDistributedCache
    {
        public bool RefusesRemoval { get; set; }

        Task IDistributedCache.RemoveAsync(string key, CancellationToken token) => RefusesRemoval ? throw new IOException("The store is read-only.") : RemoveAsync(key, token);
    }
}
