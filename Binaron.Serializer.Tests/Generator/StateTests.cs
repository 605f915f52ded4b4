namespace Binaron.Serializer.Tests.Generator;

public class StateTests
{
    private const string Library = """
        namespace Shop;

        public class Basket
        {
            private readonly List<int> _items = [];
            public IReadOnlyList<int> Items => _items;
            public void Put(int item) => _items.Add(item);
        }

        public class Customer
        {
            private string _name;
            public string Name { get => _name; set => _name = value; }
            public List<string> Tags { get; } = [];
            public List<string> Roles { get; } = Guest;
            public static List<string> Guest { get; } = [];
        }
        """;

    private const string Program = """
        using Shop;

        [assembly: BinaronSerializable(typeof(Basket))]
        [assembly: BinaronSerializable(typeof(Customer))]

        Customer customer = BinaronConvert.FromJson<Customer>("{'Name':'a','Tags':['t'],'Roles':['r']}".Replace('\'', '"'));
        Console.WriteLine($"{BinaronConvert.ToJson(customer).Replace('"', '\'')} {Customer.Guest.Count}");
        var basket = BinaronConvert.FromJson<Basket>(BinaronConvert.ToJson(new Basket()));
        basket.Put(1);
        try
        {
            Console.WriteLine(BinaronConvert.FromJson<Basket>(BinaronConvert.ToJson(basket)).Items.Count);
        }
        catch (BinaronException error)
        {
            Console.WriteLine(error.Message);
        }
        """;

    private const string Customer = "{'Name':'a','Tags':['t'],'Roles':['r']} 0";

    /// <summary>The project is compiled without optimization, so its IL is that of a debug build.</summary>
    [Fact]
    public void SourceAndDebugILGiveTheResultsOfReleaseIL()
    {
        var project = new Project(
            """
            using System.Linq;
            using Binaron.Serializer.Tests.Corpus.State;

            [assembly: BinaronSerializable(typeof(AllSamples))]

            Console.WriteLine(string.Join(Environment.NewLine, Sample.Failures().Append("done")));
            """,
            others: [.. Directory.GetFiles(Samples()).Select(File.ReadAllText)]);
        Assert.Equal("done", string.Join('\n', project.Run(hasDynamicCode: true)));
        Assert.Equal("done", string.Join('\n', project.Run(hasDynamicCode: false)));
    }

    [Fact]
    public void StateInAnotherAssemblyGivesAWarningAndAnErrorWhereThereIsNoIL()
    {
        var project = new Project(Program, referenced: new Project(Library, "Shop"), isNative: true);
        Assert.Contains("Basket", Assert.Single(project.Diagnostics, diagnostic => diagnostic.Id == "BINARON005").GetMessage(null));
        string[] lines = project.Run(hasDynamicCode: false);
        Assert.Equal(Customer, lines[0]);
        Assert.All(["_items", "Native AOT", "Surrogate.Fields"], part => Assert.Contains(part, lines[1]));
        Assert.Equal([Customer, "1"], project.Run(hasDynamicCode: false, hasIL: true));
    }

    [Fact]
    public void AnAssemblyThatRegistersItsOwnTypesGivesTheSameResults()
    {
        string registered = "[assembly: BinaronSerializable(typeof(Shop.Basket)), BinaronSerializable(typeof(Shop.Customer))]\n" + Library;
        var project = new Project(Program, referenced: new Project(registered, "Shop"), isNative: true);
        Assert.Empty(project.Diagnostics);
        Assert.Equal([Customer, "1"], project.Run(hasDynamicCode: false));
    }

    private static string Samples()
    {
        var folder = new DirectoryInfo(AppContext.BaseDirectory);
        while (!File.Exists(Path.Combine(folder.FullName, "Binaron.Serializer.slnx")))
        {
            folder = folder.Parent!;
        }

        return Path.Combine(folder.FullName, "Binaron.Serializer.Tests", "Corpus", "State");
    }
}
