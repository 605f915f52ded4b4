/// <summary>What System.Text.Json 11 adds, under each rule set. That library says what is right.</summary>
static class Attributes
{
    public static int Main()
    {
        Run();
        return Check.Report();
    }

    public static void Run()
    {
        Check.Equal("version", 11, () => typeof(JsonSerializer).Assembly.GetName().Version.Major);
        foreach (RuleSet rules in new[] { RuleSet.Binaron, RuleSet.WebClient, RuleSet.SystemTextJson })
        {
            var json = new BinaronSerializer { RuleSet = rules, JsonOptions = new() };
            Same(json, new Sparse());
            Same(json, new Hidden());
            Same(json, new Snake { FirstName = 1, LastName = 2, Loud = 3 });
            Same<Node<int>>(json, new Item<int> { Value = 4 });
            Same<Classified>(json, new Chosen { Mark = 5 });
            Same(json, new Bag { Rest = new Dictionary<string, object> { ["a"] = 1 } });
            Check.Refused($"{rules}: a type that is ignored always", "Never", () => json.SerializeToBytes(new Never()));
        }

        Check.Equal("the name that 5.0 wrote", 1, () => BinaronConvert.FromJson<Snake>("""{"FirstName":1}""").FirstName);
        Check.Equal("options that differ in a new list", "Plain Marked", () => string.Join(' ', new JsonSerializerOptions[] { new(), new() { TypeClassifiers = { new Classifier() } } }
            .Select(options => new BinaronSerializer { JsonOptions = options }.FromJson<Plain>("{}").GetType().Name)));
    }

    private static void Same<T>(BinaronSerializer serializer, T value)
    {
        string name = $"{serializer.RuleSet}: {typeof(T).Name}", expected = JsonSerializer.Serialize(value);
        string again = JsonSerializer.Serialize(JsonSerializer.Deserialize<T>(expected));
        Check.Equal(name + " is written", expected, () => serializer.ToJson(value));
        Check.Equal(name + " is read", again, () => JsonSerializer.Serialize(serializer.FromJson<T>(expected)));
        Check.Equal(name + " in binary", again, () => JsonSerializer.Serialize(serializer.Deserialize<T>(serializer.SerializeToBytes(value))));
        Check.Equal(name + " hides", false, () => serializer.SerializeToBytes(value).AsSpan().IndexOf("secret"u8) >= 0);
    }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public class Sparse
    {
        public int Zero { get; set; }

        [JsonIgnore(Condition = JsonIgnoreCondition.Never)]
        public string Kept { get; set; }
    }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)]
    public class Hidden
    {
        public string Token { get; set; } = "secret";
    }

    [JsonIgnore]
    public class Never
    {
        public string Token { get; set; } = "secret";
    }

    [JsonNamingPolicy(JsonKnownNamingPolicy.SnakeCaseLower)]
    public class Snake
    {
        public int FirstName { get; set; }

        [JsonNamingPolicy(JsonKnownNamingPolicy.KebabCaseUpper)]
        public int LastName { get; set; }

        [Shouted]
        public int Loud { get; set; }

        [JsonNamingPolicy(JsonKnownNamingPolicy.PascalCase)]
        public int lowerCase { get; set; }
    }

    public sealed class ShoutedAttribute() : JsonNamingPolicyAttribute(JsonNamingPolicy.SnakeCaseUpper);

    [JsonDerivedType(typeof(Item<>), "item")]
    public class Node<T>;

    public class Item<T> : Node<T>
    {
        public T Value { get; set; }
    }

    public class Bag
    {
        [JsonExtensionData]
        public IReadOnlyDictionary<string, object> Rest { get; set; }
    }

    [JsonPolymorphic(TypeClassifier = typeof(Classifier)), JsonDerivedType(typeof(Chosen))]
    public class Classified;

    public class Chosen : Classified
    {
        public int Mark { get; set; }
    }

    [JsonDerivedType(typeof(Marked), "marked")]
    public class Plain;

    public class Marked : Plain;

    public sealed class Classifier : JsonTypeClassifierFactory
    {
        public override bool CanClassify(JsonTypeClassifierContext context) => true;

        public override JsonTypeClassifier CreateJsonClassifier(JsonTypeClassifierContext context, JsonSerializerOptions options) =>
            (ref Utf8JsonReader _) => context.DerivedTypes[0].DerivedType;
    }
}
