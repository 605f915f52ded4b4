using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;
using Microsoft.EntityFrameworkCore;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public class ProxyTests
{
    [Theory, BothFormats]
    public void AnEntityFrameworkProxyIsWrittenAsItsEntity(WireFormat format)
    {
        using var store = new Store($"{nameof(ProxyTests)} {format}");
        store.Add(new Customer { Id = 1, Account = new() { Id = 2, Password = "secret" }, Orders = [new() { Id = 3 }] });
        store.SaveChanges();
        store.ChangeTracker.Clear();
        Customer proxy = store.Set<Customer>().Single();
        Assert.NotEqual(typeof(Customer), proxy.GetType());

        var entity = new Customer { Id = 1, Orders = [new() { Id = 3 }] };
        Assert.Equal("Id Orders", NamesOf(proxy, format));
        Assert.Equal(Trip.Write(entity, format), Trip.Write(proxy, format));
        Assert.Equal(Trip.Write<object>(entity, format), Trip.Write<object>(proxy, format));

        TypeMap<IEntity> map = new TypeMap<IEntity>().Add<Customer>("customer");
        Deep.Equal<IEntity>(entity, Trip.Convert<IEntity, IEntity>(proxy, format, new() { CustomObjectIdentifierProviders = [map] }, new() { CustomObjectFactories = [map] }));
        Deep.Equal<IDeclared>(entity, Trip.Convert<IDeclared, IDeclared>(proxy, format));
    }

    public interface IEntity;

    [JsonDerivedType(typeof(Customer), "customer")]
    public interface IDeclared;

    public class Customer : IEntity, IDeclared
    {
        public int Id { get; set; }

        [JsonIgnore]
        public virtual Account? Account { get; set; }

        public virtual List<Order> Orders { get; set; } = [];
    }

    public class Account
    {
        public int Id { get; set; }

        public string? Password { get; set; }
    }

    public class Order
    {
        public int Id { get; set; }
    }

    private sealed class Store(string name) : DbContext
    {
        protected override void OnConfiguring(DbContextOptionsBuilder optionsBuilder) => optionsBuilder.UseLazyLoadingProxies().UseInMemoryDatabase(name);

        protected override void OnModelCreating(ModelBuilder modelBuilder) => modelBuilder.Entity<Customer>();
    }
}
