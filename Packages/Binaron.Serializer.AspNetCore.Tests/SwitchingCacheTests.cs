using System.Buffers;
using System.ComponentModel;
using System.IO.Compression;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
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

    [Fact]
    public async Task What_JSON_restored_is_kept_whatever_other_libraries_attributes_say()
    {
        var value = new Profile("ticket") { Id = 1, Outside = 2, Ignored = 3, Note = null, Asked = 4, Code = 5, Secret = "hidden", Tags = { "a" } };
        value.Visit();

        await Cache(new()).SetAsync("key", new List<Profile> { value });
        Profile read = Assert.Single(await FetchAsync<List<Profile>>("key"));

        Assert.Equivalent(new { Id = 1, Outside = 2, Ignored = 3, Note = (string?)null, Asked = 4, Code = 5, Ticket = "ticket", Visits = 1 }, read);
        Assert.Equal(("a", null), (Assert.Single(read.Tags), read.Secret));
        Assert.Empty(_recorder.Entries);
    }

    [Fact]
    public async Task An_entry_that_lacks_such_members_still_opens()
    {
        var value = new Profile("ticket") { Id = 1, Ignored = 3, Code = 5, Tags = { "a" } };
        value.Visit();
        var services = new ServiceCollection().AddSingleton<IDistributedCache>(_store).AddHybridCache().AddSerializer(new PlainSerializer<Profile>()).Services;

        await services.BuildServiceProvider().GetRequiredService<HybridCache>().SetAsync("key", value);

        Assert.Equivalent(new { Id = 1, Ignored = 0, Code = 5, Visits = 1, Tags = new List<string> { "a" } }, await FetchAsync<Profile>("key"));
    }

    [Fact]
    public async Task An_ignored_member_that_JSON_could_not_store_is_left_out()
    {
        var parent = new Family { Name = "parent" };
        parent.Child = new() { Name = "child", Parent = parent };

        await Cache(new()).SetAsync("key", parent);

        Assert.Equivalent(new Family { Name = "child" }, (await FetchAsync<Family>("key")).Child);
    }

    [Fact]
    public async Task A_derived_object_is_stored_as_its_declared_type()
    {
        await Cache(new()).SetAsync("key", new List<Family> { new Royals { Name = "Ann", Crowns = 2 } });

        Assert.Equal("Ann", Assert.IsType<Family>(Assert.Single(await FetchAsync<List<Family>>("key"))).Name);
    }

    [Fact]
    public async Task A_value_that_needs_the_caches_JSON_options_is_stored_with_them()
    {
        var json = new JsonSerializerOptions { ReferenceHandler = ReferenceHandler.Preserve };
        HybridCache cache = Cache(new(), more: services => services.AddKeyedSingleton<JsonSerializerOptions>(typeof(IHybridCacheSerializer<>), json));
        var value = new Family();
        value.Parent = value;

        await cache.SetAsync("key", value);
        Family read = await cache.GetOrCreateAsync<Family>("key", _ => throw new KeyNotFoundException());

        Assert.Same(read, read.Parent);
    }

    [Fact]
    public async Task A_keyed_cache_that_is_registered_later_stores_all_that_it_did()
    {
        IServiceCollection services = new ServiceCollection().AddBinaronHybridCacheSerializer().AddKeyedHybridCache("late").Services;
        await using ServiceProvider provider = services.BuildServiceProvider();
        var cache = provider.GetRequiredKeyedService<HybridCache>("late");

        Assert.Equal([1], await cache.GetOrCreateAsync("json", _ => ValueTask.FromResult(new Page { 1 })));
        Assert.Equal([double.NaN], await cache.GetOrCreateAsync("binary", _ => ValueTask.FromResult(new List<double> { double.NaN })));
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

    private ValueTask<T> FetchAsync<T>(string key) => Cache(new()).GetOrCreateAsync<T>(key, _ => throw new KeyNotFoundException());

    [DataContract]
    private sealed class Profile(string? ticket)
    {
        [DataMember(Name = "key")]
        public int Id { get; set; }

        public int Outside { get; set; }

        [IgnoreDataMember]
        public required int Ignored { get; init; }

        [IgnoreDataMember]
        public string? Ticket { get; } = ticket;

        [DataMember(EmitDefaultValue = false)]
        public string? Note { get; set; } = "initial";

        [DataMember]
        public int Asked { get; set; }

        public int Code { get; set; }

        [JsonIgnore]
        public string? Secret { get; set; }

        [DataMember]
        public int Visits { get; private set; }

        [DataMember]
        public List<string> Tags { get; } = [];

        [DataMember(Name = nameof(Code))]
        private int NegatedCode { get => -Code; set => Code = -value; }

        public void Visit() => Visits++;

        public bool ShouldSerializeAsked() => Id == 0;
    }

    private class Family
    {
        public string? Name { get; set; }

        public Family? Child { get; set; }

        [IgnoreDataMember]
        public Family? Parent { get; set; }
    }

    private sealed class Royals : Family
    {
        public int Crowns { get; set; }
    }

    private sealed class Page : List<int>
    {
        public int Total { get; set; }
    }

    /// <summary>Stores entries as release 5.0 did.</summary>
    private sealed class PlainSerializer<T> : IHybridCacheSerializer<T>
    {
        public T Deserialize(ReadOnlySequence<byte> source) => BinaronConvert.Deserialize<T>(source)!;

        public void Serialize(T value, IBufferWriter<byte> target) => BinaronConvert.Serialize(value, target);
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
