using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonParity;

public class Account
{
    [JsonPropertyName("login")]
    public string Name { get; set; }

    [JsonIgnore]
    public string Hash { get; set; }

    [JsonConverter(typeof(MaskConverter))]
    public string Card { get; set; }

    public bool IsAdmin { get; private set; }

    public List<string> Roles { get; } = [];

    public int Balance { get; set; }

    public int Field;
}

/// <summary>Under a web endpoint's rules, the binary formats show and set what the app's JSON does, and nothing else.</summary>
public class EndpointContractTests
{
    private static readonly IJsonTypeInfoResolver HidesBalance = new DefaultJsonTypeInfoResolver().WithAddedModifier(info =>
    {
        foreach (JsonPropertyInfo property in info.Properties.Where(property => property.Name == "balance"))
        {
            (property.Get, property.Set) = (_ => -1, null);
        }
    });

    public static MatrixTheoryData<WireFormat, string> Cases => new([WireFormat.Binary, WireFormat.Binaron4], ["reflection", "generated", "modified", "cycles"]);

    public static TheoryData<int> Seeds => [.. Enumerable.Range(0, DifferentialTests.Rounds * 16)];

    [Theory]
    [MemberData(nameof(Cases))]
    public void Binary_shows_what_JSON_shows(WireFormat format, string kind)
    {
        JsonSerializerOptions options = OptionsOf(kind);
        Account account = new Staff { Name = "ann", Hash = "h", Card = "4111", Balance = 5, Field = 6, Salary = 7 };
        JsonElement shown = BinaronConvert.Deserialize<JsonElement>(Wire.Endpoint(format, options).Write(account));
        Assert.Equal(JsonSerializer.Serialize(account, options), shown.GetRawText());
    }

    [Theory]
    [MemberData(nameof(Cases))]
    public void Binary_sets_what_JSON_sets(WireFormat format, string kind)
    {
        JsonSerializerOptions options = OptionsOf(kind);
        var sent = new { login = "eve", Name = "other", Hash = "h", IsAdmin = true, Roles = new[] { "root" }, Balance = 5, Field = 6 };
        Deep.Equal(JsonSerializer.Deserialize<Account>(JsonSerializer.Serialize(sent), options), Wire.Endpoint(WireFormat.Binary, options).Read<Account>(new Wire(format).Write(sent)));
    }

    [Theory]
    [InlineData("reflection")]
    [InlineData("modified")]
    public async Task A_client_with_the_same_models_understands_identifiers_and_bytes(string kind)
    {
        (Wire server, Wire client) = (Wire.Endpoint(WireFormat.Binary, OptionsOf(kind)), new Wire(WireFormat.Binary));
        var value = new Mixed([new Square { Inside = [new Circle { Radius = 1.5 }, null] }], new Dog("Rex", 2), [1, 2], [3, 4], Guid.NewGuid());
        Deep.Equal(value, client.Read<Mixed>(server.Write(value)));
        Deep.Equal(value, server.Read<Mixed>(client.Write(value)));
        Deep.Equal(value, await server.Copy(value));
        Assert.Equal(new Animal("plain"), server.Read<Animal>(client.Write(new { Name = "plain" })));
        Assert.Equal("$.figures[0]", Assert.Throws<BinaronException>(() => server.Read<Mixed>(client.Write(new { figures = new[] { new Blob() } }))).Path);
    }

    [Theory]
    [MemberData(nameof(Seeds))]
    public void A_binary_round_trip_keeps_what_a_JSON_round_trip_keeps(int seed)
    {
        var random = new Generator(seed) { IsWild = false };
        Type type = random.Wrap(Generator.Wrappers[seed % Generator.Wrappers.Length], Generator.Leaves[^((seed % Generator.Leaves.Length) + 1)]);
        for (int round = 0; round < 10; round++)
        {
            JsonSerializerOptions options = random.Options();
            object value = random.Value(type);
            string expected = null;
            if (options.ReferenceHandler != ReferenceHandler.Preserve
                && Record.Exception(() => expected = JsonSerializer.Serialize(JsonSerializer.Deserialize(JsonSerializer.Serialize(value, type, options), type, options), type, options)) is null)
            {
                object copy = new Func<Wire, int, int>(Copy).Method.GetGenericMethodDefinition().MakeGenericMethod(type).Invoke(null, [Wire.Endpoint(WireFormat.Binary, options), value]);
                string actual = JsonSerializer.Serialize(copy, type, options);

                // Binary never quotes a number, which shows where it is read as an element.
                Assert.True(expected.Replace("\"", "") == actual.Replace("\"", "") || JsonElement.DeepEquals(JsonElement.Parse(expected), JsonElement.Parse(actual)), $"{type}\n{expected}\n{actual}");
            }
        }
    }

    private static T Copy<T>(Wire wire, T value) => wire.Read<T>(wire.Write(value));

    private static JsonSerializerOptions OptionsOf(string kind) => new(JsonSerializerDefaults.Web)
    {
        TypeInfoResolver = kind switch { "generated" => GeneratedContext.Default, "modified" => HidesBalance, _ => null },
        ReferenceHandler = kind == "cycles" ? ReferenceHandler.IgnoreCycles : null,
    };

    private sealed class Staff : Account
    {
        public int Salary { get; set; }
    }

    private sealed record Mixed(List<Figure> Figures, Animal Pet, byte[] Blob, List<byte> Small, Guid? Id);
}
