using System.Text;
using System.Text.Json;
using FSharp.Data;

namespace Benchmarks.Workloads;

/// <summary>JSON held as FSharp.Data's <see cref="JsonValue"/>, which is what its type provider works on.</summary>
internal sealed class JsonValueTree(string name, Func<Values, string> json) : Workload<JsonValue>(name, values => JsonValue.Parse(json(values)))
{
    public static readonly JsonValueTree[] All =
    [
        new("JsonValue-one", values => JsonSerializer.Serialize(Contact(values))),
        new("JsonValue-thousand", values => JsonSerializer.Serialize(values.List(1000, _ => Contact(values)))),
        .. Document.All.Where(document => document.Exists).Select(document => new JsonValueTree($"JsonValue-{document.Name}", _ => document.Text)),
    ];

    protected override void Describe(JsonValue value, Stream output) => output.Write(Encoding.UTF8.GetBytes(value.ToString(JsonSaveOptions.DisableFormatting, null)));

    private static object Contact(Values v) => new
    {
        id = v.Number(1, 1_000_000),
        name = v.Text(8, 24),
        email = $"{v.Code(10)}@example.org",
        active = v.OneIn(2),
        balance = v.Money(10_000),
        joined = v.Time(),
        tags = v.List(3, _ => v.Code(6)),
    };
}
