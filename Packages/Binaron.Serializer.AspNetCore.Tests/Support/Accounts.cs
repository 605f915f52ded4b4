using System.Collections;
using System.ComponentModel.DataAnnotations;
using System.Dynamic;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Microsoft.AspNetCore.Mvc;

namespace Binaron.Serializer.AspNetCore.Tests.Support;

/// <summary>Holds a secret in every way in which System.Text.Json hides a member, and a privilege in every way in which it protects one.</summary>
public class Account
{
    public const string Secret = "SECRET";

    public string Field = Secret;

    [DataMember]
    private string _dataMember = Secret;

    public string Name { get; set; } = "name";

    [JsonPropertyName("e-mail")]
    [FormerName("formerMail")]
    public string Mail { get; set; } = "mail";

    [DataMember(Name = "contractName")]
    public string Renamed { get; set; } = "renamed";

    [JsonIgnore]
    public string Ignored { get; set; } = Secret;

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)]
    public string Password { get; set; } = Secret;

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenReading)]
    public string Role { get; set; } = "user";

    public string PrivateGetter { private get; set; } = Secret;

    public string PrivateSetter { get; private set; } = "user";

    public string GetOnly { get; } = "user";

    public List<string> Claims { get; } = ["user"];

    public Person Owner { get; } = new();

    [JsonConverter(typeof(MaskingConverter))]
    public string Card { get; set; } = Secret;

    public Token Token { get; set; } = new(Secret);

    public Person Person { get; set; } = new Employee();

    public INamed Named { get; } = new Employee();

    public Person[] People { get; set; } = [new Employee()];

    public Dictionary<string, Person> ByName { get; set; } = new() { ["Key"] = new Employee() };

    public (string, string) Pair { get; set; } = (Secret, Secret);

    public Pet Pet { get; set; } = new Dog();

    public Tagged Tagged { get; set; } = [1];

    public object? Anything { get; set; } = new Person();

    public Point Point { get; set; } = new() { Hidden = Secret };

    public DayOfWeek Day { get; set; } = DayOfWeek.Friday;

    public string? Nothing { get; set; }

    internal string Internal { get; set; } = Secret;

    public string State() => string.Join(
        '|', Field, _dataMember, Name, Mail, Renamed, Ignored, Password, Role, PrivateGetter, PrivateSetter, GetOnly, string.Join(',', Claims), Owner.Name, Card,
        Token.Text, Person.GetType().Name, Person.Name, Person.IsAdmin, Pair, Pet.GetType().Name, Tagged.Tag, Anything?.GetType().Name, Point.Hidden, Internal);
}

public interface INamed
{
    string Name { get; }
}

public class Person : INamed
{
    public bool IsAdmin;

    public string Name { get; set; } = "person";
}

public sealed class Employee : Person
{
    public string Salary { get; set; } = Account.Secret;
}

[JsonPolymorphic(UnknownDerivedTypeHandling = JsonUnknownDerivedTypeHandling.FallBackToNearestAncestor)]
[JsonDerivedType(typeof(Dog), "dog")]
public class Pet
{
    public int Legs { get; set; } = 4;
}

public class Dog : Pet
{
    public bool Barks { get; set; } = true;
}

public sealed class PoliceDog : Dog
{
    public string Badge { get; set; } = Account.Secret;
}

public sealed class Tagged : List<int>
{
    public string Tag { get; set; } = Account.Secret;
}

public struct Point
{
    public string Hidden;

    public int X { get; set; }
}

public sealed record Token(string Text);

public sealed class MaskingConverter : JsonConverter<string>
{
    public override string Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => "sanitized";

    public override void Write(Utf8JsonWriter writer, string value, JsonSerializerOptions options) => writer.WriteStringValue("****");
}

public sealed class TokenConverter : JsonConverter<Token>
{
    public override Token Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
        reader.TokenType == JsonTokenType.String ? new("checked") : throw new JsonException("A token is a string.");

    public override void Write(Utf8JsonWriter writer, Token value, JsonSerializerOptions options) => writer.WriteStringValue("token");
}

public sealed record Signup(string Name, [property: JsonIgnore] bool IsAdmin, [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)] int Level = 1)
{
    public required string Code { get; init; }

    [JsonConverter(typeof(NamesOnly))]
    public DayOfWeek Day { get; init; }

    public int Stamp { get; internal init; }

    [JsonExtensionData]
    public Dictionary<string, JsonElement>? Rest { get; init; }

    private sealed class NamesOnly() : JsonStringEnumConverter(allowIntegerValues: false);
}

public sealed class Chain
{
    public Chain? Next { get; set; }
}

