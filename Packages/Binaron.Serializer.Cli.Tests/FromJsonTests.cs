using System.Text;
using static Binaron.Serializer.Cli.Tests.Tool;

namespace Binaron.Serializer.Cli.Tests;

public class FromJsonTests
{
    [Fact]
    public void It_writes_the_shapes_and_raw_arrays_that_a_model_would()
    {
        var model = new
        {
            Points = new[] { new { X = 1, Name = "a" }, new { X = 2, Name = "b" } },
            Small = new[] { 1, 2 },
            Large = new[] { 1, long.MaxValue },
            Real = new[] { 1, 2.5, 3 },
            Flags = new[] { true },
            Mixed = new object?[] { 1, null, "x" },
        };
        Assert.Equal(Version5(model), FromJson("""{"Points":[{"X":1,"Name":"a"},{"X":2,"Name":"b"}],"Small":[1,2],"Large":[1,9223372036854775807],"Real":[1,2.5,3],"Flags":[true],"Mixed":[1,null,"x"]}"""));
    }

    [Fact]
    public void Its_output_reads_into_the_model() =>
        Assert.Equal(Version5(Order.Example), Version5(BinaronConvert.Deserialize<Order>(FromJson(BinaronConvert.ToJson(Order.Example with { Seal = [] }).Replace("\"\"", "[1,2,3,4]")))));

    [Fact]
    public void Nesting_is_limited_by_the_option_and_not_by_the_stack()
    {
        string deep = new string('[', 200_000) + new string(']', 200_000);
        byte[] message = Run(deep, "from-json", "--max-depth", "200000").Succeeded().Bytes;
        Assert.Equal(deep + "\n", Run(message, "to-json", "--max-depth", "200000").Succeeded().Text);
        Run(message, "validate").Failed(1, "--max-depth (512)");
    }

    [Theory]
    [InlineData("2147483648", "Int64")]
    [InlineData("18446744073709551615", "UInt64")]
    [InlineData("123456789012345678901234567890123456789012345", "Number")]
    [InlineData("0.1", "Double")]
    [InlineData("-0", "Double")]
    [InlineData("1.0", "Decimal")]
    [InlineData("0.00", "Decimal")]
    [InlineData("-0.0", "Number")]
    [InlineData("0.10000000000000001", "Decimal")]
    [InlineData("0.12345678901234567890123456789012345678901", "Number")]
    [InlineData("1e400", "Number")]
    [InlineData("1e-400", "Number")]
    [InlineData("4e-324", "Number")]
    [InlineData("1e3", "Double", "1000")]
    [InlineData("0.00001", "Double", "1E-05")]
    [InlineData("[9007199254740993,0.5]", "Int64")]
    public void No_digit_is_lost(string number, string type, string? spelling = null)
    {
        byte[] message = FromJson(number);
        Assert.Equal((spelling ?? number) + "\n", ToJson(message));
        Assert.Contains($" {type} ", Run(message, "inspect").Text);
    }

    [Fact]
    public void JSON_Lines_give_a_message_each() => Assert.Equal([.. Version5(1), .. Version5("a"), .. Version5(new { })], FromJson("1\r\n\"a\"\n\n{}\n"));

    [Fact]
    public void An_identifier_is_put_first_unless_that_is_turned_off_and_no_reader_loses_it()
    {
        const string Json = """{"Other":[{}],"Radius":4,"$type":"circle"}""";
        Assert.Equal(new Circle(4), BinaronConvert.Deserialize<Figure>(FromJson(Json)));
        Assert.Equal(["$type", "Other", "Radius"], BinaronConvert.Deserialize<Dictionary<string, object>>(FromJson(Json))!.Keys);
        Assert.Equal(Json + "\n", ToJson(FromJson(Json, "--plain-type")));
    }

    [Theory]
    [InlineData("""{"$ref":"#/definitions/a","$id":"b","$type":{"c":null}}""")]
    [InlineData("""{"a":1,"a":2,"":"\uD800"}""")]
    public void Odd_members_survive(string json) => Assert.Equal(json + "\n", ToJson(FromJson(json)));

    [Fact]
    public void Byte_order_marks_are_read()
    {
        foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode })
        {
            Assert.Equal(Version5("é"), Run([.. encoding.Preamble, .. encoding.GetBytes("\"é\"\r\n")], "from-json").Succeeded().Bytes);
        }
    }

    [Theory]
    [InlineData("", "empty")]
    [InlineData(" \n", "empty")]
    [InlineData("{}\n{\"a\":[1,?]}", "Path: $.a[1], line 2, column 9, offset 11")]
    [InlineData("[1,]", "use --lenient")]
    [InlineData("// note\n1", "use --lenient")]
    public void A_fault_is_explained(string json, string message) => Run(json, "from-json").Failed(1, message);

    [Fact]
    public void Binary_input_is_sent_to_the_right_command() => Run(Version5(1), "from-json").Failed(1, "with to-json");

    [Fact]
    public void Comments_and_trailing_commas_can_be_accepted() => Assert.Equal(FromJson("[1]"), FromJson("[1, /* more */ ]", "--lenient"));

    [Fact]
    public void The_depth_is_limited_and_can_be_raised()
    {
        string deep = new string('[', 2000) + new string(']', 2000);
        Run(deep, "from-json").Failed(1, "--max-depth (512)");
        Assert.Equal(deep + "\n", Run(FromJson(deep, "--max-depth", "2000"), "to-json", "--max-depth", "2000").Succeeded().Text);
    }

    [Fact]
    public void A_container_too_large_to_hold_is_streamed_and_its_items_still_get_shapes()
    {
        string json = $$"""{"Items":[{{string.Join(',', Enumerable.Repeat("""{"LongMemberName":1}""", 100_000))}}],"After":true}""";
        var input = new MemoryStream(Encoding.UTF8.GetBytes(json));
        var output = new FirstWriteWatcher(input);
        Run(input, host => host with { Output = output }, "from-json").Succeeded();

        Assert.InRange(output.InputPosition, 1, input.Length - 1);
        Assert.InRange(output.Length, 200_000, 201_000);
        Assert.Equal(json + "\n", ToJson(output.ToArray()));
    }

    private sealed class FirstWriteWatcher(Stream input) : MemoryStream
    {
        public long InputPosition { get; private set; }

        public override void Write(byte[] buffer, int offset, int count)
        {
            InputPosition = InputPosition == 0 ? input.Position : InputPosition;
            base.Write(buffer, offset, count);
        }
    }
}
