using System.Globalization;

namespace Binaron.Serializer.Tests.Scalars;

public class UntypedNumberTests
{
    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    [Theory]
    [InlineData("90071992547409.93", typeof(decimal))]
    [InlineData("90071992547409.94", typeof(double))]
    [InlineData("9007199254740993.0", typeof(decimal))]
    [InlineData("9.007199254740993e15", typeof(decimal))]
    [InlineData("0.10000000000000001", typeof(double))]
    [InlineData("0.10000000000000000", typeof(decimal))]
    [InlineData("0.50000000000000000000000", typeof(double))]
    [InlineData("0.1000000000000000055511151231", typeof(double))]
    [InlineData("1.2345678901234567e300", typeof(double))]
    [InlineData("0.12345678901234567890123456789012345", typeof(double))]
    public void It_is_a_double_if_that_has_its_digits(string json, Type expected) => Assert.IsType(expected, BinaronConvert.FromJson<object>(json));

    [Fact]
    public void The_framework_s_printing_decides()
    {
        var random = new Random(1);
        for (int i = 0; i < 30_000; i++)
        {
            double source = (random.NextDouble() + 1) * Math.Pow(10, random.Next(-7, 22));
            Assert.Equal(source, BinaronConvert.FromJson<object>(BinaronConvert.ToJson<object>(source)));

            string format = $"E{random.Next(14, 21)}";
            char[] text = source.ToString(format, Invariant).ToCharArray();
            text[^6] = i % 2 == 0 ? text[^6] : (char)('0' + random.Next(10));
            string json = new(text);
            double rounded = double.Parse(json, Invariant);
            object expected = rounded.ToString(format, Invariant) == json ? rounded : (object)decimal.Parse(json, NumberStyles.Float, Invariant);
            object actual = BinaronConvert.FromJson<object>(json)!;

            // A double also stands for its shortest text, and for both of two texts that it lies just between.
            bool isShortest = decimal.Parse(rounded.ToString(Invariant), NumberStyles.Float, Invariant).Equals(expected) && rounded is > 1e15 and < 1e17;
            bool isTie = rounded.ToString("E60", Invariant)[(json.Length - 5)..^5].TrimEnd('0') == "5";
            Assert.True(expected.Equals(actual) || ((isShortest || isTie) && actual.Equals(rounded)), json);
        }
    }
}
