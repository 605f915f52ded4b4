using System.Reflection;
using System.Text.Json;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>The messages that 4.1 wrote, each with its C# expression compiled, so that its static type is the recorded one.</summary>
public sealed class RecordedVectors
{
    private readonly Dictionary<string, Vector> _vectors = [];

    public RecordedVectors()
    {
        if (Folder is null)
        {
            return;
        }

        Record[] records = Records();
        Assembly compiled = Compile(records);
        var values = ((Type Type, object? Value)[])compiled.GetType("Values")!.GetMethod("All")!.Invoke(null, null)!;
        for (int i = 0; i < records.Length; i++)
        {
            _vectors.Add(records[i].Name, new(records[i], values[i].Type, values[i].Value, compiled));
        }
    }

    private static string? Folder { get; } = SharedData.Root is { } root ? Path.Combine(root, "binaron4") : null;

    public Vector this[string name] => _vectors[name];

    public static IEnumerable<TheoryDataRow<string>> Names() => Folder is null
        ? [new("none") { Skip = "The recorded messages are not in ../shared/data/binaron4." }]
        : Records().Select(record => new TheoryDataRow<string>(record.Name));

    private static Record[] Records() => JsonSerializer.Deserialize<Record[]>(File.ReadAllText(Path.Combine(Folder!, "vectors.json")), JsonSerializerOptions.Web)!;

    private static Assembly Compile(Record[] records)
    {
        string declarations = File.ReadAllText(Path.Combine(Folder!, "types.md")).Split("```csharp")[^1].Split("```")[0];
        string source = $$"""
            {{declarations}}
            public static class Values
            {
                public static (Type, object)[] All() => [{{string.Join(",\n", records.Select(record => $"Of({record.CSharp})"))}}];
                private static (Type, object) Of<T>(T value) => (typeof(T), value);
            }
            """;
        IEnumerable<MetadataReference> references = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")!).Split(Path.PathSeparator)
            .Where(path => Path.GetFileName(path).StartsWith("System.", StringComparison.Ordinal))
            .Append(typeof(BinaronConvert).Assembly.Location)
            .Select(path => MetadataReference.CreateFromFile(path));
        using var image = new MemoryStream();
        var result = CSharpCompilation.Create("Recorded", [CSharpSyntaxTree.ParseText(source)], references, new(OutputKind.DynamicallyLinkedLibrary)).Emit(image);
        Assert.Empty(result.Diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error));
        return Assembly.Load(image.ToArray());
    }

    public sealed record Record(string Name, string CSharp, bool SkipNulls, string Hex, string Dynamic);

    public sealed class Vector(Record record, Type type, object? value, Assembly models)
    {
        public Record Record => record;

        public object? Value => value;

        public byte[] Bytes => Convert.FromHexString(record.Hex);

        public byte[] Write(object? instance) => (byte[])Call(nameof(WriteAs), instance)!;

        public object? Read(byte[] bytes) => Call(nameof(ReadAs), bytes);

        private object? Call(string method, object? argument) =>
            typeof(Vector).GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)!.MakeGenericMethod(type)
                .Invoke(this, BindingFlags.DoNotWrapExceptions, null, [argument], null);

        private byte[] WriteAs<T>(T instance) => BinaronConvert.SerializeToBytes(instance, new()
        {
            Format = WireFormat.Binaron4,
            SkipNullValues = record.SkipNulls,
            CustomObjectIdentifierProviders = { (ICustomObjectIdentifierProvider)New("ShapeIds"), (ICustomObjectIdentifierProvider)New("PetIds") },
        });

        private T? ReadAs<T>(byte[] bytes) => BinaronConvert.Deserialize<T>(bytes, new DeserializerOptions
        {
            CustomObjectFactories =
            {
                new Factory(models.GetType("IShape")!, identifier => New((string)identifier)),
                new Factory(models.GetType("Pet")!, identifier => New((int)identifier == 1 ? "Cat" : "Dog")),
            },
        });

        private object New(string name) => Activator.CreateInstance(models.GetType(name)!)!;
    }

    private sealed class Factory(Type baseType, Func<object, object> create) : ICustomObjectFactory
    {
        public Type BaseType => baseType;

        public object Create(object identifier) => create(identifier);
    }
}
