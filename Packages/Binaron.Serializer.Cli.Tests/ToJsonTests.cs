using static Binaron.Serializer.Cli.Tests.Tool;

namespace Binaron.Serializer.Cli.Tests;

public class ToJsonTests
{
    [Fact]
    public void Both_versions_give_the_library_s_own_JSON_a_line_for_each_message()
    {
        string line = BinaronConvert.ToJson(Order.Example) + "\n";
        Assert.Equal(line + line + "null\n", ToJson([.. Version5(Order.Example), .. Version4(Order.Example), .. Version5<string?>(null)]));
    }

    [Fact]
    public void Raw_arrays_of_every_width_span_frames()
    {
        int[] numbers = [.. Enumerable.Range(0, 20_000)];
        object value = new object[] { numbers.Select(n => (byte)n).ToArray(), numbers.Select(n => (short)n).ToArray(), numbers, numbers.Select(n => n / 4.0).ToArray(), new[] { Guid.AllBitsSet } };
        Assert.Equal(BinaronConvert.ToJson(value) + "\n", ToJson(Version5(value)));
    }

    [Fact]
    public void It_indents_on_a_terminal_or_when_told()
    {
        byte[] message = Version5(new { A = 1 });
        Assert.Equal("{\n  \"A\": 1\n}\n", Run(new MemoryStream(message), host => host with { OutputIsTerminal = true }, "to-json").Text);
        Assert.Equal("{\n  \"A\": 1\n}\n", Run(message, "to-json", "--indent").Text);
        Assert.Equal("{\"A\":1}\n", Run(new MemoryStream(message), host => host with { OutputIsTerminal = true }, "to-json", "-c").Text);
    }

    [Fact]
    public void Identifiers_are_kept_both_ways()
    {
        Figure[] figures = [new Circle(1), new Square(2)];
        const string Json = "[{\"$type\":\"circle\",\"Radius\":1},{\"$type\":2,\"Side\":2}]\n";
        Assert.Equal(Json, ToJson(Version5(figures)));
        Assert.Equal(Json, ToJson(Version4(figures)));
        Assert.Equal(figures, BinaronConvert.Deserialize<Figure[]>(FromJson(Json)));
    }

    [Fact]
    public void References_are_kept_both_ways()
    {
        var node = new Node();
        node.Links.Add(node);
        string json = ToJson(BinaronConvert.SerializeToBytes(node, new() { PreserveReferences = true }));
        Assert.Equal(BinaronConvert.ToJson(node, new() { PreserveReferences = true }) + "\n", json);

        using var both = new MemoryStream(FromJson(json + json, "--references"));
        for (int i = 0; i < 2; i++)
        {
            Node read = BinaronConvert.Deserialize<Node>(both, new() { PreserveReferences = true })!;
            Assert.Same(read, read.Links.Single());
        }
    }

    [Fact]
    public void A_map_whose_keys_cannot_be_names_becomes_pairs()
    {
        var map = new Dictionary<Line, int[]> { [new("a", 1)] = [2], [new("b", 3)] = [] };
        Assert.Equal("""[{"Key":{"Sku":"a","Price":1},"Value":[2]},{"Key":{"Sku":"b","Price":3},"Value":[]}]""" + "\n", ToJson(Version5(map)));
        Assert.Equal("""[{"Key":null,"Value":1}]""" + "\n", ToJson([0x09, 1, 0, 0, 0, 0x00, 0x41, 1]));
    }

    [Fact]
    public void Such_a_key_late_in_a_huge_map_is_an_error()
    {
        Dictionary<object, int> map = Enumerable.Range(0, 150_000).ToDictionary(object (key) => key);
        map[new Line("a", 1)] = 0;
        Run(Version5(map), "to-json").Failed(1, "cannot name an entry");
    }

    [Theory]
    [InlineData("to-json")]
    [InlineData("inspect")]
    public void Text_cannot_steer_a_terminal(string command)
    {
        const string Hostile = "\e[2J\u009B31m\u007F\u202E\a";
        var value = new Dictionary<string, object> { [Hostile] = Hostile, ["c"] = '\e', ["long"] = string.Concat(Enumerable.Repeat("é\u009B😀", 30_000)) };
        string text = Run(Version5(value), command).Succeeded().Text;
        Assert.DoesNotContain(text, unit => (char.IsControl(unit) && unit != '\n') || unit == '\u202E');
        Assert.DoesNotContain(Run(Version4(value)[..30], command).Failed(1, "ends before").Error.TrimEnd(), char.IsControl);
        Assert.Equal(value["long"], BinaronConvert.FromJson<Dictionary<string, object>>(ToJson(Version5(value)))!["long"]);
    }
}
