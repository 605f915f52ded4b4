using System.Text.RegularExpressions;
using static Binaron.Serializer.Cli.Tests.Tool;

namespace Binaron.Serializer.Cli.Tests;

public class InspectTests
{
    [Fact]
    public void Local_times_comparers_and_packed_rows_are_shown()
    {
        byte[] local = Convert.FromHexString("B50B80" + "CF00289D6741809F881C02");
        Assert.Contains("|DateTime|$|1970-01-01T09:00:00+09:00", Columns(Run(local, "inspect").Succeeded().Text));
        Assert.Equal("\"1970-01-01T09:00:00+09:00\"\n", ToJson(local));

        var value = new { Words = new HashSet<string>(StringComparer.OrdinalIgnoreCase) { "a" }, Rows = new System.Numerics.Vector2[] { new(1, 2), new(3, 4) } };
        byte[] message = BinaronConvert.SerializeToBytes(value, new() { PackStructs = true });
        string text = Columns(Run(message, "inspect").Succeeded().Text);
        Assert.Contains("|F5 01 A1|sequence|$.Words|comparer OrdinalIgnoreCase, count 1", text);
        Assert.Contains("|packed rows|$.Rows|count 2", text);
        Assert.Contains("|00 00 80 40|Single|$.Rows[1].Y|4", text);
        Assert.Equal(BinaronConvert.ToJson(value) + "\n", ToJson(message));
    }

    [Fact]
    public void Each_value_has_its_offset_bytes_type_path_and_value() => Assert.Equal(
        """
        Message 1, version 4
        offset|bytes|type|path|value
        0|08|object|$
        1|01 01 00 00 00 41 00 21 +5|Int16[]|$.A|count 2
        14|05 00 06 00|elements|$.A[0]|5, 6
        18|01 01 00 00 00 4D 00 09 +4|map|$.M|count 1
        30|40 6B 00|Char|$.M[0] (key)|'k'
        33|4C 01|Boolean|$.M.k|true
        35|00|end|$

        1 message, 36 bytes
        bytes|share|values|path
        36|100.0%|1|$
        17|47.2%|1|$.A
        17|47.2%|1|$.M
        5|13.9%|1|$.M[*]
        4|11.1%|2|$.A[*]
        """.ReplaceLineEndings("\n"),
        Columns(Run(Version4(new { A = new short[] { 5, 6 }, M = new Dictionary<char, bool> { ['k'] = true } }), "inspect").Succeeded().Text));

    [Fact]
    public void Identifiers_references_and_long_values_are_shown()
    {
        Figure circle = new Circle(1);
        var value = new { Figures = new[] { circle, circle }, Many = new int[10], Huge = System.Numerics.BigInteger.Pow(10, 200), None = (string?)null };
        string text = Columns(Run(BinaronConvert.SerializeToBytes(value, new() { PreserveReferences = true }), "inspect").Succeeded().Text);
        Assert.Contains("object|$.Figures[0]|#3, identifier 'circle'\n", text);
        Assert.Contains("reference|$.Figures[1]|#3\n", text);
        Assert.Contains("0, 0, … (10 here)\n", text);
        Assert.Contains("000…\n", text);
        Assert.Contains("null|$.None\n", text);
    }

    [Fact]
    public void The_summary_adds_up_all_elements_and_messages()
    {
        byte[] message = Version5(new[] { new Line(new string('x', 50), 1), new Line(new string('y', 50), 1) });
        string text = Columns(Run([.. message, .. message], "inspect", "--summary").Succeeded().Text);
        Assert.StartsWith($"2 messages, {2 * message.Length} bytes\n", text);
        Assert.Matches(@"\n204\|[\d.]+%\|4\|\$\[\*\]\.Sku\n", text);
    }

    [Fact]
    public void Names_that_are_data_do_not_grow_the_summary_for_ever()
    {
        Dictionary<string, object> wide = Enumerable.Range(0, 12_000).ToDictionary(i => $"k{i}", object (i) => 1);
        Assert.Contains("|2,001|$[*]\n", Columns(Run(Version5(wide), "inspect", "--summary").Succeeded().Text));
    }

    [Theory]
    [InlineData(4)]
    [InlineData(5)]
    public void On_damage_it_shows_all_that_it_could_read(int version)
    {
        Line[] lines = [new("nut", 1), new("bolt", 2)];
        byte[] cut = (version == 4 ? Version4(lines) : Version5(lines))[..^2];
        Outcome outcome = Run(cut, "inspect").Failed(1, "Path: $[1].Price");
        Assert.Contains("ends before the message is complete", outcome.Error);
        Assert.Contains("String|$[1].Sku|'bolt'\n", Columns(outcome.Text));
        Assert.Contains("|unreadable\n", Columns(outcome.Text));
    }

    [Fact]
    public void Validate_counts_sound_messages() => Assert.Equal("Valid: 2 messages, 9 bytes.\n", Run([.. Version5(1), .. Version4(1)], "validate").Succeeded().Text);

    [Fact]
    public void Validate_gives_the_first_fault_with_its_path_and_its_offset_in_the_file()
    {
        byte[] message = Version4(new { Flags = new[] { true, true } });
        message[^2] = 7;
        Assert.Empty(Run([.. Version5(1), .. message], "validate").Failed(1, $"Path: $.Flags[1], offset {4 + message.Length - 2}.").Bytes);
    }

    [Theory]
    [InlineData("\n")]
    [InlineData("\r\n")]
    public void Text_appended_to_a_message_is_not_taken_for_damage_to_it(string appended)
    {
        Outcome outcome = Run([.. Version5(1), .. System.Text.Encoding.ASCII.GetBytes(appended)], "to-json").Failed(1, "More follows message 1, from offset 4.");
        Assert.DoesNotContain("from-json", outcome.Error);
        Assert.Equal("1\n", outcome.Text);
    }

    [Theory]
    [InlineData("", "empty")]
    [InlineData("7B7D", "use from-json")]
    [InlineData("0A7B7D", "use from-json")]
    [InlineData("1F8B08", "gzip")]
    [InlineData("B4010280F301", "does not come before it")]
    public void Validate_says_what_other_input_is(string hex, string message) => Run(Convert.FromHexString(hex), "validate").Failed(1, message);

    [Theory]
    [InlineData("to-json")]
    [InlineData("inspect")]
    [InlineData("validate")]
    [InlineData("upgrade")]
    public void Every_truncation_fails_and_no_mutation_crashes(string command)
    {
        var random = new Random(8);
        foreach (byte[] message in new[] { Version4(Order.Example), BinaronConvert.SerializeToBytes(Order.Example, new() { PreserveReferences = true }) })
        {
            for (int length = 1; length < message.Length; length++)
            {
                Run(message[..length], command).Failed(1, "ends before");
                byte[] mutant = [.. message];
                mutant[length] = (byte)random.Next(256);
                Assert.InRange(Run(mutant, command).Code, 0, 1);
            }
        }
    }

    private static string Columns(string text) => string.Join('\n', text.TrimEnd().Split('\n').Select(line => Regex.Replace(line.Trim(), " {2,}", "|")));
}