public static class Accounts
{
    /// <summary>Roots that a handler may return.</summary>
    public static readonly Func<object>[] Roots =
    [
        () => new Account(),
        () => new Account { Pet = new PoliceDog(), Anything = new Account() },
        () => new List<Person> { new Employee() },
        () => Enumerable.Range(0, 2).Select(Person (_) => new Employee()),
        () => Enumerable.Range(0, 2).Select(Person (_) => new Employee()).ToAsyncEnumerable(),
        () => new PoliceDog(),
        () => new List<Pet> { new PoliceDog(), new() },
        () => new { Inner = new Account(), Number = 1.5 },
        () => new Dictionary<string, object> { ["First"] = new Account(), ["Second"] = new Token(Account.Secret) },
        () => new ArrayList { new Account(), (Account.Secret, 1) },
        () => KeyValuePair.Create("k", new Account()),
        () => Tuple.Create<Person>(new Employee()),
        () => new JsonObject { ["Plain"] = 1, ["Wrapped"] = JsonValue.Create(new Person()) },
        () =>
        {
            var bag = new ExpandoObject();
            bag.TryAdd("Account", new Account());
            return bag;
        },
    ];

    /// <summary>Ways in which apps set their JSON up.</summary>
    public static readonly Dictionary<string, Action<JsonSerializerOptions>> Setups = new()
    {
        ["default"] = _ => { },
        ["snake"] = o =>
        {
            (o.PropertyNamingPolicy, o.DictionaryKeyPolicy, o.PropertyNameCaseInsensitive) = (JsonNamingPolicy.SnakeCaseLower, JsonNamingPolicy.CamelCase, false);
            (o.WriteIndented, o.DefaultIgnoreCondition) = (true, JsonIgnoreCondition.WhenWritingNull);
            o.Converters.Add(new JsonStringEnumConverter());
        },
        ["strict"] = o =>
        {
            (o.IgnoreReadOnlyProperties, o.RespectNullableAnnotations, o.UnmappedMemberHandling) = (true, true, JsonUnmappedMemberHandling.Disallow);
            o.AllowDuplicateProperties = false;
        },
        ["cycles"] = o => o.ReferenceHandler = ReferenceHandler.IgnoreCycles,
        ["populate"] = o => o.PreferredObjectCreationHandling = JsonObjectCreationHandling.Populate,
        ["modified"] = o => o.TypeInfoResolver = new DefaultJsonTypeInfoResolver().WithAddedModifier(type =>
        {
            foreach (JsonPropertyInfo property in type.Properties)
            {
                switch (property.Name)
                {
                    case "name":
                        (property.Get, property.Set) = (_ => "redacted", null);
                        break;
                    case "renamed":
                        property.ShouldSerialize = (_, _) => false;
                        break;
                }
            }
        }),
    };

    /// <summary>Only the JSON options of the given API are set up, so that following the wrong ones shows.</summary>
    public static Task<TestApp> StartAsync(string api, Action<JsonSerializerOptions> setup, Action<BinaronOptions>? options = null) => Shop.StartAsync(
        options: options,
        services: s => _ = api == "/mvc" ? s.Configure<JsonOptions>(o => Apply(o.JsonSerializerOptions, setup)) : s.ConfigureHttpJsonOptions(o => Apply(o.SerializerOptions, setup)),
        middleware: app =>
        {
            var group = app.MapGroup("/min").WithBinaron();
            group.MapGet("/roots/{index}", (int index) => Roots[index]());
            group.MapGet("/declared", Person () => new Employee());
            group.MapGet("/pet", () => TypedResults.Ok<Pet>(new PoliceDog()));
            group.MapPost("/account", (Account account) => account.State()).DisableValidation();
            group.MapPost("/signup", (Signup signup) => $"{signup} {JsonSerializer.Serialize(signup.Rest)}");
            group.MapPost("/pet", (Pet pet) => pet.GetType().Name);
            group.MapPost("/chain", (Chain chain) => chain).DisableValidation();
        });

    private static void Apply(JsonSerializerOptions options, Action<JsonSerializerOptions> setup)
    {
        options.Converters.Add(new TokenConverter());
        setup(options);
    }
}

public sealed class Tariff(IHttpContextAccessor accessor)
{
    public string Customer { get; } = accessor.HttpContext!.Request.Query["customer"].ToString();
}

public sealed class Quote(Tariff tariff)
{
    [Range(0, 100)]
    public int Quantity { get; set; }

    public string Describe() => $"{Quantity} for {tariff.Customer}";
}

[ApiController]
[Route("mvc")]
public sealed class AccountsController : ControllerBase
{
    [HttpGet("roots/{index}")]
    public object Root(int index) => Accounts.Roots[index]();

    [HttpGet("declared")]
    public Person Declared() => new Employee();

    [HttpGet("pet")]
    public Pet GetPet() => new PoliceDog();

    [HttpPost("account")]
    public string Post(Account account) => account.State();

    [HttpPost("pet")]
    public string Post(Pet pet) => pet.GetType().Name;

    [HttpPost("chain")]
    public Chain Post(Chain chain) => chain;

    [HttpPost("quote")]
    public string Post(Quote quote) => quote.Describe();
}
