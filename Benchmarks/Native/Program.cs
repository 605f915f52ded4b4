using Benchmarks.Contenders;
using Benchmarks.Features;
using Benchmarks.Measuring;
using Benchmarks.Workloads;
using Binaron.Serializer;
using MemoryPack;
using MemoryPack.Formatters;

[assembly: BinaronSerializable(typeof(Login))]
[assembly: BinaronSerializable(typeof(Location))]
[assembly: BinaronSerializable(typeof(EventIndex))]
[assembly: BinaronSerializable(typeof(MyEvents))]
[assembly: BinaronSerializable(typeof(CollectionSet))]
[assembly: BinaronSerializable(typeof(Book))]
[assembly: BinaronSerializable(typeof(List<Order>))]
[assembly: BinaronSerializable(typeof(double[]))]
[assembly: BinaronSerializable(typeof(Poco))]
[assembly: BinaronSerializable(typeof(List<Person>))]
[assembly: BinaronSerializable(typeof(List<Reading>))]
[assembly: BinaronSerializable(typeof(Folder))]
[assembly: BinaronSerializable(typeof(Dictionary<string, string>))]
[assembly: BinaronSerializable(typeof(List<Article>))]
[assembly: BinaronSerializable(typeof(List<Ticket>))]
[assembly: BinaronSerializable(typeof(List<TicketRecord>))]
[assembly: BinaronSerializable(typeof(List<TimedTicket>))]
[assembly: BinaronSerializable(typeof(List<TicketEvent>))]
[assembly: BinaronSerializable(typeof(List<Signal>))]
[assembly: BinaronSerializable(typeof(List<Change>))]
[assembly: BinaronSerializable(typeof(List<TypedClaim>))]
[assembly: BinaronSerializable(typeof(List<KeyedClaim>))]
[assembly: BinaronSerializable(typeof(List<NamedReview>))]
[assembly: BinaronSerializable(typeof(List<OwningShelf>))]
[assembly: BinaronSerializable(typeof(List<CheckedTicket>))]
[assembly: BinaronSerializable(typeof(List<SparseTicket>))]
[assembly: BinaronSerializable(typeof(List<WideRow>))]
[assembly: BinaronSerializable(typeof(Opened))]
[assembly: BinaronSerializable(typeof(Assigned))]
[assembly: BinaronSerializable(typeof(Priced))]
[assembly: BinaronSerializable(typeof(Closed))]

if (args is not [Worker.Command, string workload, string contender, .. string[] calls])
{
    Console.Error.WriteLine("This is started by: dotnet run -c Release --project Benchmarks -- aot");
    return 2;
}

Contender[] contenders = [new BinaronContender("binaron", "Binaron", json: false), new BinaronContender("json", "Binaron JSON", json: true), new MemoryPackContender()];
if (contender == contenders[^1].Name)
{
    // In a native program, MemoryPack must be told of every type.
    MemoryPackFormatterProvider.Register<Login>();
    MemoryPackFormatterProvider.Register<Location>();
    MemoryPackFormatterProvider.Register<EventIndex>();
    MemoryPackFormatterProvider.Register<IndexedEvent>();
    MemoryPackFormatterProvider.Register<IndexSummary>();
    MemoryPackFormatterProvider.Register<MyEvents>();
    MemoryPackFormatterProvider.Register<MyEvent>();
    MemoryPackFormatterProvider.Register<EventTask>();
    MemoryPackFormatterProvider.Register<CollectionSet>();
    MemoryPackFormatterProvider.Register<Book>();
    MemoryPackFormatterProvider.Register<Page>();
    MemoryPackFormatterProvider.Register<NotePair>();
    MemoryPackFormatterProvider.Register<Note>();
    MemoryPackFormatterProvider.Register<Order>();
    MemoryPackFormatterProvider.Register<OrderLine>();
    MemoryPackFormatterProvider.Register<Poco>();
    MemoryPackFormatterProvider.Register<Person>();
    MemoryPackFormatterProvider.Register<Possession>();
    MemoryPackFormatterProvider.Register<Reading>();
    MemoryPackFormatterProvider.Register<Site>();
    MemoryPackFormatterProvider.Register<Folder>();
    MemoryPackFormatterProvider.Register<Article>();
    MemoryPackFormatterProvider.Register(new ListFormatter<Order>());
    MemoryPackFormatterProvider.Register(new ListFormatter<Person>());
    MemoryPackFormatterProvider.Register(new ListFormatter<Reading>());
    MemoryPackFormatterProvider.Register(new ListFormatter<Article>());
    MemoryPackFormatterProvider.Register(new DictionaryFormatter<string, string>());
}

Worker.Run(Catalog.Core.Concat(Catalog.Others).Concat(FeatureCatalog.Models).First(item => item.Name == workload), contenders.First(item => item.Name == contender), calls);
return 0;
