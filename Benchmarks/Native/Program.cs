using Benchmarks.Contenders;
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

Worker.Run(Catalog.Core.Concat(Catalog.Others).First(item => item.Name == workload), contenders.First(item => item.Name == contender), calls);
return 0;
