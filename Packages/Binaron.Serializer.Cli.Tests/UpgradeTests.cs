using static Binaron.Serializer.Cli.Tests.Tool;

namespace Binaron.Serializer.Cli.Tests;

public class UpgradeTests
{
    [Fact]
    public void The_result_is_version_5_with_the_same_values()
    {
        byte[] upgraded = Run(Version4(Order.Example), "upgrade").Succeeded().Bytes;
        Assert.Equal(Version5(Order.Example).Length, upgraded.Length);
        Assert.Equal(Version5(Order.Example), Version5(BinaronConvert.Deserialize<Order>(upgraded)));
    }

    [Fact]
    public void Objects_that_stand_for_a_value_become_that_value()
    {
        var times = new Times(new(123), new(2020, 1, 2, 3, 4, 5, TimeSpan.FromHours(2)), new(2020, 1, 2), new(3, 4), new(1, 2, 3), new() { [new(2021, 1, 1)] = 1 });
        Assert.Equal(Version5(times), Run(Version4(times), "upgrade").Succeeded().Bytes);
        Assert.Equal(BinaronConvert.ToJson(times) + "\n", ToJson(Version4(times)));
        Assert.Equal(Version5(times.Span), Run(Version4(times.Span), "upgrade").Succeeded().Bytes);
    }

    [Fact]
    public void An_object_that_only_resembles_one_stays_an_object()
    {
        object[] values = [new { Ticks = 5L }, new { Hour = 1, Minute = 1, Second = 1, Millisecond = 1, Ticks = "x" }, new { Hour = 1, Minute = 1, Second = 1, Millisecond = 1, Ticks = 1L, More = 1 }];
        Assert.Equal(Version5(values), Run(Version4(values), "upgrade").Succeeded().Bytes);
    }

    [Fact]
    public void A_model_with_the_same_names_keeps_its_values()
    {
        var row = new { Year = 2024, Month = 3, Day = 14, DayOfWeek = 4, DayOfYear = 74, DayNumber = 14 };
        Assert.Equal(Version5(row), Run(Version4(row), "upgrade").Succeeded().Bytes);
        Assert.Equal(BinaronConvert.ToJson(row) + "\n", ToJson(Version4(row)));
    }

    [Fact]
    public void Identifiers_are_kept() => Assert.Equal(new Square(3), BinaronConvert.Deserialize<Figure>(Run(Version4<Figure>(new Square(3)), "upgrade").Bytes));

    [Fact]
    public void A_version_5_message_is_copied_as_it_is()
    {
        byte[] shared = BinaronConvert.SerializeToBytes(new Node(), new() { PreserveReferences = true, ShareStrings = true });
        Assert.Equal([.. Version5(1), .. shared, .. Version5(2)], Run([.. Version4(1), .. shared, .. Version4(2)], "upgrade").Succeeded().Bytes);
    }
}
