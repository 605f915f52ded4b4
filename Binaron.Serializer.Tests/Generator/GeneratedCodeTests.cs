namespace Binaron.Serializer.Tests.Generator;

/// <summary>Generated code under the JIT compiler. Binaron.Serializer.Tests.Aot runs the whole corpus as a native executable.</summary>
public class GeneratedCodeTests
{
    private const string Registration = "[assembly: BinaronSerializable(typeof(Order))]\n";

    private const string Library = """
        public class Account
        {
            private readonly List<string> _tags = [];
            private Account() { }
            public int Number { get; private set; }
            public string Owner { get; init; }
            public IReadOnlyList<string> Tags => _tags.AsReadOnly();
            [JsonInclude] private long Secret { get; set; }
            public static Account Open() => new() { Number = 7, Owner = "Ada", Secret = 99, _tags = { "t" } };
        }
        """;

    private const string Program = """
        var order = new Order { Id = 1, Note = "n", Due = DateOnly.MaxValue, Lines = [new("a", 1.50m, 3) { Memo = "m", Off = 2, Codes = [1] }], Account = Account.Open() }.Filled();
        foreach (WireFormat format in Enum.GetValues<WireFormat>())
        {
            byte[] message = BinaronConvert.SerializeToBytes(order, new() { Format = format });
            Console.WriteLine(Convert.ToHexString(message));
            Console.WriteLine(BinaronConvert.ToJson(BinaronConvert.Deserialize<Order>(message, new() { Format = format })));
        }

        Console.WriteLine(BinaronConvert.ToJson(BinaronConvert.FromJson<Order>("{\"Lines\":[{\"Codes\":[2],\"Off\":1,\"Memo\":\"first\",\"Sku\":\"b\"}],\"Note\":\"x\",\"Id\":2}")));

        byte[] skipping = BinaronConvert.SerializeToBytes(new Line[] { new("a", 1, null), new("b", 2, null) }, new() { SkipNullValues = true });
        Console.WriteLine(BinaronConvert.ToJson(BinaronConvert.Deserialize<Line[]>(skipping)));
        Console.WriteLine(BinaronConvert.ToJson(BinaronConvert.FromJson<Line[]>("[{\"Sku\":\"a\"},{\"Sku\":\"b\",\"Count\":1,\"Price\":2}]")));

        public record Line(string Sku, decimal Price, int? Count = 8) { public string Memo { get; init; } public int? Off { get; set; } public int[] Codes { get; set; } }

        public class Order
        {
            private readonly List<int> _ledger = [];
            private readonly State _state = new();
            private List<int> _lazy;
            private int _total;
            [JsonInclude] private Hidden _hidden;
            [JsonInclude] private Spot _spot;
            public required long Id { get; init; }
            public string Note { get; set; }
            public DateOnly? Due { get; set; }
            [JsonConverter(typeof(JsonStringEnumConverter<DayOfWeek>))] public DayOfWeek? Day { get; set; } = DayOfWeek.Friday;
            public List<Line> Lines { get; set; }
            public Account Account { get; set; }
            public dynamic Anything { get; set; } = "any";
            public (int Left, string Right) Pair = (1, "r");
            [Obsolete("Gone", true)] public int Old { get; set; }
            public IEnumerable<int> Entries => _ledger.AsReadOnly();
            public List<int> Forwarded => _state.Items;
            public List<int> OnDemand { get { if (_lazy is null) { _lazy = []; } return _lazy; } }
            public int Sum => _total;
            public int Total => _total * 2;

            public Order Filled()
            {
                (_total, _hidden, _spot) = (21, new(5, Guid.AllBitsSet, null) { Text = "h" }, new() { X = 4 });
                _ledger.Add(1);
                Forwarded.Add(2);
                OnDemand.Add(3);
                return this;
            }

            private class State { public List<int> Items { get; } = []; }
            private record Hidden(int Number, Guid Id, int? None) { public string Text { get; set; } }
            private struct Spot { public int X; }
        }
        """;

    [Fact]
    public void GivesTheSameMessagesAndValuesAsEmittedCode()
    {
        var library = new Project("[assembly: BinaronSerializable(typeof(Account))]\n" + Library, "Library");
        var generated = new Project(Registration + Program, referenced: library);

        string[] expected = new Project(Program, referenced: library).Run(hasDynamicCode: true);

        Assert.Contains("""{"Number":7,"Owner":"Ada","Tags":["t"],"Secret":99}""", expected[1]);
        Assert.Contains("""
            "Entries":[1],"Forwarded":[2],"OnDemand":[3],"Sum":21,"Total":42,"_hidden":{"Number":5,
            """, expected[1]);
        Assert.Empty(generated.Diagnostics);
        Assert.Equal(expected, generated.Run(hasDynamicCode: true));
        Assert.Equal(expected, generated.Run(hasDynamicCode: false));
    }

    [Fact]
    public void ARegisteredTypeEmitsNothing()
    {
        var project = new Project(Registration + """
            Console.WriteLine(BinaronConvert.Deserialize<Order>(BinaronConvert.SerializeToBytes(new Order(1, new() { Name = "Ada" }))).Customer.Name);
            Console.WriteLine(Array.Exists(AppDomain.CurrentDomain.GetAssemblies(), assembly => assembly.IsDynamic));
            record Order(int Id, Customer Customer);
            class Customer { public string Name { get; set; } }
            """);

        Assert.Equal(["Ada", "False"], project.Run(hasDynamicCode: true));
    }

    [Fact]
    public void WithoutDynamicCodeAnUnregisteredTypeNamesTheAttribute()
    {
        var project = new Project(Registration + """
            Console.WriteLine(BinaronConvert.ToJson(new HashSet<Order> { new(1) }));
            try { BinaronConvert.ToJson(new Order(new Stray())); } catch (BinaronException error) { Console.WriteLine(error.Path); Console.WriteLine(error.Message); }
            record Order(object Value);
            class Stray;
            """);

        string[] lines = project.Run(hasDynamicCode: false);

        Assert.Equal(["""[{"Value":1}]""", "$.Value"], lines[..2]);
        Assert.Contains("[assembly: BinaronSerializable(typeof(Stray))]", lines[2]);
    }
}
