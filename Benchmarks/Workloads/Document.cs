using System.Text.Json;
using System.Text.Json.Serialization;
using Benchmarks.Contenders;
using FSharp.Data;

namespace Benchmarks.Workloads;

/// <summary>A real JSON document, read without a type. The files are not part of the repository.</summary>
internal sealed class Document(string name) : Workload<object>(name, _ => Load(File.ReadAllBytes(PathOf(name)!)))
{
    public const string Folder = "shared/data/json-documents";

    public static readonly Document[] All = [new("twitter"), new("citm_catalog"), new("canada")];

    public bool Exists => PathOf(Name) is not null;

    public string Text => File.ReadAllText(PathOf(Name)!);

    protected override byte[] Encode(Contender contender) => contender.FromJson(File.ReadAllBytes(PathOf(Name)!));

    /// <summary>Contenders choose different types for numbers, so the text is loaded again as <c>long</c> and <c>double</c>.</summary>
    protected override void Describe(object value, Stream output) =>
        JsonSerializer.Serialize(output, Load(JsonSerializer.SerializeToUtf8Bytes(value, new JsonSerializerOptions { Converters = { new JsonValueWriter() } })));

    private static string? PathOf(string name)
    {
        for (DirectoryInfo? folder = new(AppContext.BaseDirectory); folder is not null; folder = folder.Parent)
        {
            string path = Path.Combine(folder.FullName, Folder, name + ".json");
            if (File.Exists(path))
            {
                return path;
            }
        }

        return null;
    }

    private static object Load(byte[] json) => Load(JsonElement.Parse(json))!;

    private static object? Load(JsonElement element) => element.ValueKind switch
    {
        JsonValueKind.Object => element.EnumerateObject().ToDictionary(member => member.Name, member => Load(member.Value)),
        JsonValueKind.Array => element.EnumerateArray().Select(Load).ToArray(),
        JsonValueKind.String => element.GetString(),
        JsonValueKind.Number => element.TryGetInt64(out long integer) ? integer : (object)element.GetDouble(),
        JsonValueKind.Null => null,
        _ => element.GetBoolean(),
    };

    private sealed class JsonValueWriter : JsonConverter<JsonValue>
    {
        public override bool CanConvert(Type typeToConvert) => typeToConvert.IsAssignableTo(typeof(JsonValue));

        public override JsonValue Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => throw new NotSupportedException();

        public override void Write(Utf8JsonWriter writer, JsonValue value, JsonSerializerOptions options) => writer.WriteRawValue(value.ToString());
    }
}
