using System.Text.Json;
using System.Text.Json.Serialization;

namespace Benchmarks.Workloads;

[JsonSerializable(typeof(Login))]
[JsonSerializable(typeof(Location))]
[JsonSerializable(typeof(EventIndex))]
[JsonSerializable(typeof(MyEvents))]
[JsonSerializable(typeof(CollectionSet))]
[JsonSerializable(typeof(Book))]
[JsonSerializable(typeof(double[]))]
[JsonSerializable(typeof(List<Order>))]
[JsonSerializable(typeof(Poco))]
[JsonSerializable(typeof(List<Person>))]
[JsonSerializable(typeof(List<Reading>))]
[JsonSerializable(typeof(Folder))]
[JsonSerializable(typeof(Dictionary<string, string>))]
[JsonSerializable(typeof(List<Article>))]
[JsonSerializable(typeof(JsonElement))]
[JsonSerializable(typeof(ulong))]
internal sealed partial class ModelJsonContext : JsonSerializerContext;
