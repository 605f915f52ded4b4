using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.Corpus;

public class SerializerTests
{
    public enum Colour { Red, Blue }

    public record Paint(Colour Colour, string Name);

    public class Mixed
    {
        public int Field = 1;

        [System.Runtime.Serialization.DataMember(Name = "renamed")]
        public int Property { get; set; } = 2;

        [JsonIgnore]
        public int Ignored { get; set; } = 3;
    }

    [Fact]
    public void A_serializer_keeps_the_settings_that_it_was_given()
    {
        var json = new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.CamelCase };
        List<Surrogate> surrogates = [Surrogate.Create<Colour, string>(colour => colour.ToString(), Enum.Parse<Colour>)];
        var serializer = new BinaronSerializer { JsonOptions = json, Surrogates = surrogates };

        json.PropertyNamingPolicy = null;
        surrogates.Clear();

        Assert.Equal("""{"colour":"Blue","name":"a"}""", serializer.ToJson(new Paint(Colour.Blue, "a")));
        Assert.Throws<InvalidOperationException>(() => serializer.JsonOptions.WriteIndented = true);
    }

    [Fact]
    public void A_changed_copy_follows_its_own_settings()
    {
        var paint = new Paint(Colour.Blue, null);
        var plain = new BinaronSerializer();
        Assert.Equal("""{"Colour":1,"Name":null}""", plain.ToJson(paint));
        Assert.Equal("""{"Colour":"Blue"}""", (plain with { SkipNullValues = true, JsonOptions = new() { Converters = { new JsonStringEnumConverter() } } }).ToJson(paint));
        Assert.Equal("""{"Colour":1,"Name":null}""", plain.ToJson(paint));
        Assert.Equal(new BinaronSerializer(), plain);
    }

    [Fact]
    public void Options_follow_changes_to_their_lists_and_JSON_options()
    {
        var paint = new Paint(Colour.Blue, "a");
        var options = new SerializerOptions { JsonOptions = new() };
        Assert.Equal("""{"Colour":1,"Name":"a"}""", BinaronConvert.ToJson(paint, options));

        options.JsonOptions.PropertyNamingPolicy = JsonNamingPolicy.CamelCase;
        Assert.Equal("""{"colour":1,"name":"a"}""", BinaronConvert.ToJson(paint, options));

        options.Surrogates.Add(Surrogate.Create<Colour, string>(_ => "x", _ => default));
        Assert.Equal("""{"colour":"x","name":"a"}""", BinaronConvert.ToJson(paint, options));

        options.Surrogates[0] = Surrogate.Create<Colour, string>(_ => "y", _ => default);
        Assert.Equal("""{"colour":"y","name":"a"}""", BinaronConvert.ToJson(paint, options));

        (options.Surrogates, options.JsonOptions) = (null, null);
        Assert.Equal("""{"Colour":1,"Name":"a"}""", BinaronConvert.ToJson(paint, options));
    }

    [Theory]
    [InlineData(RuleSet.Binaron, """{"renamed":2,"Field":1}""")]
    [InlineData(RuleSet.SystemTextJson, """{"Property":2}""")]
    [InlineData(RuleSet.Binaron4, """{"Field":1,"Property":2,"Ignored":3}""")]
    public void The_rule_set_chooses_the_members_in_every_format(RuleSet rules, string expected)
    {
        var serializer = new BinaronSerializer { RuleSet = rules };
        Assert.Equal(expected, serializer.ToJson(new Mixed()));
        Assert.Equal(expected, BinaronConvert.ToJson(BinaronConvert.Deserialize(serializer.SerializeToBytes(new Mixed()))));
    }

    [Theory]
    [InlineData(RuleSet.Binaron)]
    [InlineData(RuleSet.SystemTextJson)]
    public void Dropped_settings_are_collected(RuleSet rules)
    {
        WeakReference converter = Use(rules);
        for (int i = 0; i < 20 && converter.IsAlive; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        Assert.False(converter.IsAlive);

        [MethodImpl(MethodImplOptions.NoInlining)]
        static WeakReference Use(RuleSet rules)
        {
            var converter = new JsonStringEnumConverter();
            for (int i = 0; i < 2; i++)
            {
                var serializer = new BinaronSerializer { RuleSet = rules, JsonOptions = new() { Converters = { converter } } };
                Assert.Equal(Colour.Blue, serializer.Deserialize<Paint>(serializer.SerializeToBytes(new Paint(Colour.Blue, "a"))).Colour);
            }

            return new(converter);
        }
    }

    [Theory, BothFormats]
    public void The_JSON_contract_rounds_a_whole_number_in_every_format(WireFormat format) =>
        Assert.Equal(16_777_216f, Messages.As<float>(16_777_217, format, new() { RuleSet = RuleSet.SystemTextJson }));

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    [InlineData(WireFormat.Binaron4)]
    public void An_exception_has_a_kind(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format };
        byte[] message = serializer.SerializeToBytes(new[] { new Paint(Colour.Blue, "a") });
        static BinaronException Fault(Func<object> call) => Assert.Throws<BinaronException>(call);

        Assert.Equal(BinaronErrorKind.Malformed, Fault(() => serializer.Deserialize<Paint[]>([.. message, 0x7B])).Kind);
        Assert.Equal(BinaronErrorKind.Mismatch, Fault(() => serializer.Deserialize<int[]>(message)).Kind);
        Assert.Equal(BinaronErrorKind.Unsupported, Fault(() => serializer.SerializeToBytes(new { Call = (Action)GC.Collect })).Kind);
        Assert.All(Enumerable.Range(0, message.Length), length =>
            Assert.Equal(BinaronErrorKind.Truncated, Fault(() => serializer.Deserialize<Paint[]>(message.AsSpan(0, length))).Kind));

        BinaronException tooDeep = Fault(() => (serializer with { MaxDepth = 1 }).Deserialize<Paint[]>(message));
        Assert.Equal((BinaronErrorKind.Limit, "MaxDepth"), (tooDeep.Kind, tooDeep.Limit));
    }
}
