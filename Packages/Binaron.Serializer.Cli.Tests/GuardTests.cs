using static Binaron.Serializer.Cli.Tests.Tool;

namespace Binaron.Serializer.Cli.Tests;

public class GuardTests
{
    [Theory]
    [InlineData("validate")]
    [InlineData("to-json")]
    [InlineData("inspect")]
    [InlineData("upgrade")]
    public void A_run_of_zeros_is_damage_and_a_lone_zero_is_null(string command)
    {
        Run(new byte[4096], command).Failed(1, "run of zeros");
        Run([.. Version5(1), 0, 0], command).Failed(1, "More follows message 1, from offset 4. The input is a run of zeros");
        Run([0, .. Version4(new { A = (string?)null }), 0], command).Succeeded();
    }

    [Theory]
    [InlineData("truefalse")]
    [InlineData("1 nullnull")]
    [InlineData("true1")]
    [InlineData("1null")]
    [InlineData("null-1")]
    public void Words_and_numbers_need_space_between_them(string json) => Run(json, "from-json").Failed(1, "a line break or a space");

    [Fact]
    public void Values_that_end_themselves_need_none() =>
        Assert.Equal("true\nfalse\n{}\n[]\n\"a\"\n1\n[]\nnull\n", ToJson(FromJson("true\nfalse {}[]\"a\"1[]null")));

    [Theory]
    [InlineData("to-json", 'x')]
    [InlineData("to-json", '\u0001')]
    [InlineData("inspect", 'x')]
    public void Text_is_held_to_a_multiple_of_the_input(string command, char letter)
    {
        object value = Enumerable.Repeat(new Dictionary<string, object> { [new string(letter, 5000)] = 0 }, 8000).ToList();
        for (int depth = 0; command == "inspect" && depth < 40; depth++)
        {
            value = new Dictionary<string, object> { [new string(letter, 90)] = value };
        }

        byte[] message = Version5(value);

        Outcome outcome = Run(message, command).Failed(1, "--max-expansion (256)");

        Assert.InRange(outcome.Bytes.Length, 0, (17 << 20) + (256 * message.Length));
    }

    [Fact]
    public void The_multiple_can_be_changed()
    {
        byte[] message = Version5(Enumerable.Repeat(new Dictionary<string, object> { [new string('x', 5000)] = 0 }, 14_000).ToList());

        Run(message, "validate", "--max-expansion", "1").Failed(1, "--max-expansion (1)");
        Run(message, "validate", "--max-expansion", "0").Failed(2, "at least 1");
        Assert.Equal((14_000 * 5007) + 2, Run(message, "to-json", "--max-expansion", "5000").Succeeded().Bytes.Length);
    }
}
